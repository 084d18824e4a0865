"""What every screen has: a title, a body, a notice, and the commands that work here."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...engine.picture import Note
from ...engine.text import clip, width
from .spans import NEEDS_SECOND_TAP, Line, Span, flowed, wrapped
from .viewport import Viewport

UNLIMITED_ROWS = 10_000


class Page(NamedTuple):
    title: str
    body: Callable[[int], list[Line]]
    """Takes the rows that it may fill."""
    prompt: str = ""
    commands: Sequence[str] = ()
    buttons: Sequence[Span] = ()
    """Answers on offer, for those who tap."""
    notices: Sequence[Note] = ()
    bar: Line | None = None
    """Under the title. It can be retouched while the player types."""
    hides_past: bool = False
    """Wipes the scrollback too."""


class Parts(NamedTuple):
    top: list[Line]
    notices: list[Line]
    commands: list[Line]


def compose(page: Page, screen: Viewport) -> Parts:
    room = screen.room
    head = [_title(page.title, screen)] + ([inset(page.bar, screen)] if page.bar else [])
    notices = [line for text, ink in page.notices for line in wrapped(text, room, ink)]
    notices += flowed(page.buttons, room)
    words = [
        Span(word, "faint", tap=word, confirm=word in NEEDS_SECOND_TAP) for word in page.commands
    ]
    lead = [Span("Type", "faint")] if words and not screen.narrow else []
    commands = flowed(lead + words, room)
    rows = UNLIMITED_ROWS if screen.plain else screen.rows - 1
    rows -= len(head) + len(notices) + len(commands)
    body = page.body(rows)
    if len(body) < rows:
        body = [*body, []]
    return Parts(
        head + [inset(line, screen) for line in body],
        [inset(line, screen) for line in notices],
        [inset(line, screen) for line in commands],
    )


def inset(line: Line, screen: Viewport) -> Line:
    return [Span(" " * screen.margin), *line] if line and screen.margin else line


def _title(title: str, screen: Viewport) -> Line:
    text = clip(f"PARLOUR · {title}" if title else "PARLOUR", screen.columns - 4)
    if screen.colour:
        text = " " * (screen.margin or 1) + text
        return [Span(text + " " * (screen.columns - width(text)), "white", "deep")]
    return [Span(f"= {text} =" if screen.plain else f"= {text} ".ljust(screen.columns, "="))]
