"""Lays a scene out: its boards as large as fit, with the words beside them or else below.

A board's size follows from the screen alone, wherever it can, so that it stays put between moves.
"""

from .below import spare_rows, with_words_below
from .beside import with_words_beside
from .boards import sizes
from .panel import bar
from .scene import NEEDED, Scene, Trim, board_lines, height, named_tallies, words
from .spans import Line, art, fitted
from .viewport import Viewport

PANEL_WORTH = 0.75
"""How far a board will shrink to have the words beside it."""
TALL_GRID = 7


def lay_out(scene: Scene, trim: Trim, screen: Viewport) -> list[Line]:
    """Everything above the prompt."""
    main, *others = scene.picture.grids
    if screen.is_cramped and len(main.rows) >= TALL_GRID and not scene.is_watched:
        main = main._replace(caption="")
    choices = list(sizes([main, *others], screen))
    largest = next((b for b in choices if spare_rows(scene, screen, b) >= 0), choices[-1])
    for boards in choices:
        is_worth_it = boards.rows >= PANEL_WORTH * largest.rows
        if is_worth_it and (lines := with_words_beside(scene, trim, screen, boards)):
            return lines
    # A drawn board has a share of the window to keep. One of text gives way to the title too.
    worth = NEEDED if screen.has_shapes else NEEDED - 1
    for boards in choices[choices.index(largest) :]:
        blocks = with_words_below(scene, trim, screen, boards)
        if height(blocks, worth) < screen.rows:
            break
    return fitted(blocks, screen.rows - 1)


def in_plain(scene: Scene, screen: Viewport) -> list[Line]:
    """For output that has no height."""
    players = bar(scene.players, screen.prose_width)
    blocks = named_tallies(scene, screen.prose_width, screen) + words(
        scene, screen.prose_width, screen
    )
    return [
        *([players] if players else []),
        *art(scene.picture.banner),
        *board_lines(scene, next(sizes(scene.picture.grids, screen))),
        [],
        *(line for block in blocks for line in block.lines),
    ]
