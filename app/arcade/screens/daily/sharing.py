"""The result of a first try at the daily puzzle, as one line to share."""

from contextlib import suppress

from ....store.errors import StoreError
from ...matches.saved_match import SavedMatch


def result_line(saved: SavedMatch) -> str:
    """It names no cell, so it gives nothing away."""
    match, [scored] = saved.match, saved.document.scored
    day, view = match.options["date"], match.view(0)
    misses = len(match.steps) - view.hits
    if scored["result"] == "won":
        parts = ["solved", {0: "no misses", 1: "1 miss"}.get(misses, f"{misses} misses")]
    else:
        parts = [f"{view.hits} of {view.mission.ships} ships"]
    if scored["assisted"]:
        parts.append("with hints")
    # A try that began on the puzzle's day counts for it, even if it ends after midnight.
    if match.date != day:
        parts.append("played late")
    elif streak := _streak(saved, day):
        parts.append(f"{streak}-day streak")
    return f"Parlour daily {day}: {', '.join(parts)}"


def _streak(saved: SavedMatch, day: str) -> int:
    """Only the store knows the streak, and only once it has this result."""
    if saved.is_saved:
        with suppress(StoreError):
            return saved.store.days(day)["streak"]
    return 0
