"""A page is what a screen shows: a title, a body, notices, and the commands that work there."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ...engine.picture import Note
from ...engine.text import clip
from .layout import lay_out, lay_out_plain
from .panel import Player
from .scene import UNLIMITED_ROWS, Frame, Scene
from .spans import NEEDS_SECOND_TAP, Line, Span, blank_lines, flowed, indented, length, wrapped
from .viewport import NARROW_COLUMNS, TITLE_ROWS, Viewport

FIRST_COMMANDS = ("help", "menu", "undo", "hint", "cancel", "resign", "draw", "flip")
"""When the commands need more than one line, these come first, so that they stay in sight."""
BUTTON_GAP = Span("  ")


class Narration(NamedTuple):
    """What a screen reader is told of a match, in place of the page's body."""

    played: int | None = None
    """How many moves have been made."""
    moves: Sequence[str] = ()
    """The latest moves, as sentences."""
    remarks: Sequence[str] = ()
    """Other sentences. Each is said when it first appears."""
    players: Sequence[Player] = ()


class Page(NamedTuple):
    """Everything that a screen shows at one moment, before it is fitted to a window."""

    title: str
    body: Callable[[int], list[Line]] | Scene
    """A match, or a function that takes the rows that it may fill and gives its lines."""
    prompt: str = ""
    commands: Sequence[str] = ()
    buttons: Sequence[Span] = ()
    """Answers that the player is offered just now, such as yes and no."""
    notices: Sequence[Note] = ()
    hides_past: bool = False
    """The scrollback is wiped too, since it may hold another player's secrets."""
    narration: Callable[[], Narration] | None = None
    """Without a narration, a screen reader is read the body."""


class Parts(NamedTuple):
    """A page's lines, in the order that they are printed."""

    top: list[Line]
    """The title and the body. With a scene, the notices and commands are among these."""
    notices: list[Line]
    commands: list[Line]


def compose(page: Page, viewport: Viewport) -> Parts:
    """Fits a page to a window. The prompt is not among its lines."""
    title = _title(page.title, viewport)
    notices = _notices(page, viewport.prose_width)
    commands = _commands(page, viewport.prose_width)
    if not isinstance(page.body, Scene):
        rows = viewport.rows_above_prompt - TITLE_ROWS - len(notices) - len(commands)
        if viewport.plain:
            rows = UNLIMITED_ROWS
        body = page.body(rows)
        top = [title, *body]
        if len(body) < rows:
            top += blank_lines(1)
    elif viewport.plain:
        top = [title, *lay_out_plain(page.body, viewport), *blank_lines(1)]
    else:
        frame = Frame(title, partial(_notices, page), partial(_commands, page))
        top, notices, commands = lay_out(page.body, frame, viewport), [], []
    return Parts(
        [with_margin(line, viewport) for line in top],
        [with_margin(line, viewport) for line in notices],
        [with_margin(line, viewport) for line in commands],
    )


def with_margin(line: Line, viewport: Viewport) -> Line:
    return indented(line, viewport.margin) if line and viewport.margin else line


def _title(title: str, viewport: Viewport) -> Line:
    text = f"PARLOUR · {title}" if title else "PARLOUR"
    text = clip(text, viewport.prose_width - len("=  ="))
    return [Span(text, "strong") if viewport.colour else Span(f"= {text} =")]


def _notices(page: Page, columns: int) -> list[Line]:
    """The notices and then the buttons, which share the notices' last line if they fit there."""
    lines = [line for text, ink in page.notices for line in wrapped(text, columns, ink)]
    buttons = flowed(page.buttons, columns)
    if "menu" in page.commands:
        # That command is always in sight, so its button goes if that saves a line.
        without_menu = flowed((span for span in page.buttons if span.tap != "menu"), columns)
        if len(buttons) > max(len(without_menu), 1):
            buttons = without_menu
    if lines and len(buttons) == 1:
        shared = [*lines[-1], BUTTON_GAP, *buttons[0]]
        if length(shared) <= columns:
            return [*lines[:-1], shared]
    return lines + buttons


def _commands(page: Page, columns: int) -> list[Line]:
    links = [
        Span(word, "link", tap=word, confirm=word in NEEDS_SECOND_TAP) for word in page.commands
    ]
    lead = [Span("Type", "faint")] if links and columns > NARROW_COLUMNS else []
    lines = flowed(lead + links, columns)
    if len(lines) <= 1:
        return lines
    first = [link for word in FIRST_COMMANDS for link in links if link.text == word]
    rest = [link for link in links if link.text not in FIRST_COMMANDS]
    return flowed(first + rest, columns)
