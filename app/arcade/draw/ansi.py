"""Lines as escape codes: their colours, and the map of what can be tapped."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from ...engine.picture import Ground, Ink
from ...engine.text import printable, width
from .spans import Line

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
    "light": "48;5;137",
    "dark": "48;5;94",
    "marked": "48;5;70",
    "warm": "48;5;172",
    "hot": "48;5;203",
    "deep": "48;5;236",
    "rack": "48;5;19",
    "felt": "48;5;28",
}
STYLE = attrgetter("ink", "ground")


def styled(line: Line, *, colour: bool) -> str:
    if not colour:
        return printable("".join(span.text for span in line)).rstrip()
    parts = []
    for (ink, ground), spans in groupby(line, STYLE):
        text = printable("".join(span.text for span in spans))
        codes = ";".join(filter(None, (INKS.get(ink), GROUNDS.get(ground))))
        parts.append(f"\x1b[{codes}m{text}\x1b[m" if codes else text)
    return "".join(parts)


def tap_map(lines: Sequence[Line]) -> str:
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
