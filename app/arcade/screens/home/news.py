"""The menu's news of friends: which games to offer first, and noticing when that changes."""

import math
import time
from contextlib import suppress

from ....store.errors import StoreError
from ....store.models import Summary
from ...console.monitor import Monitor
from ...matches.saved_games import SavedGames
from ..parts.lists import has_news

REDRAW_SECONDS = 1


def is_awaited(summary: Summary) -> bool:
    """A friend is waiting for this player's move or answer."""
    return summary["is_friend_waiting"] or bool(summary["offer"])


def most_pressing(summaries: list[Summary], count: int) -> list[Summary]:
    """Live games that wait for the player, then news of finished games, then the newest others."""
    unfinished = [summary for summary in summaries if not summary["finished"]]
    awaited = [summary for summary in unfinished if is_awaited(summary)]
    others = [summary for summary in unfinished if not is_awaited(summary)]
    results = [summary for summary in summaries if summary["finished"] and has_news(summary)]
    if unfinished:
        results = results[: count - 1]  # Results never take the last place from a live game.
    return [*awaited, *results, *others][:count]


class GameListMonitor(Monitor):
    """Holds the player's list of games, and ends the prompt when a friend changes it."""

    def __init__(self, saved_games: SavedGames) -> None:
        self.summaries: list[Summary] = []
        self.store_error = ""
        self._saved_games = saved_games
        self._redraw_at = math.inf

    def read(self) -> None:
        self._saved_games.store.has_news = False
        try:
            self.summaries, self.store_error = self._saved_games.summaries(follow=True), ""
        except StoreError as error:
            self.summaries, self.store_error = [], str(error)

    def redraw_soon(self) -> None:
        """Ends the prompt in a moment, unless the player answers first."""
        self._redraw_at = time.monotonic() + REDRAW_SECONDS

    def is_due(self) -> bool:
        return self._saved_games.store.has_news or time.monotonic() > self._redraw_at

    def catch_up(self) -> bool:
        if time.monotonic() > self._redraw_at:
            self._redraw_at = math.inf
            return True
        before = (self.summaries, self.store_error)
        self.read()
        return (self.summaries, self.store_error) != before

    def stop(self) -> None:
        """Tells the store that this list is no longer on the screen."""
        if any(summary["online"] for summary in self.summaries):
            with suppress(StoreError, OSError):
                self._saved_games.store.leave()
