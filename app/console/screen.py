"""The terminal as a thing to draw on. Every escape code of the arcade is written here."""

import os
import sys
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from ..engine.picture import Ground, Ink
from ..engine.text import printable, width
from .lines import Line

NARROW = 60
LOW = 20
MAX_COLUMNS = 80
MIN_COLUMNS = 20
CLEAR = "\x1b[H\x1b[2J"
CLEAR_SCROLLBACK = "\x1b[3J"
TAPS = 7770  # A private OSC, which static/taps.js reads.

INKS: dict[Ink, str] = {
    "faint": "38;5;246",
    "strong": "1",
    "first": "1;38;5;209",
    "second": "1;38;5;221",
    "white": "1;38;5;231",
    "black": "38;5;16",
    "good": "38;5;78",
    "bad": "1;38;5;203",
}
GROUNDS: dict[Ground, str] = {
    "sea": "48;5;17",
    "hull": "48;5;250",
    "fire": "48;5;160",
    "wreck": "48;5;53",
    "light": "48;5;223",
    "dark": "48;5;137",
    "marked": "48;5;149",
    "warm": "48;5;179",
    "hot": "48;5;203",
    "deep": "48;5;236",
}
PIECES = ("", "53", "53;9")  # Overlined and struck, which static/page.css draws large instead.
STYLE = attrgetter("ink", "ground", "piece_rows")
ASCII = str.maketrans("·▸─│┼", "-*-|+")


class Screen:
    def __init__(self, *, plain: bool = False) -> None:
        self.is_terminal = sys.stdout.isatty()
        self.plain = plain or not self.is_terminal or not _takes_escape_codes()
        self.is_on_page = False
        self.owns_scrollback = False
        self.rows_to_keep = 0
        """The page's own opening lines, which the first screen leaves if it fits below them."""
        self._only_ascii = plain
        self._is_unicode = (sys.stdout.encoding or "utf8").lower().replace("-", "") == "utf8"
        self.columns, self.rows = self.measure()

    @property
    def colour(self) -> bool:
        return not self.plain and not os.environ.get("NO_COLOR")

    @property
    def glyphs(self) -> bool:
        return self.colour and self._is_unicode

    @property
    def narrow(self) -> bool:
        return self.columns < NARROW

    @property
    def low(self) -> bool:
        """As a phone held sideways is, where only the upper rows are in sight."""
        return self.rows <= LOW and not self.narrow

    @property
    def margin(self) -> int:
        return 0 if self.narrow or self.plain else 2

    @property
    def room(self) -> int:
        """The columns between the margins."""
        return self.columns - 2 * self.margin

    def measure(self) -> tuple[int, int]:
        columns, rows = os.get_terminal_size(sys.stdout.fileno()) if self.is_terminal else (0, 0)
        return max(min(columns or MAX_COLUMNS, MAX_COLUMNS), MIN_COLUMNS), rows or 24

    def paint(self, lines: Sequence[Line], *, hides_past: bool = False) -> None:
        """Replaces the screen, or in plain output follows it."""
        text = "".join(f"{self._styled(line)}\n" for line in lines)
        if self.plain:
            self.write("\n" * (2 * self.rows if hides_past else 0) + text)
            return
        clear = CLEAR + CLEAR_SCROLLBACK * (hides_past or self.owns_scrollback)
        if self.rows_to_keep and self.rows_to_keep + len(lines) < self.rows:
            clear = ""
        self.rows_to_keep = 0
        self.write(clear + (_tap_map(lines) if self.is_on_page else "") + text)

    def append(self, line: Line) -> None:
        self.write(f"{self._styled(line)}\n")

    def retouch(self, row: int, line: Line) -> None:
        """Repaints one line, and leaves the cursor and any half-typed text alone."""
        if not self.plain:
            self.write(f"\x1b7\x1b[{row + 1};1H{self._styled(line)}\x1b[K\x1b8")

    def safe(self, text: str) -> str:
        """`text` in characters that this terminal can show."""
        if self.plain or not self._is_unicode:
            text = text.translate(ASCII)
        encoding = "ascii" if self._only_ascii else sys.stdout.encoding or "utf8"
        return text.encode(encoding, "replace").decode(encoding)

    def write(self, text: str) -> None:
        sys.stdout.write(self.safe(text))
        sys.stdout.flush()

    def _styled(self, line: Line) -> str:
        if not self.colour:
            return printable("".join(span.text for span in line)).rstrip()
        parts = []
        for (ink, ground, rows), spans in groupby(line, STYLE):
            text = printable("".join(span.text for span in spans))
            codes = ";".join(filter(None, (INKS.get(ink), GROUNDS.get(ground), PIECES[rows])))
            parts.append(f"\x1b[{codes}m{text}\x1b[m" if codes else text)
        return "".join(parts)


def _tap_map(lines: Sequence[Line]) -> str:
    """Regions as `row,column,width,confirm,answer`, with semicolons between."""
    regions = []
    for row, line in enumerate(lines):
        column = 0
        for span in line:
            columns = width(span.text)
            if span.tap is not None and ";" not in span.tap:
                regions.append(f"{row},{column},{columns},{span.confirm:d},{printable(span.tap)}")
            column += columns
    return f"\x1b]{TAPS};{';'.join(regions)}\x07"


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
