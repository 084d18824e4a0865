"""Keeps an eye on the clock and the store while a player sits at the prompt."""

import time

from ..draw.spans import Line
from ..matches import referee
from . import match_view
from .sitting import Sitting

FLAG_CHECK_SECONDS = 0.5


class PlayWatch:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._table = sitting.table
        self._clocks_shown: Line = []
        self._next_flag_check = 0.0

    @property
    def is_urgent(self) -> bool:
        return self._table.clock_runs or (self._table.online and not self._sitting.console.host)

    def may_park(self, *, is_idle: bool) -> bool:
        return self._table.may_park and (is_idle or not self._table.has_friend)

    def is_due(self) -> bool:
        table = self._table
        if table.match.control:
            self._mind_clock()
        if table.clock_runs:
            table.tick()
            if (clocks := match_view.clocks(table.match)) != self._clocks_shown:
                self._clocks_shown = clocks
                self._sitting.console.display.retouch_clocks(clocks)
                self._sitting.console.announce_changes()
        return table.store.has_news or (
            table.is_at_zero and time.monotonic() > self._next_flag_check
        )

    def catch_up(self) -> bool:
        table, before = self._table, self._signature()
        table.store.has_news = False
        table.refresh()
        self.keep_time()
        if table.is_at_zero:
            self._next_flag_check = time.monotonic() + FLAG_CHECK_SECONDS
        return self._signature() != before

    def keep_time(self) -> None:
        self._mind_clock()
        self._table.check_flag()

    def _mind_clock(self) -> None:
        """At one keyboard, no clock runs while it changes hands or nobody is there."""
        sitting = self._sitting
        is_held = sitting.is_changing_hands or sitting.awaiting
        self._table.run_clock(sitting.console.visitor_is_here and not is_held)

    def _signature(self) -> object:
        table, match, document = self._table, self._table.match, self._table.document
        position = referee.moves_known(match, table.seat), match.ending, match.preparing
        around = (document.offer, document.rematch_id, table.present, table.role, table.store_error)
        ready = [match.may_move(seat) for seat in range(match.game.seats)]
        aids = match.hinted, document.marks
        return position, ready, around, match.options, aids, table.had_conflict
