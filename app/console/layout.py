"""Lays a game's picture out for the screen at hand."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..engine.picture import Cell, Grid, Note, Picture
from ..engine.text import clip
from .lines import GAP, Block, Line, Span, art, fitted, flowed, length, padded, wrapped
from .screen import Screen

MIN_PANEL_COLUMNS = 26
GUTTER = 4


class Shape(NamedTuple):
    """The columns and rows that one cell takes."""

    columns: int
    rows: int
    has_row_labels: bool = True


def lay_out(
    picture: Picture, news: Sequence[Note], guide: str, screen: Screen, rows: int
) -> list[Line]:
    """The boards as large as fit, with the words beside them or else below."""
    for boards in _arrangements(picture.grids, screen):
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
        if used <= screen.room and whole <= rows:
            break
    # The board should not jump from one screen to the next, so this gap is all or nothing.
    top = [] if screen.narrow or len(picture.grids) > 1 else [Block([[]], worth=2)]
    return fitted([*top, *banner, *blocks], rows)


def _words(
    picture: Picture, news: Sequence[Note], guide: str, columns: int, *, is_beside: bool
) -> list[Block]:
    if is_beside:
        status = [line for note in picture.status for line in wrapped(note.text, columns, note.ink)]
    else:
        status = flowed((Span(*note) for note in picture.status), columns, gap="    ")
    sections = [
        [Block(status, worth=7)],
        [Block(wrapped(text, columns, ink), 3 if ink == "faint" else 6) for text, ink in news],
        [Block(flowed((Span(key, "faint") for key in picture.legend), columns), worth=4)],
        [Block(wrapped(guide, columns, "faint"), worth=1)],
    ]
    gap = [GAP] if is_beside else []
    filled = [section for section in sections if any(block.lines for block in section)]
    return [block for section in filled for block in gap + section]


def _arrangements(grids: Sequence[Grid], screen: Screen) -> Iterator[list[Line]]:
    """Ever smaller ways to draw the grids."""
    if all(grid.lined for grid in grids):
        shapes = [Shape(5, 1)] if screen.plain else [Shape(7, 3), Shape(7, 1), Shape(3, 1)]
    else:
        shapes = [Shape(5, 2)] if screen.colour and len(grids[0].rows) <= 8 else []
        if len(grids[0].rows) > 8:
            shapes += [Shape(4, 1), Shape(4, 1, has_row_labels=not screen.narrow)]
        shapes += [Shape(3, 1), Shape(3, 1, has_row_labels=False)]
    for shape in shapes:
        lines = _drawn(grids[0], shape, screen)
        for grid in grids[1:]:
            if screen.narrow and grid.minor:
                left, right = list(map(_with_open_edge, lines)), _miniature(grid, screen)
                used = max(map(length, left))
            else:
                left, right = lines, _drawn(grid, shape, screen)
                used = max(map(length, left)) + GUTTER
            pairs = zip_longest(left, right, fillvalue=list[Span]())
            lines = [padded(first, used) + second for first, second in pairs]
        yield lines


def _drawn(grid: Grid, shape: Shape, screen: Screen) -> list[Line]:
    labels = grid.row_labels if shape.has_row_labels else ()
    indent = max(map(len, labels), default=-1) + 1
    between = [Span("│", "faint")] if grid.lined else []
    count = len(grid.rows[0])
    total = count * shape.columns + (count - 1) * len(between)
    lines = [[Span(" " * indent + clip(grid.caption, total), "strong")]] if grid.caption else []
    if grid.column_labels:
        heads = (_centred(label, shape.columns) for label in grid.column_labels)
        lines.append([Span(" " * indent + (" " * len(between)).join(heads), "faint")])
    for number, row in enumerate(grid.rows):
        if grid.lined and number:
            lines.append([Span(" " * indent + "┼".join(["─" * shape.columns] * count), "faint")])
        for part in range(shape.rows):
            has_text = part == (shape.rows - 1) // 2
            label = f"{labels[number]} " if labels and has_text else ""
            line = [Span(label.rjust(indent), "faint")]
            for cell in row:
                text = _face(cell, shape.columns, screen) if has_text else " " * shape.columns
                span = Span(text, cell.ink, cell.ground, cell.tap or None, grid.confirm)
                is_large = has_text and cell.piece and screen.is_on_page and screen.glyphs
                line += _enlarged(span, cell, shape) if is_large else [span]
                line += between
            lines.append(line[:-1] if between else line)
    return lines


def _enlarged(span: Span, cell: Cell, shape: Shape) -> Line:
    left, piece, right = span.text.partition(cell.glyph or cell.text)
    large = span._replace(text=piece, piece_rows=2 if shape.rows == 2 else 1)
    return [span._replace(text=left), large, span._replace(text=right)]


def _face(cell: Cell, columns: int, screen: Screen) -> str:
    text = cell.glyph if cell.glyph and screen.glyphs else cell.text
    size = len(cell.text)
    if cell.ring and size + 2 <= columns:
        return f"{cell.ring[0]}{_centred(text, columns - 2, size)}{cell.ring[1]}"
    return _centred(text, columns, size)


def _centred(text: str, columns: int, size: int = 0) -> str:
    spare = columns - (size or len(text))
    # In an even width a lone character goes right of centre, under a number's last digit.
    left = (spare + 1 - columns % 2) // 2
    return " " * left + text + " " * (spare - left)


def _miniature(grid: Grid, screen: Screen) -> list[Line]:
    lines = [[Span(clip(grid.caption, len(grid.rows[0])), "strong")]] if grid.caption else []
    lines += [[]] if grid.column_labels else []
    return lines + [[Span(_face(c, 1, screen), c.ink, c.ground) for c in row] for row in grid.rows]


def _with_open_edge(line: Line) -> Line:
    """Takes the colour off a last blank column, which then parts two boards."""
    last = line[-1]
    if not last.text.endswith(" "):
        return line
    return [*line[:-1], last._replace(text=last.text[:-1]), last._replace(text=" ", ground="")]
