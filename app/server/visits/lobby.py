"""Sees each visit through from its start to its end, and sweeps up after those who have gone."""

import gc
import logging
import signal
import time
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import count

import gevent
import pexpect
from gevent.pool import Group

from ..programs.hosted import Hosted
from ..terminal.session import STARTING_SECONDS
from .admission import Admission
from .capacity import Capacity
from .life import Ending, State
from .limits import Limits
from .rates import PerAddress
from .store_calls import StoreCalls
from .visit import Visit
from .visitor import Start, Visitor

SWEEP_SECONDS = 0.5
MAX_REFUSAL_SECONDS = 24 * 60 * 60
"""How long an idle program may refuse to park, while its clock runs or its game is unsaved."""
MAX_SILENCE_SECONDS = 600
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
        self._store = StoreCalls(environ)
        self._capacity = Capacity(limits)
        self._admission = Admission(limits, self._capacity, self._count_present)
        self._starts = PerAddress(limits.starts_per_minute, limits.starts_per_minute)
        self._visits: dict[str, Visit] = {}
        self._lives = Group()
        self._numbers = count(1)
        self._uncollected = 0
        self._sweep()
        gevent.spawn(self._keep_sweeping)

    def find(self, token: str, visitor: Visitor, hosted: Hosted) -> Visit | None:
        """It takes both the tab's token and the cookie that the visit began with."""
        visit = self._visits.get(token)
        is_theirs = visit and (visit.visitor.player, visit.hosted) == (visitor.player, hosted)
        return visit if is_theirs else None

    def begin(self, visitor: Visitor, start: Start, hosted: Hosted) -> Visit:
        if replaced := self.find(start.replaces, visitor, hosted):
            replaced.end(Ending.REPLACED)
            self.forget(replaced)
        visit = Visit(visitor, start, hosted, self._store)
        self._visits[visit.token] = visit
        if self.is_closing:
            visit.end(Ending.RESTART)
        elif not self._starts.take(visitor.address):
            visit.end(Ending.RATE)
        self._lives.spawn(self._live, visit)
        return visit

    def forget(self, visit: Visit) -> None:
        self._visits.pop(visit.token, None)

    def close(self) -> None:
        self.is_closing = True
        closing = gevent.spawn(self._store.close)
        for visit in list(self._visits.values()):
            visit.end(Ending.RESTART)
        self._lives.join(4)
        closing.join(1)

    def _count_present(self) -> int:
        return (
            sum(visit.life.has_run and not visit.life.ending for visit in self._visits.values()) + 1
        )

    def _live(self, visit: Visit) -> None:
        life = visit.life
        try:
            while not life.ending:
                self._admission.admit(visit)
                if not life.ending:
                    self._run(visit)
                if not life.ending:
                    visit.rest()
            if life.ending in (Ending.FULL, Ending.ADDRESS):
                self._starts.give_back(visit.visitor.address)
        finally:
            visit.finish()
            self._uncollected += 1

    def _run(self, visit: Visit) -> None:
        title = (
            f"{visit.hosted.name}: " * bool(visit.hosted.name) + f"Session {next(self._numbers)}"
        )
        try:
            with visit.hosted.session(visit.output) as session:
                how = "warm" if session.child.is_warm else "cold"
                log.info("%s started (%s, pid %d).", title, how, session.child.pid)
                code = visit.run(session)
                self._capacity.release(session, visit.hosted)
        except (OSError, pexpect.ExceptionPexpect) as error:
            log.error("%s could not start: %s", title, error)
            visit.end(Ending.FAILED)
            return
        finally:
            self._admission.admitted.discard(visit)
        if visit.life.state in (State.RUNNING, State.PARKING):
            if code == -signal.SIGTERM:
                gevent.sleep(
                    0.2
                )  # Heroku signals every process, and the server may hear of it last.
            visit.end(_ending_for(code, can_resume=bool(visit.bookmark)))
        reason, seconds = (
            (visit.life.ending or Ending.PARKED).reason,
            time.monotonic() - session.began,
        )
        log.info("%s ended (%s, status %s, %.0f s).", title, reason, code, seconds)

    def _keep_sweeping(self) -> None:
        while True:
            gevent.sleep(SWEEP_SECONDS)
            try:
                self._sweep()
            except Exception:
                log.exception("The sweep failed.")

    def _sweep(self) -> None:
        admitted = self._admission.admitted
        running = {visit.session: visit for visit in admitted if visit.session}
        for session in self._capacity.weigh(list(running), self._own_processes()):
            running[session].end(Ending.MEMORY)
        self._capacity.reckon([(visit.hosted, visit.session) for visit in admitted])
        self._admission.cap_watchers(self._visits.values())
        self._admission.shed(self._capacity.excess)
        ended = [v for v in self._visits.values() if v.life.state is State.ENDED and not v.holder]
        for visit in ended[:-MAX_ENDED_WAITING]:
            self.forget(visit)
        for visit in list(self._visits.values()):
            self._mind(visit)
        self._starts.forget_rested()
        self._store.wrong_codes.forget_rested()
        if self._uncollected >= VISITS_BETWEEN_COLLECTIONS:
            self._uncollected = 0
            gc.collect()

    def _mind(self, visit: Visit) -> None:
        now = time.monotonic()
        idle = now - visit.keys.last_pressed - self.limits.idle_seconds
        if visit.left_at is not None and now - visit.left_at > self.limits.reconnect_seconds:
            visit.end(Ending.LEFT)
            self.forget(visit)
        elif visit.life.state in (State.RUNNING, State.PARKING) and idle > 0:
            is_deaf = (
                visit.life.state is State.PARKING and now - visit.life.since > MAX_SILENCE_SECONDS
            )
            if not visit.can_park and visit.hosted.is_arcade and idle < STARTING_SECONDS:
                return  # It can be parked once it has shown its first screen.
            if not visit.can_park or is_deaf or idle > MAX_REFUSAL_SECONDS:
                visit.end(Ending.IDLE)
            elif visit.may_be_asked_to_park:
                visit.ask_to_park(is_idle=True)


def _ending_for(code: int | None, *, can_resume: bool) -> Ending:
    if not code or code == -signal.SIGINT:
        return Ending.EXITED
    return Ending.CRASHED if code > 0 else Ending.INTERRUPTED if can_resume else Ending.KILLED
