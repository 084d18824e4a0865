"""The computer as an opponent: which level suits a player, and when it takes a draw."""

from collections import Counter
from collections.abc import Iterable

from ...engine.game import AnyGame
from ...engine.judgement import Effort
from ...engine.levels import rank_of
from ...engine.match import Match
from ...store.models import ScoreTally
from .seating import players

DRAW_EFFORT = Effort(nodes=10_000)
EARLY_PLIES = 24
# The computer's chance of winning.
LOSING, BETTER, WINNING = 0.25, 0.57, 0.75
NEWCOMER_SHARE = 0.25
"""How far up a game's levels someone starts who has beaten none."""


def levels_of(game: AnyGame) -> tuple[str, ...]:
    """The names of the levels, lowest first. Empty for a solo game, or one with its own `level`."""
    return next((option.scale for option in game.options if option.name == "level"), ())


def rank_played(match: Match) -> int:
    """The number of the computer's level, from 1. It is 0 if the computer is not playing."""
    is_ranked = players(match) == "1" and levels_of(match.game)
    return rank_of(match.options["level"], match.game.top_rank) if is_ranked else 0


def is_set_up(match: Match) -> bool:
    """Whether the player gave the starting position. Such a game says nothing of their level."""
    return bool(match.options.get(match.game.position_notation))


def level_beside(match: Match, step: int) -> str:
    """The level above the match's if `step` is 1, or below if it is -1. Empty if there is none."""
    levels, rank = levels_of(match.game), rank_played(match)
    return levels[rank + step - 1] if rank and 1 <= rank + step <= len(levels) else ""


def suited_level(game: AnyGame, tallies: Iterable[ScoreTally]) -> str:
    """The level to suggest: the highest beaten unaided, or the next if it is beaten often enough.

    It drops below a level where the player trails by more games than they lead by one level down.
    """
    levels = levels_of(game)
    leads: Counter[int] = Counter()  # Unaided wins less losses, by rank.
    highest_beaten = 0
    for tally in tallies:
        if rank := rank_of(tally["division"], len(levels)):
            wins = 0 if tally["assisted"] else tally["won"]
            leads[rank] += wins - tally["lost"]
            if wins:
                highest_beaten = max(highest_beaten, rank)
    if not highest_beaten:
        rank = max(int(len(levels) * NEWCOMER_SHARE), 1)
    elif leads[highest_beaten] >= 0:
        rank = highest_beaten + 1
    else:
        rank = highest_beaten
    while rank > 1 and -leads[rank] > max(leads[rank - 1], 0):
        rank -= 1
    return levels[min(rank, len(levels)) - 1]


def objection_to_a_draw(match: Match) -> str:
    """Why the computer declines the offer of the seat to move, or nothing if it agrees."""
    judged = match.game.judge_moves(match.view(match.turn), effort=DRAW_EFFORT)
    if judged is None or judged.winning_chance is None:
        return "it would rather play on"
    chance = 1 - judged.winning_chance
    is_early = len(match.steps) < EARLY_PLIES and not is_set_up(match)
    if is_early and not judged.is_exact and LOSING < chance < WINNING:
        return "it is too early to tell"
    return "it likes its position" if chance > BETTER else ""
