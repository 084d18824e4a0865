"""Starts programs by forking a warm parent, and keeps that parent alive.

The parent is the program's own command, which warm_site/sitecustomize.py stops before the program's
first line. It imports what the program will need, and each visitor gets a fork of it.
"""

import logging
import os
import re
import signal
import sys
import time
from collections import deque
from contextlib import suppress

import gevent
from gevent import select, socket
from gevent.event import AsyncResult, Event
from pexpect import ExceptionPexpect
from pexpect.fdpexpect import fdspawn

from .child import Child, configure_terminal, set_size, start_cold
from .program import Preload, Program
from .reaper import Reaper
from .session import READ_SIZE
from .watchdog import Watchdog, mark_session, signal_session

SITE = os.path.join(os.path.dirname(__file__), "warm_site")
PRELOAD_SECONDS = 60
FORK_SECONDS = 5
REFILL_SECONDS = 0.02
"""The delay before forking the next spare process, so that this visitor's screen comes first."""
MIN_RESTART_SECONDS, MAX_RESTART_SECONDS = 0.1, 30
STEADY_SECONDS = 10
"""A parent that ends sooner than this is restarted after twice the last delay."""
FORK, GO_ON = b"f", b"g"
HARMLESS_CODES = re.compile(rb"\x1b\[(\?1034h|0?m)")
"""readline and colorama print these as they load, and nothing shows."""

log = logging.getLogger("parlour")


class CannotPreload(Exception):
    """Importing a module ahead of time would change how the program behaves."""


class WarmParent:
    """Runs the process that one program's sessions are forked from, and keeps a spare fork."""

    def __init__(self, program: Program, reaper: Reaper, watchdog: Watchdog) -> None:
        self._program = program
        # On macOS, a fork can crash once any of the system's frameworks has been loaded.
        self._preload = None if sys.platform == "darwin" else program.preload
        """The modules to import, less any that have proved unsafe to import ahead of time."""
        self._importing = ""
        self._reaper = reaper
        self._watchdog = watchdog
        self._parent: Child | None = None
        self._forks: deque[AsyncResult] = deque()
        self._spare: Child | None = None
        self._refill: gevent.Greenlet | None = None
        self._settled = Event()
        """Set once the parent is ready, or has failed."""
        self._supervising: gevent.Greenlet | None = None

    @property
    def pids(self) -> list[int]:
        return [child.pid for child in (self._parent, self._spare) if child]

    @property
    def is_warming(self) -> bool:
        return bool(self._supervising) and not self._settled.is_set()

    def begin(self) -> None:
        """Starts the parent in the background, unless it runs already."""
        if self._preload and not self._supervising:
            self._settled.clear()
            self._supervising = gevent.spawn(self._supervise)

    def await_ready(self, seconds: float) -> None:
        if self.is_warming:
            self._settled.wait(seconds)

    def start(self) -> Child | None:
        """A new process for a visitor, or None if there is no warm parent just now."""
        child = self._take_spare() or self._fork()
        if not self._refill:
            self._refill = gevent.spawn_later(REFILL_SECONDS, self._make_spare)
        if child:
            try:
                child.channel.sendall(GO_ON)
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
            configure_terminal(slave)
            set_size(slave, *self._program.size)
            os.set_blocking(theirs.fileno(), True)
            socket.send_fds(parent.channel, [FORK], [slave, theirs.fileno()])
            self._forks.append(fork)
        except OSError:
            fork.set(None)
        finally:
            os.close(slave)
            theirs.close()
        if started := fork.wait(FORK_SECONDS):
            pid, ended = started
            mark_session(pid)
            return Child(fdspawn(master, use_poll=True), pid, ours, ended)
        os.close(master)
        ours.close()
        if not fork.ready():
            signal_session(parent.pid, signal.SIGKILL)
        return None

    def stop(self) -> None:
        if self._supervising:
            self._supervising.kill(block=False)
        self._supervising = None

    def _supervise(self) -> None:
        """Runs the parent, and starts it again whenever it ends."""
        delay = MIN_RESTART_SECONDS
        while self._preload:
            began = time.monotonic()
            try:
                self._run_parent(self._preload)
                self._warn("The warm parent ended. Sessions start cold until it is back.")
            except CannotPreload as cause:
                self._leave_out(self._preload, cause)
                continue
            except (OSError, ExceptionPexpect) as error:
                self._warn(f"The warm parent could not run ({error}). Sessions start cold.")
            self._settled.set()
            was_steady = time.monotonic() - began > STEADY_SECONDS
            delay = MIN_RESTART_SECONDS if was_steady else min(2 * delay, MAX_RESTART_SECONDS)
            gevent.sleep(delay)
        self._settled.set()

    def _leave_out(self, preload: Preload, cause: CannotPreload) -> None:
        """Stops preloading the module that was being imported, and says why in the log."""
        name = self._importing
        rest = tuple(m for m in preload.modules if m != name and not m.startswith(f"{name}."))
        if name not in preload.modules or (preload.may_be_own and not rest):
            what = f"the preload of {name}" if name else "the warm parent"
            self._warn(f"Sessions start cold, because {what} {cause}.")
            self._preload = None
        else:
            parts = ", ".join(m for m in preload.modules if m != name and m not in rest)
            with_it = f" (nor {parts})" if parts else ""
            self._warn(f"{name} is not preloaded{with_it}, because it {cause}.")
            self._preload = preload._replace(modules=rest)

    def _warn(self, news: str) -> None:
        log.warning("%s%s", self._program.log_prefix, news)

    def _run_parent(self, preload: Preload) -> None:
        environment = dict(self._program.environment)
        whose = "any" if preload.may_be_own else "outside"
        environment["PARLOUR_PRELOAD"] = " ".join([whose, *preload.modules])
        inherited = [environment["PYTHONPATH"]] if "PYTHONPATH" in environment else []
        environment["PYTHONPATH"] = os.pathsep.join([SITE, *inherited])
        parent = start_cold(self._program._replace(environment=environment), self._reaper)
        self._watchdog.watch(parent.pid)
        self._importing = ""
        try:
            with parent.channel.makefile("rb") as reports:
                _await_report(parent)
                for report in reports:
                    kind, _, rest = report.decode(errors="replace").strip().partition(" ")
                    self._on_report(parent, kind, rest)
            if self._parent is None and self._importing:
                raise CannotPreload("ends the process as it is imported")
        finally:
            self._parent = None
            if spare := self._take_spare():
                spare.close()
            while self._forks:
                self._forks.popleft().set(None)
            signal_session(parent.pid, signal.SIGKILL)
            self._watchdog.forget(parent.pid)
            self._reaper.forget(parent.pid)
            parent.close()

    def _on_report(self, parent: Child, kind: str, rest: str) -> None:
        if kind == "unfit":
            raise CannotPreload(rest)
        if kind == "importing":
            self._importing = rest
            parent.channel.sendall(GO_ON)
            _await_report(parent)
        elif kind == "warning":
            self._warn(rest)
        elif kind == "ready":
            log.info("%sSessions start warm.", self._program.log_prefix)
            self._parent = parent
            self._refill = gevent.spawn(self._make_spare)
            self._refill.link(lambda _: self._settled.set())
        elif kind == "ended":
            pid, status = rest.split()
            self._reaper.report(int(pid), int(status))
        elif kind == "started":
            self._forks.popleft().set((int(rest), self._reaper.expect(int(rest))))
        else:
            self._forks.popleft().set(None)


def _await_report(parent: Child) -> None:
    """Waits for the parent's next report. Raises CannotPreload if it prints before that."""
    deadline = time.monotonic() + PRELOAD_SECONDS
    while (left := deadline - time.monotonic()) > 0:
        ready = select.select([parent.descriptor, parent.channel], [], [], left)[0]
        with suppress(OSError):
            if HARMLESS_CODES.sub(b"", parent.read(READ_SIZE) or b""):
                raise CannotPreload("prints as it is imported")
        if parent.channel in ready:
            return
    raise CannotPreload(f"takes over {PRELOAD_SECONDS} seconds, or waits for input")
