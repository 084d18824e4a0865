"""The chance of a ship in each cell, from the shots alone.

Where ships may touch, a run of hits can be read in several ways. Each *layout* lays ships over all
the hits; the ships that it leaves over may lie wherever no shot has fallen. Layouts are weighed
under two *habits*, a fleet placed anywhere and one that hugs the rim, so the shots themselves
decide which kind of player this is.
"""

from functools import cache
from math import prod
from typing import NamedTuple

from .fleet import CELLS, RIM, cells_of, placements, with_surroundings
from .state import Board

MAX_LAYOUTS = 400


class Habit(NamedTuple):
    """One way in which players place their ships. `prior` is the share of players who have it."""

    prior: float
    inland: float
    """How likely a placement off the rim is, where one along the rim is 1."""


HABITS = (Habit(prior=0.997, inland=1.0), Habit(prior=0.003, inland=0.02))


class Layout(NamedTuple):
    """One way to explain the hits: some ships laid on the board, and the cells that they cover."""

    covered: int
    left: tuple[int, ...]
    """The lengths of the ships afloat that it has not laid."""
    weights: tuple[float, ...]
    """Its likelihood under each habit."""

    def laying(self, ship: int, left: tuple[int, ...], ways: int = 1) -> "Layout":
        chances = _placement_chances(ship.bit_count(), on_rim=not ship & ~RIM)
        weights = tuple(w * chance * ways for w, chance in zip(self.weights, chances, strict=True))
        return Layout(self.covered | ship, left, weights)


def ship_odds(board: Board, lengths: tuple[int, ...], apart: bool = False) -> list[float]:
    """For each cell, the chance from 0 to 1 that a ship afloat lies there."""
    afloat = tuple(board.afloat(lengths))
    unshot = ~board.shot_at
    barred = board.shot_at | (with_surroundings(board.hits) if apart else 0)
    free = {length: _open_placements(length, barred) for length in set(afloat)}
    room = [
        {
            length: sum(len(ships) * _placement_chances(length, rim)[habit] for rim, ships in kinds)
            for length, kinds in free.items()
        }
        for habit in range(len(HABITS))
    ]
    odds, total = [0.0] * len(CELLS), 0.0
    shares = [dict.fromkeys(free, 0.0) for _ in HABITS]
    for layout in _layouts(board, afloat, apart):
        likelihood = 0.0
        for weight, rooms, share in zip(layout.weights, room, shares, strict=True):
            if weight := weight * prod(rooms[length] for length in layout.left):
                likelihood += weight
                for length in layout.left:
                    share[length] += weight / rooms[length]
        total += likelihood
        for cell in cells_of(layout.covered & unshot):
            odds[cell] += likelihood
    for length, kinds in free.items():
        for on_rim, ships in kinds:
            chances = _placement_chances(length, on_rim)
            weight = sum(s[length] * chance for s, chance in zip(shares, chances, strict=True))
            for cells in ships:
                for cell in cells:
                    odds[cell] += weight
    return [min(value / total, 1.0) for value in odds] if total else odds


def _layouts(board: Board, afloat: tuple[int, ...], apart: bool) -> list[Layout]:
    """Every likely way to lay ships over the hits: first the sunk ships, and then the damaged."""
    layouts = [Layout(0, afloat, tuple(habit.prior for habit in HABITS))]
    hits = 0
    for shot in board.shots:
        if shot.hit:
            hits |= 1 << shot.cell
        if shot.sank:
            wrecks = [ship for ship in _through(shot.sank, shot.cell) if not ship & ~hits]
            layouts = _likeliest(
                [a.laying(ship, a.left) for a in layouts for ship in wrecks if not ship & a.covered]
            )
    misses, finished = board.shot_at & ~hits, []
    while layouts:
        longer = []
        for layout in layouts:
            if not (unexplained := hits & ~layout.covered):
                finished.append(layout)
                continue
            cell = unexplained.bit_length() - 1
            blocked = misses | (with_surroundings(layout.covered) if apart else layout.covered)
            for length in set(layout.left):
                index, ways = layout.left.index(length), layout.left.count(length)
                left = layout.left[:index] + layout.left[index + 1 :]
                longer += [
                    layout.laying(ship, left, ways)
                    for ship in _through(length, cell)
                    if not ship & blocked
                    and ship & ~hits
                    and not (apart and with_surroundings(ship) & hits & ~ship)
                ]
        layouts = _likeliest(longer, hits)
    return finished


def _likeliest(layouts: list[Layout], hits: int = 0) -> list[Layout]:
    """Bounds the work, keeping those that explain the most hits."""
    if len(layouts) > MAX_LAYOUTS:
        layouts.sort(key=lambda a: ((a.covered & hits).bit_count(), sum(a.weights)), reverse=True)
    return layouts[:MAX_LAYOUTS]


def _open_placements(length: int, barred: int) -> list[tuple[bool, list[list[int]]]]:
    return [
        (
            on_rim,
            [cells for ship, cells in _placements_of_kind(length, on_rim) if not ship & barred],
        )
        for on_rim in (True, False)
    ]


@cache
def _placements_of_kind(length: int, on_rim: bool) -> list[tuple[int, list[int]]]:
    return [(ship, cells_of(ship)) for ship in placements(length) if on_rim != bool(ship & ~RIM)]


@cache
def _placement_chances(length: int, on_rim: bool) -> tuple[float, ...]:
    rim, inland = (len(_placements_of_kind(length, kind)) for kind in (True, False))
    return tuple((1 if on_rim else h.inland) / (rim + inland * h.inland) for h in HABITS)


@cache
def _through(length: int, cell: int) -> list[int]:
    """Every placement of a ship that covers `cell`."""
    return [ship for ship in placements(length) if ship >> cell & 1]
