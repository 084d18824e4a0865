"""Lays a scene out: its boards as large as fit, with the words beside them or else below.

A board's size follows from the window alone, wherever it can, so that it stays put between moves.
"""

from .below import spare_rows, with_words_below
from .beside import with_words_beside
from .boards import Boards, sizes
from .panel import players_line
from .scene import Frame, Scene, board_lines, news_blocks, tally_blocks
from .spans import Line, Priority, art, blank_lines, fitted, height
from .viewport import Viewport

LEAST_SHARE_WITH_PANEL = 0.75
"""A board shrinks to this share of its height, but no further, to have the words beside it."""
TALL_GRID_ROWS = 7


def lay_out(scene: Scene, frame: Frame, viewport: Viewport) -> list[Line]:
    """Everything above the prompt."""
    main, *others = scene.picture.grids
    if viewport.is_cramped and len(main.rows) >= TALL_GRID_ROWS and not scene.is_watched:
        main = main._replace(caption="")
    every_size = list(sizes([main, *others], viewport))
    fitting = [boards for boards in every_size if spare_rows(scene, viewport, boards) >= 0]
    fitting = fitting or every_size[-1:]
    for boards in every_size:
        if boards.rows >= LEAST_SHARE_WITH_PANEL * fitting[0].rows:
            lines = with_words_beside(scene, frame, viewport, boards)
            if 0 < len(lines) <= viewport.rows_above_prompt:
                return lines
    return _largest_with_words_below(scene, frame, viewport, fitting)


def _largest_with_words_below(
    scene: Scene, frame: Frame, viewport: Viewport, fitting: list[Boards]
) -> list[Line]:
    # A drawn board has its share of the window to keep. One of text shrinks for the title too.
    shrinks_for = Priority.NEEDED if viewport.has_shapes else Priority.IMPORTANT
    for boards in fitting:
        blocks = with_words_below(scene, frame, viewport, boards)
        if height(blocks, shrinks_for) <= viewport.rows_above_prompt:
            break
    return fitted(blocks, viewport.rows_above_prompt)


def lay_out_plain(scene: Scene, viewport: Viewport) -> list[Line]:
    """A scene for plain output, which scrolls, so that nothing need be left out."""
    columns = viewport.prose_width
    players = players_line(scene.players, columns)
    lines = [players] if players else []
    lines += art(scene.picture.banner)
    lines += board_lines(scene, next(sizes(scene.picture.grids, viewport)))
    lines += blank_lines(1)
    for block in tally_blocks(scene, columns, viewport) + news_blocks(scene, columns, viewport):
        lines += block.lines
    return lines
