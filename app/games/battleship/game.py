"""Battleship's rules."""

from collections.abc import Collection, Sequence
from random import Random

from ...engine.game import Game, Outcome, Thinking
from ...engine.judgement import Effort, Judgement
from ...engine.options import Option, Options
from ...engine.picture import Look, Picture
from .computer import choose_berth, choose_shot, judge_shots
from .fleet import CELLS, check_fleet, ship_from, spelled
from .notation import read_ship, read_shot, words_of
from .picture import draw, result_of
from .waters import Battle, Sight, Waters

LOGO = r"""
            |>      .
       _ ___|_[]____|__ _
  ====|_|  o  o  o  o  |_|====
 \-----------------------------/
~~\   B A T T L E S H I P     /~~~
 ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
"""


class Battleship(Game[Battle, Sight]):
    logo = LOGO
    rules = (
        "Hide your ships on a board numbered 0 to 99, then take turns to shoot. "
        "x is a miss, o a hit and O sank a ship. Sink the enemy's whole fleet to win."
    )
    more_rules = (
        "Ships are placed longest first. They lie across or down, and may touch but not "
        "overlap. Type a ship as 12-16, 12 across, 12 down, or its cells in any order. "
        "A cell's number is its row's plus its column's. A hit earns no extra shot. When a ship "
        "sinks, its length is announced. The computer sees only what a player would."
    )
    how_to_move = "Place a ship as 12-16, 12 across or 12 down. Shoot at a cell from 0 to 99."
    has_secrets = True
    own_options = (Option("fleet", "Fleet", ("5,4,3,3,2,2",), check_fleet, place="flag"),)

    def start(self, options: Options, setup: None) -> Battle:
        return Battle(tuple(map(int, options["fleet"].split(","))), (Waters(), Waters()), turn=0)

    def view(self, state: Battle, seat: int | None) -> Sight:
        sight = self.reveal(state, seat)
        own = sight.own._replace(ships=()) if seat is None else sight.own
        return sight._replace(
            own=own, enemy=sight.enemy._replace(ships=()), placing=_placing(state)
        )

    def reveal(self, state: Battle, seat: int | None) -> Sight:
        side = seat or 0
        return Sight(state.lengths, state.waters[side], state.waters[1 - side], seat, placing=False)

    def prepare(self, state: Battle, seat: int) -> Battle | None:
        is_ready = len(state.waters[seat].ships) == len(state.lengths)
        return None if is_ready else state._replace(turn=seat)

    def legal_moves(self, view: Sight) -> list[str]:
        if view.to_place:
            return [spelled(ship) for ship in view.free_berths() if view.leaves_room(ship)]
        return [str(cell) for cell in CELLS if not view.enemy.shot_at >> cell & 1]

    def prompt(self, view: Sight) -> str:
        return f"place a ship of {view.to_place[0]}" if view.to_place else "shot (0-99)"

    def parse(self, view: Sight, text: str) -> str:
        return read_ship(view, text) if view.to_place else read_shot(view, text)

    def parse_rest(self, view: Sight, chosen: str, text: str) -> str:
        starts_again = len(words_of(text)) > 1
        return self.parse(view, text.removeprefix("from ") if starts_again else f"{chosen} {text}")

    def shortcuts(self, view: Sight) -> Sequence[str]:
        return ("random",) if view.to_place else ()

    def expand(self, view: Sight, shortcut: str, chance: Random) -> list[str]:
        moves = []
        while view.to_place:
            ship = choose_berth(view, chance)
            view = view._replace(own=Waters((*view.own.ships, ship)))
            moves.append(spelled(ship))
        return moves

    def apply(self, state: Battle, move: str) -> Battle:
        seat, waters = state.turn, list(state.waters)
        if _placing(state):
            waters[seat] = Waters((*waters[seat].ships, ship_from(move)))
            goes_again = len(waters[seat].ships) < len(state.lengths)
        else:
            waters[1 - seat] = waters[1 - seat].after_shot(int(move))
            goes_again = False
        return Battle(state.lengths, tuple(waters), seat if goes_again else 1 - seat)

    def outcome(self, state: Battle) -> Outcome | None:
        for seat, waters in enumerate(state.waters):
            if waters.shots and not waters.taken & ~waters.shot_at:
                return Outcome(1 - seat, "sinking the whole fleet")
        return None

    def describe(self, before: Sight, move: str, after: Sight) -> str:
        if before.placing:
            return "placed a ship"
        struck = after.enemy if after.own == before.own else after.own
        return f"fired at {move}: {result_of(struck.shots[-1])}"

    def suggest(self, view: Sight, thinking: Thinking) -> str:
        if view.to_place:
            return spelled(choose_berth(view, thinking.chance, shy=thinking.level == "hard"))
        return str(choose_shot(view, thinking))

    def judge_moves(
        self, view: Sight, moves: Collection[str] = (), effort: Effort | None = None
    ) -> Judgement | None:
        return None if view.to_place else judge_shots(view)

    def was_hit(self, view: Sight, move: str) -> bool:
        return bool(view.enemy.taken >> int(move) & 1)

    def picture(self, view: Sight, look: Look) -> Picture:
        return draw(view, look)


def _placing(state: Battle) -> bool:
    return any(len(waters.ships) < len(state.lengths) for waters in state.waters)
