"""Ships and where they fit. A set of cells is an integer, with a bit for each cell."""

from collections.abc import Iterator, Sequence
from functools import cache

from ...engine.text import quoted, whole_number

SIZE = 10
CELLS = range(SIZE * SIZE)
MAX_SHIPS = 20
PACKING_STEPS = 100
RIM = sum(1 << cell for cell in CELLS if {cell // SIZE, cell % SIZE} & {0, SIZE - 1})
ALL_CELLS = (1 << len(CELLS)) - 1
LEFT_EDGE = sum(1 << cell for cell in CELLS[::SIZE])


def cells_of(mask: int) -> list[int]:
    cells = []
    while mask:
        lowest = mask & -mask
        cells.append(lowest.bit_length() - 1)
        mask ^= lowest
    return cells


def with_surroundings(cells: int) -> int:
    """These cells and all that touch them, even at a corner."""
    wide = cells | _left_and_right(cells)
    return wide | _above_and_below(wide)


def sides_of(cells: int) -> int:
    return _left_and_right(cells) | _above_and_below(cells)


def corners_of(cells: int) -> int:
    return _above_and_below(_left_and_right(cells))


def _left_and_right(cells: int) -> int:
    return ((cells & ~LEFT_EDGE) >> 1) | ((cells << 1) & ALL_CELLS & ~LEFT_EDGE)


def _above_and_below(cells: int) -> int:
    return (cells >> SIZE) | ((cells << SIZE) & ALL_CELLS)


def ship_between(first: int, last: int) -> int:
    step = 1 if first // SIZE == last // SIZE else SIZE
    return sum(1 << cell for cell in range(first, last + 1, step))


def ship_from(move: str) -> int:
    first, last = move.split("-")
    return ship_between(int(first), int(last))


def spelled(ship: int) -> str:
    """A ship as a move: its first cell and its last, as in 12-16."""
    cells = cells_of(ship)
    return f"{cells[0]}-{cells[-1]}"


@cache
def placements(length: int) -> tuple[int, ...]:
    """Every way to lay a ship on an empty board: those across, then those down."""
    reach = length - 1
    across = [ship_between(cell, cell + reach) for cell in CELLS if cell % SIZE + reach < SIZE]
    down = [
        ship_between(cell, cell + reach * SIZE) for cell in CELLS if cell // SIZE + reach < SIZE
    ]
    return tuple(dict.fromkeys(across + down))


def has_room(taken: int, lengths: Sequence[int]) -> bool:
    """Whether a short search finds a place for all these ships.

    If it does, it will also find one for the rest once the first is there, so a player who is
    placing ships never gets stuck.
    """
    return _pack(taken, lengths, iter(range(PACKING_STEPS)))


def _pack(taken: int, lengths: Sequence[int], steps: Iterator[int]) -> bool:
    if not lengths:
        return True
    for ship in placements(lengths[0]):
        if not ship & taken:
            if next(steps, None) is None:
                return False
            if _pack(taken | ship, lengths[1:], steps):
                return True
    return False


def check_fleet(text: str) -> str:
    lengths = []
    for part in text.replace(",", " ").split():
        length = whole_number(part)
        if length is None or not 1 <= length <= SIZE:
            raise ValueError(
                f"That fleet cannot fit: a ship's length is from 1 to {SIZE}, not {quoted(part)}."
            )
        lengths.append(length)
    lengths.sort(reverse=True)
    if sum(lengths) > len(CELLS) or not has_room(0, lengths[:MAX_SHIPS]):
        raise ValueError(f"That fleet cannot fit on a board of {SIZE} by {SIZE}.")
    if not 1 <= len(lengths) <= MAX_SHIPS:
        raise ValueError(f"A fleet has from 1 to {MAX_SHIPS} ships, as in 5,4,3,3,2.")
    return ",".join(map(str, lengths))
