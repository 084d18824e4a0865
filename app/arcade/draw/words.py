"""A picture in words, for a player who cannot see it: all of it, or one row, column or square."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple, get_args

from ...engine.picture import Cell, Colour, Grid, Kind, Picture, Tally
from ...engine.text import listed, quoted

COLOURS: tuple[str, ...] = get_args(Colour)
KINDS: tuple[str, ...] = get_args(Kind)
NOUNS = {"sinking": "sinking hit"}
"""What a kind of thing is called, where that is not the kind's own name."""
SHOTS = ("hit", "miss")
BLANKS = ("-", "_", "~")
"""Like a dot or a space, these stand for an empty cell, unless the legend explains them."""
AXES = {"row": "row", "rank": "row", "column": "column", "col": "column", "file": "column"}
MAX_CELL_TEXT = 2
"""A noun that is no longer than this is a cell's own text, such as X, and not a word."""
SORTING_DIGITS = 3
DRAWN_SIGNS = {
    "miss": "A cross is a miss.",
    "hit": "A flame is a hit.",
    "sank a ship": "A burst is the hit that sank a ship.",
}
"""What the browser draws in place of a legend's signs, by their meanings."""


class Square(NamedTuple):
    """One cell as it is spoken of: where it is, and what stands there."""

    name: str
    row: str
    column: str
    colour: str
    noun: str
    """What stands there. Empty if nothing does."""

    @property
    def content(self) -> str:
        return f"{self.colour} {self.noun}".strip()

    def label(self, axis: str) -> str:
        return self.row if axis == "row" else self.column


def describe_picture(picture: Picture, names: Sequence[str]) -> list[str]:
    """Sentences for everything on the board and beside it. `names` are the players', by seat."""
    sentences = []
    for grid in picture.grids:
        contents = _ships(grid) + _groups(_squares(grid, picture.legend))
        first, *rest = contents or [f"{_word_for_blank(grid).capitalize()}."]
        sentences += [_captioned(grid, first), *rest]
    sentences += [_tally(tally, names[tally.seat]) for tally in picture.tallies if tally.things]
    return sentences + [sentence(note.text) for note in picture.status]


def describe_part(picture: Picture, asked: str) -> str:
    """What is on a square, or along a row or a column. Raises ValueError if there is none such."""
    answers = []
    tokens = _tokens(asked)
    for grid in picture.grids:
        squares = _squares(grid, picture.legend)
        if answer := _one_square(grid, squares, tokens) or _one_line(grid, squares, tokens):
            answers.append(_captioned(grid, answer))
    if not answers:
        sample = _squares(picture.grids[0], ())[-1]
        raise ValueError(
            f"{quoted(asked)} is not on the board. Try board {sample.name}, "
            f"board row {sample.row} or board column {sample.column}."
        )
    return " ".join(answers)


def describe_legend(picture: Picture, is_drawn: bool) -> str:
    """What the signs on the board mean: its shapes if it is drawn, and else its texts."""
    if is_drawn:
        meanings = [entry.partition(" ")[2] for entry in picture.legend]
        return " ".join(DRAWN_SIGNS[meaning] for meaning in meanings if meaning in DRAWN_SIGNS)
    return f"On the board: {'; '.join(picture.legend)}." if picture.legend else ""


def sentence(text: str) -> str:
    """The text, with a full stop if it lacks one."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


def duration(milliseconds: int) -> str:
    """Such as "2 minutes 5 seconds". It rounds up, as a clock's face does."""
    minutes, seconds = divmod(ceil(milliseconds / 1000), 60)
    parts = []
    if minutes:
        parts.append(_counted(minutes, "minute"))
    if seconds:
        parts.append(_counted(seconds, "second"))
    return " ".join(parts) or "no time"


def _tally(tally: Tally, name: str) -> str:
    """Such as "Ann took 2 pawns and 1 rook." Ships are told by their lengths."""
    if tally.things[0].kind == "ship":
        lengths = [str(ship.length) for ship in tally.things]
        return f"{name}, {tally.label}: {_plural('length', len(lengths))} {listed(lengths, 'and')}."
    runs = groupby(thing.kind for thing in tally.things)
    counts = [_counted(len(list(run)), kind) for kind, run in runs]
    return f"{name} {tally.label} {listed(counts, 'and')}."


def _squares(grid: Grid, legend: Sequence[str]) -> list[Square]:
    meanings = {}
    for entry in legend:
        text, _, meaning = entry.partition(" ")
        meanings[text] = meaning
    ship_cells = {name for ship in grid.ships for name in ship}
    squares = []
    for row, cells in enumerate(grid.rows):
        for column, cell in enumerate(cells):
            name = grid.name_of(row, column)
            column_label = grid.column_labels[column] if grid.column_labels else str(column + 1)
            colour = cell.thing.colour if cell.thing and cell.thing.kind != "letter" else ""
            noun = "ship" if name in ship_cells and not cell.thing else _noun(cell, name, meanings)
            squares.append(Square(name, _row_label(grid, row, name), column_label, colour, noun))
    return squares


def _row_label(grid: Grid, row: int, cell_name: str) -> str:
    if grid.row_labels:
        return grid.row_labels[row]
    # With no labels, a cell's name may still count the rows, as Connect Four's do from below.
    found = re.search(r"row (\w+)", cell_name)
    return found[1] if found else str(row + 1)


def _noun(cell: Cell, name: str, meanings: dict[str, str]) -> str:
    """What stands on a cell. `meanings` is the legend: what each of the cells' texts means."""
    if cell.thing and cell.thing.kind != "letter":
        noun = NOUNS.get(cell.thing.kind, cell.thing.kind)
        sonar_count = cell.text[-1:]
        if noun in SHOTS and sonar_count.isdigit():
            return f"{noun} with {sonar_count} around"
        return noun
    text = cell.text.strip()
    is_blank = text in ("", ".", name, cell.tap) or (text in BLANKS and text not in meanings)
    if is_blank and not (cell.thing or cell.piece):
        return ""
    if meanings.get(text):
        return meanings[text]
    if len(text) == 1 and not text.isalnum():  # A screen reader skips a lone sign, so name it.
        return unicodedata.name(text, "sign").lower()
    return text


def _ships(grid: Grid) -> list[str]:
    if not grid.ships:
        return []
    ends = [f"{ship[0]} to {ship[-1]}" if len(ship) > 1 else ship[0] for ship in grid.ships]
    return [f"{_plural('Ship', len(ends))}: {listed(ends, 'and')}."]


def _groups(squares: list[Square]) -> list[str]:
    """A sentence for each colour's pieces, and one for each kind of thing that has no colour."""
    by_colour: dict[str, dict[str, list[str]]] = {}
    for square in sorted(squares, key=_speaking_order):
        if square.noun and square.content != "ship":
            by_noun = by_colour.setdefault(square.colour, {})
            by_noun.setdefault(square.noun, []).append(square.name)
    sentences = []
    for colour, by_noun in by_colour.items():
        groups = [(_plural(noun, len(at)), listed(at, "and")) for noun, at in by_noun.items()]
        if colour:
            pieces = ", ".join(f"{noun} {names}" for noun, names in groups)
            sentences.append(f"{colour.capitalize()}: {pieces}.")
        else:
            sentences += [f"{_capitalised(noun)}: {names}." for noun, names in groups]
    return sentences


def _speaking_order(square: Square) -> tuple[object, ...]:
    """By colour, then from the king down, then by name."""
    rank = KINDS.index(square.noun) if square.noun in KINDS else len(KINDS)
    return COLOURS.index(square.colour), rank, square.noun, _name_order(square)


def _name_order(square: Square) -> list[str]:
    """Sorts a2 before a10."""
    return [token.zfill(SORTING_DIGITS) for token in _tokens(square.name)]


def _word_for_blank(grid: Grid) -> str:
    """What to call a blank cell. On a grid that is fired at, it may still hide a ship."""
    return "not tried" if grid.confirm else "empty"


def _one_square(grid: Grid, squares: list[Square], asked: list[str]) -> str:
    """What is on the square that was asked for, if that is a square of this grid."""
    for square in squares:
        name, row, column = _tokens(square.name), square.row.lower(), square.column.lower()
        spellings = [
            name,
            [token for token in name if token not in AXES],
            ["row", row, "column", column],
            ["column", column, "row", row],
        ]
        if asked in spellings:
            return f"{square.name}: {square.content or _word_for_blank(grid)}."
    return ""


def _one_line(grid: Grid, squares: list[Square], asked: list[str]) -> str:
    """What is along the row or column that was asked for, if that is one of this grid's."""
    for axis in ("row", "column") if grid.row_labels else ("column", "row"):
        label = asked[1:] if asked[:1] == [axis] and len(asked) > 1 else asked
        line = [square for square in squares if [square.label(axis).lower()] == label]
        if line:
            heading = f"{axis} {line[0].label(axis)}"
            contents = [
                f"{square.content} {square.name.replace(heading, '').strip()}"
                for square in sorted(line, key=_name_order)
                if square.noun
            ]
            return f"{_capitalised(heading)}: {', '.join(contents) or _word_for_blank(grid)}."
    return ""


def _tokens(text: str) -> list[str]:
    """Splits text into its runs of letters and of digits: "Rank 3" gives ["row", "3"]."""
    tokens = re.findall(r"[^\W\d]+|\d+", text.lower())
    return [AXES.get(token, token) for token in tokens]


def _captioned(grid: Grid, text: str) -> str:
    caption = grid.caption.capitalize() if grid.caption.isupper() else grid.caption
    return f"{sentence(caption)} {text}" if caption else text


def _capitalised(noun: str) -> str:
    """A cell's own text keeps its case, which may tell one side from the other."""
    return noun[0].upper() + noun[1:] if len(noun) > MAX_CELL_TEXT else noun


def _counted(count: int, noun: str) -> str:
    return f"{count} {_plural(noun, count)}"


def _plural(noun: str, count: int) -> str:
    if count == 1 or len(noun) <= MAX_CELL_TEXT:
        return noun
    if " with " in noun:
        head, _, tail = noun.partition(" with ")
        return f"{_plural(head, count)} with {tail}"
    if noun.endswith("man"):
        return noun.removesuffix("man") + "men"
    return f"{noun}es" if noun.endswith("s") else f"{noun}s"
