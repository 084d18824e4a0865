"""The terminal as a thing to draw on."""

import os
import sys
from collections.abc import Sequence
from typing import Any

from ..draw.ansi import page_codes, placed, styled
from ..draw.spans import Line, Span
from ..draw.viewport import Viewport

USUAL_COLUMNS, USUAL_ROWS = 80, 24
MIN_COLUMNS = 20
CLEAR = "\x1b[H\x1b[2J"
CLEAR_SCROLLBACK = "\x1b[3J"
SAVE_CURSOR, RESTORE_CURSOR = "\x1b7", "\x1b8"
WINDOWS_STDOUT = -11
WINDOWS_OBEYS_ESCAPE_CODES = 4
"""The flag that Windows calls ENABLE_VIRTUAL_TERMINAL_PROCESSING."""

ASCII = str.maketrans("·▸─│┼", "-*-|+")


class Display:
    """Writes pages to standard output. `plain` output has no escape codes, and is never cleared."""

    def __init__(self, *, plain: bool = False) -> None:
        self.is_terminal = sys.stdout.isatty()
        self.plain = plain or not self.is_terminal or not _takes_escape_codes()
        self.is_on_page = False
        self.aspect = 2.0
        """A character's height over its width, which only the page can tell."""
        self.is_touch = False
        self.row_pixels = Viewport().row_pixels
        self.page_draws_buttons = False
        self.owns_scrollback = False
        self.rows_to_keep = 0
        """How many start-up lines the web page has printed. The first screen may go below them."""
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
            columns=columns,
            rows=self.rows,
            plain=self.plain,
            colour=self.colour,
            glyphs=glyphs,
            is_on_page=self.is_on_page,
            aspect=self.aspect,
            is_touch=self.is_touch,
            row_pixels=self.row_pixels,
            page_draws_buttons=self.page_draws_buttons,
            opening_rows=self.rows_to_keep,
        )

    def follow_page(self, settings: dict[str, Any]) -> None:
        """Applies the web page's settings: the size of a character, touch, and drawn buttons."""
        self.aspect = settings.get("aspect", self.aspect)
        self.is_touch = settings.get("touch", self.is_touch)
        self.row_pixels = settings.get("row_pixels", self.row_pixels)
        self.page_draws_buttons = settings.get("buttons", self.page_draws_buttons)

    def measure(self) -> tuple[int, int]:
        columns, rows = os.get_terminal_size(sys.stdout.fileno()) if self.is_terminal else (0, 0)
        return max(columns or USUAL_COLUMNS, MIN_COLUMNS), rows or USUAL_ROWS

    def follow_size(self) -> bool:
        """Measures the terminal again, and returns whether its size has changed."""
        before = (self.columns, self.rows)
        self.columns, self.rows = self.measure()
        return (self.columns, self.rows) != before

    def paint(self, lines: Sequence[Line], *, hides_past: bool = False) -> None:
        """Clears the screen and prints the lines. Plain output prints them without clearing."""
        text = "".join(f"{styled(line, colour=self.colour)}\n" for line in lines)
        if self.plain:
            # With no way to clear, blank lines push the last player's board out of sight.
            blank_lines = 2 * self.rows if hides_past else 0
            self.write("\n" * blank_lines + text)
            return
        clear = CLEAR + CLEAR_SCROLLBACK if hides_past or self.owns_scrollback else CLEAR
        self._clocks = [
            (row, column, span) for row, column, span in placed(lines) if span.clock_of is not None
        ]
        # A clock is repainted by its row's number, so a page with one must start at the top.
        if self.rows_to_keep and not self._clocks and self.rows_to_keep + len(lines) < self.rows:
            clear = ""
        self.rows_to_keep = 0
        self.write(clear + (page_codes(lines) if self.is_on_page else "") + text)

    def append(self, line: Line) -> None:
        self.write(f"{styled(line, colour=self.colour)}\n")

    def retouch_clocks(self, clocks: Sequence[Span]) -> None:
        """Repaints each seat's time, and leaves the cursor and any half-typed text alone."""
        if self.plain or not self._clocks:
            return
        codes = ""
        for row, column, shown in self._clocks:
            clock = clocks[shown.clock_of or 0]
            line = [clock._replace(text=clock.text.rjust(len(shown.text)))]
            codes += f"\x1b[{row + 1};{column + 1}H{styled(line, colour=self.colour)}"
        self.write(SAVE_CURSOR + codes + RESTORE_CURSOR)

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
        handle = ctypes.c_void_p(kernel.GetStdHandle(WINDOWS_STDOUT))
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | WINDOWS_OBEYS_ESCAPE_CODES)
        )
    return os.environ.get("TERM") != "dumb"
