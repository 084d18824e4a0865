"""A player's saved games: opening one, listing them, and their scores."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from ...engine.record import DamagedRecord
from ...store.codes import read_code
from ...store.errors import Refused, StoreError
from ...store.models import ScoreTally, StoredMatch, Summary
from .guests import as_guest
from .store_client import HostedStore, StoreClient, UnsubscribedStore

if TYPE_CHECKING:
    from .saved_match import SavedMatch


class SavedGames:
    """All the games that the store holds for one player. Its methods may raise StoreError."""

    def __init__(self, store: StoreClient, clock: Callable[[], float] = time.monotonic) -> None:
        self.store = store
        self._clock = clock

    def open(self, match_id: str, code: str | None = None) -> "SavedMatch":
        """Opens a match to play it. Someone who only watches needs its invitation code."""
        return self._load(self.store, self.store.open(match_id, code, or_last=True))

    def peek(self, match_id: str, code: str | None = None) -> "SavedMatch":
        """Opens a match only to look. A friend does not see the player arrive."""
        store = UnsubscribedStore(self.store)
        return self._load(store, store.open(match_id, code))

    def join(self, code_or_link: str) -> "SavedMatch":
        code = read_code(code_or_link)
        store = self.store if isinstance(self.store, HostedStore) else as_guest(code)
        return self._load(store, store.join(code))

    def summaries(self, *, follow: bool = False) -> list[Summary]:
        """The unfinished games and then the finished, each newest first.

        With `follow`, there is news from the store whenever a friend changes the list.
        """
        read = self.store.follow_summaries if follow else self.store.summaries
        summaries = read()
        doubtful = [summary["id"] for summary in summaries if summary["needs_referee"]]
        if not doubtful:
            return summaries
        for match_id in doubtful:
            with suppress(Refused):
                self.peek(match_id)  # Opening a match brings it up to date, and saves that.
        return read()

    def tallies(self) -> list[ScoreTally]:
        self.summaries()  # So that games whose time has run out are counted.
        return self.store.tallies()

    def _load(self, store: StoreClient, stored: StoredMatch) -> "SavedMatch":
        # The menu needs neither of these, and comes up sooner without them.
        from .document import CannotOpenYet
        from .saved_match import SavedMatch

        try:
            return SavedMatch.from_store(store, stored, self._clock)
        except CannotOpenYet as error:
            if sys.flags.dev_mode:
                raise
            raise Refused(f"That game is kept, but cannot be opened yet. {error}") from None
        except DamagedRecord as error:
            with suppress(StoreError):
                store.set_aside(stored["id"])
            raise Refused(f"That game has been set aside. {error}") from None
