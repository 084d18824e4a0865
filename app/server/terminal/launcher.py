"""Starts sessions, warm where it can and cold where it cannot."""

from collections.abc import Iterator
from contextlib import contextmanager

from .child import start_cold
from .output import Output
from .program import Program
from .reaper import Reaper
from .session import Session
from .warden import Warden
from .warm import WarmParent

WAIT_FOR_WARMTH_SECONDS = 10


class Launcher:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._reaper = Reaper()
        self._warden = Warden()
        self._warm = WarmParent(program, self._reaper, self._warden) if program.preload else None
        if self._warm:
            self._warm.has_tried.wait(WAIT_FOR_WARMTH_SECONDS)

    @property
    def own_processes(self) -> list[int]:
        return [self._warden.pid, *(self._warm.pids if self._warm else [])]

    @contextmanager
    def session(self, output: Output) -> Iterator[Session]:
        child = (self._warm and self._warm.start()) or start_cold(self._program, self._reaper)
        self._warden.guard(child.pid)
        try:
            yield Session(child, output)
        finally:
            self._warden.release(child.pid)
            self._reaper.forget(child.pid)
            child.close()

    def stop(self) -> None:
        if self._warm:
            self._warm.stop()
