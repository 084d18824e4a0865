"""A picture's grids at each size that a window could give them, from the largest down."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from ...engine.picture import Grid
from ...engine.text import clip
from .grid import CellSize, as_text, size_of
from .shapes import board_drawing, label_room
from .spans import Line, Span, covered, padded, side_by_side
from .viewport import Viewport

GUTTER = 4
"""The columns between two boards, or between a board and the words beside it."""

# Sizes for boards of text.
SMALL = CellSize(3, 1)
UNLABELLED = CellSize(3, 1, has_row_labels=False)
SQUEEZED = CellSize(2, 1)
MINIATURE = CellSize(1, 1, has_row_labels=False)
LINED_SIZES = (CellSize(11, 5), CellSize(7, 3), CellSize(7, 1))
PLAIN_LINED_SIZE = CellSize(5, 1)
COLOURED_SIZES = (CellSize(9, 4), CellSize(7, 3), CellSize(5, 2))
WIDE = CellSize(4, 1)
MOST_ROWS_FOR_TALL_CELLS = 8

# Limits for boards that the browser draws.
MIN_DRAWN_ROWS = 3
MAX_CELL_ROWS = 8
MIN_CAPTIONED_INSET_ROWS = 8
ROW_SLACK = 0.6
"""A board may leave this much of its last row empty, so as to fill the window's width."""
COLUMN_SLACK = 0.2
"""A board shrinks by this much of a column, sooner than take one more."""


class Boards(NamedTuple):
    """A picture's grids, side by side, at one size. Many sizes are measured and one is drawn."""

    columns: int
    rows: int
    draw: Callable[[], list[Line]]


class TextBoard(NamedTuple):
    """One grid in a row of boards of text."""

    grid: Grid
    size: CellSize
    gap: int
    """The columns between this board and the one before it."""


def sizes(grids: Sequence[Grid], viewport: Viewport) -> Iterator[Boards]:
    """Every size that the grids could have, the largest first. An inset is not among them."""
    if not viewport.has_shapes:
        return _text_sizes(grids, viewport)
    inset = inset_of(grids, viewport)
    return _drawn_sizes([grid for grid in grids if grid is not inset], viewport)


def inset_of(grids: Sequence[Grid], viewport: Viewport) -> Grid | None:
    """The grid that the browser draws small among the words, such as the player's own fleet."""
    if not viewport.has_shapes:
        return None
    return next((grid for grid in grids[1:] if grid.minor), None)


def inset_board(grid: Grid, rows: int, columns: int, viewport: Viewport) -> list[Line]:
    """Draws an inset as large as fits. Gives no lines if it does not fit at all."""
    if rows < MIN_CAPTIONED_INSET_ROWS:
        grid = grid._replace(caption="")
    for boards in _drawn_sizes([grid], viewport):
        if boards.rows <= rows and boards.columns <= columns:
            return boards.draw()
    return []


def _text_sizes(grids: Sequence[Grid], viewport: Viewport) -> Iterator[Boards]:
    for size in _larger_sizes(grids, viewport):
        boards = _text_boards(grids, size, viewport)
        if boards.columns <= viewport.inner_width:
            yield boards
    # Row labels and the room for a mark's brackets are given up only for want of width.
    for size in (SMALL, UNLABELLED, SQUEEZED):
        boards = _text_boards(grids, size, viewport)
        if boards.columns <= viewport.inner_width:
            break
    yield boards


def _larger_sizes(grids: Sequence[Grid], viewport: Viewport) -> list[CellSize]:
    if all(grid.lined for grid in grids):
        return [PLAIN_LINED_SIZE] if viewport.plain else list(LINED_SIZES)
    # With no lines between them, only colour shows where a large cell ends.
    larger = list(COLOURED_SIZES) if viewport.colour else []
    if len(grids[0].rows) > MOST_ROWS_FOR_TALL_CELLS:
        larger += [WIDE, WIDE._replace(has_row_labels=not viewport.narrow)]
    return larger


def _text_boards(grids: Sequence[Grid], size: CellSize, viewport: Viewport) -> Boards:
    boards = [TextBoard(grids[0], size, gap=0)]
    for grid in grids[1:]:
        if viewport.narrow and grid.minor:
            unlabelled = grid._replace(column_labels=["" for _ in grid.column_labels])
            boards.append(TextBoard(unlabelled, MINIATURE, gap=0))
        else:
            boards.append(TextBoard(grid, size, GUTTER))
    columns = rows = 0
    for board in boards:
        board_columns, board_rows = size_of(board.grid, board.size)
        columns += board.gap + board_columns
        rows = max(rows, board_rows)
    return Boards(columns, rows, partial(_draw_text, boards, viewport))


def _draw_text(boards: list[TextBoard], viewport: Viewport) -> list[Line]:
    lines: list[Line] = []
    for grid, size, gap in boards:
        if not gap:
            lines = [_with_open_edge(line) for line in lines]
        lines = side_by_side(lines, as_text(grid, size, viewport), gap)
    return lines


def _with_open_edge(line: Line) -> Line:
    """Takes the colour off a line's last column, if that is blank, to part it from a neighbour."""
    last = line[-1]
    if not last.text.endswith(" "):
        return line
    return [*line[:-1], last._replace(text=last.text[:-1]), last._replace(text=" ", ground="")]


def _drawn_sizes(grids: Sequence[Grid], viewport: Viewport) -> Iterator[Boards]:
    """The sizes at which the browser could draw the grids, all with square cells of one size."""
    cells_down = max(len(grid.rows) for grid in grids)
    cells_across = sum(len(grid.rows[0]) for grid in grids)
    gutters = GUTTER * (len(grids) - 1)
    label_columns = sum(label_room(grid)[0] for grid in grids)
    heading_rows = max(label_room(grid)[1] + (1 if grid.caption else 0) for grid in grids)
    widest_cell = (viewport.inner_width - label_columns - gutters) / cells_across
    rows_at_full_width = int(widest_cell * cells_down / viewport.aspect + ROW_SLACK)
    most_rows = max(min(rows_at_full_width, viewport.rows, MAX_CELL_ROWS * cells_down), 1)
    fewest_rows = min(MIN_DRAWN_ROWS, cells_down, most_rows)
    for rows in reversed(range(fewest_rows, most_rows + 1)):
        cell = min(rows * viewport.aspect / cells_down, widest_cell)
        widths = [
            ceil(cell * len(grid.rows[0]) - COLUMN_SLACK) + label_room(grid)[0] for grid in grids
        ]
        spare = viewport.inner_width - sum(widths) - gutters
        if viewport.narrow and spare < viewport.inner_width / 2 and spare % 2:
            widths[0] += 1  # An even number of columns is left, so the board can be centred.
        draw = partial(_draw_shapes, grids, widths, rows + heading_rows, viewport)
        yield Boards(sum(widths) + gutters, rows + heading_rows, draw)


def _draw_shapes(
    grids: Sequence[Grid], widths: list[int], rows: int, viewport: Viewport
) -> list[Line]:
    lines: list[Line] = []
    for grid, columns in zip(grids, widths, strict=True):
        caption = [[Span(clip(grid.caption, columns), "faint")]] if grid.caption else []
        drawing = board_drawing(grid, columns, rows - len(caption))
        text = _text_to_cover(grid._replace(caption=""), columns, viewport)[-drawing.rows :]
        board = [padded(line, columns) for line in covered(text, drawing)]
        lines = side_by_side(lines, caption + board, GUTTER if lines else 0)
    return lines


def _text_to_cover(grid: Grid, columns: int, viewport: Viewport) -> list[Line]:
    """The board as text, which lies under its shapes in case they cannot be drawn."""
    for size in (SMALL, UNLABELLED, SQUEEZED._replace(has_row_labels=False)):
        if size_of(grid, size)[0] <= columns:
            return as_text(grid, size, viewport)
    return as_text(grid, MINIATURE, viewport)
