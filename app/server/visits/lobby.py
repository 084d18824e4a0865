"""Who gets a program, and for how long."""

import gc
import logging
import signal
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import count

import gevent
import pexpect
from gevent.pool import Group

from ..programs.hosted import Hosted
from ..terminal.session import EXITED
from .capacity import Capacity
from .limits import Limits
from .rates import PerAddress
from .store_calls import Storage
from .visit import Visit
from .visitor import Start, Visitor

SWEEP_SECONDS = 0.5
ADMISSION_SECONDS = 8
QUIET_SECONDS = 1
"""When memory is short, a program may be parked once its visitor has been this long quiet."""
PARKED_SECONDS = 30 * 60
UNSAVED_IDLE_FACTOR = 4
MAX_ENDED_WAITING = 200
VISITS_BETWEEN_COLLECTIONS = 25
"""A closed socket leaves cycles that hold its buffers, and Python is slow to collect them."""

log = logging.getLogger("parlour")


class Lobby:
    def __init__(
        self, limits: Limits, environ: Mapping[str, str], own_processes: Callable[[], list[int]]
    ) -> None:
        self.limits = limits
        self.is_closing = False
        self.unstarted: Counter[str] = Counter()
        """Sockets that have yet to say start, by address."""
        self._own_processes = own_processes
        self._storage = Storage(environ)
        self._capacity = Capacity(limits)
        self._starts = PerAddress(limits.starts_per_minute, limits.starts_per_minute)
        self._visits: dict[str, Visit] = {}
        self._admitted: set[Visit] = set()
        self._lives = Group()
        self._numbers = count(1)
        self._uncollected = 0
        self._sweep()
        gevent.spawn(self._keep_sweeping)

    def find(self, token: str, visitor: Visitor, hosted: Hosted) -> Visit | None:
        """It takes both the tab's token and the cookie that the visit began with."""
        visit = self._visits.get(token)
        return (
            visit
            if visit and (visit.visitor.player, visit.hosted) == (visitor.player, hosted)
            else None
        )

    def begin(self, visitor: Visitor, start: Start, hosted: Hosted) -> Visit:
        if replaced := self.find(start.replaces, visitor, hosted):
            replaced.end("replaced")
            self.forget(replaced)
        visit = Visit(visitor, start, hosted, self._storage)
        self._visits[visit.token] = visit
        self._lives.spawn(self._live, visit)
        return visit

    def forget(self, visit: Visit) -> None:
        self._visits.pop(visit.token, None)

    def close(self) -> None:
        self.is_closing = True
        for visit in list(self._visits.values()):
            visit.end("restart")
        self._lives.join(4)

    def _live(self, visit: Visit) -> None:
        try:
            if not self._starts.take(visit.visitor.address):
                visit.end("rate")
            while (reason := self._admit(visit) or self._run(visit)) == "parked":
                visit.publish("parked", parked=True, typed=visit.typed)
                if visit.holder is None or not visit.woken.wait(PARKED_SECONDS) or visit.reason:
                    break
            visit.end(reason)
            if reason in ("full", "address"):
                self._starts.give_back(visit.visitor.address)
        finally:
            visit.end("failed")
            visit.finish()
            self._uncollected += 1

    def _admit(self, visit: Visit) -> str:
        """Returns why not, or nothing once the visit has a place."""
        limits, address = self.limits, visit.visitor.address
        deadline = time.monotonic() + ADMISSION_SECONDS
        while not (visit.reason or self.is_closing):
            running = [other for other in self._admitted if not other.reason]
            neighbours = [other for other in running if other.visitor.address == address]
            if len(neighbours) >= limits.max_per_address:
                if not _evict_one(neighbours):
                    return "address"
            elif len(running) >= limits.max_sessions:
                if not _evict_one(running):
                    return "full"
            elif self._capacity.has_room():
                self._admitted.add(visit)
                self._capacity.promise()
                return ""
            elif time.monotonic() < deadline and self._seek_room(visit):
                gevent.sleep(0.01)
            else:
                return "full"
        return visit.reason or "restart"

    def _seek_room(self, visit: Visit) -> bool:
        """Frees memory if it can. Returns whether there is any point in waiting."""
        is_freeing = any(other.reason or other.is_parking for other in self._admitted)
        if is_freeing or self._capacity.is_guessing or _evict_one(self._admitted):
            return True
        # Past the cap, only those who were here already may take turns with the memory.
        present = sum(other.over_at is None for other in self._visits.values())
        may_park = visit.has_run or present <= self.limits.max_sessions
        return (may_park and _park_some(self._admitted, 1)) or self._capacity.is_unsure

    def _run(self, visit: Visit) -> str:
        number = next(self._numbers)
        try:
            with visit.hosted.session(visit.output) as session:
                how = "warm" if session.child.is_warm else "cold"
                log.info("Session %d started (%s, pid %d).", number, how, session.child.pid)
                code = visit.run(session)
                self._capacity.release(session)
        except (OSError, pexpect.ExceptionPexpect) as error:
            log.error("Session %d could not start: %s", number, error)
            return "failed"
        finally:
            self._admitted.discard(visit)
        reason = session.reason
        if code == -signal.SIGTERM:
            gevent.sleep(0.2)  # Heroku signals every process, and the server may hear of it last.
            reason = "restart" if self.is_closing else reason
        if reason == EXITED and code and code != -signal.SIGINT:
            reason = "crashed" if code > 0 else "interrupted" if visit.bookmark else "killed"
        seconds = time.monotonic() - session.began
        log.info("Session %d ended (%s, status %s, %.0f s).", number, reason, code, seconds)
        visit.sign_off()
        return reason

    def _keep_sweeping(self) -> None:
        while True:
            gevent.sleep(SWEEP_SECONDS)
            try:
                self._sweep()
            except Exception:
                log.exception("The sweep failed.")

    def _sweep(self) -> None:
        sessions = [visit.session for visit in self._admitted if visit.session]
        for session in self._capacity.weigh(sessions, self._own_processes()):
            session.end("memory")
        self._capacity.reckon(len(self._admitted))
        _park_some(self._admitted, self._capacity.excess)
        limits, now = self.limits, time.monotonic()
        ended = [visit for visit in self._visits.values() if visit.over_at and not visit.holder]
        for visit in ended[:-MAX_ENDED_WAITING]:
            self.forget(visit)
        for visit in list(self._visits.values()):
            idle = now - visit.last_input
            if visit.left_at is not None and now - visit.left_at > limits.reconnect_seconds:
                visit.end("left")
                self.forget(visit)
            elif visit.session and idle > limits.idle_seconds:
                # A program may refuse to park while its game is unsaved, but not for ever.
                if visit.can_park and idle < max(limits.idle_seconds * UNSAVED_IDLE_FACTOR, 600):
                    visit.ask_to_park(is_idle=True)
                else:
                    visit.end("idle")
        self._starts.forget_rested()
        self._storage.wrong_codes.forget_rested()
        if self._uncollected >= VISITS_BETWEEN_COLLECTIONS:
            self._uncollected = 0
            gc.collect()


def _evict_one(visits: Iterable[Visit]) -> bool:
    """Ends the visit whose visitor left first, if any has."""
    absent = [visit for visit in visits if visit.left_at is not None and not visit.reason]
    if absent:
        min(absent, key=lambda visit: visit.left_at or 0).end("evicted")
    return bool(absent)


def _park_some(visits: Iterable[Visit], most: int) -> bool:
    """Asks the quietest programs to give up their processes. Their screens stay."""
    quiet_since = time.monotonic() - QUIET_SECONDS
    quiet = [v for v in visits if v.can_park and not v.is_needed and v.last_input < quiet_since]
    for visit in sorted(quiet, key=lambda visit: visit.last_input)[:most]:
        visit.ask_to_park(is_idle=False)
    return bool(quiet)
