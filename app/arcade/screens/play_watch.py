"""Keeps an eye on the clock and the store while a player sits at the prompt."""

import time
from collections.abc import Callable

from ..console.dialogue import Console
from ..draw.spans import Line
from ..matches.saved_match import Table

RETRY_SECONDS = 1.0
HEARTBEAT_SECONDS = 5.0
HEARTBEATS_MISSED = 2.5


class Lookout:
    def __init__(self, console: Console, table: Table, bar: Callable[[], Line]) -> None:
        self._console = console
        self._table = table
        self._bar = bar
        self._bar_shown: Line = []
        self._was_here = True
        self._next_look = self._next_heartbeat = 0.0
        self.holds_clock = False
        """The keyboard is changing hands, which costs neither player time."""

    @property
    def is_urgent(self) -> bool:
        table = self._table
        return table.clock_runs or (table.online and self._console.host is None)

    @property
    def is_saved(self) -> bool:
        return self._table.is_saved

    @property
    def is_live(self) -> bool:
        return self._table.clock_runs or self._table.online

    def has_news(self, events: set[str]) -> bool:
        before = self._signature()
        self.catch_up(has_changed="changed" in events)
        if self._signature() != before:
            return True
        if self._table.clock_runs and (bar := self._bar()) != self._bar_shown:
            self._bar_shown = bar
            self._console.retouch_bar(bar)
        return False

    def catch_up(self, *, has_changed: bool = False) -> None:
        table, now, is_here = self._table, time.monotonic(), self._console.visitor_is_here
        if table.online and (now >= self._next_heartbeat or is_here != self._was_here):
            self._next_heartbeat, self._was_here = now + HEARTBEAT_SECONDS, is_here
            table.refresh(present_for=HEARTBEAT_SECONDS * HEARTBEATS_MISSED * is_here)
        elif table.trouble:
            if has_changed or now >= self._next_look:
                table.refresh()
                self._next_look = time.monotonic() + RETRY_SECONDS
        elif has_changed or (table.online and self._console.host is None):
            table.refresh()  # With no host to tell of a friend's move, only looking finds it.
        if is_here and not self.holds_clock:
            table.start_clock()
        else:
            table.stop_clock()
        table.run_clock()

    def leave(self) -> None:
        self._table.stop_clock()
        self._table.flush()
        if self._table.online:
            self._table.refresh(present_for=0)

    def _signature(self) -> object:
        table, match = self._table, self._table.match
        is_hidden = match.preparing and table.online
        position = (
            (match.view(table.seat), [*map(match.may_move, (0, 1))]) if is_hidden else match.moves
        )
        around = (table.offer, table.sequel, table.present, table.trouble, match.options)
        return position, match.ending, around
