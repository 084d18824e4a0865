"""The one call of input(), which anything awaited can cut short."""

import atexit
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

try:
    import readline
except ImportError:  # Windows edits lines by itself.
    HAS_READLINE = IS_LIBEDIT = False
else:
    HAS_READLINE = hasattr(readline, "set_auto_history")  # pyreadline3 has only a part of it.
    IS_LIBEDIT = "libedit" in (readline.__doc__ or "")

HAS_SIGNALS = hasattr(signal, "setitimer")
GNU_SETTINGS = ("set enable-meta-key off", r'"\e&": ""', r'"\e~": ""')
"""The last two would spell out the server's home folder."""
LIBEDIT_SETTINGS = ("bind ^R ed-redisplay",)
"""Its redisplay() presses that key, which would otherwise start a search."""


class _CutShort(BaseException):
    pass


class Keyboard:
    def __init__(self) -> None:
        self.typed = ""
        """Half-typed text, which the next `read` starts with."""
        self._happened: Callable[[], bool] | None = None
        self._has_begun = self._is_due = False
        self._is_installed = self._is_interrupted = False
        self._uses_readline = HAS_READLINE and sys.stdin.isatty() and sys.stdout.isatty()
        self._uses_libedit = self._uses_readline and IS_LIBEDIT
        self._leftover: str | None = None
        """libedit goes on giving the last prompt's line until this one's changes."""
        if self._uses_readline and HAS_SIGNALS:
            _leave_editing_to_readline()

    def read(self, text: str, happened: Callable[[], bool], interval: float) -> str | None:
        """A line, or None as soon as `happened()` is true.

        It runs in a signal handler, so it may only take note and paint. It is asked whenever the
        host speaks, and every `interval` seconds, since readline can sit on a signal that comes
        right beside a keystroke.
        """
        if not self._is_installed:
            self._install()
        lines: list[str] = []
        self._has_begun = self._is_due = False
        self._leftover = readline.get_line_buffer() if self._uses_libedit else None
        try:
            try:
                self._happened = happened
                _set_timer(0.02, interval)
                # Stored by C code, so that a late signal cannot lose a finished line.
                lines.extend(map(input, [text]))
            except SystemError as error:
                # When one handler raises, input() runs any other that is due, and reports this.
                raise (error.__cause__ or error) from None
            finally:
                self._happened = None
        except _CutShort:
            if self._has_begun:
                self.typed = self._line_so_far()
            elif self._uses_libedit:
                self.typed += self._line_so_far()
        finally:
            _set_timer(0, 0)
        if self._is_interrupted:
            raise KeyboardInterrupt
        if not lines:
            return None
        left_out, self.typed = "" if self._has_begun or not self._uses_readline else self.typed, ""
        return left_out + lines[0]

    def _install(self) -> None:
        self._is_installed = True
        if HAS_READLINE:
            # History would show one player's ships to the next.
            readline.set_auto_history(False)
            # With no completer at all, readline completes the names of the server's files.
            readline.set_completer(lambda text, state: None)
            readline.set_startup_hook(None if IS_LIBEDIT else self._begin)
            for setting in LIBEDIT_SETTINGS if IS_LIBEDIT else GNU_SETTINGS:
                readline.parse_and_bind(setting)
        if HAS_SIGNALS:
            for number in (signal.SIGALRM, signal.SIGIO):
                signal.signal(number, self._check)
                # readline drops a prompt or an echo whose write is interrupted. Its wait for a key
                # is a select(), which a signal ends even so; a plain read must stay interruptible.
                signal.siginterrupt(number, not self._uses_readline)
            if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
                signal.signal(signal.SIGINT, self._interrupt)

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        self._is_interrupted = True
        if not _is_in_hook(frame):
            self._happened = None  # A check that ran now could raise in place of Ctrl-C.
            raise KeyboardInterrupt

    def _begin(self) -> None:
        readline.insert_text(self.typed)
        self._has_begun = True

    def _begin_late(self) -> None:
        """libedit forgets text inserted from its hook, so the first check inserts it."""
        if not self.typed:
            self._has_begun = True
        elif self._line_so_far():
            self._is_due = True  # Keys came first, so the prompt starts again with both.
        else:
            self._begin()
            readline.redisplay()
            self._leftover = None

    def _line_so_far(self) -> str:
        return "" if (line := readline.get_line_buffer()) == self._leftover else line

    def _check(self, number: int, frame: FrameType | None) -> None:
        happened, self._happened = self._happened, None
        if happened is None:
            return
        if self._uses_libedit and not self._has_begun:
            self._begin_late()
        self._is_due = self._is_due or self._is_interrupted or happened()
        if self._is_due and not _is_in_hook(frame):
            raise _CutShort
        self._happened = happened


def _is_in_hook(frame: FrameType | None) -> bool:
    """readline swallows what its hook raises, so there a handler leaves that to the next check."""
    while frame and frame.f_code is not Keyboard._begin.__code__:
        frame = frame.f_back
    return frame is not None


def _leave_editing_to_readline() -> None:
    """Between two prompts the terminal would take Backspace or Ctrl-U for itself.

    They are meant for the half-typed text, which only readline has.
    """
    import termios

    def restore(before: list[Any]) -> None:
        with suppress(termios.error):
            termios.tcsetattr(0, termios.TCSANOW, before)

    atexit.register(restore, termios.tcgetattr(0))
    settings = termios.tcgetattr(0)
    settings[3] &= ~termios.ICANON
    settings[6][termios.VMIN], settings[6][termios.VTIME] = 1, 0
    termios.tcsetattr(0, termios.TCSANOW, settings)


def _set_timer(first: float, interval: float) -> None:
    if HAS_SIGNALS:
        signal.setitimer(signal.ITIMER_REAL, first, interval)


def new_keys() -> Callable[[float], bool]:
    """In place of a pause: says at once whether a key has come since now, and discards none."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        return lambda seconds: False
    import fcntl
    import termios

    def unread() -> bytes:
        return fcntl.ioctl(0, termios.FIONREAD, bytes(4))

    typed_ahead = unread()
    return lambda seconds: unread() != typed_ahead


@contextmanager
def pauses() -> Iterator[Callable[[float], bool]]:
    """Gives a pause that returns True if a key cut it short. Such keys answer no prompt."""
    if sys.platform == "win32":
        import msvcrt

        def pause(seconds: float) -> bool:
            end = time.monotonic() + seconds
            while time.monotonic() < end and not msvcrt.kbhit():
                time.sleep(0.02)
            return bool(msvcrt.kbhit())

        yield pause
        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import select
        import termios
        import tty

        before = termios.tcgetattr(0)
        tty.setcbreak(0, termios.TCSANOW)
        try:
            yield lambda seconds: bool(select.select([0], [], [], seconds)[0])
            # Someone who hammers a key has not stopped the instant that the story ends.
            end = time.monotonic() + 1
            while time.monotonic() < end and select.select([0], [], [], 0.15)[0]:
                termios.tcflush(0, termios.TCIFLUSH)
        finally:
            with suppress(termios.error):
                termios.tcsetattr(0, termios.TCSAFLUSH, before)
