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
from .warden import signal_session

READ_SIZE = 16 * 1024
MAX_WAITING_INPUT = 256 * 1024
HANG_UP_SECONDS = 2.0
STARTING_SECONDS = 30
INTERRUPT = b"\x03"
FREEZING_KEYS = b"\x11\x13\x1a\x1c"  # Ctrl-Q, Ctrl-S, Ctrl-Z and Ctrl-\
SIGNAL_KEYS = frozenset(INTERRUPT + FREEZING_KEYS)
EXITED = "exited"
READABLE = 1  # The event loop's flag


class Session:
    def __init__(self, child: Child, output: Output) -> None:
        self.child = child
        self.began = time.monotonic()
        self.reason = ""
        """Why it is ending. Empty while it runs."""
        self.mode: Mode = "line"
        self.has_had_input = False
        self._output = output
        self._input = bytearray()
        self._feeder: gevent.Greenlet | None = None
        self._must_end = Event()
        child.ended.rawlink(lambda _: self.end(EXITED))

    @property
    def is_starting(self) -> bool:
        """Its visitor may still be waiting for the first prompt."""
        return not self.has_had_input and time.monotonic() - self.began < STARTING_SECONDS

    def run(self) -> int | None:
        """Returns the exit code, or minus the signal, once every process is gone."""
        pump = gevent.spawn(self._pump)
        try:
            self._must_end.wait()
            self._end_processes()
        finally:
            gevent.killall([greenlet for greenlet in (pump, self._feeder) if greenlet is not None])
        self._drain()
        code: int | None = self.child.ended.value
        return code

    def end(self, reason: str) -> None:
        self.reason = self.reason or reason
        self._must_end.set()

    def type(self, data: bytes) -> bool:
        """Never waits. Returns False if the program is so far behind that `data` was dropped."""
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
        if self._input and not self._feeder:
            self._feeder = gevent.spawn(self._feed)
        return True

    def _write(self) -> None:
        try:
            del self._input[: os.write(self.child.descriptor, self._input)]
        except BlockingIOError:
            pass
        except OSError:
            self._input.clear()

    def _feed(self) -> None:
        while self._input:
            wait_write(self.child.descriptor)
            self._write()

    def _pump(self) -> None:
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
        """Takes the last words. Bounded, in case a process escaped its session and still prints."""
        limit = self._output.end + 2 * MAX_UNREAD
        while self._output.end < limit and (data := self.child.read(READ_SIZE)):
            self._output.append(data)

    def _end_processes(self) -> None:
        child = self.child
        deadline = time.monotonic() + HANG_UP_SECONDS
        if signal_session(child.pid, signal.SIGHUP):
            child.ended.wait(HANG_UP_SECONDS)
            while time.monotonic() < deadline and signal_session(child.pid, signal.SIGCONT):
                gevent.sleep(0.05)
            signal_session(child.pid, signal.SIGKILL)
        if not child.ended.ready():
            with suppress(ProcessLookupError):
                os.kill(child.pid, signal.SIGKILL)  # Just forked, it may have no session yet.
            child.ended.wait(1)
