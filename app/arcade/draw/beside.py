"""The layout for a wide window: the board, and a panel of words beside it."""

from typing import NamedTuple

from .boards import GUTTER, Boards, inset_board, inset_of
from .panel import PANEL_INDENT, clock_line, move_lines, player_line, tally_line
from .scene import NEWS_ROWS, Frame, Scene, board_lines, news_blocks, tally_blocks
from .spans import (
    GAP,
    Block,
    Line,
    Priority,
    art,
    blank_lines,
    fitted,
    height,
    indented,
    longest,
    side_by_side,
)
from .viewport import TITLE_ROWS, Viewport

MIN_PANEL_COLUMNS = 26
MIN_PANEL_COLUMNS_WITH_SHAPES = 34
MAX_PANEL_COLUMNS = 44
MIN_PANEL_ROWS = 17
NOTICE_ROWS = 2
NOTICE_ROWS_WITH_BUTTONS = 1
MIN_INSET_ROWS = 5
# With this many rows for the inset or the moves, the panel's parts get blank lines between them.
ROOMY_INSET_ROWS = 9
ROOMY_MOVE_ROWS = 5
GAPS_IN_PANEL = 3


class Panel(NamedTuple):
    """The room beside the board, and what the page puts in it besides the words about the match."""

    columns: int
    rows: int
    title: Line
    notices: list[Line]
    commands: list[Line]
    """The lines of the commands, or of a card that holds them as buttons."""


def with_words_beside(scene: Scene, frame: Frame, viewport: Viewport, boards: Boards) -> list[Line]:
    """Everything above the prompt, or no lines at all if the boards leave no room for a panel."""
    columns = min(viewport.inner_width - boards.columns - GUTTER, MAX_PANEL_COLUMNS)
    least = MIN_PANEL_COLUMNS_WITH_SHAPES if viewport.has_shapes else MIN_PANEL_COLUMNS
    if columns < max(least, longest(art(scene.picture.banner))):
        return []
    if viewport.low:
        # The board needs every row, so the title, the notices and the commands join the panel.
        rows = viewport.rows_above_prompt
        if frame.small_card:
            commands = frame.small_card(columns, rows // 2)
        else:
            commands = frame.commands(columns)[: viewport.command_rows]
        commands = commands or blank_lines(viewport.command_rows)
        panel = Panel(columns, rows, frame.title, frame.notices(columns), commands)
        return _board_and_panel(scene, viewport, boards, panel)
    return _in_full_frame(scene, frame, viewport, boards, columns)


def _in_full_frame(
    scene: Scene, frame: Frame, viewport: Viewport, boards: Boards, columns: int
) -> list[Line]:
    """The title above the board and its panel, and the notices and commands below both."""
    # The commands keep their row while there are none, as when a hint is being worked out.
    commands = frame.commands(viewport.inner_width) or blank_lines(viewport.command_rows)
    notice_rows = NOTICE_ROWS_WITH_BUTTONS if viewport.has_buttons else NOTICE_ROWS
    free_rows = viewport.rows_above_prompt - TITLE_ROWS - notice_rows - len(commands)
    if viewport.has_shapes:
        free_rows -= 1  # The last row stays empty, or the screen would jump at each Enter.
        has_gap = not scene.picture.grids[0].caption
    else:
        has_gap = free_rows > boards.rows
    head = [frame.title]
    if has_gap:
        head += blank_lines(1)
        free_rows -= 1
    rows = min(max(boards.rows, MIN_PANEL_ROWS), free_rows)
    card = frame.card(columns, rows // 2) if frame.card else []
    panel = Panel(columns, rows, title=[], notices=[], commands=card)
    notices = frame.notices(viewport.inner_width)
    if len(notices) > notice_rows + free_rows - rows:
        panel = panel._replace(notices=frame.notices(columns))
        notices = []
    middle = _board_and_panel(scene, viewport, boards, panel)
    if not middle:
        return []
    return head + middle + blank_lines(notice_rows - len(notices)) + notices + commands


def _board_and_panel(scene: Scene, viewport: Viewport, boards: Boards, panel: Panel) -> list[Line]:
    if boards.rows > panel.rows:
        return []
    foot = panel.notices + panel.commands
    rows = panel.rows - len(foot)
    head = [
        Block([panel.title] if panel.title else [], Priority.PADDING),
        Block(art(scene.picture.banner), Priority.IMPORTANT),
    ]
    news = news_blocks(scene, panel.columns, viewport, has_notices=bool(panel.notices))
    if len(scene.players) == 1:
        blocks = _for_one_player(scene, viewport, panel.columns, head, news)
    else:
        blocks = _for_two_players(scene, viewport, panel.columns, rows, head, news)
    lines = fitted(blocks, rows)
    if foot:
        lines += blank_lines(rows - len(lines)) + foot
    return side_by_side(board_lines(scene, boards), lines, GUTTER, boards.columns)


def _for_one_player(
    scene: Scene, viewport: Viewport, columns: int, head: list[Block], news: list[Block]
) -> list[Block]:
    clock = clock_line(scene.players[0])
    upper = [*head, Block([clock] if clock else []), *tally_blocks(scene, columns, viewport)]
    start_of_status, *rest = news
    return [*_with_gaps(upper), start_of_status, *_with_gaps(rest)]


def _with_gaps(blocks: list[Block]) -> list[Block]:
    spaced = []
    for block in blocks:
        if block.lines:
            spaced += [block, GAP]
    return spaced


def _for_two_players(
    scene: Scene, viewport: Viewport, columns: int, rows: int, head: list[Block], news: list[Block]
) -> list[Block]:
    """A player at each end, as they sit at the board, with the moves or an inset between them."""
    far = head + _player_blocks(scene, 1 - scene.facing, columns, viewport)
    near = list(reversed(_player_blocks(scene, scene.facing, columns, viewport)))
    inset = inset_of(scene.picture.grids, viewport)
    news_rows = NEWS_ROWS - 1 if viewport.low else NEWS_ROWS
    room = rows - height(far + near) - max(height(news), news_rows)
    for priority in (Priority.ADVICE, Priority.IMPORTANT):
        if inset and room < MIN_INSET_ROWS:
            room = rows - height(far + near + news, priority)
    is_roomy = room >= (ROOMY_INSET_ROWS if inset else ROOMY_MOVE_ROWS)
    gap = Block(blank_lines(1) if is_roomy else [], Priority.EXTRA)
    room = max(room - GAPS_IN_PANEL * len(gap.lines), 0)
    if inset:
        lines = inset_board(inset, room, columns - PANEL_INDENT, viewport)
        lines = [indented(line, PANEL_INDENT) for line in lines]
    else:
        lines = move_lines(scene.rounds(room), columns)
    middle = Block(lines, Priority.IMPORTANT)
    padding = Block(blank_lines(room - len(lines)), Priority.PADDING)
    return [*far, gap, middle, padding, gap, *near, gap, *news]


def _player_blocks(scene: Scene, seat: int, columns: int, viewport: Viewport) -> list[Block]:
    """A player's name and clock, and then their tallies."""
    tallies = [tally for tally in scene.picture.tallies if tally.seat == seat]
    return [
        Block([player_line(scene.players[seat], columns, PANEL_INDENT)]),
        Block([tally_line(tally, columns, viewport) for tally in tallies], Priority.IMPORTANT),
    ]
