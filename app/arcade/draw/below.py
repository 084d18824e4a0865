"""The layout for an upright screen: the players above the board, and the words below."""

import re

from .boards import Boards, inset_board, inset_of
from .panel import bar, moves_in_a_row
from .scene import NEEDED, NEWS_ROWS, Scene, Trim, board_lines, height, named_tallies, words
from .spans import Block, Line, Span, art, fitted, length, side_by_side
from .viewport import LOW, Viewport

MAX_INSET_ROWS = 6
ROUNDS_IN_A_ROW = 3


def spare_rows(scene: Scene, screen: Viewport, boards: Boards) -> int:
    """Those left by the headings, the board, the news, the commands and the prompt."""
    heads = bool(bar(scene.players, screen.prose_width)) + _keeps_title(screen)
    return screen.rows - heads - boards.rows - NEWS_ROWS - 2


def with_words_below(scene: Scene, trim: Trim, screen: Viewport, boards: Boards) -> list[Block]:
    columns, players = screen.inner_width, bar(scene.players, screen.prose_width)
    spare = spare_rows(scene, screen, boards)
    indent = Span(" " * ((columns - boards.columns) // 2 * screen.narrow))
    top = [
        Block([trim.title] * (_keeps_title(screen) or spare > 2), NEEDED - 1),
        Block([players] if players else []),
        Block([[indent, *line] for line in board_lines(scene, boards)]),
        Block([[]] * (spare > 3), priority=2),
    ]
    notices = trim.notices(columns)
    first, *rest = trim.commands(columns) or [[]]
    foot = [Block(notices), Block([first], NEEDED), Block(rest, priority=4)]
    rows = screen.rows - 1 - height(top + foot[:2])
    inset: list[Line] = []
    if grid := inset_of(scene.picture.grids, screen):
        inset_rows = min(NEWS_ROWS + spare // 2, rows, MAX_INSET_ROWS)
        inset = inset_board(grid, inset_rows, columns // 3, screen)
        columns -= max(map(length, inset), default=-1) + 1
    moves = moves_in_a_row(scene.rounds(ROUNDS_IN_A_ROW), columns) if spare > 1 else []
    middle = [
        Block(_banner(scene, rows), NEEDED),
        *named_tallies(scene, columns, screen),
        Block([moves] if moves else [], priority=3),
        *words(scene, columns, screen, has_notices=bool(notices), rows=rows),
    ]
    if inset:
        beside = fitted(middle, max(height(middle, NEEDED), rows))
        middle = [Block(side_by_side(inset, beside, 1), NEEDED)]
    return top + middle + foot


def _keeps_title(screen: Viewport) -> bool:
    """A drawn board can use every row that it is given, and one of text cannot."""
    return not screen.has_shapes and screen.rows > LOW


def _banner(scene: Scene, rows: int) -> list[Line]:
    """Only the words of its middle line, where the whole would crowd out the news."""
    lines = art(scene.picture.banner)
    if len(lines) + 2 <= rows or not lines:
        return lines
    [middle] = lines[len(lines) // 2]
    return [[middle._replace(text=re.sub(r"^[\W_]+(?=\w)", "", middle.text))]]
