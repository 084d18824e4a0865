"""What sonar counts prove. Cells are numbered row by row, and a set of them is a bit mask.

Every rule still holds once more is known, so the order of a player's deductions cannot matter.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

ALONE, NESTED, OVERLAPPING = 1, 2, 3
"""The kinds of deduction: from one count, or from two whose cells lie so."""


class Clue(NamedTuple):
    place: int
    cells: int
    """Those around it that are still in doubt."""
    ships: int
    """How many of them hold a ship."""


class Deduction(NamedTuple):
    clues: tuple[Clue, ...]
    ships: int
    clear: int


@cache
def surroundings(size: int) -> list[int]:
    def around(row: int, column: int) -> int:
        rows, columns = (range(max(n - 1, 0), min(n + 2, size)) for n in (row, column))
        return sum(1 << r * size + c for r in rows for c in columns if (r, c) != (row, column))

    return [around(row, column) for row in range(size) for column in range(size)]


def members(cells: int) -> Iterator[int]:
    while cells:
        lowest = cells & -cells
        yield lowest.bit_length() - 1
        cells ^= lowest


def from_one(clues: list[Clue]) -> Iterator[Deduction]:
    for clue in clues:
        if not clue.ships:
            yield Deduction((clue,), 0, clue.cells)
        elif clue.ships == clue.cells.bit_count():
            yield Deduction((clue,), clue.cells, 0)


def from_two(clues: list[Clue], hardest: int) -> Iterator[Deduction]:
    """Where one count exceeds another by all that its own cells can hold, those are full, and the
    other's own cells are clear."""
    for more in clues:
        _, cells, ships = more
        for fewer in clues:
            if cells & fewer[1] and cells != fewer[1]:
                full, clear = cells & ~fewer[1], fewer[1] & ~cells
                is_allowed = hardest == OVERLAPPING or not (full and clear)
                if is_allowed and ships - fewer[2] == full.bit_count():
                    yield Deduction((more, fewer), full, clear)
