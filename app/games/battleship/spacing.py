"""Finds room for ships that may not touch.

Give each ship the strip of water to its right and below it, and give the board the same strips.
Ships then stay apart just when their *plots*, two cells wide, do not overlap.
"""

from functools import cache, lru_cache

from .fleet import SIZE, ship_between

SIDE = SIZE + 1
WHOLE = (1 << (SIDE * SIDE)) - 1
INNER_COLUMNS = sum(1 << cell for cell in range(SIDE * SIDE) if cell % SIDE < SIZE)
COLOURS = [
    sum(
        1 << (row * SIDE + column) for row in range(top, SIDE, 2) for column in range(left, SIDE, 2)
    )
    for top, left in ((0, 0), (1, 1), (0, 1), (1, 0))
]
"""Four colours of cell, laid so that any two by two square has one of each."""
STEPS_FOR_A_FLEET = 6000
"""Bounds the wait. Only a fleet whose plots all but fill the board uses them up."""
STEPS_FOR_THE_REST = 1000

Ships = tuple[int, ...]


@lru_cache(maxsize=256)
def placements_for_rest(placed: Ships, lengths: tuple[int, ...]) -> Ships | None:
    """Where the ships not yet placed could lie, or None if a short search finds nowhere.

    A ship that keeps to the last answer needs no search, so a player never gets stuck.
    """
    if not placed:
        return PackingSearch(STEPS_FOR_A_FLEET).pack(WHOLE, 0, lengths)
    plan = placements_for_rest(placed[:-1], lengths) or ()
    if placed[-1] in plan:
        return tuple(ship for ship in plan if ship != placed[-1])
    taken = sum(map(_plot_of, placed))
    return PackingSearch(STEPS_FOR_THE_REST).pack(WHOLE & ~taken, taken, lengths[len(placed) :])


class PackingSearch:
    """A backtracking search for room for a fleet, which gives up after so many `steps`.

    It takes the first free cell, and either begins a plot there or leaves it empty.
    """

    def __init__(self, steps: int) -> None:
        self.steps = steps
        self._tried: set[tuple[int, tuple[int, ...]]] = set()

    def pack(self, free: int, taken: int, lengths: tuple[int, ...]) -> Ships | None:
        """A place for each of `lengths`, which are longest first, or None if none is found."""
        if not lengths:
            return ()
        self.steps -= 1
        if self.steps < 0:
            return None
        free = _usable(free, lengths)
        if not free or (free, lengths) in self._tried:
            return None
        self._tried.add((free, lengths))
        corner = (free & -free).bit_length() - 1
        for index, length in enumerate(lengths):
            if index and length == lengths[index - 1]:
                continue
            for ship, plot in _plots_from(corner, length):
                # A plot that could slide up was tried there.
                if not plot & ~free and (corner < SIDE or plot >> SIDE & taken):
                    others = lengths[:index] + lengths[index + 1 :]
                    if (rest := self.pack(free & ~plot, taken | plot, others)) is not None:
                        return (ship, *rest)
        return self.pack(free & ~(1 << corner), taken, lengths)


def _usable(free: int, lengths: tuple[int, ...]) -> int:
    """The cells that some plot could cover, or none if a count shows that they are too few."""
    squares = free & free >> 1 & INNER_COLUMNS
    squares &= squares >> SIDE
    across, down = [squares], [squares]
    for reach in range(1, lengths[0]):
        across.append(across[-1] & squares >> reach)
        down.append(down[-1] & squares >> reach * SIDE)
    usable = whole_squares = half_area = 0
    for length in dict.fromkeys(lengths):
        whole_squares += lengths.count(length) * ((length + 1) // 2)
        half_area += lengths.count(length) * (length + 1)
        for reach in range(length):
            usable |= _square(across[length - 1] << reach | down[length - 1] << reach * SIDE)
        counts = [(usable & colour).bit_count() for colour in COLOURS]
        if min(counts) < whole_squares or min(sum(counts[:2]), sum(counts[2:])) < half_area:
            return 0
    return usable


def _square(corners: int) -> int:
    wide = corners | corners << 1
    return wide | wide << SIDE


@cache
def _plots_from(corner: int, length: int) -> list[tuple[int, int]]:
    row, column = divmod(corner, SIDE)
    ends = {(row, column + length - 1): None, (row + length - 1, column): None}
    ships = [
        ship_between(row * SIZE + column, down * SIZE + across)
        for down, across in ends
        if max(down, across) < SIZE
    ]
    return [(ship, _plot_of(ship)) for ship in ships]


def _plot_of(ship: int) -> int:
    rows = ((ship >> (row * SIZE)) & ((1 << SIZE) - 1) for row in range(SIZE))
    return _square(sum(cells << row * SIDE for row, cells in enumerate(rows)))
