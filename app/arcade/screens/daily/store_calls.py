"""The daily puzzle's own calls to the store, which store/daily.py answers."""

import time
from typing import cast

from ....store.daily import DayHistory
from ...matches.store_client import StoreClient


def read_days(store: StoreClient, last: str, count: int = 1) -> DayHistory:
    """The player's tries at `count` puzzles, from the day `last` backwards. Raises StoreError."""
    return cast(DayHistory, store.call("days", last=last, count=count))


def note_time_zone(store: StoreClient, day: str) -> None:
    """Says where the player solved that day's puzzle, so that travel breaks no streak."""
    store.call("note_time_zone", day=day, utc_offset=time.localtime().tm_gmtoff)
