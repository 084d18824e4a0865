"""The size and abilities of what is drawn on."""

from typing import NamedTuple

NARROW = 60
LOW = 20
MAX_PROSE_COLUMNS = 80


class Viewport(NamedTuple):
    columns: int = 80
    rows: int = 24
    plain: bool = False
    """Screens follow one another, with no escape codes."""
    colour: bool = True
    glyphs: bool = True
    is_on_page: bool = False
    aspect: float = 2
    """A character's height over its width."""

    @property
    def has_shapes(self) -> bool:
        return self.is_on_page and not self.plain

    @property
    def narrow(self) -> bool:
        return self.columns < NARROW

    @property
    def low(self) -> bool:
        """As a phone held sideways is, where a board needs every row."""
        return self.rows <= LOW and not self.narrow

    @property
    def is_cramped(self) -> bool:
        """A drawn board wants every row that the words can spare."""
        return self.has_shapes and (self.low or self.narrow)

    @property
    def margin(self) -> int:
        return 0 if self.narrow or self.plain else 2

    @property
    def inner_width(self) -> int:
        """The columns between the margins."""
        return self.columns - 2 * self.margin

    @property
    def prose_width(self) -> int:
        """As many of them as a line of prose should fill."""
        return min(self.columns, MAX_PROSE_COLUMNS) - 2 * self.margin
