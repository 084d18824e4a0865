"""A small board for each game's tile, taken from the game's own picture a few moves in."""

from functools import cache, partial
from random import Random

from ....engine.match import Match
from ....engine.picture import Grid, Look
from ....games import find_game, new_match
from ....games.catalogue import BUILT_IN, Entry
from ....games.outside import run_apart
from ...draw.shapes import Miniature, miniature_of

SEED = 142
CELLS_FOR_EACH_MOVE = 4
MIN_MOVES = 5
MAX_MOVES = 12
OUTSIDE_GAME_SECONDS = 2


@cache
def miniature(entry: Entry) -> Miniature | None:
    """The small board for a game's tile, or None if the game cannot draw one."""
    draw = partial(_sample, entry.name)
    if entry in BUILT_IN:
        return draw()
    # Another package's game must not be able to stop the menu.
    sample: Miniature | None = run_apart(draw, OUTSIDE_GAME_SECONDS)
    return sample


def _sample(name: str) -> Miniature | None:
    try:
        match = new_match(name, SEED, **find_game(name).sample_options)
        return miniature_of(_after_a_few_moves(match))
    except Exception:  # Whoever chooses the game is told what is wrong with it.
        return None


def _after_a_few_moves(match: Match) -> Grid:
    chance = Random(SEED)
    while match.preparing:
        match.commit(match.turn, [chance.choice(match.legal_moves())])
    grid = _best_grid(match)
    cells = len(grid.rows) * len(grid.rows[0])
    for _ in range(min(max(cells // CELLS_FOR_EACH_MOVE, MIN_MOVES), MAX_MOVES)):
        match.commit(match.turn, [chance.choice(match.legal_moves())])
        if match.outcome:
            break
        grid = _best_grid(match)
    return grid


def _best_grid(match: Match) -> Grid:
    """The main grid, unless another has ships to show."""
    grids = match.game.picture(match.view(0), Look()).grids
    return max(grids, key=lambda grid: len(grid.ships))
