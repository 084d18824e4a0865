"""Where the computer puts its ships, and where it shoots."""

from functools import cache
from math import tanh
from random import Random
from typing import NamedTuple

from ...engine.game import Thinking
from ...engine.judgement import Judgement
from ...engine.levels import ladder
from .fleet import CELLS, SIZE, cells_of, corners_of, sides_of
from .odds import ship_odds
from .waters import Sight, Waters

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))
COLOUR_BONUS = 1.15
SHYNESS = 3.0
"""How strongly the hard computer shuns the middle, where a good shooter looks first."""


class Gunner(NamedTuple):
    follows: bool = True
    """It shoots beside a hit until the ship sinks."""
    sees_lines: bool = True
    creeps: float = 0.0
    """The share of its searching shots that stay close to earlier ones, and so find little."""
    reckons: float = 0.0
    """The share of its shots that go by the odds."""


GUNNERS = ladder(
    Gunner(follows=False),
    Gunner(sees_lines=False, creeps=1.0),
    Gunner(sees_lines=False, creeps=0.6),
    Gunner(creeps=0.3),
    Gunner(),
    Gunner(reckons=0.2),
    Gunner(reckons=0.5),
    Gunner(reckons=1.0),
)


def choose_berth(sight: Sight, chance: Random, shy: bool = False) -> int:
    berths = sight.free_berths()
    weights = [_exposure(ship) ** -SHYNESS if shy else 1.0 for ship in berths]
    while True:
        [index] = chance.choices(range(len(berths)), weights)
        if sight.leaves_room(berths[index]):
            return berths[index]
        del berths[index], weights[index]


def _exposure(ship: int) -> float:
    """Grows with the number of placements that cross the ship's cells."""
    cells = cells_of(ship)
    spans = (min(line + 1, SIZE - line, 4) for cell in cells for line in divmod(cell, SIZE))
    return sum(spans) / len(cells)


def judge_shots(sight: Sight) -> Judgement:
    odds = ship_odds(sight.enemy, sight.lengths, sight.rules.apart)
    scores = {str(cell): odds[cell] for cell in sight.enemy.untried}
    made, taken = (sum(shot.hit for shot in side.shots) for side in (sight.enemy, sight.own))
    to_go = 2 * sum(sight.lengths) - made - taken
    outlook = (1 + tanh((made - taken) / to_go**0.5)) / 2  # A lead tells more near the end.
    return Judgement(max(scores, key=scores.__getitem__), scores, are_odds=True, outlook=outlook)


def choose_shot(sight: Sight, thinking: Thinking) -> int:
    gunner, chance, enemy = thinking.pick(GUNNERS), thinking.chance, sight.enemy
    if chance.random() < gunner.reckons:
        return chance.choice(_likeliest(sight))
    if sight.rules.apart:  # A ship is straight, so a cell at the corner of a hit would be another.
        enemy = enemy._replace(clear=enemy.clear | corners_of(enemy.hits))
    cells = enemy.untried
    if gunner.follows and (beside := _beside_open_hits(enemy, gunner.sees_lines)):
        cells = beside
    elif chance.random() < gunner.creeps:
        cells = _nearest_to_earlier_shots(enemy)
    return chance.choice(cells)


def _likeliest(sight: Sight) -> list[int]:
    odds, cells = ship_odds(sight.enemy, sight.lengths, sight.rules.apart), sight.enemy.untried
    if sum(shot.hit - shot.sank for shot in sight.enemy.shots) == 0:
        odds = _favouring_one_colour(odds)
    best = max(odds[cell] for cell in cells)
    return [cell for cell in cells if odds[cell] >= best * 0.999]


def _nearest_to_earlier_shots(enemy: Waters) -> list[int]:
    """The cells with the fewest unshot neighbours, as a beginner tidies up the gaps."""
    unshot = ~(enemy.shot_at | enemy.clear)
    room = {cell: (sides_of(1 << cell) & unshot).bit_count() for cell in enemy.untried}
    least = min(room.values())
    return [cell for cell in room if room[cell] == least]


def _favouring_one_colour(odds: list[float]) -> list[float]:
    """On a chequered board every ship covers both colours, so a hunt need clear only one."""
    colours = [sum(divmod(cell, SIZE)) % 2 for cell in CELLS]
    open_cells = [colours[cell] for cell in CELLS if odds[cell]]
    fewer = min((0, 1), key=open_cells.count)
    return [odds[cell] * (COLOUR_BONUS if colours[cell] == fewer else 1) for cell in CELLS]


def _beside_open_hits(enemy: Waters, in_line: bool) -> list[int]:
    """Unshot cells beside hits that no sinking explains, or only those ending the longest runs."""
    hits, untried = _open_hits(enemy), set(enemy.untried)
    runs: dict[int, int] = {}
    for hit in hits:
        for down, across in DIRECTIONS:
            for cell in _ray(hit, down, across)[1:2]:
                if cell in untried:
                    runs[cell] = max(runs.get(cell, 0), len(_run(hits, hit, -down, -across)))
    longest = max(runs.values(), default=0)
    return sorted(cell for cell, length in runs.items() if length == longest or not in_line)


def _open_hits(enemy: Waters) -> set[int]:
    """Closes only the hits that every reading of a sinking agrees on."""
    hits: set[int] = set()
    for shot in enemy.shots:
        if shot.hit:
            hits.add(shot.cell)
        if shot.sank:
            readings = []
            for down, across in DIRECTIONS[:2]:
                line = sorted(
                    {*_run(hits, shot.cell, down, across), *_run(hits, shot.cell, -down, -across)}
                )
                spans = (line[i : i + shot.sank] for i in range(len(line) - shot.sank + 1))
                readings += [set(span) for span in spans if shot.cell in span]
            hits -= set.intersection(*readings)
    return hits


def _run(hits: set[int], start: int, down: int, across: int) -> list[int]:
    ray = _ray(start, down, across)
    return ray[: next((index for index, cell in enumerate(ray) if cell not in hits), len(ray))]


@cache
def _ray(start: int, down: int, across: int) -> list[int]:
    row, column = divmod(start, SIZE)
    places = ((row + down * step, column + across * step) for step in range(SIZE))
    return [r * SIZE + c for r, c in places if 0 <= r < SIZE and 0 <= c < SIZE]
