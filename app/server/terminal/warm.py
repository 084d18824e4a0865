"""Starts programs by forking a warm parent, and keeps that parent alive.

The parent is the program's own command, held before its first line by warm_site/.
"""

import logging
import os
import re
import signal
import time
from collections import deque
from contextlib import suppress

import gevent
from gevent import select, socket
from gevent.event import AsyncResult, Event
from pexpect.fdpexpect import fdspawn

from .child import Child, set_size, start_cold, tame
from .program import COLUMNS, ROWS, Program
from .reaper import Reaper
from .warden import Warden, signal_session

SITE = os.path.join(os.path.dirname(__file__), "warm_site")
PRELOAD_SECONDS = 60
FORK_SECONDS = 5
REFILL_SECONDS = 0.02
"""Forking the next spare waits until this visitor has a first screen."""
MAX_RESTART_SECONDS = 30
ESCAPE_CODES = re.compile(rb"\x1b\[[?\d;]*[a-zA-Z]")

log = logging.getLogger("parlour")


class Unfit(Exception):
    """A fork of this parent could be told from a cold start."""


class WarmParent:
    def __init__(self, program: Program, reaper: Reaper, warden: Warden) -> None:
        environment = dict(program.environment)
        environment["PARLOUR_PRELOAD"] = ",".join(program.preload)
        inherited = [environment["PYTHONPATH"]] if "PYTHONPATH" in environment else []
        environment["PYTHONPATH"] = os.pathsep.join([SITE, *inherited])
        self._program = program._replace(environment=environment)
        self._reaper = reaper
        self._warden = warden
        self._parent: Child | None = None
        self._forks: deque[AsyncResult] = deque()
        self._spare: Child | None = None
        self._refill: gevent.Greenlet | None = None
        self.has_tried = Event()
        self._keeper = gevent.spawn(self._keep)

    @property
    def pids(self) -> list[int]:
        return [child.pid for child in (self._parent, self._spare) if child]

    def start(self) -> Child | None:
        """None if there is no warm parent just now."""
        child = self._take_spare() or self._fork()
        if not self._refill:
            self._refill = gevent.spawn_later(REFILL_SECONDS, self._make_spare)
        if child:
            try:
                child.channel.sendall(b"g")
            except OSError:
                child.close()
                return None
        return child

    def _take_spare(self) -> Child | None:
        spare, self._spare = self._spare, None
        return spare

    def _make_spare(self) -> None:
        with suppress(OSError):
            self._spare = self._spare or self._fork()

    def _fork(self) -> Child | None:
        if (parent := self._parent) is None:
            return None
        master, slave = os.openpty()
        ours, theirs = socket.socketpair()
        fork = AsyncResult()
        try:
            tame(slave)
            set_size(slave, COLUMNS, ROWS)
            os.set_blocking(theirs.fileno(), True)
            socket.send_fds(parent.channel, [b"f"], [slave, theirs.fileno()])
            self._forks.append(fork)
        except OSError:
            fork.set(None)
        finally:
            os.close(slave)
            theirs.close()
        if started := fork.wait(FORK_SECONDS):
            pid, ended = started
            return Child(fdspawn(master, use_poll=True), pid, ours, ended)
        os.close(master)
        ours.close()
        if not fork.ready():
            signal_session(parent.pid, signal.SIGKILL)
        return None

    def stop(self) -> None:
        self._keeper.kill()

    def _keep(self) -> None:
        delay = 0.1
        while True:
            began = time.monotonic()
            try:
                self._run_parent()
                log.warning("The warm parent ended. Sessions start cold until it is back.")
            except Unfit as cause:
                log.warning("Sessions start cold, because the preload %s.", cause)
                return
            except OSError as error:
                log.warning("The warm parent could not run (%s). Sessions start cold.", error)
            finally:
                self.has_tried.set()
            delay = 0.1 if time.monotonic() - began > 10 else min(2 * delay, MAX_RESTART_SECONDS)
            gevent.sleep(delay)

    def _run_parent(self) -> None:
        parent = start_cold(self._program, self._reaper)
        self._warden.guard(parent.pid)
        try:
            with parent.channel.makefile("rb") as reports:
                _await_word(parent)
                for report in reports:
                    self._take(parent, *report.decode(errors="replace").strip().split(" ", 1))
        finally:
            self._parent = None
            if spare := self._take_spare():
                spare.close()
            while self._forks:
                self._forks.popleft().set(None)
            signal_session(parent.pid, signal.SIGKILL)
            self._warden.release(parent.pid)
            parent.close()

    def _take(self, parent: Child, word: str, rest: str = "") -> None:
        if word == "unfit":
            raise Unfit(rest)
        if word == "ready":
            self._parent = parent
            self._refill = gevent.spawn(self._make_spare)
            self._refill.link(lambda _: self.has_tried.set())
        elif word == "ended":
            self._reaper.report(*map(int, rest.split()))
        elif word == "started":
            self._forks.popleft().set((int(rest), self._reaper.expect(int(rest))))
        else:
            self._forks.popleft().set(None)


def _await_word(parent: Child) -> None:
    """Waits for the parent to speak, and meanwhile hears whether its modules print."""
    deadline = time.monotonic() + PRELOAD_SECONDS
    while (left := deadline - time.monotonic()) > 0:
        ready = select.select([parent.descriptor, parent.channel], [], [], left)[0]
        with suppress(OSError):
            if ESCAPE_CODES.sub(b"", parent.read(4096) or b""):
                raise Unfit("prints as it is imported")
        if parent.channel in ready:
            return
    raise Unfit(f"takes over {PRELOAD_SECONDS} seconds, or waits for input")
