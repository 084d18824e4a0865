"""Keeps an eye on a match's clock and on the store while the prompt waits."""

import time

from ...console.console import Console
from ...console.monitor import Monitor
from ...draw.spans import Line
from ...matches import referee
from ..parts import match_view
from .viewer import Viewer

FLAG_CHECK_SECONDS = 0.5


class MatchMonitor(Monitor):
    """Repaints the clocks, and ends the prompt when time is up or a friend has done something."""

    def __init__(self, console: Console, viewer: Viewer) -> None:
        self._console = console
        self._viewer = viewer
        self._saved = viewer.saved
        self._clocks_shown: Line = []
        self._next_flag_check = 0.0
        self._last_seen = ""

    @property
    def is_urgent(self) -> bool:
        has_to_poll = self._saved.online and not self._console.host
        return self._saved.clock_runs or has_to_poll

    @property
    def topic(self) -> str:
        """Names the match as it stands, for asking the server whether the player has seen it."""
        return f"{self._saved.id} {self._saved.revision}"

    def may_park(self, *, is_idle: bool) -> bool:
        return self._saved.may_park and (is_idle or not self._saved.has_friend)

    def is_due(self) -> bool:
        saved = self._saved
        if saved.match.control:
            self._start_or_stop_clock()
        if saved.clock_runs:
            saved.tick()
            self._repaint_clocks()
        is_out_of_time = saved.is_at_zero and time.monotonic() > self._next_flag_check
        return saved.store.has_news or is_out_of_time

    def catch_up(self) -> bool:
        before = self._what_the_page_shows()
        self._saved.store.has_news = False
        self._saved.refresh()
        self.keep_time()
        if self._saved.is_at_zero:
            self._next_flag_check = time.monotonic() + FLAG_CHECK_SECONDS
        return self._what_the_page_shows() != before

    def keep_time(self) -> None:
        """Runs the clock that should be running, and ends the game if its time is up."""
        self._start_or_stop_clock()
        self._saved.check_flag()
        self._report_what_is_seen()
        if self._saved.online and self._viewer.offer_to_answer:
            self._console.has_been_seen(self.topic)  # So that the server notes when it is.

    def _report_what_is_seen(self) -> None:
        """Tells the store that the player has seen the game begin or end, once they really have."""
        saved, topic = self._saved, self.topic
        has_ended = saved.match.outcome and saved.has_friend and saved.role is not None
        if topic == self._last_seen or not (has_ended or saved.clock_waits_to_be_seen):
            return
        if not self._console.has_been_seen(topic):
            return  # There will be news when it has.
        self._last_seen = topic
        if has_ended:
            saved.note_end_seen()
        else:
            saved.note_game_seen()

    def _start_or_stop_clock(self) -> None:
        """At one keyboard, no clock runs while it changes hands or nobody is there."""
        is_held = self._viewer.is_changing_hands or self._viewer.offer_to_answer is not None
        self._saved.run_clock(self._console.visitor_is_here and not is_held)

    def _repaint_clocks(self) -> None:
        clocks = match_view.clocks(self._saved.match)
        if clocks != self._clocks_shown:
            self._clocks_shown = clocks
            self._console.display.retouch_clocks(clocks)
            self._console.announce_changes()

    def _what_the_page_shows(self) -> object:
        """Everything but the clocks. If this has not changed, the page need not be drawn again."""
        saved, match, document = self._saved, self._saved.match, self._saved.document
        return (
            referee.moves_known(match, saved.seat),
            [match.may_move(seat) for seat in range(match.game.seats)],
            (match.ending, match.preparing, match.options, match.hinted),
            (document.offer, document.rematch_id, document.marks),
            (saved.present, saved.role, saved.store_error, saved.had_conflict),
        )
