"""Runs each visit from its start to its end, and clears away those whose visitors have gone."""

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

from ..programs.crashes import ends_in_traceback
from ..programs.hosted import Hosted
from ..terminal.session import STARTING_SECONDS
from .admission import Admission
from .capacity import Capacity
from .lifecycle import EndReason, Phase
from .limits import Limits
from .rates import PerAddress
from .store_calls import StoreCalls
from .visit import Visit
from .visitor import StartMessage, Visitor

SWEEP_SECONDS = 0.5
MAX_REFUSAL_SECONDS = 24 * 60 * 60
"""How long an idle program may refuse to park, while its clock runs or its game is unsaved."""
MAX_SILENCE_SECONDS = 600
"""How long a program may take to answer when it is asked to park."""
MAX_ENDED_KEPT = 200
"""Ended visits are kept, so that a page that reconnects can be told why its program ended."""
CLOSING_SECONDS, STORE_CLOSING_SECONDS = 4, 1
SIGTERM_DELAY_SECONDS = 0.2
TRACEBACK_BYTES = 16 * 1024
VISITS_BETWEEN_COLLECTIONS = 25
"""A closed socket leaves cycles that hold its buffers, and Python is slow to collect them."""

log = logging.getLogger("parlour")


class Lobby:
    """Holds every visit of the server, and checks on them all twice a second."""

    def __init__(
        self, limits: Limits, environ: Mapping[str, str], own_processes: Callable[[], list[int]]
    ) -> None:
        self.limits = limits
        self.is_closing = False
        self.unstarted: Counter[str] = Counter()
        """How many sockets from each address have yet to send their start message."""
        self._own_processes = own_processes
        self._store = StoreCalls(environ, self._reconnect_arcade_pages)
        self._capacity = Capacity(limits)
        self._admission = Admission(limits, self._capacity, self._count_present)
        self._starts = PerAddress(limits.starts_per_minute, limits.starts_per_minute)
        self._visits: dict[str, Visit] = {}
        self._greenlets = Group()
        self._numbers = count(1)
        self._uncollected = 0
        self._sweep()
        gevent.spawn(self._keep_sweeping)

    def find(self, token: str, visitor: Visitor, hosted: Hosted) -> Visit | None:
        """The visit with that token, if the visitor also has the cookie that it began with."""
        visit = self._visits.get(token)
        is_theirs = visit and (visit.visitor.player, visit.hosted) == (visitor.player, hosted)
        return visit if is_theirs else None

    def begin(self, visitor: Visitor, start: StartMessage, hosted: Hosted) -> Visit:
        replaced = self.find(start.replaces, visitor, hosted)
        visit = Visit(visitor, start, hosted, self._store)
        self._visits[visit.token] = visit
        if self.is_closing:
            visit.end(EndReason.RESTART)
        elif not self._starts.take(visitor.address):
            visit.end(EndReason.RATE)
        self._greenlets.spawn(self._run_visit, visit, replaced)
        return visit

    def forget(self, visit: Visit) -> None:
        self._visits.pop(visit.token, None)

    def close(self) -> None:
        self.is_closing = True
        closing = gevent.spawn(self._store.close)
        for visit in list(self._visits.values()):
            visit.end(EndReason.RESTART)
        self._greenlets.join(CLOSING_SECONDS)
        closing.join(STORE_CLOSING_SECONDS)

    def _reconnect_arcade_pages(self) -> None:
        for visit in list(self._visits.values()):
            if visit.hosted.may_use_store:
                visit.end(EndReason.RESTART)

    def _count_present(self) -> int:
        lifecycles = [visit.lifecycle for visit in self._visits.values()]
        return sum(each.has_run and not each.end_reason for each in lifecycles)

    def _run_visit(self, visit: Visit, replaced: Visit | None) -> None:
        lifecycle = visit.lifecycle
        try:
            visit.await_program()
            while not lifecycle.end_reason:
                self._admission.admit(visit, replaced)
                if replaced:
                    self.forget(replaced)
                    replaced = None
                if not lifecycle.end_reason:
                    self._run_session(visit)
                if not lifecycle.end_reason:
                    visit.stay_parked()
            if lifecycle.end_reason in (EndReason.FULL, EndReason.ADDRESS):
                self._starts.give_back(visit.visitor.address)
        finally:
            visit.finish()
            self._uncollected += 1

    def _run_session(self, visit: Visit) -> None:
        title = f"Session {next(self._numbers)}"
        if visit.hosted.name:
            title = f"{visit.hosted.name}: {title}"
        try:
            visit.await_program()  # The project may have changed while the visitor was in line.
            if visit.lifecycle.end_reason:
                return
            with visit.hosted.session(visit.output) as session:
                how = "warm" if session.child.is_warm else "cold"
                log.info("%s started (%s, pid %d).", title, how, session.child.pid)
                code = visit.run(session)
                self._capacity.release(session, visit.hosted)
        except (OSError, pexpect.ExceptionPexpect) as error:
            log.error("%s could not start: %s", title, error)
            visit.end(EndReason.FAILED)
            return
        finally:
            self._admission.admitted.discard(visit)
        if visit.lifecycle.phase in (Phase.RUNNING, Phase.PARKING):
            if code == -signal.SIGTERM:
                # Heroku signals every process, and the server may hear of it last.
                gevent.sleep(SIGTERM_DELAY_SECONDS)
            visit.lifecycle.exit_status = code
            visit.end(_reason_for_exit(code, visit))
        reason = visit.lifecycle.end_reason or EndReason.PARKED
        seconds = time.monotonic() - session.began
        log.info("%s ended (%s, status %s, %.0f s).", title, reason.code, code, seconds)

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
        self._capacity.measure(list(running), self._own_processes())
        for session in self._capacity.over_memory_limit():
            running[session].end(EndReason.MEMORY)
        for session in self._capacity.over_task_limit():
            running[session].end(EndReason.PROCESSES)
        self._capacity.recalculate([(visit.hosted, visit.session) for visit in admitted])
        self._admission.cap_watchers(self._visits.values())
        self._admission.free_processes(self._capacity.excess)
        ended = [
            v for v in self._visits.values() if v.lifecycle.phase is Phase.ENDED and not v.relay
        ]
        for visit in ended[:-MAX_ENDED_KEPT]:
            self.forget(visit)
        for visit in list(self._visits.values()):
            self._end_if_unused(visit)
        self._starts.forget_rested()
        self._store.wrong_codes.forget_rested()
        if self._uncollected >= VISITS_BETWEEN_COLLECTIONS:
            self._uncollected = 0
            gc.collect()

    def _end_if_unused(self, visit: Visit) -> None:
        """Ends a visit whose visitor has gone, and parks or ends one whose visitor is idle."""
        now, phase = time.monotonic(), visit.lifecycle.phase
        if visit.left_at is not None and now - visit.left_at > self.limits.reconnect_seconds:
            visit.end(EndReason.LEFT)
            self.forget(visit)
            return
        overdue = now - visit.input.last_pressed - self.limits.idle_seconds
        if phase not in (Phase.RUNNING, Phase.PARKING) or overdue <= 0:
            return
        if not visit.can_park and visit.hosted.is_arcade and overdue < STARTING_SECONDS:
            return  # It can be parked once it has shown its first screen.
        is_silent = phase is Phase.PARKING and now - visit.lifecycle.since > MAX_SILENCE_SECONDS
        if not visit.can_park or is_silent or overdue > MAX_REFUSAL_SECONDS:
            visit.end(EndReason.IDLE)
        elif visit.may_be_asked_to_park:
            visit.ask_to_park(is_idle=True)


def _reason_for_exit(code: int | None, visit: Visit) -> EndReason:
    """`code` is the program's exit status, or minus the signal that ended it."""
    if not code or code == -signal.SIGINT:
        return EndReason.EXITED
    if code > 0:
        # sys.exit("Thanks for playing") has the same status as an uncaught exception.
        output = visit.output
        last_output = output.since(max(output.start, output.end - TRACEBACK_BYTES), TRACEBACK_BYTES)
        return EndReason.CRASHED if ends_in_traceback(last_output) else EndReason.EXITED
    return EndReason.INTERRUPTED if visit.bookmark else EndReason.KILLED
