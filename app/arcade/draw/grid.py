"""A grid as text, with cells of a given size."""

from functools import cache
from typing import NamedTuple

from ...engine.picture import Cell, Grid, Ground, Ink, MarkKind
from ...engine.text import clip, width
from .figures import HOLE, figure, glyph_of
from .marks import best_odds, numbered_marks
from .spans import Line, Span
from .viewport import Viewport

# Where a cell has several marks, the first of these is the one shown.
BRACKETS: dict[MarkKind, str] = {
    "possible": "()",
    "chosen": "[]",
    "hint": "**",
    "played": "{}",
    "check": "!!",
    "win": "[]",
    "last": "[]",
}
GROUNDS: dict[MarkKind, Ground] = {
    "possible": "warm",
    "chosen": "marked",
    "hint": "marked",
    "played": "warm",
    "check": "hot",
    "win": "wreck",
}
COLOURS: dict[str, Ink] = {"white": "white", "black": "black", "red": "bad", "yellow": "second"}
CAPTION_COLUMNS = 10
"""What a caption may take, however small its grid."""
BRIGHT = ("marked", "warm", "hot")


class Shape(NamedTuple):
    """The columns and rows that one cell takes."""

    columns: int
    rows: int
    has_row_labels: bool = True


class Pen(NamedTuple):
    shape: Shape
    has_glyphs: bool
    is_covered: bool
    """Shapes will hide the text, so its colours are not worth sending."""
    confirm: bool


def size_of(grid: Grid, shape: Shape) -> tuple[int, int]:
    """Its columns and rows, labels and caption included."""
    rows = len(grid.rows) * (shape.rows + grid.lined) - grid.lined
    heads = bool(grid.caption) + bool(grid.column_labels)
    columns = max(_cells_width(grid, shape), width(_caption(grid, shape)))
    return _indent(grid, shape) + columns, heads + rows


def as_text(grid: Grid, shape: Shape, screen: Viewport) -> list[Line]:
    indent = " " * _indent(grid, shape)
    caption = _caption(grid, shape)
    lines = [[Span(indent + caption, "strong")]] if caption else []
    if grid.column_labels:
        heads = (_centred(label, shape.columns) for label in grid.column_labels)
        lines.append([Span(indent + (" " * grid.lined).join(heads), "faint")])
    pen = Pen(shape, screen.glyphs, screen.has_shapes, grid.confirm)
    between = [Span("│", "faint")] if grid.lined else []
    for number, row in enumerate(_marked(grid)):
        if grid.lined and number:
            lines.append([Span(indent + "┼".join(["─" * shape.columns] * len(row)), "faint")])
        for part in range(shape.rows):
            has_label = indent and part == (shape.rows - 1) // 2
            label = f"{grid.row_labels[number]} " if has_label else ""
            line = [Span(label.rjust(len(indent)), "faint")]
            for cell, brackets in row:
                line += [*_spans(cell, brackets, pen, part), *between]
            lines.append(line[:-1] if between else line)
    return lines


def _caption(grid: Grid, shape: Shape) -> str:
    return clip(grid.caption, max(_cells_width(grid, shape), CAPTION_COLUMNS))


def _indent(grid: Grid, shape: Shape) -> int:
    return max(map(len, grid.row_labels), default=-1) + 1 if shape.has_row_labels else 0


def _cells_width(grid: Grid, shape: Shape) -> int:
    return len(grid.rows[0]) * (shape.columns + grid.lined) - grid.lined


def _marked(grid: Grid) -> list[list[tuple[Cell, str]]]:
    """Each cell on the ground that its mark or its odds give it, with its mark's brackets."""
    marks, best = numbered_marks(grid), best_odds(grid)
    kinds = {
        number: kind
        for kind in reversed(BRACKETS)
        for numbers in (numbers for other, numbers in marks if other == kind)
        for number in numbers
    }

    def marked(cell: Cell, kind: MarkKind | None) -> tuple[Cell, str]:
        ground, share = cell.ground, (cell.odds or 0) / best
        if share > 0.6:
            ground = "hot" if share > 0.9 else "warm"
        if kind and not cell.ring and (kind, ground) != ("possible", "felt"):
            ground = GROUNDS.get(kind, "marked" if ground in ("light", "dark") else ground)
        if (kind, ground) == ("possible", "felt"):
            cell = cell._replace(ink="white")
        if ground != cell.ground or cell.odds is not None:
            ink = "black" if ground in BRIGHT and not cell.thing else cell.ink
            cell = cell._replace(ground=ground, ink=ink, odds=None)
        return cell, BRACKETS[kind] if kind else ""

    numbers = iter(range(sum(map(len, grid.rows))))
    return [[marked(cell, kinds.get(next(numbers))) for cell in row] for row in grid.rows]


@cache
def _spans(cell: Cell, brackets: str, pen: Pen, part: int) -> tuple[Span, ...]:
    """One row of a cell. Cached, so that visitors share the warm parent's."""
    columns, rows, _ = pen.shape
    text, ink, size = cell.text, cell.ink, len(cell.text)
    thing = None
    if pen.has_glyphs:
        thing = cell.thing or (HOLE if cell.ground == "rack" and not pen.is_covered else None)
        text = (thing and glyph_of(thing, pen.is_covered)) or cell.glyph or text
    if thing and thing.colour:
        ink = COLOURS[thing.colour]
    span = Span(" " * columns, tap=cell.tap or None, confirm=pen.confirm)
    if not pen.is_covered:
        span = span._replace(ink=ink, ground=cell.ground)
    has_text = part == (rows - 1) // 2
    if thing and (art := figure(thing, cell.text, columns, rows)):
        return _with_figure(span, art[part], brackets * has_text)
    if not has_text:
        return (span,)
    if brackets and size + 2 <= columns:
        return (span._replace(text=_centred(text, columns - 2, size).join(brackets)),)
    return (span._replace(text=_centred(text, columns, size)),)


def _with_figure(span: Span, row: str, brackets: str) -> tuple[Span, ...]:
    if not brackets:
        return (span._replace(text=row),)
    left, right = (span._replace(text=bracket, ink="white") for bracket in brackets)
    return left, span._replace(text=row[1:-1]), right


def _centred(text: str, columns: int, size: int = 0) -> str:
    spare = columns - (size or len(text))
    # In an even width a lone character goes right of centre, under a number's last digit.
    left = (spare + 1 - columns % 2) // 2
    return " " * left + text + " " * (spare - left)
