"""Starts sessions, warm where it can and cold where it cannot."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from .child import start_cold
from .output import Output
from .program import Program
from .reaper import Reaper
from .session import Session
from .warden import Warden
from .warm import WarmParent


class Overseers(NamedTuple):
    """A server has one of each, however many programs it hosts."""

    reaper: Reaper
    warden: Warden


class Launcher:
    def __init__(self, program: Program, overseers: Overseers) -> None:
        self._program = program
        self._reaper, self._warden = overseers
        self._warm = WarmParent(program, *overseers)

    @property
    def own_processes(self) -> list[int]:
        return self._warm.pids

    def warm_up(self, seconds: float) -> None:
        """Waits that long at most. Sessions start cold until it is done."""
        self._warm.begin(seconds)

    def cool_down(self) -> None:
        self._warm.stop()

    @contextmanager
    def session(self, output: Output) -> Iterator[Session]:
        child = self._warm.start() or start_cold(self._program, self._reaper)
        self._warden.guard(child.pid)
        try:
            yield Session(child, output)
        finally:
            self._warden.release(child.pid)
            self._reaper.forget(child.pid)
            child.close()
