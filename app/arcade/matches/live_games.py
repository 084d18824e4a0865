"""Keeps a review from becoming advice in a game with a friend."""

from contextlib import suppress

from ...engine.match import Match
from ...store.errors import Refused, StoreError
from .saved_games import SavedGames

MOVES_TO_IDENTIFY = 8
"""Two games must share this many moves to be taken for one. Many share a shorter opening."""


def is_live_with_friend(saved_games: SavedGames, match: Match) -> bool:
    """Whether `match` is a copy of the player's unfinished game with a friend, or continues it."""
    with suppress(StoreError):
        for summary in saved_games.summaries():
            if summary["online"] and not summary["finished"] and summary["game"] == match.name:
                try:
                    live = saved_games.peek(summary["id"]).match
                except Refused:
                    continue  # This one cannot be opened, but the next may be the live one.
                if not live.outcome and _is_same_game(live, match):
                    return True
    return False


def _is_same_game(live: Match, other: Match) -> bool:
    shared = min(len(live.steps), len(other.steps))
    is_long_enough = shared >= min(len(other.steps), MOVES_TO_IDENTIFY)
    same_start = live.game.view(live.start, None) == live.game.view(other.start, None)
    return is_long_enough and same_start and live.moves[:shared] == other.moves[:shared]
