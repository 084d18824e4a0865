"""Collects the exit status of every process that ends under the server."""

import ctypes
import os
import signal
import sys
from contextlib import suppress

import gevent
from gevent.event import AsyncResult

PR_SET_CHILD_SUBREAPER = 36


class Reaper:
    """Waits for child processes, so that none stays a zombie, and hands on how each ended."""

    def __init__(self) -> None:
        self._awaited: dict[int, AsyncResult] = {}
        loop = gevent.get_hub().loop
        # gevent.signal_handler never fires for SIGCHLD, which its event loop keeps for itself.
        signal.signal(signal.SIGCHLD, lambda *_: loop.run_callback_threadsafe(self.reap))
        if sys.platform == "linux":
            # Orphans come here, and not to an init that may leave them as zombies.
            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def expect(self, pid: int) -> AsyncResult:
        """A result that will hold the exit code, or minus the signal that ended the process."""
        return self._awaited.setdefault(pid, AsyncResult())

    def report(self, pid: int, status: int) -> None:
        if (result := self._awaited.pop(pid, None)) is not None:
            result.set(os.waitstatus_to_exitcode(status))

    def forget(self, pid: int) -> None:
        self._awaited.pop(pid, None)

    def reap(self) -> None:
        with suppress(ChildProcessError):
            while True:
                pid, status = os.waitpid(-1, os.WNOHANG)
                if pid == 0:
                    return
                self.report(pid, status)
