"""Shows how far a review has got while it is worked out, and lets a key stop it."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from ...console.console import Console
from ...draw.controls import Button
from ...draw.page import Narration, Page
from ...draw.spans import Line, Span, wrapped
from ...draw.viewport import Viewport
from .analysis import Analysis, Interrupt

SECONDS_BETWEEN_CHECKS = 0.1
SECONDS_BETWEEN_PAGES = 0.3
PLAIN_SECONDS_BETWEEN_PAGES = 5
QUIET_SECONDS = 0.4
"""Work that is quicker than this shows no progress, and takes no key."""
BAR_COLUMNS = 30
QUARTERS_DONE = ("", "A quarter done.", "Half done.", "Three quarters done.", "All done.")
STOP = Button("", "Any key stops", "Stop")


class _Stopped(Exception):
    """A key was pressed. Raising this gets out of the judge's search."""


@contextmanager
def until_a_key(
    console: Console, analysis: Analysis, make_page: Callable[[], Page]
) -> Iterator[Interrupt]:
    """Gives the judge's `interrupt`. It keeps the page up to date, and at a key ends the block."""
    # An engine on this machine may be slow to start, and the screen must not stand still meanwhile.
    is_slow_to_start = analysis.engine is not None and not analysis.is_judged_on_page
    next_check = next_page = time.monotonic() + (0 if is_slow_to_start else QUIET_SECONDS)
    was_key_pressed: Callable[[], bool] | None = None
    shown: object = None

    def interrupt() -> None:
        nonlocal next_check, next_page, was_key_pressed, shown
        now = time.monotonic()
        if now < next_check:
            return
        next_check = now + SECONDS_BETWEEN_CHECKS
        if was_key_pressed is None:
            watching = console.watching_for_keys(needs_visitor=analysis.is_judged_on_page)
            was_key_pressed = cleanup.enter_context(watching)
        progress = (len(analysis.findings), analysis.percent_loaded, console.viewport)
        if now >= next_page and progress != shown:
            is_plain = console.viewport.plain
            next_page = now + (PLAIN_SECONDS_BETWEEN_PAGES if is_plain else SECONDS_BETWEEN_PAGES)
            shown = progress
            console.show(make_page())
        if was_key_pressed():
            raise _Stopped

    with ExitStack() as cleanup, suppress(_Stopped):
        yield interrupt


def progress_page(analysis: Analysis, title: str, viewport: Viewport) -> Page:
    done, total = len(analysis.findings), len(analysis.match.steps)
    text, share = f"Judged {done} of {total} moves.", done / total
    remarks = [f"Judging {total} moves. Any key stops.", QUARTERS_DONE[4 * done // total]]
    if analysis.percent_loaded is not None:
        text = f"Loading Stockfish: {analysis.percent_loaded}%. Your browser will keep it."
        share = analysis.percent_loaded / 100
    lines = wrapped(text, viewport.prose_width)
    if not viewport.plain:
        lines = [[], *lines, _bar(share, viewport)]
    if analysis.is_judged_on_page and analysis.percent_loaded is None:
        lines += wrapped("Stockfish is thinking, in your browser.", viewport.prose_width, "faint")
    return Page(
        title, lambda rows: lines, buttons=[STOP], narration=lambda: Narration(remarks=remarks)
    )


def _bar(share: float, viewport: Viewport) -> Line:
    columns = min(BAR_COLUMNS, viewport.prose_width)
    filled = int(columns * share)
    full, empty = ("█", "·") if viewport.glyphs else ("#", ".")
    return [Span(full * filled, "first"), Span(empty * (columns - filled), "faint")]
