"""Lays a game's picture out for the screen at hand."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ...engine.picture import Grid, Note, Picture
from .grid import Shape, as_text, size_of
from .spans import GAP, Block, Line, Span, art, fitted, flowed, length, padded, wrapped
from .viewport import Viewport

MIN_PANEL_COLUMNS = 26
GUTTER = 4


def lay_out(
    picture: Picture,
    news: Sequence[Note],
    guide: str,
    screen: Viewport,
    rows: int,
    takes_taps: bool,
) -> list[Line]:
    """The boards as large as fit, with the words beside them or else below."""
    for boards in _arrangements(picture.grids, screen):
        if not takes_taps:
            boards = [[span._replace(tap=None) for span in line] for line in boards]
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


def _arrangements(grids: Sequence[Grid], screen: Viewport) -> Iterator[list[Line]]:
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
        lines = as_text(grids[0], shape, screen)
        for grid in grids[1:]:
            if screen.narrow and grid.minor:
                left, right = list(map(_with_open_edge, lines)), _miniature(grid, screen)
                used = max(map(length, left))
            else:
                left, right = lines, as_text(grid, shape, screen)
                used = max(map(length, left)) + GUTTER
            pairs = zip_longest(left, right, fillvalue=list[Span]())
            lines = [padded(first, used) + second for first, second in pairs]
        yield lines


def _width(grids: Sequence[Grid], shape: Shape, screen: Viewport) -> int:
    return -GUTTER + sum(
        len(grid.rows[0]) if screen.narrow and grid.minor else GUTTER + size_of(grid, shape)[0]
        for grid in grids
    )


def _miniature(grid: Grid, screen: Viewport) -> list[Line]:
    blanks = [""] * len(grid.column_labels)
    return as_text(grid._replace(column_labels=blanks), Shape(1, 1, has_row_labels=False), screen)


def _with_open_edge(line: Line) -> Line:
    """Takes the colour off a last blank column, which then parts two boards."""
    last = line[-1]
    if not last.text.endswith(" "):
        return line
    return [*line[:-1], last._replace(text=last.text[:-1]), last._replace(text=" ", ground="")]
