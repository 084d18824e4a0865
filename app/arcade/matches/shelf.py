"""A player's saved games: opening one, and listing them as the referee would have them."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ...engine.record import DamagedRecord
from ...store.codes import read_code
from ...store.errors import Refused, StoreError
from ...store.shapes import Days, Saved, Summary, Tally
from .store_client import HostedSaves, Saves, as_guest

if TYPE_CHECKING:
    from .saved_match import SavedMatch

UNFOLLOWED = {"open": "peek", "save": "settle"}


class Shelf:
    """Its methods raise StoreError."""

    def __init__(self, saves: Saves, clock: Callable[[], float] = time.monotonic) -> None:
        self.saves = saves
        self._clock = clock

    def open(self, match_id: str, code: str | None = None) -> "SavedMatch":
        return self._opened(self.saves.call("open", match_id=match_id, code=code, or_last=True))

    def peek(self, match_id: str, code: str | None = None) -> "SavedMatch":
        """Opens a match without being present at it."""
        return Shelf(_InPassing(self.saves), self._clock)._opened(
            self.saves.call("peek", match_id=match_id, code=code)
        )

    def join(self, text: str) -> "SavedMatch":
        code = read_code(text)
        shelf = self if isinstance(self.saves, HostedSaves) else Shelf(as_guest(code))
        return shelf._opened(shelf.saves.call("join", code=code))

    def summaries(self) -> list[Summary]:
        """Opening a match has the referee judge it, so flags fall here that nobody saw fall."""
        summaries: list[Summary] = self.saves.call("summaries")
        if overdue := [summary["id"] for summary in summaries if summary["is_overdue"]]:
            for match_id in overdue:
                with suppress(Refused):
                    self.peek(match_id)
            summaries = self.saves.call("summaries")
        return summaries

    def tallies(self) -> list[Tally]:
        self.summaries()
        tallies: list[Tally] = self.saves.call("tallies")
        return tallies

    def days(self, last: str, count: int = 1) -> Days:
        days: Days = self.saves.call("days", last=last, count=count)
        return days

    def _opened(self, saved: Saved) -> "SavedMatch":
        from .document import CannotOpenYet
        from .saved_match import SavedMatch

        try:
            return SavedMatch.opened(self.saves, saved, self._clock)
        except CannotOpenYet as error:
            if sys.flags.dev_mode:
                raise
            raise Refused(f"That game is kept, but cannot be opened yet. {error}") from None
        except DamagedRecord as error:
            with suppress(StoreError):
                self.saves.call("set_aside", match_id=saved["id"])
            raise Refused(f"That game has been set aside. {error}") from None


class _InPassing:
    has_news = False

    def __init__(self, saves: Saves) -> None:
        self._saves = saves

    def call(self, name: str, /, **arguments: object) -> Any:
        return self._saves.call(UNFOLLOWED.get(name, name), **arguments)
