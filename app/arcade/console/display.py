"""The terminal as a thing to draw on."""

import os
import sys
from collections.abc import Sequence

from ..draw.ansi import page_codes, placed, styled
from ..draw.spans import Line, Span
from ..draw.viewport import Viewport

USUAL_COLUMNS = 80
MIN_COLUMNS = 20
CLEAR = "\x1b[H\x1b[2J"
CLEAR_SCROLLBACK = "\x1b[3J"

ASCII = str.maketrans("·▸─│┼", "-*-|+")


class Display:
    def __init__(self, *, plain: bool = False) -> None:
        self.is_terminal = sys.stdout.isatty()
        self.plain = plain or not self.is_terminal or not _takes_escape_codes()
        self.is_on_page = False
        self.aspect = 2.0
        """A character's height over its width, which only the page can tell."""
        self.owns_scrollback = False
        self.rows_to_keep = 0
        """The page's own opening lines, which the first screen leaves if it fits below them."""
        self._clocks: list[tuple[int, int, Span]] = []
        self._only_ascii = plain
        self._is_unicode = (sys.stdout.encoding or "utf8").lower().replace("-", "") == "utf8"
        self.columns, self.rows = self.measure()

    @property
    def colour(self) -> bool:
        return not self.plain and not os.environ.get("NO_COLOR")

    @property
    def viewport(self) -> Viewport:
        glyphs = self.colour and self._is_unicode
        columns = min(self.columns, USUAL_COLUMNS) if self.plain else self.columns
        return Viewport(
            columns, self.rows, self.plain, self.colour, glyphs, self.is_on_page, self.aspect
        )

    def measure(self) -> tuple[int, int]:
        columns, rows = os.get_terminal_size(sys.stdout.fileno()) if self.is_terminal else (0, 0)
        return max(columns or USUAL_COLUMNS, MIN_COLUMNS), rows or 24

    def paint(self, lines: Sequence[Line], *, hides_past: bool = False) -> None:
        """Replaces the screen, or in plain output follows it."""
        text = "".join(f"{styled(line, colour=self.colour)}\n" for line in lines)
        if self.plain:
            self.write("\n" * (2 * self.rows if hides_past else 0) + text)
            return
        clear = CLEAR + CLEAR_SCROLLBACK * (hides_past or self.owns_scrollback)
        self._clocks = [place for place in placed(lines) if place[2].clock_of is not None]
        # A clock is retouched on a row that it must be sure of.
        if self.rows_to_keep and not self._clocks and self.rows_to_keep + len(lines) < self.rows:
            clear = ""
        self.rows_to_keep = 0
        self.write(clear + (page_codes(lines) if self.is_on_page else "") + text)

    def append(self, line: Line) -> None:
        self.write(f"{styled(line, colour=self.colour)}\n")

    def retouch_clocks(self, clocks: Sequence[Span]) -> None:
        """Repaints each seat's time, and leaves the cursor and any half-typed text alone."""
        codes = ""
        for row, column, shown in [] if self.plain else self._clocks:
            clock = clocks[shown.clock_of or 0]
            line = [clock._replace(text=clock.text.rjust(len(shown.text)))]
            codes += f"\x1b[{row + 1};{column + 1}H{styled(line, colour=self.colour)}"
        self.write(codes and f"\x1b7{codes}\x1b8")

    def safe(self, text: str) -> str:
        """`text` in characters that this terminal can show."""
        if self.plain or not self._is_unicode:
            text = text.translate(ASCII)
        encoding = "ascii" if self._only_ascii else sys.stdout.encoding or "utf8"
        return text.encode(encoding, "replace").decode(encoding)

    def write(self, text: str) -> None:
        sys.stdout.write(self.safe(text))
        sys.stdout.flush()


def _takes_escape_codes() -> bool:
    if sys.platform == "win32":
        import ctypes

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(kernel.GetStdHandle(-11))
        # Windows obeys escape codes once ENABLE_VIRTUAL_TERMINAL_PROCESSING (4) is set.
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | 4)
        )
    return os.environ.get("TERM") != "dumb"
