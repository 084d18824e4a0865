"""What sonar counts prove. Cells are numbered row by row, and a set of them is a bit mask.

Every rule still holds once more is known, so the order of a player's deductions cannot matter.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

ALONE, NESTED, OVERLAPPING = 1, 2, 3
"""The kinds of deduction: from one count; from two, where one's cells are all among the other's;
and from two that share only some cells."""


class Clue(NamedTuple):
    """One sonar count, and what it has still to explain. `place` is the cell that shows it."""

    place: int
    cells: int
    """Those around it that are still in doubt."""
    ships: int
    """How many of them hold a ship."""


class Deduction(NamedTuple):
    """One step of reasoning: these `clues` prove that some cells hold `ships`, and some are
    `clear`."""

    clues: tuple[Clue, ...]
    ships: int
    clear: int


@cache
def surroundings(size: int) -> list[int]:
    """For each cell of a grid of this size, the cells that touch it."""

    def around(row: int, column: int) -> int:
        rows, columns = (range(max(n - 1, 0), min(n + 2, size)) for n in (row, column))
        return sum(1 << (r * size + c) for r in rows for c in columns if (r, c) != (row, column))

    return [around(row, column) for row in range(size) for column in range(size)]


def members(cells: int) -> Iterator[int]:
    """The numbers of the cells in a bit mask."""
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def from_one(clues: list[Clue]) -> Iterator[Deduction]:
    """A count that needs no more ships clears its cells, and one that needs them all fills them."""
    for clue in clues:
        if not clue.ships:
            yield Deduction((clue,), 0, clue.cells)
        elif clue.ships == clue.cells.bit_count():
            yield Deduction((clue,), clue.cells, 0)


def from_two(clues: list[Clue], hardest: int) -> Iterator[Deduction]:
    """Compares two counts that share some cells.

    Say that one needs two more ships than the other, and has just two cells that the other lacks.
    Then both of those hold ships, and any cells that only the other has are clear.
    """
    for more in clues:
        for fewer in clues:
            if more.cells & fewer.cells and more.cells != fewer.cells:
                full, clear = more.cells & ~fewer.cells, fewer.cells & ~more.cells
                is_allowed = hardest == OVERLAPPING or not (full and clear)
                if is_allowed and more.ships - fewer.ships == full.bit_count():
                    yield Deduction((more, fewer), full, clear)
