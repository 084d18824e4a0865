"""A grid as text, with cells of a given size."""

from functools import cache
from typing import NamedTuple

from ...engine.picture import Cell, Grid, Ground, Ink, MarkKind
from ...engine.text import clip, width
from .figures import HOLE, figure, glyph_of
from .marks import best_odds, cells_of, numbered_marks
from .shapes import row_label_columns
from .spans import Line, Span
from .viewport import Viewport

# Brackets show a mark without colour. Of several marks on one cell, the first listed is shown.
BRACKETS: dict[MarkKind, str] = {
    "hint": "**",
    "played": "{}",
    "possible": "()",
    "chosen": "[]",
    "check": "!!",
    "win": "[]",
    "last": "[]",
}
MARK_GROUNDS: dict[MarkKind, Ground] = {
    "possible": "warm",
    "chosen": "marked",
    "hint": "marked",
    "played": "warm",
    "check": "hot",
    "win": "wreck",
}
PIECE_INKS: dict[str, Ink] = {"white": "white", "black": "black", "red": "bad", "yellow": "second"}
BRIGHT_GROUNDS = ("marked", "warm", "hot")
CAPTION_COLUMNS = 10
"""The columns that a caption may take, however small its grid."""
# A hint colours the cells whose odds are above these shares of the best cell's.
WARM_ODDS = 0.6
HOT_ODDS = 0.9


class CellSize(NamedTuple):
    """The columns and rows of text that one cell takes, and whether rows are labelled."""

    columns: int
    rows: int
    has_row_labels: bool = True


class CellFormat(NamedTuple):
    """How every cell of one grid is written."""

    size: CellSize
    has_glyphs: bool
    is_covered: bool
    """Shapes will hide the text, so its colours are not worth sending."""
    confirm: bool


def size_of(grid: Grid, size: CellSize) -> tuple[int, int]:
    """The columns and rows that a grid takes, with its labels and caption."""
    columns = max(_cells_width(grid, size), width(_caption(grid, size)))
    rows = _extent(len(grid.rows), size.rows, grid.lined)
    if grid.caption:
        rows += 1
    if grid.column_labels:
        rows += 1
    return _indent(grid, size) + columns, rows


def as_text(grid: Grid, size: CellSize, viewport: Viewport) -> list[Line]:
    indent = _indent(grid, size)
    cell_format = CellFormat(size, viewport.glyphs, viewport.has_shapes, grid.confirm)
    lines = _headings(grid, size)
    for number, row in enumerate(_marked_rows(grid)):
        if grid.lined and number > 0:
            rule = "┼".join("─" * size.columns for _ in row)
            lines.append([Span(" " * indent + rule, "faint")])
        for cell_line in range(size.rows):
            has_label = indent and cell_line == _middle_line(size)
            label = f"{grid.row_labels[number]} " if has_label else ""
            line = [Span(label.rjust(indent), "faint")]
            for column, (cell, brackets) in enumerate(row):
                if grid.lined and column > 0:
                    line.append(Span("│", "faint"))
                line += _cell_spans(cell, brackets, cell_format, cell_line)
            lines.append(line)
    return lines


def _headings(grid: Grid, size: CellSize) -> list[Line]:
    """The caption and the column labels."""
    indent = " " * _indent(grid, size)
    lines = []
    if caption := _caption(grid, size):
        lines.append([Span(indent + caption, "strong")])
    if grid.column_labels:
        between = " " if grid.lined else ""
        labels = (_centred(label, size.columns, len(label)) for label in grid.column_labels)
        lines.append([Span(indent + between.join(labels), "faint")])
    return lines


def _caption(grid: Grid, size: CellSize) -> str:
    return clip(grid.caption, max(_cells_width(grid, size), CAPTION_COLUMNS))


def _indent(grid: Grid, size: CellSize) -> int:
    return row_label_columns(grid) if size.has_row_labels else 0


def _cells_width(grid: Grid, size: CellSize) -> int:
    return _extent(len(grid.rows[0]), size.columns, grid.lined)


def _extent(cells: int, each: int, is_lined: bool) -> int:
    """The columns or rows that so many cells take, with any lines between them."""
    return cells * each + (cells - 1 if is_lined else 0)


def _middle_line(size: CellSize) -> int:
    return (size.rows - 1) // 2


def _marked_rows(grid: Grid) -> list[list[tuple[Cell, str]]]:
    """Each cell in the colours that its mark or its odds give it, with its mark's brackets."""
    marks = numbered_marks(grid)
    kinds: dict[int, MarkKind] = {}
    for kind in BRACKETS:
        for marked_kind, numbers in marks:
            if marked_kind == kind:
                for number in numbers:
                    kinds.setdefault(number, kind)
    best = best_odds(grid)
    cells = []
    for number, cell in enumerate(cells_of(grid)):
        mark = kinds.get(number)
        cells.append((_recoloured(cell, mark, best), BRACKETS[mark] if mark else ""))
    across = len(grid.rows[0])
    return [cells[start : start + across] for start in range(0, len(cells), across)]


def _recoloured(cell: Cell, mark: MarkKind | None, best: float) -> Cell:
    ground = cell.ground
    odds = (cell.odds or 0) / best
    if odds > HOT_ODDS:
        ground = "hot"
    elif odds > WARM_ODDS:
        ground = "warm"
    if mark == "possible" and ground == "felt":
        cell = cell._replace(ink="white")  # So many moves are possible that colour would glare.
    elif mark and not cell.ring:
        ground = MARK_GROUNDS.get(mark, "marked" if ground in ("light", "dark") else ground)
    if ground == cell.ground and cell.odds is None:
        return cell
    ink = "black" if ground in BRIGHT_GROUNDS and not cell.thing else cell.ink
    # The odds are dropped, or every different number would fill a place in the cache below.
    return cell._replace(ground=ground, ink=ink, odds=None)


@cache
def _cell_spans(
    cell: Cell, brackets: str, cell_format: CellFormat, cell_line: int
) -> tuple[Span, ...]:
    """One line of a cell. The server fills this cache before it forks, so visitors share it."""
    size = cell_format.size
    text, ink, thing = cell.text, cell.ink, None
    if cell_format.has_glyphs:
        thing = cell.thing
        if not thing and cell.ground == "rack" and not cell_format.is_covered:
            thing = HOLE
        glyph = glyph_of(thing, has_outlines=cell_format.is_covered) if thing else ""
        text = glyph or cell.glyph or text
    if thing and thing.colour:
        ink = PIECE_INKS[thing.colour]
    span = Span(" " * size.columns, tap=cell.tap or None, confirm=cell_format.confirm)
    if not cell_format.is_covered:
        span = span._replace(ink=ink, ground=cell.ground)
    is_middle = cell_line == _middle_line(size)
    if thing and (art := figure(thing, cell.text, size.columns, size.rows)):
        return _with_figure(span, art[cell_line], brackets if is_middle else "")
    if not is_middle:
        return (span,)
    # A glyph takes the columns of the text that it stands for, whatever its own length.
    inside = size.columns - len(brackets)
    if brackets and len(cell.text) <= inside:
        left, right = brackets[0], brackets[1]
        return (span._replace(text=left + _centred(text, inside, len(cell.text)) + right),)
    return (span._replace(text=_centred(text, size.columns, len(cell.text))),)


def _with_figure(span: Span, figure_line: str, brackets: str) -> tuple[Span, ...]:
    if not brackets:
        return (span._replace(text=figure_line),)
    left, right = (span._replace(text=bracket, ink="white") for bracket in brackets)
    return left, span._replace(text=figure_line[1:-1]), right


def _centred(text: str, columns: int, text_columns: int) -> str:
    spare = columns - text_columns
    # In an even width a lone character goes right of centre, under a number's last digit.
    left = (spare + 1) // 2 if columns % 2 == 0 else spare // 2
    return " " * left + text + " " * (spare - left)
