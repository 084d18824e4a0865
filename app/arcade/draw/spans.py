"""Styled, tappable text, and how it is fitted to a width and a height."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import zip_longest
from typing import NamedTuple

from ...engine.picture import Ground, Ink
from ...engine.text import clip, printable, width


class Drawing(NamedTuple):
    """Shapes for the browser to lay over a rectangle of text."""

    columns: int
    rows: int
    kind: str
    """What the browser is to build, such as a "board" or a "graph"."""
    content: object
    """What it needs to build that, as JSON data."""
    takes_taps: bool = True


class Span(NamedTuple):
    """A piece of text in one style. A line of the screen is a list of these."""

    text: str
    ink: Ink = ""
    ground: Ground = ""
    tap: str | None = None
    """The answer that a tap on the text types."""
    confirm: bool = False
    """The text must be tapped twice."""
    drawing: Drawing | None = None
    """A drawing whose top left corner is where this span starts."""
    clock_of: int | None = None
    """If the text is a clock, its seat. Clocks are repainted while the player types."""


Line = list[Span]

ART_INK: Ink = "first"


def length(line: Line) -> int:
    """The columns that a line takes."""
    return sum(width(span.text) for span in line)


def longest(lines: Iterable[Line]) -> int:
    """The columns that the longest of the lines takes."""
    return max((length(line) for line in lines), default=0)


def blank_lines(count: int) -> list[Line]:
    return [[] for _ in range(count)]


def indented(line: Line, columns: int) -> Line:
    return [Span(" " * columns), *line]


def padded(line: Line, columns: int) -> Line:
    """The line, with spaces after it up to that width."""
    return [*line, Span(" " * (columns - length(line)))]


def clipped(line: Line, columns: int) -> Line:
    """The line, cut or padded to exactly that width."""
    kept: Line = []
    room = columns
    for span in line:
        if width(span.text) > room:
            kept.append(span._replace(text=clip(span.text, room)))
            break
        kept.append(span)
        room -= width(span.text)
    return padded(kept, columns)


def covered(lines: list[Line], drawing: Drawing) -> list[Line]:
    """The lines, made to fit the drawing's rectangle, with the drawing over them."""
    lines = lines[: drawing.rows] + blank_lines(drawing.rows - len(lines))
    first, *rest = [
        clipped(line, drawing.columns) if length(line) > drawing.columns else line for line in lines
    ]
    return [[Span("", drawing=drawing), *first], *rest]


def side_by_side(left: list[Line], right: list[Line], gap: int, columns: int = 0) -> list[Line]:
    """Sets `right` beside `left`, which is `columns` wide or else as wide as its longest line."""
    start = (columns or longest(left)) + gap
    pairs = zip_longest(left, right, fillvalue=list[Span]())
    return [padded(first, start) + second if second else first for first, second in pairs]


def wrapped(text: str, columns: int, ink: Ink = "") -> list[Line]:
    """Breaks text into lines between its words. A word that is too long for a line is cut."""
    lines = []
    line = ""
    for word in printable(text).split():
        if line and width(f"{line} {word}") <= columns:
            line += f" {word}"
            continue
        if line:
            lines.append(line)
        line = word
        while width(line) > columns:
            start = clip(line, columns) or line[0]
            lines.append(start)
            line = line.removeprefix(start)
    if line:
        lines.append(line)
    return [[Span(line, ink)] for line in lines]


def paragraphs(texts: Iterable[str], columns: int, ink: Ink = "") -> list[Line]:
    """Wraps each text. An empty text gives a blank line."""
    lines = []
    for text in texts:
        lines += wrapped(text, columns, ink) or blank_lines(1)
    return lines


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


def art(text: str, ink: Ink = ART_INK) -> list[Line]:
    """The lines of a logo or a banner, which are never wrapped."""
    return [[Span(line, ink)] for line in text.strip("\n").splitlines()]


class Priority(IntEnum):
    """How much a block of lines matters. When rows are short, the lowest is left out first."""

    GAP = 0
    DECORATION = 1
    PADDING = 2
    EXTRA = 3
    REFERENCE = 4
    TALLY = 5
    ADVICE = 6
    IMPORTANT = 7
    NEEDED = 8
    """A board shrinks to make room for these."""
    ALWAYS = 9


class Block(NamedTuple):
    """Lines that are shown together or left out together."""

    lines: list[Line]
    priority: int = Priority.ALWAYS


GAP = Block(blank_lines(1), Priority.GAP)


def height(blocks: Sequence[Block], least_priority: int = Priority.GAP) -> int:
    """The rows taken by those blocks that have at least this priority."""
    return sum(len(block.lines) for block in blocks if block.priority >= least_priority)


def fitted(blocks: Sequence[Block], rows: int) -> list[Line]:
    """The blocks' lines, without as many of the least important blocks as it takes to fit."""
    kept = list(blocks)
    while height(kept) > rows:
        lowest = min((block.priority for block in kept), default=Priority.ALWAYS)
        if lowest == Priority.ALWAYS:
            break
        last = max(index for index, block in enumerate(kept) if block.priority == lowest)
        del kept[last]
    return [line for block in kept for line in block.lines]
