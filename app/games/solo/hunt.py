"""The rules that Fleet Command and Twenty Bullets share."""

import re
from abc import abstractmethod
from collections.abc import Collection, Mapping
from random import Random
from typing import Any, NamedTuple

from ...engine.game import Game, IllegalMove, Incomplete, Outcome, Taken, Thinking
from ...engine.judgement import Effort, Judgement
from ...engine.options import Option, Options
from ...engine.picture import Cell, Grid, Look, Mark, Note, Picture, Thing
from ...engine.text import counted, quoted, whole_number
from .sonar import Clue, ship_odds

LETTERS = "ABCDEFGHI"
LOW_AMMUNITION = 5
WORTH_OF_A_NEW_CELL = 0.02
"""In odds: what the computer will give up for its sonar to cover one more cell."""
TOKENS = re.compile(r"[A-Z]+|[^A-Z\s,()]+")
SIGN_BETWEEN = re.compile(r"(?<=\w) ?[-:/] ?(?=\w)")

SONAR = Option(
    "sonar",
    "Sonar",
    ("off", "on"),
    about="With sonar, each shot also counts the ships in the eight cells around it.",
)


class Mission(NamedTuple):
    """The size of a hunt: the cells along one side of the grid, the ships, and the shots
    allowed."""

    size: int
    ships: int
    shots: int

    def cells(self) -> list[str]:
        return [f"{letter}{row + 1}" for row in range(self.size) for letter in LETTERS[: self.size]]

    def around(self, cell: str) -> list[str]:
        """The cells that touch this one, even at a corner."""
        column, row = LETTERS.index(cell[0]), int(cell[1])
        return [
            name
            for letter in LETTERS[max(column - 1, 0) : min(column + 2, self.size)]
            for number in range(max(row - 1, 1), min(row + 1, self.size) + 1)
            if (name := f"{letter}{number}") != cell
        ]


class ShotResult(NamedTuple):
    """Whether a shot hit and, with sonar, how many ships are in the cells around it."""

    hit: bool
    nearby: int | None


class HuntView(NamedTuple):
    """What the player knows of a hunt: the result of each shot, and at the end the ships."""

    mission: Mission
    sonar: bool
    reports: Mapping[str, ShotResult]
    revealed: frozenset[str] = frozenset()

    @property
    def hits(self) -> int:
        return sum(report.hit for report in self.reports.values())

    @property
    def shots_left(self) -> int:
        return self.mission.shots - len(self.reports)

    @property
    def is_over(self) -> bool:
        return self.hits == self.mission.ships or not self.shots_left

    def odds(self, unshot: list[str]) -> dict[str, float]:
        """The chance of a ship in each of the cells that are left."""
        afloat = self.mission.ships - self.hits
        if not self.sonar:
            return dict.fromkeys(unshot, afloat / len(unshot))
        clues = []
        for cell, report in self.reports.items():
            around = self.mission.around(cell)
            sunk = sum(self.reports[near].hit for near in around if near in self.reports)
            unknown = [near for near in around if near not in self.reports]
            clues.append(Clue(unknown, (report.nearby or 0) - sunk))
        return ship_odds(unshot, clues, afloat)


class HuntState(NamedTuple):
    """A hunt with nothing hidden: what the player knows, and where the ships are."""

    view: HuntView
    ships: frozenset[str]
    turn: int = 0


def _tokens(text: str) -> list[str]:
    return TOKENS.findall(SIGN_BETWEEN.sub(" ", text.upper()))


class Hunt(Game[HuntState, HuntView]):
    """A game for one, who shoots at a grid in which ships of one cell are hidden."""

    seats = 1
    has_chance = True
    move_noun = "shot"
    how_to_move = "Type a row number and then a column letter, or both at once: B3."
    ammunition: str

    @abstractmethod
    def mission(self, options: Options) -> Mission: ...

    @abstractmethod
    def ending_reason(self, view: HuntView) -> str:
        """Why the game ended."""

    def banner(self, view: HuntView) -> str:
        return ""

    def setup(self, options: Options, chance: Random) -> list[str]:
        mission = self.mission(options)
        return sorted(chance.sample(mission.cells(), mission.ships))

    def start(self, options: Options, setup: Any) -> HuntState:
        mission = self.mission(options)
        ships = [cell for cell in mission.cells() if isinstance(setup, list) and cell in setup]
        if len(ships) != mission.ships or len(setup) != mission.ships:
            raise ValueError(f"The set-up must list {mission.ships} different cells of the board.")
        return HuntState(HuntView(mission, options["sonar"] == "on", {}), frozenset(ships))

    def view(self, state: HuntState, seat: int | None) -> HuntView:
        return state.view

    def reveal(self, state: HuntState, seat: int | None) -> HuntView:
        return state.view._replace(revealed=state.ships)

    def legal_moves(self, view: HuntView) -> list[str]:
        return [cell for cell in view.mission.cells() if cell not in view.reports]

    def prompt(self, view: HuntView) -> str:
        return f"row (1-{view.mission.size})"

    def parse(self, view: HuntView, text: str) -> str:
        tokens = _tokens(text)
        if tokens and tokens[0].isalpha() and len(tokens) > 1:
            tokens.reverse()
        if not 1 <= len(tokens) <= 2:
            raise IllegalMove(self.how_to_move)
        size = view.mission.size
        letters = list(LETTERS[:size])
        if tokens[0] in letters and len(tokens) == 1:
            raise IllegalMove(f"The row is missing: give a number from 1 to {size} too.")
        row = whole_number(tokens[0])
        if row is None or not 1 <= row <= size:
            also = f" Columns are A to {letters[-1]}." if tokens[0].isalpha() else ""
            raise IllegalMove(
                f"The row is a number from 1 to {size}, not {quoted(tokens[0])}.{also}"
            )
        if len(tokens) == 1:
            wanted = f"column (A-{letters[-1]})"
            raise Incomplete(f"Row {row}: the column is missing.", str(row), wanted)
        if tokens[1] not in letters:
            raise IllegalMove(
                f"The column is a letter from A to {letters[-1]}, not {quoted(tokens[1])}."
            )
        cell = f"{tokens[1]}{row}"
        if cell in view.reports:
            raise Taken(f"You have already guessed {cell}. That cost nothing.")
        return cell

    def parse_rest(self, view: HuntView, chosen: str, text: str) -> str:
        is_whole_move = len(_tokens(text)) > 1
        return self.parse(view, text if is_whole_move else f"{chosen} {text}")

    def apply(self, state: HuntState, move: str) -> HuntState:
        view = state.view
        nearby = len(state.ships.intersection(view.mission.around(move))) if view.sonar else None
        reports = {**view.reports, move: ShotResult(move in state.ships, nearby)}
        return state._replace(view=view._replace(reports=reports))

    def outcome(self, state: HuntState) -> Outcome | None:
        view = state.view
        if not view.is_over:
            return None
        winner = 0 if view.hits == view.mission.ships else None
        return Outcome(winner, self.ending_reason(view), view.hits)

    def forfeit(self, state: HuntState, seat: int, reason: str) -> Outcome:
        return Outcome(None, reason, state.view.hits)

    def describe(self, before: HuntView, move: str, after: HuntView) -> str:
        hit, nearby = after.reports[move]
        sonar = "" if nearby is None else f", with {counted(nearby, 'ship')} around it"
        return f"fired at {move}: {'a hit' if hit else 'a miss'}{sonar}"

    def suggest(self, view: HuntView, thinking: Thinking) -> str:
        cells = self.legal_moves(view)
        thinking.chance.shuffle(cells)
        if not view.sonar or thinking.level == "easy":
            return cells[0]
        odds = view.odds(cells)
        covered = set(view.reports)
        for cell in view.reports:
            covered.update(view.mission.around(cell))

        def worth(cell: str) -> float:
            new_cells = set(view.mission.around(cell)) - covered
            return odds[cell] + WORTH_OF_A_NEW_CELL * len(new_cells)

        return max(cells, key=worth)

    def judge_moves(
        self, view: HuntView, moves: Collection[str] = (), effort: Effort | None = None
    ) -> Judgement:
        odds = view.odds(self.legal_moves(view))
        return Judgement(max(odds, key=odds.__getitem__), odds, are_odds=True)

    def was_hit(self, view: HuntView, move: str) -> bool:
        return view.reports[move].hit

    def picture(self, view: HuntView, look: Look) -> Picture:
        size, left = view.mission.size, view.shots_left
        cells = [_cell(view, name) for name in view.mission.cells()]
        rows = [cells[start : start + size] for start in range(0, len(cells), size)]
        labels = [str(row + 1) for row in range(size)]
        status = [
            Note(f"Ships destroyed: {view.hits}"),
            Note(f"Ships left: {view.mission.ships - view.hits}"),
            Note(f"{self.ammunition.title()}s left: {left}", "strong"),
        ]
        if left <= LOW_AMMUNITION and not view.revealed:
            status.append(Note(f"Warning: only {counted(left, self.ammunition)} left!", "bad"))
        if view.sonar:
            legend = ["digit: ships around"]
        else:
            legend = ["X hit", "- miss"]
        if view.sonar or view.revealed:
            legend.append("# ship")
        marks = [Mark("last", [name]) for name in list(view.reports)[-1:]]
        ships = [[name] for name in sorted(view.revealed) if name not in view.reports]
        return Picture(
            [Grid(rows, LETTERS[:size], labels, confirm=True, marks=marks, ships=ships)],
            status,
            legend,
            self.banner(view) if view.revealed else "",
        )


def _cell(view: HuntView, name: str) -> Cell:
    if report := view.reports.get(name):
        hit, miss = "X", "-"
        if report.nearby is not None:  # X2 would read as "times 2", and -2 as "minus 2".
            hit, miss = f"#{report.nearby}", str(report.nearby)
        if report.hit:
            return Cell(hit, "white", "fire", thing=Thing("hit"))
        return Cell(miss, "white", "deep", thing=Thing("miss"))
    if name in view.revealed:
        return Cell("#", "black", "hull")
    return Cell(".", "faint", "sea", tap=name, glyph="·")
