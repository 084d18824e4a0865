"""Lines as escape codes: their colours, and the map of what can be tapped."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from ...engine.picture import Ground, Ink
from ...engine.text import printable, width
from .spans import Line, Span

# Private OSCs, which static/taps.js reads.
TAPS = 7770
DRAWINGS = 7771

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


def placed(lines: Sequence[Line]) -> Iterator[tuple[int, int, Span]]:
    """Each span, after its row and column."""
    for row, line in enumerate(lines):
        column = 0
        for span in line:
            yield row, column, span
            column += width(span.text)


def page_codes(lines: Sequence[Line]) -> str:
    """What the page needs besides the text: the regions to tap, and the shapes to draw."""
    regions, drawings = [], []
    for row, column, span in placed(lines):
        if span.tap is not None and ";" not in span.tap:
            size = width(span.text)
            regions.append(f"{row},{column},{size},{span.confirm:d},{printable(span.tap)}")
        if span.drawing:
            columns, rows, facts, is_live = span.drawing
            drawings.append(f'{{"at":{[row, column, columns, rows]},"live":{is_live:d},{facts}}}')
    return f"\x1b]{TAPS};{';'.join(regions)}\x07\x1b]{DRAWINGS};[{','.join(drawings)}]\x07"
