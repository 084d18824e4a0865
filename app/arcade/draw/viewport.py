"""The size and abilities of what is drawn on."""

from typing import NamedTuple

NARROW = 60
LOW = 20


class Viewport(NamedTuple):
    columns: int = 80
    rows: int = 24
    plain: bool = False
    """Screens follow one another, with no escape codes."""
    colour: bool = True
    glyphs: bool = True
    is_on_page: bool = False

    @property
    def narrow(self) -> bool:
        return self.columns < NARROW

    @property
    def low(self) -> bool:
        """As a phone held sideways is, where only the upper rows are in sight."""
        return self.rows <= LOW and not self.narrow

    @property
    def margin(self) -> int:
        return 0 if self.narrow or self.plain else 2

    @property
    def room(self) -> int:
        """The columns between the margins."""
        return self.columns - 2 * self.margin
