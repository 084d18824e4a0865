"""Whether one more program fits, by what the running ones really weigh."""

import math
import os
import time

import gevent

from ..terminal.session import Session
from ..terminal.usage import MEGABYTE, Gauge, memory_left
from ..terminal.warden import members
from .limits import Limits

SETTLING_SECONDS = 1.5
"""A program younger than this may not have done its imports."""
UNKNOWN_WEIGHT = 60 * MEGABYTE
RESERVE = 40 * MEGABYTE
SPARE_TASKS = 8


class Capacity:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._server = Gauge()
        self._gauges: dict[Session, Gauge] = {}
        self._typical_memory: float = UNKNOWN_WEIGHT
        self._typical_tasks = 1.0
        self._memory_left = self._tasks_left = 0.0
        self._promised_memory = 0.0
        self._promised_tasks = 0.0

    @property
    def is_unsure(self) -> bool:
        """Some of what is counted as used is only set aside for programs not yet weighed."""
        return self._promised_memory > 0

    @property
    def is_guessing(self) -> bool:
        return self.is_unsure and self._typical_memory == UNKNOWN_WEIGHT

    @property
    def excess(self) -> int:
        """How many programs too many there are, now that they have grown."""
        return math.ceil(max(RESERVE / 2 - self._memory_left, 0) / max(self._typical_memory, 1))

    def has_room(self) -> bool:
        return (
            self._memory_left - self._promised_memory >= self._typical_memory + RESERVE
            and self._tasks_left - self._promised_tasks >= self._typical_tasks + SPARE_TASKS
        )

    def promise(self) -> None:
        self._promised_memory += self._typical_memory
        self._promised_tasks += self._typical_tasks

    def release(self, session: Session) -> None:
        if gauge := self._gauges.pop(session, None):
            self._memory_left += gauge.memory
            self._tasks_left += gauge.tasks
        else:
            self._promised_memory = max(self._promised_memory - self._typical_memory, 0)
            self._promised_tasks = max(self._promised_tasks - self._typical_tasks, 0)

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

    def reckon(self, admitted: int) -> None:
        """Works out what is left, with `admitted` programs running or about to."""
        limits, now, gauges = self._limits, time.monotonic(), self._gauges
        settled = [gauge for s, gauge in gauges.items() if now - s.began >= SETTLING_SECONDS]
        young = [gauge for s, gauge in gauges.items() if now - s.began < SETTLING_SECONDS]
        if settled:
            self._typical_memory = sum(gauge.memory for gauge in settled) / len(settled)
            self._typical_tasks = sum(gauge.tasks for gauge in settled) / len(settled)
        everything = [self._server, *gauges.values()]
        used = sum(gauge.memory for gauge in everything)
        self._memory_left = min(limits.memory_budget - used, memory_left())
        self._tasks_left = limits.task_budget - sum(gauge.tasks for gauge in everything)
        unweighed = max(admitted - len(gauges), 0)
        growth = sum(max(self._typical_memory - gauge.memory, 1) for gauge in young)
        self._promised_memory = unweighed * self._typical_memory + growth
        self._promised_tasks = unweighed * self._typical_tasks
