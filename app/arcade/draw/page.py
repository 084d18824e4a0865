"""What every screen has: a title, a body, a notice, and the commands that work here."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ...engine.picture import Note
from ...engine.text import clip
from .layout import in_plain, lay_out
from .panel import Player
from .scene import Scene, Trim
from .spans import NEEDS_SECOND_TAP, Line, Span, flowed, length, wrapped
from .viewport import NARROW, Viewport

UNLIMITED_ROWS = 10_000
FIRST_IN_LINE = ("help", "menu", "undo", "hint", "cancel", "resign", "draw", "flip")
"""The commands that stay in sight where there is one line for them."""


class Narration(NamedTuple):
    """What a screen reader is told of a match, in place of the page's body."""

    played: int | None = None
    """How many moves have been made."""
    moves: Sequence[str] = ()
    """The latest of them, as sentences."""
    remarks: Sequence[str] = ()
    """Each is said when it first appears."""
    players: Sequence[Player] = ()


class Page(NamedTuple):
    title: str
    body: Callable[[int], list[Line]] | Scene
    """A match, or a function that takes the rows that it may fill."""
    prompt: str = ""
    commands: Sequence[str] = ()
    buttons: Sequence[Span] = ()
    """Answers on offer, for those who tap."""
    notices: Sequence[Note] = ()
    hides_past: bool = False
    """Wipes the scrollback too."""
    narration: Callable[[], Narration] | None = None
    """Without one, a screen reader is read the body."""


class Parts(NamedTuple):
    top: list[Line]
    notices: list[Line]
    commands: list[Line]


def compose(page: Page, screen: Viewport) -> Parts:
    title = _title(page.title, screen)
    notices, commands = _notices(page, screen.prose_width), _commands(page, screen.prose_width)
    if not isinstance(page.body, Scene):
        rows = UNLIMITED_ROWS if screen.plain else screen.rows - 2 - len(notices) - len(commands)
        body = page.body(rows)
        top = [title, *body, *[[]] * (len(body) < rows)]
    elif screen.plain:
        top = [title, *in_plain(page.body, screen), []]
    else:
        trim = Trim(title, partial(_notices, page), partial(_commands, page))
        top, notices, commands = lay_out(page.body, trim, screen), [], []
    return Parts(
        *([with_margin(line, screen) for line in part] for part in (top, notices, commands))
    )


def with_margin(line: Line, screen: Viewport) -> Line:
    return [Span(" " * screen.margin), *line] if line and screen.margin else line


def _title(title: str, screen: Viewport) -> Line:
    text = clip(f"PARLOUR · {title}" if title else "PARLOUR", screen.prose_width - 4)
    return [Span(text, "strong") if screen.colour else Span(f"= {text} =")]


def _notices(page: Page, columns: int) -> list[Line]:
    lines = [line for text, ink in page.notices for line in wrapped(text, columns, ink)]
    buttons = flowed(page.buttons, columns)
    if len(buttons) > 1 and "menu" in page.commands:  # It is always in sight among them.
        others = flowed((span for span in page.buttons if span.tap != "menu"), columns)
        buttons = min(buttons, others, key=len)
    if lines and len(buttons) == 1 and length(lines[-1]) + 2 + length(buttons[0]) <= columns:
        return [*lines[:-1], [*lines[-1], Span("  "), *buttons[0]]]
    return lines + buttons


def _commands(page: Page, columns: int) -> list[Line]:
    def spans(words: Sequence[str]) -> list[Span]:
        return [Span(word, "link", tap=word, confirm=word in NEEDS_SECOND_TAP) for word in words]

    lead = [Span("Type", "faint")] * (bool(page.commands) and columns > NARROW)
    if len(lines := flowed(lead + spans(page.commands), columns)) <= 1:
        return lines
    rank = {word: place for place, word in enumerate(FIRST_IN_LINE)}
    return flowed(spans(sorted(page.commands, key=lambda w: rank.get(w, len(rank)))), columns)
