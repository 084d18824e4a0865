"""Where the computer puts its ships, and where it shoots."""

from functools import cache
from itertools import takewhile
from math import tanh
from random import Random
from typing import NamedTuple

from ...engine.game import Thinking
from ...engine.judgement import Judgement
from ...engine.levels import ladder
from .fleet import CELLS, SIZE, cells_of, corners_of, sides_of
from .odds import ship_odds
from .state import BattleView, Board

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))
COLOUR_BONUS = 1.15
EDGE_PREFERENCE = 3.0
"""How strongly the hard computer shuns the middle, where a good shooter looks first."""


class Shooter(NamedTuple):
    """How one level of the computer chooses its shots."""

    follows_hits: bool = True
    """It shoots beside a hit until the ship sinks."""
    sees_lines: bool = True
    clustered_share: float = 0.0
    """The share of its searching shots that stay close to earlier ones, and so find little."""
    odds_share: float = 0.0
    """The share of its shots that go by the odds."""


SHOOTERS = ladder(
    Shooter(follows_hits=False),
    Shooter(sees_lines=False, clustered_share=1.0),
    Shooter(sees_lines=False, clustered_share=0.6),
    Shooter(clustered_share=0.3),
    Shooter(),
    Shooter(odds_share=0.2),
    Shooter(odds_share=0.5),
    Shooter(odds_share=1.0),
)


def choose_placement(view: BattleView, chance: Random, prefers_edges: bool = False) -> int:
    """A place for the next ship, picked at random from those that leave room for the rest."""
    choices = view.free_placements()
    weights = [_exposure(ship) ** -EDGE_PREFERENCE if prefers_edges else 1.0 for ship in choices]
    while True:
        [index] = chance.choices(range(len(choices)), weights)
        if view.leaves_room(choices[index]):
            return choices[index]
        del choices[index], weights[index]


def _exposure(ship: int) -> float:
    """Grows with the number of placements that cross the ship's cells."""
    cells = cells_of(ship)
    spans = (min(line + 1, SIZE - line, 4) for cell in cells for line in divmod(cell, SIZE))
    return sum(spans) / len(cells)


def judge_shots(view: BattleView) -> Judgement:
    """The odds of a hit in each cell, and a rough chance of winning from the hits so far."""
    odds = ship_odds(view.enemy, view.lengths, view.rules.apart)
    scores = {str(cell): odds[cell] for cell in view.enemy.untried}
    made, taken = (sum(shot.hit for shot in side.shots) for side in (view.enemy, view.own))
    to_go = 2 * sum(view.lengths) - made - taken
    outlook = (1 + tanh((made - taken) / to_go**0.5)) / 2  # A lead tells more near the end.
    return Judgement(max(scores, key=scores.__getitem__), scores, are_odds=True, outlook=outlook)


def choose_shot(view: BattleView, thinking: Thinking) -> int:
    shooter, chance, enemy = thinking.pick(SHOOTERS), thinking.chance, view.enemy
    if chance.random() < shooter.odds_share:
        return chance.choice(_likeliest(view))
    if view.rules.apart:  # A ship is straight, so a cell at the corner of a hit would be another.
        enemy = enemy._replace(clear=enemy.clear | corners_of(enemy.hits))
    cells = enemy.untried
    if shooter.follows_hits and (beside := _beside_open_hits(enemy, shooter.sees_lines)):
        cells = beside
    elif chance.random() < shooter.clustered_share:
        cells = _nearest_to_earlier_shots(enemy)
    return chance.choice(cells)


def _likeliest(view: BattleView) -> list[int]:
    odds, cells = ship_odds(view.enemy, view.lengths, view.rules.apart), view.enemy.untried
    sunk_cells = sum(shot.sank for shot in view.enemy.shots)
    if view.enemy.hits.bit_count() == sunk_cells:  # No damaged ship is afloat.
        odds = _favouring_one_colour(odds)
    best = max(odds[cell] for cell in cells)
    return [cell for cell in cells if odds[cell] >= best * 0.999]


def _nearest_to_earlier_shots(enemy: Board) -> list[int]:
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


def _beside_open_hits(enemy: Board, in_line: bool) -> list[int]:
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


def _open_hits(enemy: Board) -> set[int]:
    """The hits that may belong to a ship afloat. Where ships touch, a sinking can be read in
    several ways, so a hit is ruled out only if every reading agrees."""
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
    """The unbroken line of hits from `start`, in one direction."""
    return list(takewhile(lambda cell: cell in hits, _ray(start, down, across)))


@cache
def _ray(start: int, down: int, across: int) -> list[int]:
    """The cells from `start` to the edge of the board, in one direction."""
    row, column = divmod(start, SIZE)
    places = ((row + down * step, column + across * step) for step in range(SIZE))
    return [r * SIZE + c for r, c in places if 0 <= r < SIZE and 0 <= c < SIZE]
