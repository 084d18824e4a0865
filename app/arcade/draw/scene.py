"""Lays out a match: its boards as large as fit, with the words beside them or else below.

A board's size follows from the screen alone, wherever it can, so that it stays put between moves.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...engine.picture import Grid, Note, Picture
from ...engine.text import width
from .boards import GUTTER, Boards, inset_board, sizes
from .panel import (
    Player,
    Round,
    bar,
    clock_line,
    move_lines,
    moves_in_a_row,
    player_line,
    tally_line,
)
from .spans import GAP, Block, Line, Span, art, fitted, flowed, length, side_by_side, wrapped
from .viewport import LOW, Viewport

MIN_PANEL_COLUMNS = 26
MIN_DRAWN_PANEL_COLUMNS = 34
MAX_PANEL_COLUMNS = 44
MIN_PANEL_ROWS = 17
PANEL_WORTH = 0.75
"""How far a board will shrink to have the words beside it."""
NOTICE_ROWS = 2
NEWS_ROWS = 4
MIN_INSET_ROWS = 4
ROUNDS_IN_A_ROW = 3
NEEDED = 8
"""The worth of what a board shrinks for."""


class Scene(NamedTuple):
    picture: Picture
    players: Sequence[Player]
    facing: int = 0
    """The seat at the foot of the board."""
    news: Sequence[Note] = ()
    rounds: Callable[[int], Sequence[Round]] = lambda count: ()
    """Takes how many of the latest are wanted."""
    guide: str = ""
    takes_taps: bool = True
    is_mid_move: bool = False
    """A finger is on its way to a second cell, so news gives way before the board does."""


class Trim(NamedTuple):
    """What the page puts round a scene. The last two take the columns that they may fill."""

    title: Line
    notices: Callable[[int], list[Line]]
    commands: Callable[[int], list[Line]]


def lay_out(scene: Scene, trim: Trim, screen: Viewport) -> list[Line]:
    """Everything above the prompt."""
    grids = scene.picture.grids
    if screen.has_shapes and (screen.low or screen.narrow) and len(scene.players) > 1:
        is_named = len(grids) > 1 and screen.rows >= 24 and screen.aspect > 2.5
        grids = [grids[0]._replace(caption=grids[0].caption * is_named), *grids[1:]]
    choices = list(sizes(grids, screen))
    largest = next((b for b in choices if _spare(scene, screen, b) >= 0), choices[-1])
    for boards in choices:
        is_worth_it = boards.rows >= PANEL_WORTH * largest.rows
        if is_worth_it and (lines := _beside(scene, trim, screen, boards)):
            return lines
    for boards in choices[choices.index(largest) :]:
        blocks = _stack(scene, trim, screen, boards)
        if _height(blocks, NEEDED) < screen.rows:
            break
    return fitted(blocks, screen.rows - 1)


def in_plain(scene: Scene, screen: Viewport) -> list[Line]:
    """For output that has no height."""
    picture, columns = scene.picture, screen.room
    players = bar(scene.players, columns)
    words = _tallies(scene, columns, screen) + _words(scene, columns, screen, has_notices=False)
    return [
        *([players] if players else []),
        *art(picture.banner),
        *_drawn(scene, next(sizes(picture.grids, screen))),
        [],
        *(line for block in words for line in block.lines),
    ]


def _drawn(scene: Scene, boards: Boards) -> list[Line]:
    lines = boards.draw()
    if scene.takes_taps:
        return lines
    return [[_inert(span) for span in line] for line in lines]


def _inert(span: Span) -> Span:
    return span._replace(tap=None, drawing=span.drawing and span.drawing._replace(is_live=False))


def _beside(scene: Scene, trim: Trim, screen: Viewport, boards: Boards) -> list[Line]:
    columns = min(screen.span - boards.columns - GUTTER, MAX_PANEL_COLUMNS)
    least = MIN_DRAWN_PANEL_COLUMNS if screen.has_shapes else MIN_PANEL_COLUMNS
    if columns < max([least, *map(length, art(scene.picture.banner))]):
        return []
    rows = screen.rows - 1
    head: list[Line] = []
    foot: list[Line] = []
    inside = [Block(trim.notices(columns)), Block(trim.commands(columns)[:1])]
    if not screen.low:
        commands = trim.commands(screen.span)
        # A prompt on the last row would make the screen jump at each Enter.
        rows -= 1 + len(commands) + NOTICE_ROWS + screen.has_shapes
        has_gap = not scene.picture.grids[0].caption if screen.has_shapes else rows > boards.rows
        head = [trim.title, *[[]] * has_gap]
        rows -= len(head) - 1
        notices = trim.notices(screen.span)
        fit_below = len(notices) <= NOTICE_ROWS + max(rows - max(boards.rows, MIN_PANEL_ROWS), 0)
        below = notices * fit_below
        foot = [*[[]] * (NOTICE_ROWS - len(below)), *below, *commands]
        inside = [] if fit_below else inside[:1]
    if boards.rows > rows:
        return []
    rows = rows if screen.low else min(max(boards.rows, MIN_PANEL_ROWS), rows)
    panel = _panel(scene, screen, columns, rows, trim.title * screen.low, inside)
    body = side_by_side(_drawn(scene, boards), panel, GUTTER, boards.columns)
    lines = [*head, *body, *foot]
    return lines if len(lines) < screen.rows else []


def _panel(
    scene: Scene, screen: Viewport, columns: int, rows: int, title: Line, foot: list[Block]
) -> list[Line]:
    """A player at each end, as they sit at the board, with the moves between and the news below."""
    has_notices = bool(foot and foot[0].lines)
    words = [*_words(scene, columns, screen, has_notices=has_notices)]
    head = [Block([title] if title else [], worth=2), Block(art(scene.picture.banner), worth=7)]
    if len(scene.players) == 1:
        head += [Block([clock] if (clock := clock_line(scene.players[0])) else [])]
        head += _tallies(scene, columns, screen)
        spaced = [part for block in head + words if block.lines for part in (block, GAP)]
        return _with_foot(spaced, foot, rows)
    far, near = (
        _seat(scene, scene.players[seat], columns, screen)
        for seat in (1 - scene.facing, scene.facing)
    )
    seats = [*head, *far, *reversed(near)]
    inset = _inset(scene, screen)
    room = rows - _height(seats) - max(_height(words + foot), NEWS_ROWS + len(foot) // 2)
    if inset and room < MIN_INSET_ROWS + 1:
        room = rows - _height(seats + words + foot, NEEDED - 1)
    gap = [Block([[]], worth=3)] * (room > 8 or (room > 4 and not inset))
    room = max(room - 3 * len(gap), 0)
    if inset:
        middle = [[Span("  "), *line] for line in inset_board(inset, room, columns - 2, screen)]
    else:
        middle = move_lines(scene.rounds(room), columns)
    filler = Block([[]] * (room - len(middle)), worth=2)
    blocks = [*head, *far, *gap, Block(middle, NEEDED - 1), filler, *gap, *reversed(near), *gap]
    return _with_foot(blocks + words, foot, rows)


def _with_foot(blocks: list[Block], foot: list[Block], rows: int) -> list[Line]:
    last = [line for block in foot for line in block.lines]
    lines = fitted(blocks, rows - len(last))
    return [*lines, *[[]] * (rows - len(lines) - len(last) if last else 0), *last]


def _seat(scene: Scene, player: Player, columns: int, screen: Viewport) -> list[Block]:
    tallies = [tally for tally in scene.picture.tallies if tally.seat == player.seat]
    lines = [tally_line(tally, columns, screen) for tally in tallies]
    return [Block([player_line(player, columns, indent=2)]), Block(lines, NEEDED - 1)]


def _spare(scene: Scene, screen: Viewport, boards: Boards) -> int:
    """The rows left by the headings, the board, the news, the commands and the prompt."""
    heads = bool(bar(scene.players, screen.room)) + _keeps_title(screen)
    return screen.rows - heads - boards.rows - NEWS_ROWS - 2


def _keeps_title(screen: Viewport) -> bool:
    """A drawn board can use every row that it is given, and one of text cannot."""
    return not screen.has_shapes and screen.rows > LOW


def _stack(scene: Scene, trim: Trim, screen: Viewport, boards: Boards) -> list[Block]:
    columns, players = screen.span, bar(scene.players, screen.room)
    spare = _spare(scene, screen, boards)
    indent = Span(" " * ((columns - boards.columns) // 2 * screen.narrow))
    top = [
        Block([trim.title] * (_keeps_title(screen) or spare > 2), NEEDED - 1),
        Block([players] if players else []),
        Block([[indent, *line] for line in _drawn(scene, boards)]),
        Block([[]] * (spare > 3), worth=2),
    ]
    notices = trim.notices(columns)
    first, *rest = trim.commands(columns) or [[]]
    foot = [Block(notices), Block([first], NEEDED), Block(rest, worth=4)]
    rows = screen.rows - 1 - _height(top + foot[:2])
    small: list[Line] = []
    if inset := _inset(scene, screen):
        small = inset_board(inset, min(NEWS_ROWS + spare // 2, rows, 6), columns // 3, screen)
        columns -= max(map(length, small), default=-1) + 1
    banner = art(scene.picture.banner)
    if len(banner) + 2 > rows:
        banner = banner[len(banner) // 2 :][:1]
    words = [Block(banner, NEEDED), *_tallies(scene, columns, screen)]
    if spare > 1 and (moves := moves_in_a_row(scene.rounds(ROUNDS_IN_A_ROW), columns)):
        words.append(Block([moves], worth=3))
    words += _words(scene, columns, screen, has_notices=bool(notices), rows=rows)
    if small:
        needed = _height(words, NEEDED)
        beside = fitted(words, max(len(small), needed, rows))
        words = [Block(side_by_side(small, beside, 1), NEEDED)]
    return top + words + foot


def _inset(scene: Scene, screen: Viewport) -> Grid | None:
    minors = (grid for grid in scene.picture.grids[1:] if grid.minor and screen.has_shapes)
    return next(minors, None)


def _tallies(scene: Scene, columns: int, screen: Viewport) -> list[Block]:
    tallies = sorted(scene.picture.tallies, key=lambda tally: tally.seat == scene.facing)
    named = [(tally, scene.players[tally.seat].name) for tally in tallies if tally.things]
    widest = max((width(name) for _, name in named), default=0)
    lines = [tally_line(tally, columns, screen, name, widest) for tally, name in named]
    return [Block([line], worth=5) for line in lines]


def _words(
    scene: Scene, columns: int, screen: Viewport, *, has_notices: bool, rows: int = 99
) -> list[Block]:
    """The news runs on as one paragraph, if it would not otherwise fit in `rows`."""
    picture, news = scene.picture, scene.news
    status = flowed((Span(*note) for note in picture.status), columns, gap="    ")
    # A notice answers what the player has just typed, so it counts for more than older news.
    worths = [NEEDED - 2 * has_notices] * (len(news) - 1) + [NEEDED - scene.is_mid_move] * bool(
        news
    )
    told = [Block(wrapped(n.text, columns, n.ink), w) for n, w in zip(news, worths, strict=True)]
    if _height(told) > rows - len(status):
        spans = (Span(word, ink) for text, ink in news for word in text.split())
        paragraph = flowed(spans, columns, gap=" ")
        if len(paragraph) <= rows - len(status) or not has_notices:
            told = [Block(paragraph, NEEDED)]
    blocks = [Block(status, NEEDED - bool(picture.banner or scene.is_mid_move)), *told]
    legend = [] if screen.has_shapes else [Span(key, "faint") for key in picture.legend]
    guide = wrapped(scene.guide, columns, "faint")
    return [*blocks, Block(flowed(legend, columns), worth=4), Block(guide, worth=4)]


def _height(blocks: Sequence[Block], worth: int = 0) -> int:
    return sum(len(block.lines) for block in blocks if block.worth >= worth)
