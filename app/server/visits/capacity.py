"""Whether one more program fits, by what the running ones really weigh."""

import math
import os
import time
from typing import NamedTuple

import gevent

from ..programs.hosted import Hosted
from ..terminal.session import Session
from ..terminal.usage import MEGABYTE, Gauge, memory_left
from ..terminal.warden import members
from .limits import Limits

SETTLING_SECONDS = 1.5
"""A program younger than this may not have done its imports."""
RESERVE = 40 * MEGABYTE
SPARE_TASKS = 8


class Weight(NamedTuple):
    memory: float
    tasks: float


UNKNOWN_WEIGHT = Weight(60 * MEGABYTE, 1)


class Capacity:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._server = Gauge()
        self._gauges: dict[Session, Gauge] = {}
        self._typical: dict[Hosted, Weight] = {}
        self._memory_used = self._memory_left = self._tasks_left = 0.0
        self._promised = Weight(0, 0)
        self.is_guessing = False
        """Room is set aside for a program of a kind that has never been weighed."""

    @property
    def is_unsure(self) -> bool:
        """Some of what is counted as used is only set aside for programs not yet weighed."""
        return self._promised.memory > 0

    @property
    def share_used(self) -> float:
        """Of the memory that programs may have."""
        return self._memory_used / max(self._memory_used + self._memory_left - RESERVE, 1)

    @property
    def excess(self) -> int:
        """How many programs too many there are, now that they have grown."""
        average = self._memory_used / max(len(self._gauges), 1)
        return min(
            math.ceil(max(RESERVE / 2 - self._memory_left, 0) / max(average, 1)), len(self._gauges)
        )

    def has_room(self, hosted: Hosted) -> bool:
        memory, tasks = self._typical.get(hosted, UNKNOWN_WEIGHT)
        return (
            self._memory_left - self._promised.memory >= memory + RESERVE
            and self._tasks_left - self._promised.tasks >= tasks + SPARE_TASKS
        )

    def promise(self, hosted: Hosted, share: float = 1) -> None:
        memory, tasks = self._typical.get(hosted, UNKNOWN_WEIGHT)
        self._promised = Weight(
            max(self._promised.memory + share * memory, 0),
            max(self._promised.tasks + share * tasks, 0),
        )
        self.is_guessing |= share > 0 and hosted not in self._typical

    def release(self, session: Session, hosted: Hosted) -> None:
        if gauge := self._gauges.pop(session, None):
            self._memory_left += gauge.memory
            self._tasks_left += gauge.tasks
        else:
            self.promise(hosted, -1)

    def weigh(self, sessions: list[Session], own_processes: list[int]) -> list[Session]:
        """Returns the sessions that are over their limit."""
        processes = members({session.child.pid for session in sessions})
        self._server.update([os.getpid(), os.getppid(), *own_processes])
        for number, session in enumerate(sessions):
            if not session.reason:
                gauge = self._gauges.setdefault(session, Gauge())
                gauge.update(processes[session.child.pid])
            if number % 8 == 7:
                gevent.sleep(0.001)  # Lets keystrokes through.
        self._share_processor()
        limit = self._limits.program_memory
        return [session for session, gauge in self._gauges.items() if gauge.memory > limit]

    def _share_processor(self) -> None:
        """One busy program delays nobody, and at the back it would wait for the whole machine."""
        running = {session: gauge for session, gauge in self._gauges.items() if not session.reason}
        busy = {s for s, gauge in running.items() if gauge.is_busy and not s.is_starting}
        for session in running:
            session.child.yield_processor(is_busy=session in busy and len(busy) > 1)

    def reckon(self, admitted: list[tuple[Hosted, Session | None]]) -> None:
        """Works out what is left, with these programs running or about to."""
        settled: dict[Hosted, list[Gauge]] = {}
        young: list[tuple[Hosted, Gauge | None]] = []
        for hosted, session in admitted:
            gauge = self._gauges.get(session) if session else None
            if session and gauge and time.monotonic() - session.began >= SETTLING_SECONDS:
                settled.setdefault(hosted, []).append(gauge)
            else:
                young.append((hosted, gauge))
        for hosted, gauges in settled.items():
            self._typical[hosted] = Weight(
                sum(g.memory for g in gauges) / len(gauges),
                sum(g.tasks for g in gauges) / len(gauges),
            )
        self._memory_used = sum(gauge.memory for gauge in self._gauges.values())
        used = self._memory_used + self._server.memory
        self._memory_left = min(self._limits.memory_budget - used, memory_left())
        tasks = sum(gauge.tasks for gauge in (self._server, *self._gauges.values()))
        self._tasks_left = self._limits.task_budget - tasks
        self._promised, self.is_guessing = Weight(0, 0), False
        for hosted, gauge in young:
            grown = (gauge.memory if gauge else 0) / max(
                self._typical.get(hosted, UNKNOWN_WEIGHT).memory, 1
            )
            self.promise(hosted, max(1 - grown, 0.001))
