"""The odds of a ship in each cell, given sonar counts.

Belief propagation: each clue tells each of its cells how much likelier a ship there makes the
count, until the clues agree. Unlike counting every layout, it takes a bounded time.
"""

from math import prod
from typing import NamedTuple

ROUNDS = 25
CERTAIN = 1e6


class Clue(NamedTuple):
    """What one sonar count says: so many `ships` lie among these unshot `cells`."""

    cells: list[str]
    ships: int


def ship_odds(cells: list[str], clues: list[Clue], ships: int) -> dict[str, float]:
    """The chance of a ship in each of `cells`, which hold `ships` between them."""
    ratios: dict[str, dict[int, float]] = {cell: {} for cell in cells}
    prior = ships / max(len(cells) - ships, 1 / CERTAIN)

    def belief(cell: str, without: int = -1) -> float:
        odds = prior * prod(ratio for clue, ratio in ratios[cell].items() if clue != without)
        return odds / (1 + odds)

    for _ in range(ROUNDS):
        for number, clue in enumerate(clues):
            beliefs = [belief(cell, without=number) for cell in clue.cells]
            for index, cell in enumerate(clue.cells):
                ratio = _likelihood_ratio(beliefs[:index] + beliefs[index + 1 :], clue.ships)
                # Going half way keeps overlapping clues from swinging each other to and fro.
                ratios[cell][number] = (ratio * ratios[cell].get(number, ratio)) ** 0.5
        prior *= ships / sum(map(belief, cells))
    return {cell: belief(cell) for cell in cells}


def _likelihood_ratio(others: list[float], ships: int) -> float:
    """How much likelier `ships` in all is with a ship in this cell than without."""
    chances = [1.0] + [0.0] * ships
    for belief in others:
        for count in range(ships, 0, -1):
            chances[count] += belief * (chances[count - 1] - chances[count])
        chances[0] *= 1 - belief
    with_ship = chances[ships - 1] if ships else 0.0
    return min(max(with_ship / max(chances[ships], 1e-30), 1 / CERTAIN), CERTAIN)
