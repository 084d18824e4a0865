"""The computer as company: which level suits a player, and when it takes a draw."""

from collections import Counter
from collections.abc import Iterable

from ...engine.game import AnyGame
from ...engine.judgement import Effort
from ...engine.levels import rank_of
from ...engine.match import Match
from ...store.models import Tally
from .seating import players

DRAW_EFFORT = Effort(nodes=10_000)
EARLY_PLIES = 24
LOSING, BETTER, WINNING = 0.25, 0.57, 0.75
"""Its chance of winning."""


def levels_of(game: AnyGame) -> tuple[str, ...]:
    """Lowest first. Empty for a solo game, or one with a `level` option of its own."""
    return next((option.scale for option in game.options if option.name == "level"), ())


def rank_played(match: Match) -> int:
    """0 unless the match is against the computer."""
    is_ranked = players(match) == "1" and levels_of(match.game)
    return rank_of(match.options["level"], match.game.top_rank) if is_ranked else 0


def is_set_up(match: Match) -> bool:
    """It began from a position of the player's own, so it says nothing of their level."""
    return bool(match.options.get(match.game.position_notation))


def level_beside(match: Match, step: int) -> str:
    """The level one above the match's, or with -1 one below. Nothing if there is none."""
    levels, rank = levels_of(match.game), rank_played(match)
    return levels[rank + step - 1] if rank and 1 <= rank + step <= len(levels) else ""


def suited_level(game: AnyGame, tallies: Iterable[Tally]) -> str:
    """The highest level beaten unaided, or the next if the player holds their own there.

    It falls past any level at which they trail by more games than they lead by below.
    """
    levels = levels_of(game)
    leads: Counter[int] = Counter()
    beaten = []
    for tally in tallies:
        if rank := rank_of(tally["division"], len(levels)):
            wins = 0 if tally["assisted"] else tally["won"]
            leads[rank] += wins - tally["lost"]
            beaten += [rank] if wins else []
    for_newcomers = max(len(levels) // 4, 1)
    rank = max((rank + (leads[rank] >= 0) for rank in beaten), default=for_newcomers)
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
