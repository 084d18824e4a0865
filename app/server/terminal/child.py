"""A running program on its pty, and the cold way to start one: as a new Python process."""

import fcntl
import os
import resource
import signal
import struct
import sys
import termios
from contextlib import suppress
from typing import Any, Literal

import pexpect
import ptyprocess
from gevent import socket
from gevent.event import AsyncResult
from pexpect.spawnbase import SpawnBase

from .program import CHANNEL_DESCRIPTOR, Program
from .reaper import Reaper
from .watchdog import mark_session

NICENESS, BUSY_NICENESS = 5, 19
IUTF8, TIOCGPTPEER = 0x4000, 0x5441  # Python's termios lacks these two.
INPUT_FLAGS, LOCAL_FLAGS = 0, 3  # Positions in the list that termios.tcgetattr returns
ADDRESS_SPACE_FACTOR = 3
"""A process may reserve this many times its memory limit: threads reserve more than they use."""

Mode = Literal["line", "secret", "keys"]


class Child:
    """A process that the server has started, with its pty and its channel."""

    def __init__(
        self, pty: "SpawnBase[bytes]", pid: int, channel: socket.socket, ended: AsyncResult
    ) -> None:
        self.pid = pid
        self.channel = channel
        self.ended = ended
        self.descriptor = pty.child_fd
        self.is_warm = not isinstance(pty, pexpect.spawn)
        self._pty = pty
        self._group_niceness = 0
        os.set_blocking(self.descriptor, False)

    def read(self, size: int) -> bytes | None:
        """What has been printed, which may be nothing yet, or None at the end."""
        try:
            # The subclasses' versions wait in select and waitpid, which would stall every visitor.
            return SpawnBase.read_nonblocking(self._pty, size)
        except BlockingIOError:
            return b""
        except pexpect.EOF:
            return None

    def resize(self, columns: int, rows: int) -> None:
        set_size(self.descriptor, columns, rows)

    def set_priority(self, *, is_low: bool) -> None:
        """A low priority puts a busy program behind those that only echo keys.

        Linux may schedule each session as a group, and then a process's own niceness counts for
        nothing. The write can be refused for a moment, so it is tried at each call.
        """
        niceness = BUSY_NICENESS if is_low else NICENESS
        if niceness != self._group_niceness:
            with suppress(OSError), open(f"/proc/{self.pid}/autogroup", "r+b", 0) as group:
                if os.getsid(self.pid) == self.pid:
                    group.write(b"%d" % niceness)
                    self._group_niceness = niceness

    def local_flags(self) -> int:
        try:
            return int(termios.tcgetattr(self.descriptor)[LOCAL_FLAGS])
        except termios.error:
            return 0

    def mode(self) -> Mode:
        """Whether the program is reading a line, a hidden line such as a password, or keys."""
        flags = self.local_flags()
        if not flags & termios.ICANON:
            return "keys"
        return "line" if flags & termios.ECHO else "secret"

    def discard_input(self) -> None:
        """Empties the tty's queue, where Ctrl-C would otherwise wait behind an unread paste."""
        if sys.platform != "linux":
            return
        with suppress(OSError, termios.error):
            other_end = fcntl.ioctl(self.descriptor, TIOCGPTPEER, os.O_RDWR | os.O_NOCTTY)
            try:
                termios.tcflush(other_end, termios.TCIFLUSH)
            finally:
                os.close(other_end)

    def close(self) -> None:
        self.channel.close()
        pty: Any = self._pty
        if not self.is_warm:
            # The reaper has the status, so pexpect must neither sleep nor wait for it.
            pty.ptyproc.terminated, pty.ptyproc.delayafterclose = True, 0
        pty.close()


def set_size(descriptor: int, columns: int, rows: int) -> None:
    fcntl.ioctl(descriptor, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))


def configure_terminal(descriptor: int) -> None:
    """Backspace erases a whole UTF-8 character, and Ctrl-S freezes nothing."""
    attributes = termios.tcgetattr(descriptor)
    attributes[INPUT_FLAGS] |= IUTF8
    attributes[INPUT_FLAGS] &= ~termios.IXON
    termios.tcsetattr(descriptor, termios.TCSANOW, attributes)


def start_cold(program: Program, reaper: Reaper) -> Child:
    ours, theirs = socket.socketpair()
    inherited = theirs.fileno()
    columns, rows = program.size

    class Spawn(pexpect.spawn):  # type: ignore[type-arg]
        """pexpect's spawn, which has no option of its own to keep a descriptor open."""

        def _spawnpty(self, args: list[str], **kwargs: Any) -> Any:
            return ptyprocess.PtyProcess.spawn(args, pass_fds=[inherited], **kwargs)

    try:
        pty = Spawn(
            program.command[0],
            list(program.command[1:]),
            cwd=program.folder,
            env=dict(program.environment),
            dimensions=(rows, columns),
            preexec_fn=lambda: _prepare(program, inherited),
            use_poll=True,
        )
    except BaseException:
        ours.close()
        raise
    finally:
        theirs.close()
    assert pty.pid is not None
    os.set_inheritable(pty.child_fd, False)
    return Child(pty, pty.pid, ours, reaper.expect(pty.pid))


def _prepare(program: Program, channel: int) -> None:
    """Runs in the new process, just before it becomes the program."""
    mark_session(os.getpid())
    configure_terminal(0)
    if channel != CHANNEL_DESCRIPTOR:
        os.dup2(channel, CHANNEL_DESCRIPTOR)
    os.set_inheritable(CHANNEL_DESCRIPTOR, True)
    os.set_blocking(CHANNEL_DESCRIPTOR, True)
    # An ignored or blocked signal would be inherited, and Ctrl-C would do nothing.
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    os.nice(NICENESS)
    with suppress(ValueError, OSError):
        ceiling = program.memory_limit * ADDRESS_SPACE_FACTOR
        resource.setrlimit(resource.RLIMIT_DATA, (ceiling, ceiling))
    if program.sandbox:
        program.sandbox.enter()
