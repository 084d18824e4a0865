"""A picture says what is there, and not how it is painted. It becomes text, shapes or words."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Ink = Literal["", "faint", "strong", "first", "second", "white", "black", "good", "bad", "link"]
Ground = Literal[
    "", "sea", "deep", "hull", "fire", "wreck", "light", "dark", "marked", "warm", "hot",
    "rack", "felt",
]  # fmt: skip
Colour = Literal["", "white", "black", "red", "yellow"]
Kind = Literal[
    "king", "queen", "rook", "bishop", "knight", "pawn",
    "man", "crowned man", "disc", "letter",
    "ship", "miss", "hit", "sinking",
]  # fmt: skip
MarkKind = Literal[
    "last", "chosen", "possible", "preview", "check", "win", "hint", "played", "sunk",
]  # fmt: skip


class Thing(NamedTuple):
    """What stands on a cell, such as a white rook. A `letter` is the cell's own text."""

    kind: Kind
    colour: Colour = ""
    length: int = 1
    """The length of a ship in a tally."""


class Cell(NamedTuple):
    """One square of a board: its text, its colours, what stands on it and what a tap types."""

    text: str
    """In ASCII, and enough to play by without colour."""
    ink: Ink = ""
    ground: Ground = ""
    tap: str = ""
    """What a tap on the cell types."""
    glyph: str = ""
    """Shown in place of `text` in a terminal that has colour and Unicode."""
    ring: Literal["", "[]", "()"] = ""
    """Short for a mark on this cell: square for `last`, round for `possible`."""
    piece: bool = False
    """Short for a thing that is a `letter`."""
    thing: Thing | None = None
    name: str = ""
    """As a player would say it. By default, its column's label and then its row's."""
    odds: float | None = None
    """From 0 to 1: the chance that a hint gives this cell."""


class Mark(NamedTuple):
    """Highlights some cells. Those of a move or a line are in order, from its start."""

    kind: MarkKind
    cells: Sequence[str]


class Grid(NamedTuple):
    """One board: its rows of cells from the top, with their labels and marks."""

    rows: Sequence[Sequence[Cell]]
    column_labels: Sequence[str] = ()
    row_labels: Sequence[str] = ()
    caption: str = ""
    lined: bool = False
    """Has lines between its cells."""
    minor: bool = False
    """Is drawn small where room is short."""
    confirm: bool = False
    """A finger must tap a cell twice."""
    marks: Sequence[Mark] = ()
    ships: Sequence[Sequence[str]] = ()
    """Each as the names of its cells, from one end to the other. Hits stand on top of them."""
    drags: bool = False
    """A move is two taps, so a drag from one cell to another makes it too."""
    places: Cell | None = None
    """What a tap puts on an empty cell. The page shows it there before the move is confirmed."""

    def name_of(self, row: int, column: int) -> str:
        """What a player calls a cell. `row` and `column` count from 0, at the top left."""
        if name := self.rows[row][column].name:
            return name
        across = self.column_labels[column] if self.column_labels else str(column + 1)
        if len(self.rows) == 1:
            return across
        down = self.row_labels[row] if self.row_labels else str(row + 1)
        return across + down if across.isalpha() else f"row {down} column {across}"

    def named(self) -> dict[str, Cell]:
        """Every cell by its name, row by row from the top left."""
        return {
            self.name_of(row, column): cell
            for row, cells in enumerate(self.rows)
            for column, cell in enumerate(cells)
        }


class Note(NamedTuple):
    """A line of text beside the board, in one colour."""

    text: str
    ink: Ink = ""


class Tally(NamedTuple):
    """Things off the board that go with a seat's name, such as the pieces that it `took`."""

    seat: int
    label: str
    things: Sequence[Thing]


class Picture(NamedTuple):
    """All that a game shows of one position: its boards, and the notes and tallies beside them."""

    grids: Sequence[Grid]
    status: Sequence[Note] = ()
    legend: Sequence[str] = ()
    """What the cells' texts mean."""
    banner: str = ""
    """A few lines of art, at most 40 columns wide."""
    tallies: Sequence[Tally] = ()
    guide: str = ""
    """How to type a move just now, where that is less than the game's `how_to_move`."""


class Look(NamedTuple):
    """What a game is told when it draws a view: who is looking, and which moves to mark."""

    seat: int = 0
    """The side that the board should face."""
    names: tuple[str, ...] = ("Player 1", "Player 2")
    last: str = ""
    """The last move, in a game without secrets."""
    chosen: str = ""
    """The first part of a move, typed so far."""
    hint: str = ""
    """The move hinted at, as `spell` has it."""
    better: str = ""
    """A move to point out in this position, as `legal_moves` has it: a hint's, or a review's."""
    played: str = ""
    """In a review, the move that was made from this position."""
    is_over: bool = False
    """The match has ended, perhaps by a resignation or a flag that the view knows nothing of."""

    def moves(self) -> list[tuple[MarkKind, str]]:
        """The moves to mark, each with its kind of mark."""
        moves: dict[MarkKind, str] = {"last": self.last, "played": self.played, "hint": self.better}
        return [(kind, move) for kind, move in moves.items() if move]
