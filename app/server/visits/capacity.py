"""Whether one more program fits, going by what the running ones really use."""

import math
import os
import time
from typing import NamedTuple

import gevent

from ..programs.hosted import Hosted
from ..terminal.session import Session
from ..terminal.usage import MEGABYTE, UsageMeter, memory_left
from ..terminal.watchdog import session_members
from .limits import Limits

SETTLING_SECONDS = 1.5
"""A program younger than this may not have done its imports."""
SPARE_MEMORY = 40 * MEGABYTE
SPARE_TASKS = 8
LEAST_RESERVED_SHARE = 0.001
"""A young program always has something reserved, which shows that the figures may yet change."""
MEASURED_BETWEEN_PAUSES = 8
PAUSE_SECONDS = 0.001


class Usage(NamedTuple):
    """Bytes of memory, and a count of processes and threads."""

    memory: float
    tasks: float


ASSUMED_USAGE = Usage(60 * MEGABYTE, 1)
"""The usage that is assumed for a program that has never been measured."""


class Capacity:
    """Keeps account of the memory, processes and threads that are left for new sessions.

    A program that is still starting has not yet taken all that it will, so the rest of its usual
    share is reserved for it.
    """

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._server = UsageMeter()
        self._meters: dict[Session, UsageMeter] = {}
        self._typical: dict[Hosted, Usage] = {}
        self._memory_used = self._memory_left = self._tasks_left = 0.0
        self._for_programs = Usage(1, 1)
        """All that the programs may have together."""
        self._reserved = Usage(0, 0)
        self.is_guessing = False
        """Room is reserved for a program that has never been measured."""

    @property
    def has_reservations(self) -> bool:
        return self._reserved.memory > 0

    @property
    def share_used(self) -> float:
        """How full the server is, from 0 to about 1, in memory or in tasks, whichever is fuller."""
        return max(self.share_of(list(self._meters)))

    @property
    def excess(self) -> int:
        """How many programs too many there are, now that they have grown."""
        shortfall = SPARE_MEMORY / 2 - self._memory_left
        if shortfall <= 0 or not self._meters:
            return 0
        average = max(self._memory_used / len(self._meters), 1)
        return min(math.ceil(shortfall / average), len(self._meters))

    def has_room(self, hosted: Hosted) -> bool:
        memory, tasks = self._typical.get(hosted, ASSUMED_USAGE)
        return (
            self._memory_left - self._reserved.memory >= memory + SPARE_MEMORY
            and self._tasks_left - self._reserved.tasks >= tasks + SPARE_TASKS
        )

    def reserve(self, hosted: Hosted, share: float = 1) -> None:
        """Sets aside that share of what a session of the program usually takes."""
        memory, tasks = self._typical.get(hosted, ASSUMED_USAGE)
        self._reserved = Usage(
            max(self._reserved.memory + share * memory, 0),
            max(self._reserved.tasks + share * tasks, 0),
        )
        if share > 0 and hosted not in self._typical:
            self.is_guessing = True

    def release(self, session: Session, hosted: Hosted) -> None:
        if meter := self._meters.pop(session, None):
            self._memory_left += meter.memory
            self._tasks_left += meter.tasks
        else:
            self.reserve(hosted, share=-1)

    def measure(self, sessions: list[Session], server_pids: list[int]) -> None:
        pids = session_members({session.child.pid for session in sessions})
        self._server.update([os.getpid(), os.getppid(), *server_pids])
        for number, session in enumerate(sessions, start=1):
            if not session.reason:
                self._meters.setdefault(session, UsageMeter()).update(pids[session.child.pid])
            if number % MEASURED_BETWEEN_PAUSES == 0:
                gevent.sleep(PAUSE_SECONDS)  # Lets keystrokes through.
        self._share_processor()

    def over_memory_limit(self) -> list[Session]:
        limit = self._limits.program_memory
        return [session for session, meter in self._meters.items() if meter.memory > limit]

    def over_task_limit(self) -> list[Session]:
        limit = self._limits.program_tasks
        return [session for session, meter in self._meters.items() if meter.tasks > limit]

    def share_of(self, sessions: list[Session]) -> Usage:
        """What these sessions use, as shares from 0 to about 1 of all that programs may have."""
        meters = [self._meters[session] for session in sessions if session in self._meters]
        return Usage(
            sum(meter.memory for meter in meters) / self._for_programs.memory,
            sum(meter.tasks for meter in meters) / self._for_programs.tasks,
        )

    def _share_processor(self) -> None:
        """Lowers the priority of busy programs, if there are several.

        One busy program delays nobody, and at a low priority it would wait for the whole machine.
        """
        running = [session for session in self._meters if not session.reason]
        busy = {s for s in running if self._meters[s].is_busy and not s.is_starting}
        for session in running:
            session.child.set_priority(is_low=session in busy and len(busy) > 1)

    def recalculate(self, admitted: list[tuple[Hosted, Session | None]]) -> None:
        """Works out what is left, with these programs running or about to."""
        settled: dict[Hosted, list[UsageMeter]] = {}
        young: list[tuple[Hosted, int]] = []
        for hosted, session in admitted:
            meter = self._meters.get(session) if session else None
            if session and meter and time.monotonic() - session.began >= SETTLING_SECONDS:
                settled.setdefault(hosted, []).append(meter)
            else:
                young.append((hosted, meter.memory if meter else 0))
        for hosted, meters in settled.items():
            self._typical[hosted] = Usage(
                sum(meter.memory for meter in meters) / len(meters),
                sum(meter.tasks for meter in meters) / len(meters),
            )
        self._memory_used = sum(meter.memory for meter in self._meters.values())
        used = self._memory_used + self._server.memory
        self._memory_left = min(self._limits.memory_budget - used, memory_left())
        tasks = self._server.tasks + sum(meter.tasks for meter in self._meters.values())
        self._tasks_left = self._limits.task_budget - tasks
        self._for_programs = Usage(
            max(self._memory_used + self._memory_left - SPARE_MEMORY, 1),
            max(self._limits.task_budget - self._server.tasks - SPARE_TASKS, 1),
        )
        self._reserved, self.is_guessing = Usage(0, 0), False
        for hosted, memory in young:
            share_taken = memory / max(self._typical.get(hosted, ASSUMED_USAGE).memory, 1)
            self.reserve(hosted, max(1 - share_taken, LEAST_RESERVED_SHARE))
