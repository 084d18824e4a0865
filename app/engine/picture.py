"""A picture is data. The console lays it out for 80 columns, for 40, or as plain text."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Ink = Literal["", "faint", "strong", "first", "second", "white", "black", "good", "bad"]
Ground = Literal[
    "", "sea", "deep", "hull", "fire", "wreck", "light", "dark", "marked", "warm", "hot"
]


class Cell(NamedTuple):
    text: str
    """In ASCII, and enough to play by without colour."""
    ink: Ink = ""
    ground: Ground = ""
    tap: str = ""
    """What a tap on the cell types."""
    glyph: str = ""
    """Shown in place of `text` where there is colour and Unicode."""
    ring: Literal["", "[]", "()"] = ""
    """Brackets round the text: square for the last move, round for a possible one."""
    piece: bool = False
    """One character, which the web page draws large."""


class Grid(NamedTuple):
    rows: Sequence[Sequence[Cell]]
    column_labels: Sequence[str] = ()
    row_labels: Sequence[str] = ()
    caption: str = ""
    lined: bool = False
    """Has lines between its cells."""
    minor: bool = False
    """Shrinks to one character a cell on a narrow screen."""
    confirm: bool = False
    """A finger must tap a cell twice."""


class Note(NamedTuple):
    text: str
    ink: Ink = ""


class Picture(NamedTuple):
    grids: Sequence[Grid]
    status: Sequence[Note] = ()
    legend: Sequence[str] = ()
    banner: str = ""
    """A few lines of art, at most 40 columns wide, above the board."""


class Look(NamedTuple):
    """How a view is being looked at."""

    seat: int = 0
    """The side that the board should face."""
    names: tuple[str, ...] = ("Player 1", "Player 2")
    last: str = ""
    """The last move, in a game without secrets."""
    chosen: str = ""
    """The first part of a move, typed so far."""
    hint: str = ""
    """The move hinted at, as `spell` has it."""
