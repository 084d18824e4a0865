"""Makes a day's puzzle from its date alone. Any change here changes every day, past ones too."""

from datetime import date
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from .deduction import ALONE, NESTED, OVERLAPPING, Clue, from_two, members, surroundings

WORD = 2**64


class Recipe(NamedTuple):
    """What one weekday's puzzle is made of, and the `hardest` kind of deduction that it may
    need."""

    size: int
    ships: int
    hardest: int
    comparisons: range
    """How often no count says anything alone, so that two must be compared."""


WEEK = (
    Recipe(6, 8, ALONE, range(1)),
    Recipe(6, 9, NESTED, range(1, 3)),
    Recipe(7, 11, NESTED, range(2, 4)),
    Recipe(7, 12, OVERLAPPING, range(3, 5)),
    Recipe(8, 15, OVERLAPPING, range(4, 6)),
    Recipe(8, 16, OVERLAPPING, range(5, 8)),
    Recipe(9, 20, OVERLAPPING, range(7, 12)),
)


class Puzzle(NamedTuple):
    """One day's puzzle. `ships` and `opening` are sets of cells, as bit masks."""

    recipe: Recipe
    ships: int
    opening: int
    """The shots that are fired for the player. All of them miss."""


class Progress(NamedTuple):
    """How far a solver has got: the cells that it has fired at, and all that it is sure of."""

    fired: int
    settled: int
    comparisons: int = 0


@lru_cache(maxsize=8)
def puzzle_of(day: date) -> Puzzle:
    recipe = WEEK[day.weekday()]
    for attempt in count():
        seed = _hashed(_hashed(day.toordinal()) + attempt)
        order = sorted(range(recipe.size**2), key=lambda cell: _hashed(seed + cell))
        ships = sum(1 << cell for cell in order[: recipe.ships])
        opening, comparisons = _opening(recipe, ships, order[recipe.ships :])
        if comparisons in recipe.comparisons:
            break
    return Puzzle(recipe, ships, opening)


def _hashed(number: int) -> int:
    """SplitMix64. `random` may change with Python, and hashlib would load OpenSSL for a visitor."""
    number = (number + 0x9E3779B97F4A7C15) % WORD
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 % WORD
    number = (number ^ number >> 27) * 0x94D049BB133111EB % WORD
    return number ^ number >> 31


def _opening(recipe: Recipe, ships: int, water: list[int]) -> tuple[int, int]:
    """Adds a shot wherever reasoning stalls, and then drops each that the others make needless."""
    around = surroundings(recipe.size)
    shots, progress = [], Progress(0, 0)
    while ships & ~progress.fired:
        doubt = ~progress.settled
        useful = [c for c in water if around[c] & doubt and not progress.fired >> c & 1]
        # A count that says nothing alone makes for more reasoning.
        subtle = (c for c in useful if around[c] & doubt & ships and around[c] & doubt & ~ships)
        shot = 1 << next(subtle if recipe.hardest != ALONE else iter(()), useful[0])
        shots.append((shot, progress))
        progress = _solve(recipe, ships, progress, shot)
    kept = 0
    for shot, before in reversed(shots):
        if ships & ~_solve(recipe, ships, before, kept).fired:
            kept |= shot
    return kept, _solve(recipe, ships, Progress(0, 0), kept).comparisons


def _solve(recipe: Recipe, ships: int, start: Progress, shots: int) -> Progress:
    """Gets as far as a player can who fires only at ships that are proved."""
    around = surroundings(recipe.size)
    fired, settled, comparisons = start.fired | shots, start.settled | shots, start.comparisons
    places = list(members(fired))
    while ships & ~fired:
        found, clues = 0, []
        for place in places:
            if cells := around[place] & ~(settled | found):
                if (held := cells & ships) in (0, cells):
                    found |= cells
                else:
                    clues.append((place, cells, held.bit_count()))
        if not found:
            if recipe.hardest == ALONE:
                break
            if not (step := next(from_two(list(map(Clue._make, clues)), recipe.hardest), None)):
                break
            found, comparisons = step.ships | step.clear, comparisons + 1
        fired, settled = fired | found & ships, settled | found
        places = [*(clue[0] for clue in clues), *members(found & ships)]
    return Progress(fired, settled, comparisons)
