"""Who gets a process, in what order, and who gives way when there are too few."""

import time
from collections import Counter
from collections.abc import Callable, Iterable

from .capacity import Capacity
from .life import Ending, State
from .limits import Limits
from .visit import Visit

PATIENCE_SECONDS = 8
"""For room that is being made, before the visitor is told that there is none."""
PLACE_HELD_SECONDS = 30
ANSWER_SECONDS = 2
QUIET_SECONDS = 1
"""When room is short, a program may be parked once its visitor has been this long quiet."""
MAX_IN_LINE = 500
LEAVING = (State.PARKED, State.ENDING, State.ENDED)
WATCHERS_A_BROWSER, WATCHERS_A_GAME = 3, 40
CROWDED_SHARE = 0.75
"""Past this much of the server, a project that has had its share waits for the others."""


class Admission:
    def __init__(self, limits: Limits, capacity: Capacity, present: Callable[[], int]) -> None:
        self.admitted: set[Visit] = set()
        self._limits = limits
        self._capacity = capacity
        self._present = present
        self._line: dict[Visit, bool] = {}
        """In order of arrival, each with whether it is held back by a cap of its own."""

    def admit(self, visit: Visit) -> None:
        """Returns once the visit has a place, or has ended."""
        life, patience = visit.life, time.monotonic() + PATIENCE_SECONDS
        self._line[visit] = False
        try:
            while life.state is State.WAITING:
                ahead = self._ahead_of(visit)
                cause, is_brief = self._obstacle(visit, ahead)
                if cause is None:
                    self.admitted.add(visit)
                    self._capacity.promise(visit.hosted)
                    return
                if is_brief and time.monotonic() < patience:
                    life.await_move(0.01)
                elif self._may_wait(visit):
                    visit.wait_in_line(len(ahead) + 1, cause)
                    life.await_move(0.5 if ahead else 0.05)
                else:
                    visit.end(cause)
        finally:
            del self._line[visit]

    def shed(self, count: int) -> None:
        """Frees that many processes, now that programs have grown."""
        for _ in range(count):
            if not _end_watcher(self.admitted):
                _park_one(self.admitted)

    def cap_watchers(self, visits: Iterable[Visit]) -> None:
        """A browser keeps its newest watching tabs, and a game its first watchers."""
        watchers = [v for v in visits if v.caller.is_watching and not v.life.ending]
        seen: Counter[str] = Counter()
        for visit in reversed(watchers):
            seen[visit.caller.player] += 1
            if seen[visit.caller.player] > WATCHERS_A_BROWSER:
                visit.end(Ending.CROWDED)
        for visit in watchers:
            seen[visit.caller.match_id] += not visit.life.ending
            if seen[visit.caller.match_id] > WATCHERS_A_GAME:
                visit.end(Ending.CROWDED)

    def _ahead_of(self, visit: Visit) -> list[Visit]:
        """A player who was parked goes before a newcomer, and a watcher after."""
        line = sorted(self._line, key=lambda v: (v.caller.is_watching, not v.life.has_run))
        return [v for v in line[: line.index(visit)] if v.left_at is None and not self._line[v]]

    def _may_wait(self, visit: Visit) -> bool:
        address = visit.visitor.address
        neighbours = sum(other.visitor.address == address for other in self._line)
        has_room = len(self._line) <= MAX_IN_LINE and neighbours <= max(
            self._limits.max_per_address, 80
        )
        return visit.life.has_run or (visit.start.is_page and has_room)

    def _obstacle(self, visit: Visit, ahead: list[Visit]) -> tuple[Ending | None, bool]:
        """Why the visit cannot start now, and whether room is being made for it."""
        limits, capacity = self._limits, self._capacity
        running = [other for other in self.admitted if other.life.state not in LEAVING]
        neighbours = [other for other in running if other.visitor.address == visit.visitor.address]
        kin = [other for other in running if other.hosted is visit.hosted]
        is_crowded = max(len(running) / limits.max_sessions, capacity.share_used) >= CROWDED_SHARE
        self._line[visit] = True
        if visit.left_at is not None:
            return Ending.FULL, False
        if len(neighbours) >= limits.max_per_address:
            return Ending.ADDRESS, _make_room(visit, neighbours, may_park=visit.life.has_run)
        if (
            limits.programs > 1
            and is_crowded
            and len(kin) >= max(len(running) / limits.programs, 1)
        ):
            return Ending.FULL, _make_room(visit, kin, may_park=visit.life.has_run)
        self._line[visit] = False
        if ahead:
            return Ending.FULL, not ahead[0].place_in_line
        if len(running) >= limits.max_sessions:
            return Ending.FULL, _make_room(visit, running, may_park=visit.life.has_run)
        if capacity.has_room(visit.hosted) or not self.admitted:
            return None, False
        if len(running) < len(self.admitted) or capacity.is_guessing:
            return Ending.FULL, True
        # Past the cap, only those who were here already may take turns with the memory.
        may_park = visit.life.has_run or self._present() <= limits.max_sessions
        return Ending.FULL, _make_room(visit, running, may_park=may_park) or capacity.is_unsure


def _make_room(visit: Visit, among: list[Visit], *, may_park: bool) -> bool:
    """Returns whether there is any point in waiting."""
    if any(map(_may_soon_give_way, among)):
        return True
    if visit.caller.is_watching:
        return _evict_one(among)
    return _end_watcher(among) or _evict_one(among) or (may_park and _park_one(among))


def _may_soon_give_way(visit: Visit) -> bool:
    """Someone who is just opening a link may turn out to be a watcher."""
    is_joining = bool(visit.start.join) and not visit.caller.match_id
    is_recent = time.monotonic() - visit.life.since < ANSWER_SECONDS
    return is_recent and (is_joining or visit.life.state is State.PARKING)


def _end_watcher(visits: Iterable[Visit]) -> bool:
    if watchers := [
        visit for visit in visits if visit.caller.is_watching and not visit.life.ending
    ]:
        max(watchers, key=lambda visit: visit.life.since).end(Ending.CROWDED)
    return bool(watchers)


def _evict_one(visits: Iterable[Visit]) -> bool:
    """Ends the visit whose visitor left first, once they have had time to come back."""
    long_ago = time.monotonic() - PLACE_HELD_SECONDS
    if absent := [v for v in visits if v.left_at is not None and v.left_at < long_ago]:
        min(absent, key=lambda visit: visit.left_at or 0).end(Ending.EVICTED)
    return bool(absent)


def _park_one(visits: Iterable[Visit]) -> bool:
    """Asks the quietest program to give up its process, one at the menu before one in a game."""
    quiet_since = time.monotonic() - QUIET_SECONDS
    if quiet := [v for v in visits if v.may_be_asked_to_park and v.keys.last_pressed < quiet_since]:
        first = min(quiet, key=lambda v: (bool(v.caller.match_id), v.keys.last_pressed))
        first.ask_to_park(is_idle=False)
    return bool(quiet)
