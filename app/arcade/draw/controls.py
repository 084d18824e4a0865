"""Controls say what a player can choose, as a picture says what is on the board.

Each has a label and the answer that it types. A screen only describes its controls:
controls_text.py writes them for a terminal, and controls_shapes.py for the browser to draw.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...engine.picture import Ink, Note, Thing
from .paging import Pager
from .shapes import Miniature
from .spans import Priority

NEEDS_SECOND_TAP = ("resign", "cancel", "free", "quit")


class Button(NamedTuple):
    """One answer that the player is offered."""

    answer: str
    label: str = ""
    """What a terminal shows, if not the answer itself."""
    drawn_label: str = ""
    """What the browser shows, if not the same as a terminal."""
    is_primary: bool = False
    """It is the step that most players will want next, and is drawn to stand out."""
    is_chosen: bool = False
    """Among choices, it is the one in force."""
    repeats: bool = False
    """Two quick taps count as two, as when stepping through a replay."""
    piece: Thing | None = None
    """Buttons with a piece are drawn as a picker over the board, as for a promotion."""

    @property
    def text(self) -> str:
        return self.label or self.answer

    @property
    def drawn_text(self) -> str:
        return self.drawn_label or self.text.strip()

    @property
    def confirm(self) -> bool:
        return self.answer in NEEDS_SECOND_TAP


class Card(NamedTuple):
    """The result of a game, with the steps that could come next."""

    heading: str
    """Who won, in a few words: "You win"."""
    detail: str
    """How, in words that follow the heading: "by checkmate"."""
    remarks: Sequence[str] = ()
    """What else is worth knowing, the most notable first. A small window shows fewer."""
    buttons: Sequence[Button] = ()
    is_win: bool = False
    """Someone at this screen has won, and the card celebrates."""
    notes: Sequence[Note] = ()
    """What a terminal shows and a screen reader says, if not simply the words above."""

    def in_words(self) -> Sequence[Note]:
        text = " ".join([f"{self.heading} {self.detail}".strip() + ".", *self.remarks])
        return self.notes or [Note(text, "second")]


class Logo(NamedTuple):
    """The arcade's name, at the head of the menu."""

    name: str
    motto: str
    art: str
    """The name and the motto as text art, for a terminal."""


class Cover(NamedTuple):
    """Introduces a game, as the lid of its box does."""

    title: str
    pitch: str
    """A few words, which a small window draws in place of the text."""
    text: str
    art: str = ""
    """A logo, for a terminal."""
    board: Miniature | None = None
    """A small board, for the browser."""


class Text(NamedTuple):
    """Words among controls. They are wrapped to fit, and may hold line breaks of their own."""

    text: str
    ink: Ink = ""
    priority: int = Priority.ALWAYS
    drawn_text: str | None = None
    """What the browser shows, if not the same. Empty for advice that only a typist needs."""


class Choices(NamedTuple):
    """One option of a form, with a button for each of its values."""

    key: str
    """The number that stands before it."""
    label: str
    buttons: Sequence[Button]
    drawn_label: str = ""
    note: str = ""
    """Says in the browser what the chosen value means."""
    is_rare: bool = False
    """The browser hides it until the form's fold is open. A terminal always shows it."""


class Fold(NamedTuple):
    """The button with which the browser shows or hides a form's rare choices."""

    answer: str
    is_open: bool

    @property
    def label(self) -> str:
        return "Fewer options" if self.is_open else "More options"


class Tile(NamedTuple):
    """One item of a menu or a list."""

    answer: str
    title: str
    details: Sequence[str] = ()
    board: Miniature | None = None
    group: str = ""
    """A heading, shown over the first of the tiles that share it."""
    drawn_title: str = ""
    standing: Ink | None = None
    """Set where the details say how a game stands. They are then always drawn, in this ink."""
    drawn_details: str = ""
    is_brief: bool = False
    """A terminal gives it one line, and leaves out the details that do not fit there."""
    date: str = ""
    """The last of the details. The browser draws it beside the title, so that it is never cut."""


class Tiles(NamedTuple):
    """Items to choose from. A terminal shows any shape as a list."""

    tiles: Sequence[Tile]
    shape: Literal["list", "stack", "banner", "grid"] = "list"
    """A list gives each tile's details one line, and a stack as many as they need. A banner is one
    row of wide tiles, and a grid fills the room that is left."""
    pager: Pager | None = None
    """Shows as many as fit, with a `more` button. The screen calls its `turn` for that answer."""


Control = Logo | Cover | Text | Choices | Fold | Tiles
