"""What the store does for one game alone. Its other modules know no game, and ask this one."""

from collections.abc import Callable
from typing import Any

from . import daily

TABLES = {"parlour_daily_zones": "match_id TEXT PRIMARY KEY, utc_offset INTEGER NOT NULL"}
"""The columns of each table, by its name."""
QUERIES: dict[str, Callable[..., Any]] = {
    "days": daily.days,
    "note_time_zone": daily.note_time_zone,
}
RESULT_IS_KEPT = daily.KEEPS_STREAK
"""A condition on a row of parlour_results, which is then never pruned."""


def is_pinned(game: str, match_id: str) -> bool:
    """Whether a match is kept however many its player has. A lost first try could be had again."""
    return daily.is_recent_first_try(game, match_id)
