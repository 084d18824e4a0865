"""Lays a game's picture out for the screen at hand."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from ...engine.picture import Cell, Grid, Note, Picture
from ...engine.text import clip
from .spans import GAP, Block, Line, Span, art, fitted, flowed, length, padded, wrapped
from .viewport import Viewport

MIN_PANEL_COLUMNS = 26
GUTTER = 4


class Shape(NamedTuple):
    """The columns and rows that one cell takes."""

    columns: int
    rows: int
    has_row_labels: bool = True


class Pen(NamedTuple):
    shape: Shape
    has_glyphs: bool
    is_on_page: bool
    takes_taps: bool
    confirm: bool


def lay_out(
    picture: Picture,
    news: Sequence[Note],
    guide: str,
    screen: Viewport,
    rows: int,
    takes_taps: bool,
) -> list[Line]:
    """The boards as large as fit, with the words beside them or else below."""
    for boards in _arrangements(picture.grids, screen, takes_taps):
        used = max(map(length, boards))
        panel = screen.room - used - GUTTER
        if panel >= MIN_PANEL_COLUMNS and not screen.plain:
            words = fitted(_words(picture, news, guide, panel, is_beside=True), rows - 3)
            pairs = zip_longest(boards, words, fillvalue=list[Span]())
            blocks = [Block([padded(board, used + GUTTER) + word for board, word in pairs])]
        else:
            indent = Span(" " * ((screen.room - used) // 2 * screen.narrow))
            blocks = [Block([[indent, *line] for line in boards]), Block([[]], worth=2)]
            blocks += _words(picture, news, guide, screen.room, is_beside=False)
        banner = [Block(art(picture.banner), worth=5), GAP] if picture.banner else []
        whole = sum(len(block.lines) for block in [*banner, *blocks] if block.worth > 3)
        if whole <= rows:
            break
    # The board should not jump from one screen to the next, so this gap is all or nothing.
    top = [] if screen.narrow or screen.low or len(picture.grids) > 1 else [Block([[]], worth=2)]
    return fitted([*top, *banner, *blocks], rows)


def _words(
    picture: Picture, news: Sequence[Note], guide: str, columns: int, *, is_beside: bool
) -> list[Block]:
    if is_beside:
        status = [line for note in picture.status for line in wrapped(note.text, columns, note.ink)]
    else:
        status = flowed((Span(*note) for note in picture.status), columns, gap="    ")
    legend = flowed((Span(key, "faint") for key in picture.legend), columns)
    sections = [
        [Block(status, worth=7)],
        [Block(wrapped(text, columns, ink), 3 if ink == "faint" else 6) for text, ink in news],
        [Block(legend, worth=3 if len(news) > 1 else 4)],  # The player's own move matters more.
        [Block(wrapped(guide, columns, "faint"), worth=1)],
    ]
    gap = [GAP] if is_beside else []
    filled = [section for section in sections if any(block.lines for block in section)]
    return [block for section in filled for block in gap + section]


def _arrangements(
    grids: Sequence[Grid], screen: Viewport, takes_taps: bool
) -> Iterator[list[Line]]:
    """Ever smaller ways to draw the grids."""
    if all(grid.lined for grid in grids):
        shapes = [Shape(5, 1)] if screen.plain else [Shape(7, 3), Shape(7, 1), Shape(3, 1)]
    else:
        is_roomy = screen.colour and not screen.low and len(grids[0].rows) <= 8
        shapes = [Shape(5, 2)] if is_roomy else []
        if len(grids[0].rows) > 8:
            shapes += [Shape(4, 1), Shape(4, 1, has_row_labels=not screen.narrow)]
        shapes += [Shape(3, 1), Shape(3, 1, has_row_labels=False)]
    fitting = [shape for shape in shapes if _width(grids, shape, screen) <= screen.room]
    for shape in dict.fromkeys(fitting or shapes[-1:]):
        lines = _drawn(grids[0], shape, screen, takes_taps)
        for grid in grids[1:]:
            if screen.narrow and grid.minor:
                left, right = list(map(_with_open_edge, lines)), _miniature(grid, screen)
                used = max(map(length, left))
            else:
                left, right = lines, _drawn(grid, shape, screen, takes_taps)
                used = max(map(length, left)) + GUTTER
            pairs = zip_longest(left, right, fillvalue=list[Span]())
            lines = [padded(first, used) + second for first, second in pairs]
        yield lines


def _width(grids: Sequence[Grid], shape: Shape, screen: Viewport) -> int:
    return -GUTTER + sum(
        len(grid.rows[0])
        if screen.narrow and grid.minor
        else GUTTER + _indent(grid, shape) + _cells_width(grid, shape)
        for grid in grids
    )


def _indent(grid: Grid, shape: Shape) -> int:
    return max(map(len, grid.row_labels), default=-1) + 1 if shape.has_row_labels else 0


def _cells_width(grid: Grid, shape: Shape) -> int:
    return len(grid.rows[0]) * (shape.columns + grid.lined) - grid.lined


def _drawn(grid: Grid, shape: Shape, screen: Viewport, takes_taps: bool) -> list[Line]:
    indent = " " * _indent(grid, shape)
    caption = clip(grid.caption, _cells_width(grid, shape))
    lines = [[Span(indent + caption, "strong")]] if caption else []
    if grid.column_labels:
        heads = (_centred(label, shape.columns) for label in grid.column_labels)
        lines.append([Span(indent + (" " * grid.lined).join(heads), "faint")])
    pen = Pen(shape, screen.glyphs, screen.is_on_page, takes_taps, grid.confirm)
    between = [Span("│", "faint")] if grid.lined else []
    for number, row in enumerate(grid.rows):
        if grid.lined and number:
            lines.append([Span(indent + "┼".join(["─" * shape.columns] * len(row)), "faint")])
        for part in range(shape.rows):
            has_text = part == (shape.rows - 1) // 2
            label = f"{grid.row_labels[number]} " if indent and has_text else ""
            line = [Span(label.rjust(len(indent)), "faint")]
            for cell in row:
                line += _spans(cell, pen, has_text)
                line += between
            lines.append(line[:-1] if between else line)
    return lines


@cache
def _spans(cell: Cell, pen: Pen, has_text: bool) -> tuple[Span, ...]:
    """One row of a cell. Cached, so that visitors share the warm parent's."""
    shape = pen.shape
    text = _face(cell, shape.columns, pen.has_glyphs) if has_text else " " * shape.columns
    tap = cell.tap if cell.tap and pen.takes_taps else None
    span = Span(text, cell.ink, cell.ground, tap, pen.confirm)
    if not (has_text and cell.piece and pen.has_glyphs and pen.is_on_page):
        return (span,)
    left, piece, right = text.partition(cell.glyph or cell.text)
    large = span._replace(text=piece, piece_rows=2 if shape.rows == 2 else 1)
    return span._replace(text=left), large, span._replace(text=right)


def _face(cell: Cell, columns: int, has_glyphs: bool) -> str:
    text = cell.glyph if cell.glyph and has_glyphs else cell.text
    size = len(cell.text)
    if cell.ring and size + 2 <= columns:
        return f"{cell.ring[0]}{_centred(text, columns - 2, size)}{cell.ring[1]}"
    return _centred(text, columns, size)


def _centred(text: str, columns: int, size: int = 0) -> str:
    spare = columns - (size or len(text))
    # In an even width a lone character goes right of centre, under a number's last digit.
    left = (spare + 1 - columns % 2) // 2
    return " " * left + text + " " * (spare - left)


def _miniature(grid: Grid, screen: Viewport) -> list[Line]:
    lines = [[Span(clip(grid.caption, len(grid.rows[0])), "strong")]] if grid.caption else []
    lines += [[]] if grid.column_labels else []
    pen = Pen(Shape(1, 1), screen.glyphs, is_on_page=False, takes_taps=False, confirm=False)
    return lines + [[span for cell in row for span in _spans(cell, pen, True)] for row in grid.rows]


def _with_open_edge(line: Line) -> Line:
    """Takes the colour off a last blank column, which then parts two boards."""
    last = line[-1]
    if not last.text.endswith(" "):
        return line
    return [*line[:-1], last._replace(text=last.text[:-1]), last._replace(text=" ", ground="")]
