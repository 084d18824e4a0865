"""One program on one pty. This is the one place where a session ends."""

import os
import signal
import termios
import time
from contextlib import suppress

import gevent
from gevent.event import Event
from gevent.socket import wait_write

from .child import Child, Mode
from .output import MAX_UNREAD, Output
from .watchdog import signal_session

READ_SIZE = 16 * 1024
MAX_WAITING_INPUT = 256 * 1024
HANG_UP_SECONDS, KILL_SECONDS, POLL_SECONDS = 2.0, 1.0, 0.05
STARTING_SECONDS = 30
INTERRUPT = b"\x03"
FREEZING_KEYS = b"\x11\x13\x1a\x1c"  # Ctrl-Q, Ctrl-S, Ctrl-Z and Ctrl-\
SIGNAL_KEYS = frozenset(INTERRUPT + FREEZING_KEYS)
EXITED = "exited"
READABLE = 1  # The event loop's flag


class Session:
    """One run of a program: feeds it input, collects its output, and ends all its processes."""

    def __init__(self, child: Child, output: Output) -> None:
        self.child = child
        self.began = time.monotonic()
        self.reason = ""
        """Why it is ending. Empty while it runs."""
        self.mode: Mode = "line"
        self.has_had_input = False
        self._output = output
        self._input = bytearray()
        self._writer: gevent.Greenlet | None = None
        self._must_end = Event()
        child.ended.rawlink(lambda _: self.end(EXITED))

    @property
    def is_starting(self) -> bool:
        """Whether the visitor may still be waiting for the program's first prompt."""
        return not self.has_had_input and time.monotonic() - self.began < STARTING_SECONDS

    def run(self) -> int | None:
        """Returns the exit code, or minus the signal, once every process is gone."""
        reader = gevent.spawn(self._keep_reading)
        try:
            self._must_end.wait()
            self._end_processes()
        finally:
            gevent.killall(
                [greenlet for greenlet in (reader, self._writer) if greenlet is not None]
            )
        self._drain()
        code: int | None = self.child.ended.value
        return code

    def end(self, reason: str) -> None:
        self.reason = self.reason or reason
        self._must_end.set()

    def type(self, data: bytes) -> bool:
        """Sends keys to the program, without waiting. Returns False if they had to be dropped."""
        if self.reason:
            return True
        if not SIGNAL_KEYS.isdisjoint(data) and self.child.local_flags() & termios.ISIG:
            data = data.translate(None, FREEZING_KEYS)
            if INTERRUPT in data:
                self._input.clear()
                self.child.discard_input()
        if len(self._input) + len(data) > MAX_WAITING_INPUT:
            return False
        self._input += data
        self.has_had_input = True
        self._write()
        if self._input and not self._writer:
            self._writer = gevent.spawn(self._keep_writing)
        return True

    def _write(self) -> None:
        try:
            del self._input[: os.write(self.child.descriptor, self._input)]
        except BlockingIOError:
            pass
        except OSError:
            self._input.clear()

    def _keep_writing(self) -> None:
        while self._input:
            wait_write(self.child.descriptor)
            self._write()

    def _keep_reading(self) -> None:
        hub = gevent.get_hub()
        # One watcher for the whole session: a new one for each read slows the echo of a key.
        with hub.loop.io(self.child.descriptor, READABLE) as readable:
            while True:
                # While the reader is behind, the pty fills and the program waits in its print.
                self._output.has_room.wait()
                hub.wait(readable)
                if (data := self.child.read(READ_SIZE)) is None:
                    break
                self.mode = self.child.mode()
                self._output.append(data)
        self.child.ended.wait(HANG_UP_SECONDS)
        self.end(EXITED)

    def _drain(self) -> None:
        """Reads the last output, up to a limit in case some process has escaped and prints on."""
        limit = self._output.end + 2 * MAX_UNREAD
        while self._output.end < limit and (data := self.child.read(READ_SIZE)):
            self._output.append(data)

    def _end_processes(self) -> None:
        """Sends SIGHUP to the session's processes, as a closed terminal would, then SIGKILL."""
        child = self.child
        deadline = time.monotonic() + HANG_UP_SECONDS
        if signal_session(child.pid, signal.SIGHUP):
            child.ended.wait(HANG_UP_SECONDS)
            while time.monotonic() < deadline and signal_session(child.pid, signal.SIGCONT):
                gevent.sleep(POLL_SECONDS)
            # A process may start another just as it is killed, so this goes on until none is left.
            deadline = time.monotonic() + KILL_SECONDS
            while signal_session(child.pid, signal.SIGKILL) and time.monotonic() < deadline:
                gevent.sleep(POLL_SECONDS)
        if not child.ended.ready():
            with suppress(ProcessLookupError):
                os.kill(child.pid, signal.SIGKILL)  # Just forked, it may have no session yet.
            child.ended.wait(KILL_SECONDS)
