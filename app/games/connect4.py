"""Connect Four. A set of cells is a bitboard: an integer with a bit for each cell.

Shifting it moves every cell one step, so a whole rack is checked for lines in a few operations.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from ..engine.game import IllegalMove, Outcome, Thinking
from ..engine.judgement import Effort, Judgement, Line
from ..engine.open_game import OpenGame
from ..engine.options import Options
from ..engine.picture import Cell, Grid, Look, Mark, Picture, Thing
from ..engine.text import quoted
from .connect4_computer import STRENGTHS, book_columns, trusting_the_book
from .threats import threat_fault, threat_merit

# A column is 7 bits, from the bottom up. The seventh stays empty, so no line wraps.
COLUMNS = {str(index + 1): 0b111111 << 7 * index for index in range(7)}
FULL = sum(COLUMNS.values())
BOTTOM = sum(1 << 7 * index for index in range(7))
ODD_ROWS = BOTTOM * 0b010101
INNER_ROWS = BOTTOM * 0b011110
CELL_COUNT = 42
CENTRE_FIRST = "4352617"
EXACT_FROM_DISCS = 22
"""With this many discs in the rack, the search takes no short cuts."""
SOLVED_FROM_FREE_CELLS = 14
WINS_NEXT_MOVE = 5000
STEPS = (1, 6, 7, 8)  # up, both diagonals, and across
HOLE = Cell(".", "faint", "rack", glyph="·")
DISCS = (
    Cell("X", "first", "rack", thing=Thing("disc", "red")),
    Cell("O", "second", "rack", thing=Thing("disc", "yellow")),
)


class Rack(NamedTuple):
    """A game of Connect Four: the discs of the seat to move, the other's, and which seat that
    is."""

    mine: int
    theirs: int
    turn: int

    def landings(self) -> int:
        """Where a disc would come to rest in each column."""
        return ((self.mine | self.theirs) + BOTTOM) & FULL

    def passed(self) -> "Rack":
        """The same rack with the other side to move."""
        return Rack(self.theirs, self.mine, 1 - self.turn)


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


def open_lines_score(discs: int, free: int, rows: int) -> int:
    """Rewards lines that are half made and still open, and one that `rows` would complete."""
    room, halves = discs | free, 0
    for step in STEPS[1:]:
        pairs, either, both = room & room >> step, discs | discs >> step, discs & discs >> step
        two_of_four = either & either >> 2 * step | both | both >> 2 * step
        open_fours = pairs & pairs >> 2 * step
        halves += (open_fours & two_of_four).bit_count()
    score = 15 * halves + 12 * (discs & INNER_ROWS).bit_count()
    if fours(discs | (free & rows)):
        score += 60
    return score


def cell_names(cells: int) -> list[str]:
    return [f"column {bit // 7 + 1} row {bit % 7 + 1}" for bit in range(49) if cells >> bit & 1]


def cells_below(cells: int) -> int:
    """In each column, the cells below the lowest of these."""
    cells |= BOTTOM << 6
    return (cells - BOTTOM) & ~cells


class ConnectFour(OpenGame[Rack]):
    """The rules of Connect Four, and how the computer values a position."""

    rules = (
        "Take turns to drop a disc into a column. Four in a line wins: across, "
        "up or diagonally. A full rack is a draw."
    )
    how_to_move = "Type a column, from 1 to 7."
    strengths = STRENGTHS
    clear_lead = 100
    sure_loss = 0.3

    def sides(self, options: Options) -> tuple[str, ...]:
        return ("Red", "Yellow")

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
        disc = state.landings() & COLUMNS[move]
        return Rack(state.theirs, state.mine | disc, 1 - state.turn)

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
            Mark(kind, cell_names((tops if kind == "last" else view.landings()) & COLUMNS[column]))
            for kind, column in look.moves()
        ]
        if line := fours(view.theirs):
            marks.append(Mark("win", cell_names(line)))

        def cell(column: str, row: int) -> Cell:
            bit = COLUMNS[column] & (BOTTOM << row)
            found = HOLE
            if bit & discs:
                found = DISCS[0] if bit & crosses else DISCS[1]
            return found._replace(tap=column, name=f"column {column} row {row + 1}")

        rows = [[cell(column, row) for column in COLUMNS] for row in reversed(range(6))]
        grid = Grid(rows, list(COLUMNS), marks=marks, places=DISCS[view.turn])
        return Picture([grid], legend=["X red", "O yellow"])

    def candidates(self, state: Rack) -> list[str]:
        """A win; else a block; else any column that does not set up the other side's win."""
        free, danger = state.landings(), threats(state.theirs)
        cells = (free & threats(state.mine)) or (free & danger) or (free & ~(danger >> 1)) or free
        return [column for column in CENTRE_FIRST if COLUMNS[column] & cells]

    def may_skim(self, state: Rack) -> bool:
        return (state.mine | state.theirs).bit_count() < EXACT_FROM_DISCS

    def plies_to_solve(self, state: Rack) -> int:
        free = CELL_COUNT - (state.mine | state.theirs).bit_count()
        return free if free <= SOLVED_FROM_FREE_CELLS else 0

    def book_moves(self, state: Rack, thinking: Thinking) -> list[str]:
        if thinking.pick(STRENGTHS) is STRENGTHS["hard"]:
            return book_columns(state.mine, state.theirs)
        is_first_move = not state.mine
        return ["3", "4", "4", "5"] if is_first_move else []

    def judge_moves(
        self, view: Rack, moves: Collection[str] = (), effort: Effort | None = None
    ) -> Judgement | None:
        judged = super().judge_moves(view, moves, effort)
        known = book_columns(view.mine, view.theirs)
        return trusting_the_book(judged, known) if judged and known else judged

    def merit(self, line: Line) -> str:
        if words := threat_merit(self, line):
            return words
        if line.is_forced:  # The end is in sight, so a quiet virtue is not the point.
            return ""
        before, after = line.states[:2]
        free = FULL & ~(after.mine | after.theirs)
        if threats(after.theirs) & ~threats(before.mine) & free & ~after.landings():
            return "sets up a threat for later"
        return "takes the centre column" if line.moves[0] == "4" else ""

    def fault(self, line: Line) -> str:
        if line.is_forced and len(line.moves) == 2 and line.moves[0] == line.moves[1]:
            return "fills the cell under a threat"
        return threat_fault(self, line)

    def evaluate(self, state: Rack) -> int:
        wins_next = threats(state.mine) & state.landings()
        return WINS_NEXT_MOVE if wins_next else self.first_impression(state)

    def first_impression(self, state: Rack) -> int:
        """Counts threats and open lines, with weights that were fitted to solved positions.

        As the rack fills, odd rows fall to the first player and even rows to the second, so a
        threat is worth most on its owner's rows.
        """
        mine, theirs, turn = state
        free, landings = FULL ^ (mine | theirs), state.landings()
        first, second = (theirs, mine) if turn else (mine, theirs)
        # A threat is idle if it is about to be blocked, or sits just above one of the other's.
        firsts, seconds = threats(first) & free, threats(second) & free
        firsts, seconds = firsts & ~(seconds << 1 | landings), seconds & ~(firsts << 1 | landings)
        odd, even = firsts & ODD_ROWS, seconds & ~ODD_ROWS
        score = (
            open_lines_score(first, free, ODD_ROWS) - open_lines_score(second, free, ~ODD_ROWS) - 20
        )
        if firsts | seconds:
            if odd & cells_below(even):
                score += 105
            score -= 18 * (even & cells_below(odd)).bit_count()
            score += 8 * firsts.bit_count() - 45 * seconds.bit_count()
        return 35 + (-score if turn else score)


GAME = ConnectFour()
