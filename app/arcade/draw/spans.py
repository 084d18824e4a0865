"""Styled, tappable text, and how it is fitted to a width."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ...engine.picture import Ground, Ink
from ...engine.text import clip, printable, width


class Drawing(NamedTuple):
    """Shapes for the page to lay over a rectangle of text."""

    columns: int
    rows: int
    facts: str
    """Members of a JSON object."""
    is_live: bool = True
    """Takes taps."""


class Span(NamedTuple):
    text: str
    ink: Ink = ""
    ground: Ground = ""
    tap: str | None = None
    """The answer that a tap on it types."""
    confirm: bool = False
    drawing: Drawing | None = None
    """Its top left corner is here."""
    clock_of: int | None = None
    """The seat whose time this is. It is retouched while the player types."""


Line = list[Span]

ART_INK: Ink = "first"
NEEDS_SECOND_TAP = ("resign", "quit")


def length(line: Line) -> int:
    return sum(width(span.text) for span in line)


def padded(line: Line, columns: int) -> Line:
    return [*line, Span(" " * (columns - length(line)))]


def clipped(line: Line, columns: int) -> Line:
    """Exactly that wide."""
    spans: Line = []
    for span in line:
        if (size := width(span.text)) > columns:
            return padded(
                [*spans, span._replace(text=clip(span.text, columns))], length(spans) + columns
            )
        spans.append(span)
        columns -= size
    return [*spans, Span(" " * columns)]


def side_by_side(left: list[Line], right: list[Line], gap: int, columns: int = 0) -> list[Line]:
    """`right` starts a gap after the longest line of `left`, or after `columns`."""
    start = (columns or max(map(length, left), default=0)) + gap
    pairs = zip_longest(left, right, fillvalue=list[Span]())
    return [padded(first, start) + second if second else first for first, second in pairs]


def wrapped(text: str, columns: int, ink: Ink = "") -> list[Line]:
    lines, line = [], ""
    for word in printable(text).split():
        if line and width(line) + 1 + width(word) <= columns:
            line += f" {word}"
            continue
        if line:
            lines.append(line)
        line = word
        while width(line) > columns:
            lines.append(clip(line, columns) or line[0])
            line = line[len(lines[-1]) :]
    return [[Span(line, ink)] for line in [*lines, line] if line]


def paragraphs(texts: Iterable[str], columns: int) -> list[Line]:
    """An empty text is an empty line."""
    return [line for text in texts for line in wrapped(text, columns) or [[]]]


def flowed(spans: Iterable[Span], columns: int, gap: str = "  ") -> list[Line]:
    """Sets spans side by side, on as many lines as they need."""
    lines: list[Line] = []
    for span in spans:
        if lines and length(lines[-1]) + len(gap) + width(span.text) <= columns:
            lines[-1] += [Span(gap), span]
        elif width(span.text) <= columns:
            lines.append([span])
        else:
            lines += wrapped(span.text, columns, span.ink)
    return lines


def button(answer: str, label: str = "") -> Span:
    return Span(f"[{label or answer}]", "good", tap=answer, confirm=answer in NEEDS_SECOND_TAP)


def art(text: str, ink: Ink = ART_INK) -> list[Line]:
    return [[Span(line, ink)] for line in text.strip("\n").splitlines()]


class Block(NamedTuple):
    lines: list[Line]
    priority: int = 9
    """When room is short, the blocks of least worth are left out."""


GAP = Block([[]], priority=0)


def fitted(blocks: Sequence[Block], rows: int) -> list[Line]:
    kept = list(blocks)
    while sum(len(block.lines) for block in kept) > rows:
        least = min(reversed(range(len(kept))), key=lambda index: kept[index].priority)
        if kept[least].priority == 9:
            break
        del kept[least]
    return [line for block in kept for line in block.lines]
