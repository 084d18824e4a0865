"""Battleship's rules."""

from collections.abc import Collection, Sequence
from random import Random

from ...engine.game import Game, Outcome, Thinking
from ...engine.judgement import Effort, Judgement
from ...engine.options import Option, Options
from ...engine.picture import Look, Picture
from .computer import choose_placement, choose_shot, judge_shots
from .fleet import SIZE, check_fleet, ship_from, spelled
from .notation import read_ship, read_shot, words_of
from .picture import HOW_TO_PLACE, HOW_TO_SHOOT, draw, result_of, results_of
from .spacing import placements_for_rest
from .state import Battle, BattleView, Board, Rules

LOGO = r"""
            |>      .
       _ ___|_[]____|__ _
  ====|_|  o  o  o  o  |_|====
 \-----------------------------/
~~\   B A T T L E S H I P     /~~~
 ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
"""


def _lengths(options: Options) -> tuple[int, ...]:
    return tuple(map(int, options["fleet"].split(",")))


def _check_room_apart(options: Options) -> None:
    if options["touching"] == "off" and placements_for_rest((), _lengths(options)) is None:
        raise ValueError(
            f"That fleet cannot fit on a board of {SIZE} by {SIZE} unless its ships may touch."
        )


FLEET = Option("fleet", "Fleet", ("5,4,3,3,2,2",), check_fleet, place="flag")
SHOTS = Option(
    "shots",
    "Shots",
    ("one", "again", "salvo"),
    about="With again, a hit earns another shot. A salvo has one for each of your ships afloat.",
)
TOUCHING = Option(
    "touching",
    "Touching",
    ("on", "off"),
    about="With touching off, ships lie apart, even at the corners.",
    check_with_others=_check_room_apart,
)


class Battleship(Game[Battle, BattleView]):
    """The rules of Battleship: each seat places its fleet, and then they take turns to shoot."""

    logo = LOGO
    level_notes = (
        "shoots at random",
        "follows its hits",
        "searches more widely",
        "follows a line of hits",
        "spreads its shots",
        "sometimes counts the odds",
        "often counts the odds",
        "always counts the odds",
    )
    move_noun = "shot"
    rules = (
        "Hide your ships on a board numbered 0 to 99, then take turns to shoot. "
        "Sink the enemy's whole fleet to win."
    )
    more_rules = (
        "Ships are placed longest first. They lie across or down, and may not "
        "overlap. Type a ship as 12-16, 12 across, 12 down, or its cells in any order. "
        "A cell's number is its row's plus its column's. When a ship "
        "sinks, its length is announced. The computer sees only what a player would. "
        "A turn is one shot. With shots again, a hit earns another. With shots salvo, a turn has "
        "one shot for each of your ships afloat, and you see each result before the next. "
        "With touching off, ships may not touch, even at a corner, so the water round a sunk "
        "ship is marked as clear. A clock gains its increment once a turn."
    )
    how_to_move = f"{HOW_TO_PLACE} {HOW_TO_SHOOT}"
    has_secrets = True
    own_options = (FLEET, SHOTS, TOUCHING)

    def start(self, options: Options, setup: None) -> Battle:
        rules = Rules(options["shots"], apart=options["touching"] == "off")
        return Battle(_lengths(options), (Board(), Board()), 0, rules)

    def view(self, state: Battle, seat: int | None) -> BattleView:
        view = self.reveal(state, seat)
        own = view.own._replace(ships=()) if seat is None else view.own
        view = view._replace(own=own, enemy=view.enemy._replace(ships=()))
        if _placing(state):
            return view._replace(placing=True)
        return view._replace(shooter=state.turn, fired=state.fired)

    def reveal(self, state: Battle, seat: int | None) -> BattleView:
        own, enemy = state.boards[::-1] if seat else state.boards
        return BattleView(state.lengths, own, enemy, seat, placing=False, rules=state.rules)

    def prepare(self, state: Battle, seat: int) -> Battle | None:
        is_ready = len(state.boards[seat].ships) == len(state.lengths)
        return None if is_ready else state._replace(turn=seat)

    def legal_moves(self, view: BattleView) -> list[str]:
        if view.to_place:
            return [spelled(ship) for ship in view.free_placements() if view.leaves_room(ship)]
        return list(map(str, view.enemy.untried))

    def prompt(self, view: BattleView) -> str:
        if view.to_place:
            return f"place a ship of {view.to_place[0]}"
        if view.rules.shots == "salvo":
            return f"shot (0-99), {view.salvo_left} left"
        return "shot (0-99)"

    def parse(self, view: BattleView, text: str) -> str:
        return read_ship(view, text) if view.to_place else read_shot(view, text)

    def parse_rest(self, view: BattleView, chosen: str, text: str) -> str:
        starts_again = len(words_of(text)) > 1
        return self.parse(view, text.removeprefix("from ") if starts_again else f"{chosen} {text}")

    def shortcuts(self, view: BattleView) -> Sequence[str]:
        return ("random",) if view.to_place else ()

    def expand(self, view: BattleView, shortcut: str, chance: Random) -> list[str]:
        moves = []
        while view.to_place:
            ship = choose_placement(view, chance)
            view = view._replace(own=Board((*view.own.ships, ship)))
            moves.append(spelled(ship))
        return moves

    def is_mid_turn(self, view: BattleView) -> bool:
        return view.fired > 0

    def apply(self, state: Battle, move: str) -> Battle:
        seat, boards = state.turn, list(state.boards)
        if _placing(state):
            boards[seat] = Board((*boards[seat].ships, ship_from(move)))
            goes_again, fired = len(boards[seat].ships) < len(state.lengths), 0
        else:
            struck = boards[1 - seat]._replace(last_turn_shots=state.fired)
            struck = struck.after_shot(int(move), state.rules.apart)
            boards[1 - seat] = struck
            goes_again = _shoots_again(state, struck)
            fired = struck.last_turn_shots if goes_again else 0
        turn = seat if goes_again else 1 - seat
        return Battle(state.lengths, tuple(boards), turn, state.rules, fired)

    def outcome(self, state: Battle) -> Outcome | None:
        for seat, board in enumerate(state.boards):
            if board.shots and not board.taken & ~board.shot_at:
                return Outcome(1 - seat, "sinking the whole fleet")
        return None

    def describe(self, before: BattleView, move: str, after: BattleView) -> str:
        if before.placing:
            return "placed a ship"
        return f"fired at {move}: {result_of(_struck(before, after).shots[-1])}"

    def describe_turn(self, before: BattleView, moves: Sequence[str], after: BattleView) -> str:
        return results_of(_struck(before, after).shots[-len(moves) :])

    def suggest(self, view: BattleView, thinking: Thinking) -> str:
        if view.to_place:
            return spelled(
                choose_placement(view, thinking.chance, prefers_edges=thinking.level == "hard")
            )
        return str(choose_shot(view, thinking))

    def judge_moves(
        self, view: BattleView, moves: Collection[str] = (), effort: Effort | None = None
    ) -> Judgement | None:
        return None if view.to_place else judge_shots(view)

    def was_hit(self, view: BattleView, move: str) -> bool:
        return bool(view.enemy.taken >> int(move) & 1)

    def picture(self, view: BattleView, look: Look) -> Picture:
        return draw(view, look)


def _placing(state: Battle) -> bool:
    return any(len(board.ships) < len(state.lengths) for board in state.boards)


def _shoots_again(state: Battle, struck: Board) -> bool:
    if state.rules.shots == "salvo":
        return struck.last_turn_shots < len(state.boards[state.turn].afloat(state.lengths))
    return state.rules.shots == "again" and struck.shots[-1].hit


def _struck(before: BattleView, after: BattleView) -> Board:
    """The board that was shot at between two views."""
    return after.enemy if after.own == before.own else after.own
