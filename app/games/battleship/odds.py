"""The chance of a ship in each cell, from the shots alone.

Where ships may touch, a run of hits can be read in several ways. Each *account* lays ships over
all the hits; the ships that it leaves over may lie wherever no shot has fallen. Accounts are
weighed under two *habits*, a fleet placed anywhere and one that hugs the rim, so the shots
themselves decide which kind of player this is.
"""

from functools import cache
from math import prod
from typing import NamedTuple

from .fleet import CELLS, RIM, cells_of, placements, with_surroundings
from .waters import Waters

MAX_ACCOUNTS = 400


class Habit(NamedTuple):
    prior: float
    inland: float
    """How likely a placement off the rim is, where one along the rim is 1."""


HABITS = (Habit(prior=0.997, inland=1.0), Habit(prior=0.003, inland=0.02))


class Account(NamedTuple):
    covered: int
    left: tuple[int, ...]
    """The lengths of the ships afloat that it has not laid."""
    weights: tuple[float, ...]
    """Its likelihood under each habit."""

    def laying(self, ship: int, left: tuple[int, ...], ways: int = 1) -> "Account":
        chances = _placement_chances(ship.bit_count(), on_rim=not ship & ~RIM)
        weights = tuple(w * chance * ways for w, chance in zip(self.weights, chances, strict=True))
        return Account(self.covered | ship, left, weights)


def ship_odds(waters: Waters, lengths: tuple[int, ...], apart: bool = False) -> list[float]:
    afloat = tuple(waters.afloat(lengths))
    unshot = ~waters.shot_at
    barred = waters.shot_at | (with_surroundings(waters.hits) if apart else 0)
    free = {length: _free_placements(length, barred) for length in set(afloat)}
    room = [
        {
            length: sum(len(ships) * _placement_chances(length, rim)[habit] for rim, ships in kinds)
            for length, kinds in free.items()
        }
        for habit in range(len(HABITS))
    ]
    odds, total = [0.0] * len(CELLS), 0.0
    shares = [dict.fromkeys(free, 0.0) for _ in HABITS]
    for account in _accounts(waters, afloat, apart):
        likelihood = 0.0
        for weight, rooms, share in zip(account.weights, room, shares, strict=True):
            if weight := weight * prod(rooms[length] for length in account.left):
                likelihood += weight
                for length in account.left:
                    share[length] += weight / rooms[length]
        total += likelihood
        for cell in cells_of(account.covered & unshot):
            odds[cell] += likelihood
    for length, kinds in free.items():
        for on_rim, ships in kinds:
            chances = _placement_chances(length, on_rim)
            weight = sum(s[length] * chance for s, chance in zip(shares, chances, strict=True))
            for cells in ships:
                for cell in cells:
                    odds[cell] += weight
    return [min(value / total, 1.0) for value in odds] if total else odds


def _accounts(waters: Waters, afloat: tuple[int, ...], apart: bool) -> list[Account]:
    accounts = [Account(0, afloat, tuple(habit.prior for habit in HABITS))]
    hits = 0
    for shot in waters.shots:
        hits |= shot.hit << shot.cell
        if shot.sank:
            wrecks = [ship for ship in _through(shot.sank, shot.cell) if not ship & ~hits]
            accounts = _likeliest(
                [
                    a.laying(ship, a.left)
                    for a in accounts
                    for ship in wrecks
                    if not ship & a.covered
                ]
            )
    misses, finished = waters.shot_at & ~hits, []
    while accounts:
        longer = []
        for account in accounts:
            if not (unexplained := hits & ~account.covered):
                finished.append(account)
                continue
            cell = unexplained.bit_length() - 1
            blocked = misses | (with_surroundings(account.covered) if apart else account.covered)
            for length in set(account.left):
                index, ways = account.left.index(length), account.left.count(length)
                left = account.left[:index] + account.left[index + 1 :]
                longer += [
                    account.laying(ship, left, ways)
                    for ship in _through(length, cell)
                    if not ship & blocked
                    and ship & ~hits
                    and not (apart and with_surroundings(ship) & hits & ~ship)
                ]
        accounts = _likeliest(longer, hits)
    return finished


def _likeliest(accounts: list[Account], hits: int = 0) -> list[Account]:
    """Bounds the work, keeping those that explain the most hits."""
    if len(accounts) > MAX_ACCOUNTS:
        accounts.sort(key=lambda a: ((a.covered & hits).bit_count(), sum(a.weights)), reverse=True)
    return accounts[:MAX_ACCOUNTS]


def _free_placements(length: int, barred: int) -> list[tuple[bool, list[list[int]]]]:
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
    return [ship for ship in placements(length) if ship >> cell & 1]
