"""Who gets a process, in what order, and who gives way when there are too few."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from .capacity import Capacity
from .lifecycle import EndReason, Phase
from .limits import Limits
from .visit import Visit

PATIENCE_SECONDS = 8
"""How long a visitor waits for room that is being made, before being told that there is none."""
HELD_FOR_ABSENT_SECONDS = 30
"""How long a visitor whose connection has dropped keeps their process on a full server."""
ANSWER_SECONDS = 2
QUIET_SECONDS = 1
"""When room is short, a program may be parked once its visitor has been this long quiet."""
MAKING_ROOM_POLL_SECONDS, FIRST_IN_LINE_POLL_SECONDS, IN_LINE_POLL_SECONDS = 0.01, 0.05, 0.5
MAX_IN_LINE = 500
LEAST_IN_LINE_PER_ADDRESS = 80
LEAVING = (Phase.PARKED, Phase.ENDING, Phase.ENDED)
WATCHERS_PER_BROWSER, WATCHERS_PER_GAME = 3, 40
CROWDED_SHARE = 0.75
"""Past this much of the server, a project that has had its share waits for the others."""
OVERGROWN_SHARE = 0.8
"""A project that uses more than this share of the server has its largest run ended for others."""


class Obstacle(NamedTuple):
    """Why a visit cannot start just now."""

    reason: EndReason
    is_clearing: bool
    """Room is being made, so a short wait may be enough."""


class Admission:
    """Lets visits start while the limits allow, and keeps the others in line."""

    def __init__(
        self, limits: Limits, capacity: Capacity, count_present: Callable[[], int]
    ) -> None:
        """`count_present` gives the number of visits that are running or parked."""
        self.admitted: set[Visit] = set()
        self._limits = limits
        self._capacity = capacity
        self._count_present = count_present
        self._line: list[Visit] = []
        self._held_back: set[Visit] = set()
        """Visits in line that are held by a limit of their own, and so block nobody behind."""
        self._have_a_place: set[Visit] = set()
        """Visits in line whose visitor has just given up a run, and which therefore go first."""

    def admit(self, visit: Visit, replaced: Visit | None = None) -> None:
        """Returns once the visit may start its program, or has ended.

        `replaced` is the visit that RUN PROGRAM was pressed in. It ends, and passes on its place.
        """
        lifecycle, deadline = visit.lifecycle, time.monotonic() + PATIENCE_SECONDS
        if replaced and replaced in self._line:
            self._line.insert(self._line.index(replaced), visit)
        else:
            self._line.append(visit)
        if replaced:
            self._pass_place(replaced, visit, EndReason.REPLACED)
        try:
            while lifecycle.phase is Phase.WAITING:
                ahead = self._ahead_of(visit)
                if obstacle := self._own_obstacle(visit):
                    self._held_back.add(visit)
                else:
                    self._held_back.discard(visit)
                    obstacle = self._shared_obstacle(visit, ahead)
                if obstacle is None:
                    self.admitted.add(visit)
                    self._capacity.reserve(visit.hosted)
                    return
                if abandoned := self._abandoned_run(visit):
                    self._pass_place(abandoned, visit, EndReason.EVICTED)
                elif obstacle.is_clearing and time.monotonic() < deadline:
                    lifecycle.await_change(MAKING_ROOM_POLL_SECONDS)
                elif self._may_wait(visit):
                    visit.wait_in_line(len(ahead) + 1, obstacle.reason)
                    pause = IN_LINE_POLL_SECONDS if ahead else FIRST_IN_LINE_POLL_SECONDS
                    lifecycle.await_change(pause)
                else:
                    visit.end(obstacle.reason)
        finally:
            self._line.remove(visit)
            self._have_a_place.discard(visit)
            self._held_back.discard(visit)

    def free_processes(self, count: int) -> None:
        """Ends watchers, or else parks players, because the running programs have grown."""
        for _ in range(count):
            if not _end_watcher(self.admitted):
                _park_one(self.admitted)

    def cap_watchers(self, visits: Iterable[Visit]) -> None:
        """A browser keeps its newest watching tabs, and a game its first watchers."""
        watchers = _watchers(visits)
        by_browser: Counter[str] = Counter()
        for visit in reversed(watchers):
            by_browser[visit.subscriber.player] += 1
            if by_browser[visit.subscriber.player] > WATCHERS_PER_BROWSER:
                visit.end(EndReason.CROWDED)
        by_game: Counter[str] = Counter()
        for visit in _watchers(watchers):
            by_game[visit.subscriber.match_id] += 1
            if by_game[visit.subscriber.match_id] > WATCHERS_PER_GAME:
                visit.end(EndReason.CROWDED)

    def _pass_place(self, old: Visit, new: Visit, reason: EndReason) -> None:
        """Ends a visitor's old visit, and lets their new one go first if the old was let in."""
        if not old.lifecycle.end_reason and (old.lifecycle.has_run or old in self._have_a_place):
            self._have_a_place.add(new)
        old.end(reason)

    def _abandoned_run(self, visit: Visit) -> Visit | None:
        """A run that the same browser has left behind, as by closing its tab."""
        player = visit.visitor.player
        if not player or visit.left_at is not None or visit in self._have_a_place:
            return None
        for other in self._running():
            if other.visitor.player == player and other.left_at is not None:
                return other
        return None

    def _running(self) -> list[Visit]:
        return [visit for visit in self.admitted if visit.lifecycle.phase not in LEAVING]

    def _ahead_of(self, visit: Visit) -> list[Visit]:
        """The visits ahead of this one in line. Parked players go first, and watchers last."""

        def rank(each: Visit) -> tuple[bool, bool, bool]:
            is_newcomer = not each.lifecycle.has_run
            return each.subscriber.is_watching, each not in self._have_a_place, is_newcomer

        line = sorted(self._line, key=rank)
        earlier = line[: line.index(visit)]
        return [v for v in earlier if v.left_at is None and v not in self._held_back]

    def _may_wait(self, visit: Visit) -> bool:
        if visit.lifecycle.has_run:
            return True
        from_address = sum(other.visitor.address == visit.visitor.address for other in self._line)
        address_limit = max(self._limits.max_per_address, LEAST_IN_LINE_PER_ADDRESS)
        has_room = len(self._line) <= MAX_IN_LINE and from_address <= address_limit
        return visit.start.is_page and has_room

    def _own_obstacle(self, visit: Visit) -> Obstacle | None:
        """What holds back this visit alone: its visitor left, or its address or project is full."""
        if visit.left_at is not None:
            return Obstacle(EndReason.FULL, is_clearing=False)
        limits, running, may_park = self._limits, self._running(), visit.lifecycle.has_run
        same_address = [v for v in running if v.visitor.address == visit.visitor.address]
        if len(same_address) >= limits.max_per_address:
            return Obstacle(EndReason.ADDRESS, _make_room(visit, same_address, may_park=may_park))
        if visit in self._have_a_place:
            return None
        same_project = [v for v in running if v.hosted is visit.hosted]
        share_used = max(len(running) / limits.max_sessions, self._capacity.share_used)
        has_its_share = len(same_project) >= max(len(running) / limits.count_programs(), 1)
        if limits.count_programs() > 1 and share_used >= CROWDED_SHARE and has_its_share:
            return Obstacle(EndReason.FULL, _make_room(visit, same_project, may_park=may_park))
        return None

    def _shared_obstacle(self, visit: Visit, ahead: list[Visit]) -> Obstacle | None:
        """What holds back any visit: others are ahead in line, or the server is full."""
        limits, capacity, running = self._limits, self._capacity, self._running()
        may_park = visit.lifecycle.has_run
        if ahead:
            return Obstacle(EndReason.FULL, is_clearing=not ahead[0].position_in_line)
        if len(running) >= limits.max_sessions:
            return Obstacle(EndReason.FULL, _make_room(visit, running, may_park=may_park))
        if capacity.has_room(visit.hosted) or not self.admitted:
            return None
        if len(running) < len(self.admitted) or capacity.is_guessing:
            return Obstacle(EndReason.FULL, is_clearing=True)
        if self._trim_overgrown([v for v in running if v.hosted is not visit.hosted]):
            return Obstacle(EndReason.FULL, is_clearing=True)
        # Past the cap, only those who were here already may take turns with the memory.
        may_park = may_park or self._count_present() < limits.max_sessions
        is_clearing = _make_room(visit, running, may_park=may_park) or capacity.has_reservations
        return Obstacle(EndReason.FULL, is_clearing)

    def _trim_overgrown(self, visits: list[Visit]) -> bool:
        """Ends the largest run of a project that fills the server. Returns whether it did."""
        share_of = self._capacity.share_of
        for hosted in {visit.hosted for visit in visits if not visit.hosted.is_arcade}:
            runs = {v.session: v for v in visits if v.hosted is hosted and v.session}
            memory, tasks = share_of(list(runs))
            # One run alone is within its own limits, however small the server is.
            if len(runs) > 1 and max(memory, tasks) > OVERGROWN_SHARE:
                largest = max(runs, key=lambda session: max(share_of([session])))
                runs[largest].end(EndReason.MEMORY if memory > tasks else EndReason.PROCESSES)
                return True
        return False


def _make_room(visit: Visit, among: list[Visit], *, may_park: bool) -> bool:
    """Has one of `among` give way to the visit. Returns whether there is any point in waiting."""
    if any(map(_may_soon_give_way, among)):
        return True
    if visit.subscriber.is_watching:
        return _evict_one(among)
    return _end_watcher(among) or _evict_one(among) or (may_park and _park_one(among))


def _may_soon_give_way(visit: Visit) -> bool:
    """Whether the visit was just asked to park, or opens a link and may prove to be a watcher."""
    is_joining = bool(visit.start.join) and not visit.subscriber.match_id
    is_recent = time.monotonic() - visit.lifecycle.since < ANSWER_SECONDS
    return is_recent and (is_joining or visit.lifecycle.phase is Phase.PARKING)


def _watchers(visits: Iterable[Visit]) -> list[Visit]:
    return [v for v in visits if v.subscriber.is_watching and not v.lifecycle.end_reason]


def _end_watcher(visits: Iterable[Visit]) -> bool:
    """Ends the newest watcher. Returns whether there was one."""
    if watchers := _watchers(visits):
        max(watchers, key=lambda visit: visit.lifecycle.since).end(EndReason.CROWDED)
    return bool(watchers)


def _evict_one(visits: Iterable[Visit]) -> bool:
    """Ends the visit whose visitor left first, once they have had time to come back."""
    long_ago = time.monotonic() - HELD_FOR_ABSENT_SECONDS
    if absent := [v for v in visits if v.left_at is not None and v.left_at < long_ago]:
        min(absent, key=lambda visit: visit.left_at or 0).end(EndReason.EVICTED)
    return bool(absent)


def _park_one(visits: Iterable[Visit]) -> bool:
    """Asks the quietest program to give up its process, one at the menu before one in a game."""
    quiet_since = time.monotonic() - QUIET_SECONDS
    quiet = [v for v in visits if v.may_be_asked_to_park and v.input.last_pressed < quiet_since]
    if quiet:
        first = min(quiet, key=lambda v: (bool(v.subscriber.match_id), v.input.last_pressed))
        first.ask_to_park(is_idle=False)
    return bool(quiet)
