"""Lines as escape codes: their colours, and what the browser needs to take taps and draw."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...engine.picture import Ground, Ink
from ...engine.text import printable, width
from .spans import Line, Span

# The numbers of two private escape codes (OSCs), which the web page's scripts read.
TAPS = 7770
DRAWINGS = 7771

# "1" is bold. "38;5;N" is text, and "48;5;N" a background, in colour N of a terminal's 256.
INKS: dict[Ink, str] = {
    "faint": "38;5;246",
    "strong": "1",
    "first": "1;38;5;209",
    "second": "1;38;5;221",
    "white": "1;38;5;231",
    "black": "38;5;16",
    "good": "38;5;78",
    "bad": "1;38;5;203",
    "link": "38;5;75",
}
GROUNDS: dict[Ground, str] = {
    "sea": "48;5;17",
    "hull": "48;5;250",
    "fire": "48;5;160",
    "wreck": "48;5;53",
    "light": "48;5;137",
    "dark": "48;5;95",
    "marked": "48;5;70",
    "warm": "48;5;172",
    "hot": "48;5;203",
    "deep": "48;5;236",
    "rack": "48;5;19",
    "felt": "48;5;29",
}


def styled(line: Line, *, colour: bool) -> str:
    """A line as text to print, with or without the codes that colour it."""
    if not colour:
        return printable("".join(span.text for span in line)).rstrip()
    parts = []
    for (ink, ground), spans in groupby(line, lambda span: (span.ink, span.ground)):
        text = printable("".join(span.text for span in spans))
        codes = ";".join(code for code in (INKS.get(ink), GROUNDS.get(ground)) if code)
        parts.append(f"\x1b[{codes}m{text}\x1b[m" if codes else text)
    return "".join(parts).rstrip(" ")


def placed(lines: Sequence[Line]) -> Iterator[tuple[int, int, Span]]:
    """Gives (row, column, span) for every span."""
    for row, line in enumerate(lines):
        column = 0
        for span in line:
            yield row, column, span
            column += width(span.text)


def page_codes(lines: Sequence[Line]) -> str:
    """What the browser needs besides the text: the regions to tap, and the shapes to draw."""
    regions, drawings = [], []
    for row, column, span in placed(lines):
        if span.tap is not None and ";" not in span.tap:
            size = width(span.text)
            regions.append(f"{row},{column},{size},{int(span.confirm)},{printable(span.tap)}")
        if drawing := span.drawing:
            at = [row, column, drawing.columns, drawing.rows]
            live = int(drawing.takes_taps)
            drawings.append({"at": at, "live": live, drawing.kind: drawing.content})
    return private_code(TAPS, ";".join(regions)) + private_code(DRAWINGS, compact_json(drawings))


def private_code(number: int, text: str) -> str:
    """An escape code that carries text to the web page. Other terminals ignore it."""
    return f"\x1b]{number};{text}\x07"


def compact_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
