"""A match as it is to be shown, and the parts that every layout of it shares."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...engine.picture import Note, Picture
from ...engine.text import width
from .boards import Boards
from .panel import Player, Round, is_fleet, named_tally_line
from .spans import Block, Line, Priority, Span, flowed, height, wrapped
from .viewport import Viewport

NEWS_ROWS = 4
"""The rows kept for words about the latest moves, so that the board need not move for them."""
UNLIMITED_ROWS = 10_000
STATUS_GAP = "    "


class Scene(NamedTuple):
    """All that is shown of a match: its picture, its players and what has just happened."""

    picture: Picture
    players: Sequence[Player]
    facing: int = 0
    """The seat at the foot of the board."""
    news: Sequence[Note] = ()
    """The latest moves in words, the newest last."""
    rounds: Callable[[int], Sequence[Round]] = lambda count: ()
    """Gives that many of the latest rounds, for the list of moves."""
    guides: Sequence[str] = ()
    """Ways to say how to move, the fullest first. The first that fits is shown."""
    takes_taps: bool = True
    is_mid_move: bool = False
    """The player has chosen a piece, and the board must not move before their second tap."""
    is_watched: bool = False
    """It is shown to a spectator, who needs captions to tell whose board is whose."""


class Frame(NamedTuple):
    """What a page puts round a scene. Each function takes the columns that its lines may fill."""

    title: Line
    notices: Callable[[int], list[Line]]
    commands: Callable[[int], list[Line]]
    card: Callable[[int, int], list[Line]] | None = None
    """A drawn card, to go with the commands. It also takes the most rows that it may fill."""
    small_card: Callable[[int, int], list[Line]] | None = None
    """The same for where rows are short. It holds the commands too."""


def board_lines(scene: Scene, boards: Boards) -> list[Line]:
    lines = boards.draw()
    if scene.takes_taps:
        return lines
    return [[_without_taps(span) for span in line] for line in lines]


def _without_taps(span: Span) -> Span:
    drawing = span.drawing._replace(takes_taps=False) if span.drawing else None
    return span._replace(tap=None, drawing=drawing)


def tally_blocks(scene: Scene, columns: int, viewport: Viewport) -> list[Block]:
    """Each player's name with their pieces taken or ships left. The opponent's come first."""
    tallies = [tally for tally in scene.picture.tallies if tally.things]
    tallies.sort(key=lambda tally: tally.seat == scene.facing)
    names = [player.name for player in scene.players]
    widest = max((width(names[tally.seat]) for tally in tallies), default=0)
    lines = [
        named_tally_line(tally, names[tally.seat], widest, columns, viewport) for tally in tallies
    ]
    if any(is_fleet(tally.things) for tally in tallies):
        return [Block([line], Priority.TALLY) for line in lines]
    # Pieces taken are shown for both sides or for neither: one side's alone would read as a lead.
    return [Block(lines, Priority.TALLY)]


def news_blocks(
    scene: Scene,
    columns: int,
    viewport: Viewport,
    *,
    has_notices: bool = False,
    rows: int = UNLIMITED_ROWS,
) -> list[Block]:
    """The game's status, the latest moves, the legend and how to move, made to fit `rows`.

    A notice answers what the player has just typed, so with notices these have a lower priority.
    """
    status = _status_blocks(scene, columns, has_notices, viewport.has_buttons)
    news = _latest_moves(scene, columns, has_notices, rows, height(status))
    legend = [] if viewport.has_shapes else [Span(key, "faint") for key in scene.picture.legend]
    guide = _guide(scene, columns, rows - height(status) - height(news))
    return [
        *status,
        *news,
        Block(flowed(legend, columns), Priority.REFERENCE),
        Block(guide, Priority.ADVICE),
    ]


def _priority_of_latest(scene: Scene) -> Priority:
    """A board shrinks for the latest move, unless a banner or a chosen piece has come since."""
    return Priority.IMPORTANT if scene.picture.banner or scene.is_mid_move else Priority.NEEDED


def _status_blocks(scene: Scene, columns: int, has_notices: bool, has_buttons: bool) -> list[Block]:
    """Two blocks, so that the status's last line can stay when the rest has to go."""
    notes = scene.picture.status
    lines = flowed((Span(note.text, note.ink) for note in notes), columns, STATUS_GAP)
    last_stands_alone = lines and any(lines[-1][0].text == note.text for note in notes)
    earlier, last = (lines[:-1], lines[-1:]) if last_stands_alone else ([], lines)
    if has_notices:
        return [Block(earlier, Priority.TALLY), Block(last, Priority.ADVICE)]
    priority = _priority_of_latest(scene)
    # Drawn buttons take a row from the words, so there a board does not shrink for all of these.
    return [Block(earlier, Priority.IMPORTANT if has_buttons else priority), Block(last, priority)]


def _latest_moves(
    scene: Scene, columns: int, has_notices: bool, rows: int, status_rows: int
) -> list[Block]:
    """Each move on its own lines or, where that saves rows that are needed, one paragraph."""
    if not scene.news:
        return []
    *earlier, latest = [wrapped(text, columns, ink) for text, ink in scene.news]
    priority = Priority.IMPORTANT if has_notices else Priority.NEEDED
    blocks = [Block(lines, priority) for lines in earlier]
    blocks.append(Block(latest, _priority_of_latest(scene)))
    if status_rows + height(blocks) > rows:
        words = (Span(word, ink) for text, ink in scene.news for word in text.split())
        paragraph = flowed(words, columns, gap=" ")
        if len(paragraph) < height(blocks) and (len(paragraph) <= rows or not has_notices):
            return [Block(paragraph, _priority_of_latest(scene))]
    return blocks


def _guide(scene: Scene, columns: int, rows: int) -> list[Line]:
    """The fullest guide that fits. As a last resort, the shortest loses its last sentence."""
    texts = list(scene.guides)
    if texts and ". " in texts[-1]:
        all_but_last, _, _ = texts[-1].rpartition(". ")
        texts.append(f"{all_but_last}.")
    lines: list[Line] = []
    for text in texts:
        lines = wrapped(text, columns, "faint")
        if len(lines) <= rows:
            break
    return lines
