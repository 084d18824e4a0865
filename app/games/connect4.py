"""Connect Four. A set of discs is an integer, with a bit for each cell."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from ..engine.game import IllegalMove, Outcome, Thinking
from ..engine.judgement import Effort, Judgement
from ..engine.open_game import OpenGame
from ..engine.options import Options
from ..engine.picture import Cell, Grid, Look, Mark, Picture, Thing
from ..engine.text import quoted
from .connect4_computer import STRENGTHS, book_columns, trusting_the_book

# A column is 7 bits, from the bottom up. The seventh stays empty, so no line wraps.
COLUMNS = {str(index + 1): 0b111111 << 7 * index for index in range(7)}
FULL = sum(COLUMNS.values())
BOTTOM = sum(1 << 7 * index for index in range(7))
ODD_ROWS = BOTTOM * 0b010101
INNER_ROWS = BOTTOM * 0b011110
STEPS = (1, 6, 7, 8)  # up, both diagonals, and across
HOLE = Cell(".", "faint", "rack", glyph="·")
DISCS = (
    Cell("X", "first", "rack", thing=Thing("disc", "red")),
    Cell("O", "second", "rack", thing=Thing("disc", "yellow")),
)


class Rack(NamedTuple):
    mine: int  # the discs of the seat to move
    theirs: int
    turn: int

    def landings(self) -> int:
        """Where a disc would come to rest in each column."""
        return ((self.mine | self.theirs) + BOTTOM) & FULL


def fours(discs: int) -> int:
    """The discs of a line of four, if there is one."""
    for step in STEPS:
        pairs = discs & discs >> step
        if starts := pairs & pairs >> 2 * step:
            return starts | starts << step | starts << 2 * step | starts << 3 * step
    return 0


@lru_cache(maxsize=512)
def threats(discs: int) -> int:
    """The cells that would complete a four, whether free or not."""
    cells = discs << 1 & discs << 2 & discs << 3
    for step in STEPS[1:]:
        before, after = discs << step, discs >> step
        cells |= before & discs << 2 * step & (discs << 3 * step | after)
        cells |= after & discs >> 2 * step & (discs >> 3 * step | before)
    return cells & FULL


def promise(discs: int, free: int, rows: int) -> int:
    """Rewards lines that are half made and still open, and one that `rows` would complete."""
    room, halves = discs | free, 0
    for step in STEPS[1:]:
        pairs, either, both = room & room >> step, discs | discs >> step, discs & discs >> step
        two_of_four = either & either >> 2 * step | both | both >> 2 * step
        open_fours = pairs & pairs >> 2 * step
        halves += (open_fours & two_of_four).bit_count()
    can_wait = fours(discs | free & rows) != 0
    return 15 * halves + 60 * can_wait + 12 * (discs & INNER_ROWS).bit_count()


def names(cells: int) -> list[str]:
    return [f"column {bit // 7 + 1} row {bit % 7 + 1}" for bit in range(49) if cells >> bit & 1]


def under(cells: int) -> int:
    """In each column, the cells below the lowest of these."""
    cells |= BOTTOM << 6
    return cells - BOTTOM & ~cells


class ConnectFour(OpenGame[Rack]):
    rules = (
        "Take turns to drop a disc into a column. Four in a line wins: across, "
        "up or diagonally. A full rack is a draw."
    )
    how_to_move = "Type a column, from 1 to 7."
    strengths = STRENGTHS
    clear_lead = 100

    def sides(self, options: Options) -> tuple[str, ...]:
        return ("X", "O")

    def start(self, options: Options, setup: None) -> Rack:
        return Rack(mine=0, theirs=0, turn=0)

    def legal_moves(self, view: Rack) -> list[str]:
        return [column for column, cells in COLUMNS.items() if cells & view.landings()]

    def prompt(self, view: Rack) -> str:
        return "column (1-7)"

    def parse(self, view: Rack, text: str) -> str:
        if text not in COLUMNS:
            raise IllegalMove(f"The column is a number from 1 to 7, not {quoted(text)}.")
        if text not in self.legal_moves(view):
            raise IllegalMove(f"Column {text} is full.")
        return text

    def apply(self, state: Rack, move: str) -> Rack:
        return Rack(state.theirs, state.mine | state.landings() & COLUMNS[move], 1 - state.turn)

    def outcome(self, state: Rack) -> Outcome | None:
        if fours(state.theirs):
            return Outcome(1 - state.turn, "four in a line")
        return Outcome(None, "a full rack") if state.mine | state.theirs == FULL else None

    def describe(self, before: Rack, move: str, after: Rack) -> str:
        return f"dropped a disc in column {move}"

    def picture(self, view: Rack, look: Look) -> Picture:
        crosses = view.theirs if view.turn else view.mine
        discs = view.mine | view.theirs
        tops = discs & ~(discs >> 1)
        marks = [
            Mark(kind, names((tops if kind == "last" else view.landings()) & COLUMNS[column]))
            for kind, column in look.moves()
        ]
        marks += [Mark("win", names(line))] if (line := fours(view.theirs)) else []

        def cell(column: str, row: int) -> Cell:
            bit = COLUMNS[column] & BOTTOM << row
            found = DISCS[not bit & crosses] if bit & discs else HOLE
            return found._replace(tap=column, name=f"column {column} row {row + 1}")

        rows = [[cell(column, row) for column in COLUMNS] for row in reversed(range(6))]
        return Picture([Grid(rows, column_labels=list(COLUMNS), marks=marks)])

    def candidates(self, state: Rack) -> list[str]:
        """A win; else a block; else any column that does not set up the other side's win."""
        free, danger = state.landings(), threats(state.theirs)
        cells = free & threats(state.mine) or free & danger
        cells = cells or free & ~(danger >> 1) or free
        return [column for column in "4352617" if COLUMNS[column] & cells]

    def may_skim(self, state: Rack) -> bool:
        return (state.mine | state.theirs).bit_count() < 22  # Endings must be exact.

    def plies_to_solve(self, state: Rack) -> int:
        free = 42 - (state.mine | state.theirs).bit_count()
        return free if free <= 14 else 0

    def book_moves(self, state: Rack, thinking: Thinking) -> list[str]:
        if thinking.pick(STRENGTHS) is STRENGTHS["hard"]:
            return book_columns(state.mine, state.theirs)
        return [] if state.mine else list("3445")

    def judge_moves(
        self, view: Rack, moves: Collection[str] = (), effort: Effort | None = None
    ) -> Judgement | None:
        judged, known = (
            super().judge_moves(view, moves, effort),
            book_columns(view.mine, view.theirs),
        )
        return trusting_the_book(judged, known) if judged and known else judged

    def evaluate(self, state: Rack) -> int:
        wins_next = threats(state.mine) & state.landings()
        return 5000 if wins_next else self.first_impression(state)

    def first_impression(self, state: Rack) -> int:
        """As the rack fills, odd rows fall to the first player and even rows to the second."""
        mine, theirs, turn = state
        free, landings = FULL ^ (mine | theirs), state.landings()
        first, second = (theirs, mine) if turn else (mine, theirs)
        # A threat is idle if it is about to be blocked, or sits just above one of the other's.
        firsts, seconds = threats(first) & free, threats(second) & free
        firsts, seconds = firsts & ~(seconds << 1 | landings), seconds & ~(firsts << 1 | landings)
        odd, even = firsts & ODD_ROWS, seconds & ~ODD_ROWS
        score = promise(first, free, ODD_ROWS) - promise(second, free, ~ODD_ROWS) - 20
        if firsts | seconds:
            score += 105 * (odd & under(even) != 0) - 18 * (even & under(odd)).bit_count()
            score += 8 * firsts.bit_count() - 45 * seconds.bit_count()
        return 35 + (-score if turn else score)


GAME = ConnectFour()
