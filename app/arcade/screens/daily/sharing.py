"""The result of a first try at the daily puzzle, in words and as a small grid to share.

Neither names a cell, so neither gives anything away.
"""

import math
import time
from contextlib import suppress
from datetime import datetime, timedelta

from ....engine.match import Match
from ....engine.text import counted
from ....store.errors import StoreError
from ...matches.saved_match import SavedMatch
from .store_calls import read_days

SQUARES = {"hit": "\N{LARGE ORANGE SQUARE}", "miss": "\N{LARGE BLUE SQUARE}", "left": "\u2b1c"}
ASCII_SQUARES = {"hit": "#", "miss": "-", "left": "."}
MINUTES_TOLD_EXACTLY = 90


def streak_after(saved: SavedMatch) -> int:
    """The streak as this try left it. Only the store knows, and only once it has the result."""
    if saved.is_saved:
        with suppress(StoreError):
            return read_days(saved.store, saved.match.options["date"])["days"][0]["streak"]
    return 0


def result_parts(saved: SavedMatch, streak: int) -> list[str]:
    """Such as "solved", "1 miss" and "3-day streak"."""
    match, [scored] = saved.match, saved.document.scored
    view = match.view(0)
    misses = len(match.steps) - view.hits
    if scored["result"] == "won":
        parts = ["solved", {0: "no misses", 1: "1 miss"}.get(misses, f"{misses} misses")]
    else:
        parts = [f"{view.hits} of {view.mission.ships} ships"]
    if scored["assisted"]:
        parts.append("with hints")
    # A try that began on the puzzle's day counts for it, even if it ends after midnight.
    if match.date > match.options["date"]:
        parts.append("played late")
    elif streak:
        parts.append(f"{streak}-day streak")
    return parts


def result_grid(match: Match, squares: dict[str, str]) -> list[str]:
    """A square for each shot, in the order fired, and then one for each ship that was left."""
    view = match.view(0)
    shots = [squares["hit" if view.reports[move].hit else "miss"] for move in match.moves]
    shots += [squares["left"]] * (view.mission.ships - view.hits)
    across = math.ceil(len(shots) / 2)
    return ["".join(shots[:across]), "".join(shots[across:])]


def time_to_next_puzzle() -> str:
    """Such as "about 5 hours". The next puzzle comes at the player's own midnight."""
    tomorrow = datetime.fromtimestamp(time.time()) + timedelta(days=1)
    midnight = tomorrow.replace(hour=0, minute=0, second=0, microsecond=0)
    minutes = math.ceil((midnight.timestamp() - time.time()) / 60)
    if minutes <= MINUTES_TOLD_EXACTLY:
        return counted(minutes, "minute")
    return f"about {counted(round(minutes / 60), 'hour')}"
