"""The size of the player's window, and what it can show."""

from math import ceil
from typing import NamedTuple

NARROW_COLUMNS = 60
LOW_ROWS = 20
MAX_PROSE_COLUMNS = 80
MARGIN_COLUMNS = 2
TITLE_ROWS = 1
PROMPT_ROWS = 1
BUTTON_PIXELS = 34
"""The least height of a row of buttons. What a finger can hit reaches a little beyond that."""


class Viewport(NamedTuple):
    """The window that a page is drawn in: a terminal, or the terminal on the web page."""

    columns: int = 80
    rows: int = 24
    plain: bool = False
    """Pages are printed one after another, with no escape codes."""
    colour: bool = True
    glyphs: bool = True
    """Characters beyond ASCII, such as chess pieces, may be used."""
    is_on_page: bool = False
    """The terminal is the one on Parlour's web page."""
    aspect: float = 2
    """A character's height divided by its width."""
    is_touch: bool = False
    """The player uses a finger, and may have no keyboard."""
    row_pixels: int = 24
    """The height of a row on the web page."""
    page_draws_buttons: bool = False
    """The web page can draw buttons. A tab that runs older scripts cannot, so text is tapped."""
    opening_rows: int = 0
    """The rows of the web page's start-up lines, while those are still on the screen."""

    @property
    def has_shapes(self) -> bool:
        """Whether a browser draws boards over the text."""
        return self.is_on_page and not self.plain

    @property
    def has_buttons(self) -> bool:
        """Whether it draws the controls too."""
        return self.has_shapes and self.page_draws_buttons

    @property
    def narrow(self) -> bool:
        """Whether the window is as narrow as a phone held upright."""
        return self.columns < NARROW_COLUMNS

    @property
    def low(self) -> bool:
        """Whether the window is as low as a phone held sideways."""
        return self.rows <= LOW_ROWS and not self.narrow

    @property
    def is_cramped(self) -> bool:
        """Whether a drawn board needs every row that the words can spare."""
        return self.has_shapes and (self.low or self.narrow)

    @property
    def margin(self) -> int:
        """The blank columns at each side."""
        return 0 if self.narrow or self.plain else MARGIN_COLUMNS

    @property
    def inner_width(self) -> int:
        """The columns between the margins."""
        return self.columns - 2 * self.margin

    @property
    def prose_width(self) -> int:
        """The columns that a line of prose may fill. Very long lines are hard to read."""
        return min(self.columns, MAX_PROSE_COLUMNS) - 2 * self.margin

    @property
    def rows_above_prompt(self) -> int:
        return self.rows - PROMPT_ROWS

    @property
    def command_rows(self) -> int:
        """The rows of the commands that are always in sight: a line of text, or drawn buttons."""
        return ceil(BUTTON_PIXELS / self.row_pixels) if self.has_buttons else 1
