"""The arcade's call of input(), which news such as a friend's move can cut short.

input() blocks until Enter is pressed. So a timer's signal interrupts it several times a second,
and the signal's handler raises if there is news. The half-typed text is kept for the next prompt.
"""

import atexit
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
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
"""The last two turn off keys that would type out the server's home folder."""
LIBEDIT_SETTINGS = ("bind ^R ed-redisplay",)
"""libedit's redisplay() presses Ctrl-R, which would otherwise start a search."""
ARROWS = (("D", "  back", "backward-char"), ("C", "  next", "forward-char"))
"""Left and right: the last letter of the key's code, the answer it may type, and its usual job.

The two spaces tell an arrow from an answer that ends in the same word, such as `go back`.
"""
FIRST_CHECK_SECONDS = 0.02
LOCAL_FLAGS, CONTROL_CHARACTERS = 3, 6
"""Their places in the list that termios.tcgetattr gives."""


class _CutShort(BaseException):
    """Raised by the signal handler, to get out of input()."""


class Keyboard:
    """Reads lines, with GNU readline, with libedit, or with neither."""

    def __init__(self) -> None:
        self.typed = ""
        """Half-typed text, which the next `read` starts with."""
        self._happened: Callable[[], bool] | None = None
        self._has_begun = False
        """The half-typed text has been put into this prompt's line."""
        self._is_due = False
        """The prompt is to be cut short, as soon as that is safe."""
        self._is_installed = False
        self._do_arrows_answer = False
        self._is_interrupted = False
        self._uses_readline = HAS_READLINE and sys.stdin.isatty() and sys.stdout.isatty()
        self._uses_libedit = self._uses_readline and IS_LIBEDIT
        self._leftover: str | None = None
        """libedit goes on giving the last prompt's line until this one's changes."""
        self._owns_terminal = self._uses_readline and HAS_SIGNALS
        if self._owns_terminal:
            _leave_editing_to_readline()

    def read(self, text: str, happened: Callable[[], bool], interval: float) -> str | None:
        """A line, or None as soon as `happened()` is true.

        `happened` runs in a signal handler, so it may only take note and paint. It is asked when
        the server speaks, and every `interval` seconds, since readline can sit on a signal that
        comes right beside a keystroke.
        """
        if not self._is_installed:
            self._install()
        lines: list[str] = []
        self._has_begun = self._is_due = False
        self._leftover = readline.get_line_buffer() if self._uses_libedit else None
        try:
            try:
                self._set_echo(True)  # readline shows what is typed only if it finds echo on.
                self._happened = happened
                _set_timer(FIRST_CHECK_SECONDS, interval)
                # With `line = input(text)`, a signal just before the assignment would lose the
                # line. extend() and map() are written in C, where no signal handler runs.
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
            self._set_echo(False)
        if self._is_interrupted:
            raise KeyboardInterrupt
        if not lines:
            return None
        is_missing_start = self._uses_readline and not self._has_begun
        line = self.typed + lines[0] if is_missing_start else lines[0]
        self.typed = ""
        return line

    def let_arrows_answer(self, is_wanted: bool) -> None:
        """Makes the arrows type their answers, unless there is text for them to move through."""
        # libedit would hold such an answer back until the next key.
        is_on = is_wanted and self._uses_readline and not IS_LIBEDIT and not self.typed
        if is_on == self._do_arrows_answer:
            return
        self._do_arrows_answer = is_on
        for letter, answer, usual_job in ARROWS:
            job = rf'"\C-e{answer}\n"' if is_on else usual_job
            readline.parse_and_bind(rf'"\e[{letter}": {job}')
            readline.parse_and_bind(rf'"\eO{letter}": {job}')

    def undo_arrow(self, line: str) -> bool:
        """If an arrow key submitted half-typed text, puts the text back and returns True."""
        for _, answer, _ in ARROWS:
            typed = line.removesuffix(answer)
            if self._do_arrows_answer and typed != line and typed.strip():
                self.typed = typed
                return True
        return False

    def _set_echo(self, is_on: bool) -> None:
        """Between prompts the terminal would echo keys raw, with ^? for Backspace.

        With echo off they wait unseen, and readline shows them at the next prompt.
        """
        if not self._owns_terminal:
            return
        import termios

        with suppress(termios.error):  # The terminal may have been closed.
            settings = termios.tcgetattr(0)
            if is_on:
                settings[LOCAL_FLAGS] |= termios.ECHO
            else:
                settings[LOCAL_FLAGS] &= ~termios.ECHO
            termios.tcsetattr(0, termios.TCSANOW, settings)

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
        line = readline.get_line_buffer()
        return "" if line == self._leftover else line

    def _check(self, number: int, frame: FrameType | None) -> None:
        """The signal handler. It clears `_happened` while it runs, so that it never runs twice."""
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
    """Whether a signal came inside `_begin`, where readline would swallow an exception."""
    while frame and frame.f_code is not Keyboard._begin.__code__:
        frame = frame.f_back
    return frame is not None


def _leave_editing_to_readline() -> None:
    """Turns off the terminal's own line editing, until the program ends.

    Between two prompts the terminal would take Backspace or Ctrl-U for itself, though they are
    meant for the half-typed text, which only readline has.
    """
    import termios

    def restore(before: list[Any]) -> None:
        with suppress(termios.error):
            termios.tcsetattr(0, termios.TCSANOW, before)

    atexit.register(restore, termios.tcgetattr(0))
    settings = termios.tcgetattr(0)
    settings[LOCAL_FLAGS] &= ~termios.ICANON
    settings[CONTROL_CHARACTERS][termios.VMIN] = 1
    settings[CONTROL_CHARACTERS][termios.VTIME] = 0
    termios.tcsetattr(0, termios.TCSANOW, settings)


def _set_timer(first: float, interval: float) -> None:
    if HAS_SIGNALS:
        signal.setitimer(signal.ITIMER_REAL, first, interval)
