"""A picture's grids at each size that a screen could give them, from the largest down."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from ...engine.picture import Grid
from ...engine.text import clip
from .grid import Shape, as_text, size_of
from .shapes import board_drawing, margins
from .spans import Line, Span, clipped, side_by_side
from .viewport import Viewport

GUTTER = 4
MIN_DRAWN_ROWS = 3
MAX_CELL_ROWS = 8
SMALLEST = (Shape(3, 1), Shape(3, 1, has_row_labels=False), Shape(2, 1, has_row_labels=False))


class Boards(NamedTuple):
    """Measured first, since only one size is ever drawn."""

    columns: int
    rows: int
    draw: Callable[[], list[Line]]


def sizes(grids: Sequence[Grid], screen: Viewport) -> Iterator[Boards]:
    """Without the grid that is an inset."""
    if not screen.has_shapes:
        return _text_sizes(grids, screen)
    inset = inset_of(grids, screen)
    return _drawn_sizes([grid for grid in grids if grid is not inset], screen)


def inset_of(grids: Sequence[Grid], screen: Viewport) -> Grid | None:
    """On the page, a minor grid is drawn small among the words."""
    return next((grid for grid in grids[1:] if grid.minor and screen.has_shapes), None)


def inset_board(grid: Grid, rows: int, columns: int, screen: Viewport) -> list[Line]:
    """As large as fits."""
    grid = grid._replace(caption=grid.caption if rows > 7 else "")
    fitting = (b for b in _drawn_sizes([grid], screen) if b.rows <= rows and b.columns <= columns)
    return next((boards.draw() for boards in fitting), [])


def _text_sizes(grids: Sequence[Grid], screen: Viewport) -> Iterator[Boards]:
    if all(grid.lined for grid in grids):
        larger = [Shape(5, 1)] if screen.plain else [Shape(11, 5), Shape(7, 3), Shape(7, 1)]
    else:
        larger = [Shape(9, 4), Shape(7, 3), Shape(5, 2)] if screen.colour else []
        if len(grids[0].rows) > 8:
            larger += [Shape(4, 1), Shape(4, 1, has_row_labels=not screen.narrow)]
    for shape in (*larger, *SMALLEST[:2]):
        parts = [(grids[0], shape, 0), *(_second(grid, shape, screen) for grid in grids[1:])]
        measures = [size_of(grid, cells) for grid, cells, _ in parts]
        columns = sum(size[0] for size in measures) + sum(gap for *_, gap in parts)
        if columns <= screen.inner_width or shape == SMALLEST[1]:
            yield Boards(columns, max(size[1] for size in measures), partial(_text, parts, screen))
            if shape == SMALLEST[0]:
                return  # Row labels go only for want of width.


def _second(grid: Grid, shape: Shape, screen: Viewport) -> tuple[Grid, Shape, int]:
    if not (screen.narrow and grid.minor):
        return grid, shape, GUTTER
    miniature = grid._replace(column_labels=[""] * len(grid.column_labels))
    return miniature, Shape(1, 1, has_row_labels=False), 0


def _text(parts: list[tuple[Grid, Shape, int]], screen: Viewport) -> list[Line]:
    lines: list[Line] = []
    for grid, shape, gap in parts:
        left = lines if gap else list(map(_with_open_edge, lines))
        lines = side_by_side(left, as_text(grid, shape, screen), gap)
    return lines


def _with_open_edge(line: Line) -> Line:
    """Takes the colour off a last blank column, which then parts two boards."""
    last = line[-1]
    if not last.text.endswith(" "):
        return line
    return [*line[:-1], last._replace(text=last.text[:-1]), last._replace(text=" ", ground="")]


def _drawn_sizes(grids: Sequence[Grid], screen: Viewport) -> Iterator[Boards]:
    """The cells of every grid are of one size, and square."""
    tallest = max(len(grid.rows) for grid in grids)
    across = sum(len(grid.rows[0]) for grid in grids)
    beside = sum(margins(grid)[0] + GUTTER for grid in grids) - GUTTER
    above = max(margins(grid)[1] + bool(grid.caption) for grid in grids)
    widest = (screen.inner_width - beside) / across
    most = min(int(widest * tallest / screen.aspect + 0.6), screen.rows, MAX_CELL_ROWS * tallest)
    for rows in range(max(most, 1), min(MIN_DRAWN_ROWS, tallest, max(most, 1)) - 1, -1):
        cell = min(rows * screen.aspect / tallest, widest)
        widths = [ceil(cell * len(grid.rows[0]) - 0.2) + margins(grid)[0] for grid in grids]
        columns = sum(widths) + GUTTER * (len(grids) - 1)
        if (
            screen.narrow
            and 2 * columns > screen.inner_width
            and (screen.inner_width - columns) % 2
        ):
            # The page centres a board in its rectangle, which can now be centred itself.
            widths[0], columns = widths[0] + 1, columns + 1
        yield Boards(columns, rows + above, partial(_drawn, grids, widths, rows + above, screen))


def _drawn(grids: Sequence[Grid], widths: list[int], rows: int, screen: Viewport) -> list[Line]:
    lines: list[Line] = []
    for grid, columns in zip(grids, widths, strict=True):
        caption = [[Span(clip(grid.caption, columns), "faint")]] if grid.caption else []
        first, *rest = _underlay(grid._replace(caption=""), columns, rows - len(caption), screen)
        anchor = Span("", drawing=board_drawing(grid, columns, len(rest) + 1))
        lines = side_by_side(lines, [*caption, [anchor, *first], *rest], GUTTER * bool(lines))
    return lines


def _underlay(grid: Grid, columns: int, rows: int, screen: Viewport) -> list[Line]:
    """The text that the shapes cover, on exactly their rectangle."""
    fitting = (shape for shape in SMALLEST if size_of(grid, shape)[0] <= columns)
    lines = as_text(grid, next(fitting, Shape(1, 1, has_row_labels=False)), screen)[-rows:]
    return [clipped(line, columns) for line in lines + [[]] * (rows - len(lines))]
