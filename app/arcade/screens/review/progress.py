"""Shows how far a review has got while it is worked out, and lets a key stop it."""

import time
from collections.abc import Callable
from contextlib import ExitStack

from ...console.console import Console
from ...draw.controls import Button
from ...draw.page import Narration, Page
from ...draw.spans import Line, Span
from ...draw.viewport import Viewport
from .analysis import Analysis

SECONDS_BETWEEN_CHECKS = 0.1
SECONDS_BETWEEN_PAGES = 0.3
PLAIN_SECONDS_BETWEEN_PAGES = 5
QUIET_SECONDS = 0.4
"""A review that is quicker than this shows no progress, and takes no key."""
BAR_COLUMNS = 30
QUARTERS_DONE = ("", "A quarter done.", "Half done.", "Three quarters done.", "All done.")


class _Stopped(Exception):
    """A key was pressed. Raising this gets out of the judge's search."""


def work_with_progress(console: Console, analysis: Analysis, title: str) -> bool:
    """Judges the moves that are left. Returns False if a key stopped that."""
    # An outside engine may be slow to start, and the screen must not stand still meanwhile.
    quiet_seconds = 0 if analysis.outside_judge else QUIET_SECONDS
    next_check = next_page = time.monotonic() + quiet_seconds
    was_key_pressed: Callable[[], bool] | None = None

    def interrupt() -> None:
        nonlocal next_check, next_page, was_key_pressed
        now = time.monotonic()
        if now < next_check:
            return
        next_check = now + SECONDS_BETWEEN_CHECKS
        if was_key_pressed is None:
            was_key_pressed = cleanup.enter_context(console.watching_for_keys())
        if now >= next_page:
            is_plain = console.viewport.plain
            next_page = now + (PLAIN_SECONDS_BETWEEN_PAGES if is_plain else SECONDS_BETWEEN_PAGES)
            console.show(_progress_page(analysis, title, console.viewport))
        if was_key_pressed():
            raise _Stopped

    with ExitStack() as cleanup:
        try:
            analysis.work(interrupt)
        except _Stopped:
            return False
    return True


def _progress_page(analysis: Analysis, title: str, viewport: Viewport) -> Page:
    done, total = len(analysis.findings), len(analysis.match.steps)
    count = [Span(f"Judged {done} of {total} moves.")]
    lines = [count] if viewport.plain else [[], count, _bar(done, total, viewport)]
    stop = Button("", "Any key stops", "Stop")
    quarters = 4 * done // total
    remarks = [f"Judging {total} moves. Any key stops.", QUARTERS_DONE[quarters]]
    return Page(
        title, lambda rows: lines, buttons=[stop], narration=lambda: Narration(remarks=remarks)
    )


def _bar(done: int, total: int, viewport: Viewport) -> Line:
    columns = min(BAR_COLUMNS, viewport.prose_width)
    filled = columns * done // total
    full, empty = ("█", "·") if viewport.glyphs else ("#", ".")
    return [Span(full * filled, "first"), Span(empty * (columns - filled), "faint")]
