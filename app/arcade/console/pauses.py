"""Pauses that a key cuts short, for a story or for long work."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

WINDOWS_POLL_SECONDS = 0.02
QUIET_SECONDS = 0.15
"""Someone who hammers a key has stopped once none has come for this long."""
MOST_SECONDS_TO_DISCARD = 1

Pause = Callable[[float], bool]
"""Waits for up to that many seconds, and returns whether a key was pressed."""


def checking_for_keys() -> Pause:
    """A pause that never waits and discards no key, for --fast and for piped input."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        return lambda seconds: False
    import fcntl
    import termios

    def count_unread() -> bytes:
        return fcntl.ioctl(0, termios.FIONREAD, bytes(4))

    typed_ahead = count_unread()
    return lambda seconds: count_unread() != typed_ahead


def is_answer_waiting() -> bool:
    """Whether a line has been typed that no prompt has read yet."""
    if sys.platform == "win32":
        return False
    import select

    readable, _, _ = select.select([0], [], [], 0)
    return bool(readable)


@contextmanager
def pausing() -> Iterator[Pause]:
    """Gives a pause. Keys that are pressed meanwhile are discarded, so they answer no prompt."""
    if sys.platform == "win32":
        import msvcrt

        def pause(seconds: float) -> bool:
            end = time.monotonic() + seconds
            while time.monotonic() < end and not msvcrt.kbhit():
                time.sleep(WINDOWS_POLL_SECONDS)
            return bool(msvcrt.kbhit())

        yield pause
        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import select
        import termios
        import tty

        def pause(seconds: float) -> bool:
            readable, _, _ = select.select([0], [], [], seconds)
            return bool(readable)

        before = termios.tcgetattr(0)
        tty.setcbreak(0, termios.TCSANOW)
        try:
            yield pause
            end = time.monotonic() + MOST_SECONDS_TO_DISCARD
            while time.monotonic() < end and pause(QUIET_SECONDS):
                termios.tcflush(0, termios.TCIFLUSH)
        finally:
            with suppress(termios.error):
                termios.tcsetattr(0, termios.TCSAFLUSH, before)
