"""A page is what a screen shows: a title, a body, notices, and the commands that work there."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from ...engine.picture import Note
from ...engine.text import clip
from .button_rows import LARGE_CARD, SMALL_CARD, Answers, button_row, card_lines, with_picker
from .controls import Button, Card, Control, Cover, Logo
from .controls_shapes import LIST_ITEM_PIXELS, button_data, controls_data, controls_to_draw
from .controls_text import button_span, command_span, controls_as_text
from .layout import lay_out, lay_out_plain
from .panel import Player
from .scene import UNLIMITED_ROWS, Frame, Scene
from .spans import Drawing, Line, Span, blank_lines, covered, flowed, indented, length, wrapped
from .touch import without_enter
from .viewport import NARROW_COLUMNS, TITLE_ROWS, Viewport

FIRST_COMMANDS = ("help", "menu", "undo", "hint", "cancel", "resign", "draw", "flip")
"""When a terminal's commands need more than one line, these come first, to stay in sight."""
BUTTON_GAP = Span("  ")
FINGER_PIXELS = 42
"""The least height of a row of buttons that has others right above it."""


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
    body: Scene | list[Control] | Callable[[int], list[Line]]
    """A match, some controls, or a function that takes the rows it may fill and gives its lines."""
    prompt: str = ""
    commands: Sequence[str] = ()
    buttons: Sequence[Button] = ()
    """Answers that the player is offered just now, such as yes and no."""
    notices: Sequence[Note] = ()
    hides_past: bool = False
    """The scrollback is wiped too, since it may hold another player's secrets."""
    narration: Callable[[], Narration] | None = None
    """Without a narration, a screen reader is read the body."""
    card: Card | None = None
    """How the match in the body ended."""
    more_commands: Sequence[str] = ()
    """Commands that a terminal leaves to `help`. In the browser they are the last buttons."""
    shows_more: bool = False
    """The player has pressed `more`, for the buttons that do not fit."""
    has_arrow_keys: bool = False
    """The left and right arrow keys type `back` and `next`."""

    def notes(self) -> list[Note]:
        """The card's words, and then the notices."""
        return [*(self.card.in_words() if self.card else ()), *self.notices]

    def offers(self) -> list[Button]:
        """The card's buttons, and then the page's own."""
        return [*(self.card.buttons if self.card else ()), *self.buttons]


class Parts(NamedTuple):
    """A page's lines, in the order that they are printed."""

    top: list[Line]
    """The title and the body. With a scene, the notices and commands are among these."""
    notices: list[Line]
    commands: list[Line]


def compose(page: Page, viewport: Viewport) -> Parts:
    """Fits a page to a window. The prompt is not among its lines."""
    if viewport.is_touch:
        page = page._replace(buttons=[without_enter(button) for button in page.buttons])
    if isinstance(page.body, Scene) and not viewport.plain:
        parts = Parts(_scene_lines(page, page.body, viewport), [], [])
    elif viewport.has_buttons:
        parts = _with_drawn_buttons(page, viewport)
    else:
        parts = _as_text(page, viewport)
    return Parts(*([with_margin(line, viewport) for line in part] for part in parts))


def body_lines(page: Page, rows: int, viewport: Viewport) -> list[Line]:
    """A page's body as text."""
    if isinstance(page.body, Scene):
        return lay_out_plain(page.body, viewport)
    if callable(page.body):
        return page.body(rows)
    return controls_as_text(page.body, rows, viewport)


def with_margin(line: Line, viewport: Viewport) -> Line:
    return indented(line, viewport.margin) if line and viewport.margin else line


def _title(title: str, viewport: Viewport) -> Line:
    text = f"PARLOUR · {title}" if title else "PARLOUR"
    text = clip(text, viewport.prose_width - len("=  ="))
    return [Span(text, "strong") if viewport.colour else Span(f"= {text} =")]


def _as_text(page: Page, viewport: Viewport) -> Parts:
    notices = _notices_and_offers(page, viewport.prose_width)
    commands = _commands(page, viewport.prose_width)
    rows = viewport.rows_above_prompt - TITLE_ROWS - len(notices) - len(commands)
    if viewport.plain:
        rows = UNLIMITED_ROWS
    return Parts(_titled_body(page, rows, viewport), notices, commands)


def _titled_body(page: Page, rows: int, viewport: Viewport) -> list[Line]:
    body = body_lines(page, rows, viewport)
    if len(body) < rows:
        body = body + blank_lines(1)
    return [_title(page.title, viewport), *body]


def _scene_lines(page: Page, scene: Scene, viewport: Viewport) -> list[Line]:
    title = _title(page.title, viewport)
    if not viewport.has_buttons:
        frame = Frame(title, partial(_notices_and_offers, page), partial(_commands, page))
        return lay_out(scene, frame, viewport)
    pieces = [offer for offer in page.offers() if offer.piece]
    answers = _answers(page, [offer for offer in page.offers() if not offer.piece])
    card = small_card = None
    if page.card:
        # Only the card's own buttons stand out. The page's join the commands.
        others = [button.answer for button in page.buttons if button.answer not in page.commands]
        answers = answers._replace(offers=(), commands=[*others, *answers.commands])
        steps = Answers(page.card.buttons, commands=())
        card = partial(card_lines, page.card, steps, viewport, LARGE_CARD)
        everything = answers._replace(offers=page.card.buttons, first_commands=["menu"])
        small_card = partial(card_lines, page.card, everything, viewport, SMALL_CARD)
    row = partial(button_row, answers, rows=viewport.command_rows)
    frame = Frame(title, partial(_notes, page.notices), row, card, small_card)
    lines = lay_out(scene, frame, viewport)
    return with_picker(lines, pieces) if pieces else lines


def _with_drawn_buttons(page: Page, viewport: Viewport) -> Parts:
    """A page with no match on it, for the browser."""
    columns = viewport.inner_width
    notices = _notes(page.notes(), viewport.prose_width)
    has_controls = not callable(page.body)
    # Among controls, the offers are drawn large at their foot. Otherwise they join the commands.
    answers = _answers(page, [] if has_controls else page.offers())
    row_height = ceil(FINGER_PIXELS / viewport.row_pixels)
    commands = button_row(answers, columns, row_height) if answers.offers or page.commands else []
    rows = viewport.rows_above_prompt - len(notices) - len(commands)
    if isinstance(page.body, Scene) or callable(page.body):
        return Parts(_titled_body(page, rows - TITLE_ROWS, viewport), notices, commands)
    # A last row stays empty where one can be spared, or the screen would jump at each Enter.
    rows -= viewport.opening_rows or (0 if viewport.is_cramped else 1)
    return Parts(_drawn_controls(page, page.body, rows, viewport), notices, commands)


def _drawn_controls(
    page: Page, controls: Sequence[Control], rows: int, viewport: Viewport
) -> list[Line]:
    offers = flowed(map(button_span, page.offers()), viewport.prose_width)
    text = _titled_body(page, rows - TITLE_ROWS - len(offers), viewport) + offers
    controls = controls_to_draw(controls, viewport)
    has_own_title = any(isinstance(control, Logo | Cover) for control in controls)
    title = [] if has_own_title else text[:TITLE_ROWS]
    rows -= len(title)
    pixels = rows * viewport.row_pixels - (LIST_ITEM_PIXELS if offers else 0)
    parts = controls_data(controls, pixels, viewport)
    if offers:
        parts.append({"kind": "buttons", "buttons": [button_data(b) for b in page.offers()]})
    drawing = Drawing(viewport.inner_width, rows, "controls", parts)
    # Nobody sees or taps the text under the controls, so it goes without its styles.
    bare = [[Span("".join(span.text for span in line))] for line in text[len(title) :]]
    return title + covered(bare, drawing)


def _answers(page: Page, offers: Sequence[Button]) -> Answers:
    return Answers(offers, [*page.commands, *page.more_commands], page.shows_more)


def _notes(notes: Sequence[Note], columns: int) -> list[Line]:
    return [line for text, ink in notes for line in wrapped(text, columns, ink)]


def _notices_and_offers(page: Page, columns: int) -> list[Line]:
    """For a terminal. The offers share the notices' last line if they fit there."""
    lines = _notes(page.notes(), columns)
    offers = page.offers()
    buttons = flowed(map(button_span, offers), columns)
    if "menu" in page.commands:
        # That command is always in sight, so its button goes if that saves a line.
        others = [button_span(offer) for offer in offers if offer.answer != "menu"]
        if len(buttons) > max(len(flowed(others, columns)), 1):
            buttons = flowed(others, columns)
    if lines and len(buttons) == 1:
        shared = [*lines[-1], BUTTON_GAP, *buttons[0]]
        if length(shared) <= columns:
            return [*lines[:-1], shared]
    return lines + buttons


def _commands(page: Page, columns: int) -> list[Line]:
    """For a terminal."""
    links = [command_span(word) for word in page.commands]
    lead = [Span("Type", "faint")] if links and columns > NARROW_COLUMNS else []
    lines = flowed(lead + links, columns)
    if len(lines) <= 1:
        return lines
    first = [link for word in FIRST_COMMANDS for link in links if link.text == word]
    rest = [link for link in links if link.text not in FIRST_COMMANDS]
    return flowed(first + rest, columns)
