"""The layout for an upright window: the players above the board, and the words below it."""

import re

from .boards import Boards, inset_board, inset_of
from .panel import moves_in_a_row, players_line
from .scene import NEWS_ROWS, Frame, Scene, board_lines, news_blocks, tally_blocks
from .spans import (
    GAP,
    Block,
    Line,
    Priority,
    Span,
    art,
    blank_lines,
    fitted,
    height,
    indented,
    length,
    longest,
    padded,
    side_by_side,
)
from .viewport import LOW_ROWS, TITLE_ROWS, Viewport

LEAST_COMMAND_ROWS = 1
"""Drawn buttons need more rows, and take them from the latest moves, never from the board."""
# What is added as the window has more rows to spare.
SPARE_ROWS_FOR_MOVES = 2
SPARE_ROWS_FOR_TITLE = 3
SPARE_ROWS_FOR_GAP = 4
ROUNDS_IN_A_ROW = 3
MAX_INSET_ROWS = 6
INSET_GAP = 1
MIN_ROWS_UNDER_BANNER = 2


def spare_rows(scene: Scene, viewport: Viewport, boards: Boards) -> int:
    """The rows left over by the title, the players, the boards, the news and the commands."""
    used = boards.rows + NEWS_ROWS + LEAST_COMMAND_ROWS
    if _always_has_title(viewport):
        used += TITLE_ROWS
    if players_line(scene.players, viewport.prose_width):
        used += 1
    return viewport.rows_above_prompt - used


def with_words_below(scene: Scene, frame: Frame, viewport: Viewport, boards: Boards) -> list[Block]:
    """Everything above the prompt, as blocks that have yet to be fitted to the window."""
    columns = viewport.inner_width
    spare = spare_rows(scene, viewport, boards)
    players = players_line(scene.players, viewport.prose_width)
    notices = frame.notices(columns)
    if viewport.has_buttons and len(scene.players) == 1:
        scene, players = _with_status_beside_clock(scene, players, columns)
        if len(notices) > 1 and scene.takes_taps:
            # A lone player can see their last shot on the board, but not how many they have left.
            scene = scene._replace(news=())
    top = _down_to_board(scene, frame, viewport, boards, players)
    in_sight = viewport.command_rows
    commands = frame.commands(columns) or blank_lines(in_sight)
    if frame.small_card:
        most_rows = viewport.rows_above_prompt - height(top, Priority.NEEDED) - len(notices)
        commands = frame.small_card(columns, most_rows)
        in_sight = len(commands)
    foot = [Block(notices), Block(commands[:in_sight], Priority.NEEDED)]
    rows = viewport.rows_above_prompt - height(top) - height(foot)
    has_notices = bool(notices or frame.small_card)
    middle = _under_board(scene, viewport, rows, spare, has_notices=has_notices)
    if frame.small_card:  # It says how the game ended, so the board need not shrink for the news.
        middle = [Block(lines, priority - 1) for lines, priority in middle]
    if viewport.has_buttons:
        # The buttons keep to the foot of the window, so that none moves from under a finger.
        shown = fitted(middle, max(rows, height(middle, Priority.NEEDED)))
        middle = [Block(shown, Priority.NEEDED), *(GAP for _ in range(rows - len(shown)))]
    return [*top, *middle, *foot, Block(commands[in_sight:], Priority.REFERENCE)]


def _with_status_beside_clock(scene: Scene, clock: Line, columns: int) -> tuple[Scene, Line]:
    """Moves the status's last note to a lone player's clock line, to save a row under the board."""
    status = scene.picture.status
    if not (clock and status):
        return scene, clock
    last = Span(status[-1].text, status[-1].ink)
    room = columns - length([last])
    if length(clock) >= room:
        return scene, clock
    picture = scene.picture._replace(status=status[:-1])
    return scene._replace(picture=picture), [*padded(clock, room), last]


def _down_to_board(
    scene: Scene, frame: Frame, viewport: Viewport, boards: Boards, players: Line
) -> list[Block]:
    spare = spare_rows(scene, viewport, boards)
    blocks = []
    if _always_has_title(viewport) or spare >= SPARE_ROWS_FOR_TITLE:
        blocks.append(Block([frame.title], Priority.IMPORTANT))
    if players:
        blocks.append(Block([players]))
    indent = (viewport.inner_width - boards.columns) // 2 if viewport.narrow else 0
    blocks.append(Block([indented(line, indent) for line in board_lines(scene, boards)]))
    if spare >= SPARE_ROWS_FOR_GAP:
        blocks.append(Block(blank_lines(1), Priority.PADDING))
    return blocks


def _under_board(
    scene: Scene, viewport: Viewport, rows: int, spare: int, *, has_notices: bool
) -> list[Block]:
    """The words about the match, with any inset to their left."""
    columns = viewport.inner_width
    inset: list[Line] = []
    if grid := inset_of(scene.picture.grids, viewport):
        inset_rows = min(NEWS_ROWS + spare // 2, rows, MAX_INSET_ROWS)
        inset = inset_board(grid, inset_rows, columns // 3, viewport)
    if inset:
        columns -= longest(inset) + INSET_GAP
    blocks = [Block(_banner(scene, rows), Priority.NEEDED), *tally_blocks(scene, columns, viewport)]
    if spare >= SPARE_ROWS_FOR_MOVES:
        moves = moves_in_a_row(scene.rounds(ROUNDS_IN_A_ROW), columns)
        blocks.append(Block([moves] if moves else [], Priority.EXTRA))
    blocks += news_blocks(scene, columns, viewport, has_notices=has_notices, rows=rows)
    if not inset:
        return blocks
    words = fitted(blocks, max(height(blocks, Priority.NEEDED), rows))
    return [Block(side_by_side(inset, words, INSET_GAP), Priority.NEEDED)]


def _always_has_title(viewport: Viewport) -> bool:
    """Whether the title keeps its row. A drawn board may take that row, and so may a low window."""
    return not viewport.has_shapes and viewport.rows > LOW_ROWS


def _banner(scene: Scene, rows: int) -> list[Line]:
    """The picture's banner, or only the words in its middle where it would crowd out the news."""
    lines = art(scene.picture.banner)
    if not lines or len(lines) + MIN_ROWS_UNDER_BANNER <= rows:
        return lines
    [middle] = lines[len(lines) // 2]
    without_art = re.sub(r"^[\W_]+(?=\w)", "", middle.text)
    return [[middle._replace(text=without_art)]]
