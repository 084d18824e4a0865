"""A match as it is to be shown, and the parts that every layout of it shares."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...engine.picture import Note, Picture
from ...engine.text import width
from .boards import Boards
from .panel import Player, Round, tally_line
from .spans import Block, Line, Span, flowed, wrapped
from .viewport import Viewport

NEWS_ROWS = 4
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
    guides: Sequence[str] = ()
    """Ways to say how to move, the fullest first."""
    takes_taps: bool = True
    is_mid_move: bool = False
    """A finger is on its way to a second cell, so news gives way before the board does."""
    is_watched: bool = False
    """A spectator needs a caption to tell whose board is whose."""


class Trim(NamedTuple):
    """What the page puts round a scene. The last two take the columns that they may fill."""

    title: Line
    notices: Callable[[int], list[Line]]
    commands: Callable[[int], list[Line]]


def board_lines(scene: Scene, boards: Boards) -> list[Line]:
    lines = boards.draw()
    return lines if scene.takes_taps else [list(map(_inert, line)) for line in lines]


def _inert(span: Span) -> Span:
    return span._replace(tap=None, drawing=span.drawing and span.drawing._replace(is_live=False))


def named_tallies(scene: Scene, columns: int, screen: Viewport) -> list[Block]:
    tallies = sorted(scene.picture.tallies, key=lambda tally: tally.seat == scene.facing)
    named = [(tally, scene.players[tally.seat].name) for tally in tallies if tally.things]
    widest = max((width(name) for _, name in named), default=0)
    lines = [tally_line(tally, columns, screen, name, widest) for tally, name in named]
    # One side's pieces alone would read as a lead. The enemy's ships say enough by themselves.
    are_ships = any(tally.things[0].kind == "ship" for tally, _ in named)
    return (
        [Block([line], priority=5) for line in lines] if are_ships else [Block(lines, priority=5)]
    )


def words(
    scene: Scene, columns: int, screen: Viewport, *, has_notices: bool = False, rows: int = 99
) -> list[Block]:
    """The news runs on as one paragraph, if it would not otherwise fit in `rows`."""
    picture, news = scene.picture, scene.news
    status = flowed((Span(*note) for note in picture.status), columns, gap="    ")
    # A notice answers what the player has just typed, so the status and then older news give way.
    told = [Block(wrapped(text, columns, ink), NEEDED - has_notices) for text, ink in news]
    is_stale = bool(picture.banner or scene.is_mid_move)
    told[-1:] = [latest._replace(priority=NEEDED - is_stale) for latest in told[-1:]]
    room = rows - len(status)
    if height(told) > room:
        spans = (Span(word, ink) for text, ink in news for word in text.split())
        paragraph = flowed(spans, columns, gap=" ")
        if len(paragraph) < height(told) and (len(paragraph) <= rows or not has_notices):
            told = [Block(paragraph, NEEDED - is_stale)]
    legend = [] if screen.has_shapes else [Span(key, "faint") for key in picture.legend]
    worth = NEEDED - (2 if has_notices else is_stale)
    # As a last resort a guide does without its last sentence.
    texts = [*scene.guides, *(f"{g.rpartition('. ')[0]}." for g in scene.guides[-1:] if ". " in g)]
    guides = [wrapped(text, columns, "faint") for text in texts] or [[]]
    guide = next((lines for lines in guides if len(lines) <= room - height(told)), guides[-1])
    # The last line may stay by itself, unless it is the tail of a longer note.
    last = -1 if status and status[-1][0].text in dict(picture.status) else 0
    return [
        Block(status[:last], worth - has_notices),
        Block(status[last:], worth),
        *told,
        Block(flowed(legend, columns), priority=4),
        Block(guide, priority=6),
    ]


def height(blocks: Sequence[Block], least_worth: int = 0) -> int:
    return sum(len(block.lines) for block in blocks if block.priority >= least_worth)
