"""The layout for a wide screen: the board, and a panel of words beside it."""

from .boards import GUTTER, Boards, inset_board, inset_of
from .panel import clock_line, move_lines, player_line, tally_line
from .scene import NEEDED, NEWS_ROWS, Scene, Trim, board_lines, height, named_tallies, words
from .spans import GAP, Block, Line, Span, art, fitted, length, side_by_side
from .viewport import Viewport

MIN_COLUMNS = 26
MIN_COLUMNS_BY_SHAPES = 34
MAX_COLUMNS = 44
MIN_ROWS = 17
MIN_INSET_ROWS = 5
NOTICE_ROWS = 2


def with_words_beside(scene: Scene, trim: Trim, screen: Viewport, boards: Boards) -> list[Line]:
    """Nothing, if they do not fit. On a low screen the panel holds the trim too."""
    columns = min(screen.inner_width - boards.columns - GUTTER, MAX_COLUMNS)
    least = MIN_COLUMNS_BY_SHAPES if screen.has_shapes else MIN_COLUMNS
    if columns < max([least, *map(length, art(scene.picture.banner))]):
        return []
    head: list[Line] = []
    foot: list[Line] = []
    rows, inside = screen.rows - 1, [trim.notices(columns), trim.commands(columns)[:1] or [[]]]
    if not screen.low:
        # The commands keep their row while there are none, as when a hint is being worked out.
        notices, commands = (
            trim.notices(screen.inner_width),
            trim.commands(screen.inner_width) or [[]],
        )
        # On the page a last row stays free, or the screen would jump at each Enter.
        rows -= 1 + len(commands) + NOTICE_ROWS + screen.has_shapes
        has_gap = not scene.picture.grids[0].caption if screen.has_shapes else rows > boards.rows
        head, free = [trim.title, *[[]] * has_gap], rows - has_gap
        rows = min(max(boards.rows, MIN_ROWS), free)
        if len(notices) <= NOTICE_ROWS + free - rows:
            inside = [[]]
        else:
            inside, notices = inside[:1], []
        foot = [*[[]] * (NOTICE_ROWS - len(notices)), *notices, *commands]
    if boards.rows > rows:
        return []
    panel = _panel(scene, screen, columns, rows, trim.title * screen.low, inside)
    lines = head + side_by_side(board_lines(scene, boards), panel, GUTTER, boards.columns) + foot
    return lines if len(lines) < screen.rows else []


def _panel(
    scene: Scene, screen: Viewport, columns: int, rows: int, title: Line, foot: list[list[Line]]
) -> list[Line]:
    """At its `foot` are the notices, and perhaps the commands."""
    last = [line for lines in foot for line in lines]
    head = [
        Block([title] if title else [], priority=2),
        Block(art(scene.picture.banner), NEEDED - 1),
    ]
    told = words(scene, columns, screen, has_notices=bool(foot[0]))
    if len(scene.players) == 1:
        clock = clock_line(scene.players[0])
        parts = [*head, Block([clock] if clock else []), *named_tallies(scene, columns, screen)]
        blocks = [block for part in parts if part.lines for block in (part, GAP)]
        blocks += [told[0], *(block for part in told[1:] if part.lines for block in (part, GAP))]
    else:
        blocks = _table(scene, screen, columns, rows - len(last), head, told)
    lines = fitted(blocks, rows - len(last))
    return [*lines, *[[]] * (rows - len(lines) - len(last) if last else 0), *last]


def _table(
    scene: Scene, screen: Viewport, columns: int, rows: int, head: list[Block], told: list[Block]
) -> list[Block]:
    """A player at each end, as they sit at the board, with the moves or an inset between."""
    far = head + _seat(scene, 1 - scene.facing, columns, screen)
    near = _seat(scene, scene.facing, columns, screen)[::-1]
    grid = inset_of(scene.picture.grids, screen)
    room = rows - height(far + near) - max(height(told), NEWS_ROWS - screen.low)
    for worth in (NEEDED - 2, NEEDED - 1):
        if grid and room < MIN_INSET_ROWS:
            room = rows - height(far + near + told, worth)
    gap = [Block([[]], priority=3)] * (room > (8 if grid else 4))
    room = max(room - 3 * len(gap), 0)
    if grid:
        middle = [[Span("  "), *line] for line in inset_board(grid, room, columns - 2, screen)]
    else:
        middle = move_lines(scene.rounds(room), columns)
    filler = Block([[]] * (room - len(middle)), priority=2)
    return [*far, *gap, Block(middle, NEEDED - 1), filler, *gap, *near, *gap, *told]


def _seat(scene: Scene, seat: int, columns: int, screen: Viewport) -> list[Block]:
    tallies = [tally for tally in scene.picture.tallies if tally.seat == seat]
    return [
        Block([player_line(scene.players[seat], columns, indent=2)]),
        Block([tally_line(tally, columns, screen) for tally in tallies], NEEDED - 1),
    ]
