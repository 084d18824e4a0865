"""Starts sessions: warm, by forking a parent that has done the imports, or else cold."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from .child import Child, start_cold
from .output import Output
from .program import Program
from .reaper import Reaper
from .session import Session
from .warm import WarmParent
from .watchdog import Watchdog

COLD_WHILE_WARMING = 2
"""How many visitors may start cold while the warm parent is still starting.

The rest wait for it, since many cold starts would slow it down and fill the memory.
"""
CROWD_WAIT_SECONDS = 10


class Supervisors(NamedTuple):
    """The two things that look after all of a server's processes, whatever it hosts."""

    reaper: Reaper
    watchdog: Watchdog


class Launcher:
    """Starts the sessions of one program, and keeps its warm parent."""

    def __init__(self, program: Program, supervisors: Supervisors) -> None:
        self._program = program
        self._reaper, self._watchdog = supervisors
        self._warm = WarmParent(program, *supervisors)
        self._early_visitors = 0

    @property
    def own_processes(self) -> list[int]:
        return self._warm.pids

    def warm_up(self) -> None:
        """Returns at once. Sessions start cold until the warm parent is ready."""
        self._warm.begin()

    def await_warm(self, seconds: float) -> None:
        self._warm.await_ready(seconds)

    def cool_down(self) -> None:
        self._warm.stop()

    @contextmanager
    def session(self, output: Output) -> Iterator[Session]:
        child = self._start()
        self._watchdog.watch(child.pid)
        try:
            yield Session(child, output)
        finally:
            self._watchdog.forget(child.pid)
            self._reaper.forget(child.pid)
            child.close()

    def _start(self) -> Child:
        if self._warm.is_warming:
            self._early_visitors += 1
            if self._early_visitors > COLD_WHILE_WARMING:
                self._warm.await_ready(CROWD_WAIT_SECONDS)
        else:
            self._early_visitors = 0  # A project in a class cools down, and warms up again.
        return self._warm.start() or start_cold(self._program, self._reaper)
