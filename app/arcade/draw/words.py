"""A picture in words: all of it, or one row, column or square."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, get_args

from ...engine.picture import Cell, Colour, Grid, Kind, Picture, Tally
from ...engine.text import listed, quoted

COLOURS: tuple[str, ...] = get_args(Colour)
KINDS: tuple[str, ...] = get_args(Kind)
NOUNS = {"sinking": "sinking hit"}
SHOTS = ("hit", "miss")
BLANKS = ("-", "_", "~")
"""Like a dot or a space, these stand for an empty cell, unless the legend explains them."""
AXES = {"row": "row", "rank": "row", "column": "column", "col": "column", "file": "column"}


class Square(NamedTuple):
    name: str
    row: str
    column: str
    colour: str
    noun: str
    """What stands there. Empty if nothing does."""

    @property
    def content(self) -> str:
        return f"{self.colour} {self.noun}".strip()


def describe_picture(picture: Picture, names: Sequence[str]) -> list[str]:
    """Sentences for everything on the board and beside it. `names` are by seat."""
    sentences = []
    for grid in picture.grids:
        first, *rest = _ships(grid) + _groups(_squares(grid, picture.legend)) or [
            f"{_nothing(grid).capitalize()}."
        ]
        sentences += [_captioned(grid, first), *rest]
    sentences += [tally(each, names[each.seat]) for each in picture.tallies if each.things]
    return sentences + [sentence(note.text) for note in picture.status]


def describe_part(picture: Picture, asked: str) -> str:
    """What is on a square, or along a row or a column. Raises ValueError if there is none such."""
    answers = [
        _captioned(grid, answer)
        for grid in picture.grids
        if (answer := _answer(grid, _squares(grid, picture.legend), _tokens(asked)))
    ]
    if not answers:
        sample = _squares(picture.grids[0], ())[-1]
        raise ValueError(
            f"{quoted(asked)} is not on the board. Try board {sample.name}, "
            f"board row {sample.row} or board column {sample.column}."
        )
    return " ".join(answers)


def tally(counted: Tally, name: str) -> str:
    """Such as "Ann took: 2 pawns and 1 rook." Ships are told by their lengths."""
    if counted.things[0].kind == "ship":
        lengths = [str(thing.length) for thing in counted.things]
        return f"{name}, {counted.label}: {_plural('length', len(lengths))} {_all(lengths)}."
    kinds = [(kind, len([*same])) for kind, same in groupby(thing.kind for thing in counted.things)]
    return f"{name} {counted.label} {_all(f'{n} {_plural(kind, n)}' for kind, n in kinds)}."


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def duration(milliseconds: int) -> str:
    """Rounds up, as a clock's face does."""
    minutes, seconds = divmod(-(-milliseconds // 1000), 60)
    parts = [
        f"{n} {_plural(unit, n)}" for n, unit in ((minutes, "minute"), (seconds, "second")) if n
    ]
    return " ".join(parts) or "no time"


def _squares(grid: Grid, legend: Sequence[str]) -> list[Square]:
    meanings = dict(entry.partition(" ")[::2] for entry in legend)
    afloat = {name for ship in grid.ships for name in ship}
    squares = []
    for row, cells in enumerate(grid.rows):
        for column, cell in enumerate(cells):
            name = grid.name_of(row, column)
            squares.append(
                Square(
                    name,
                    _row_label(grid, row, name),
                    grid.column_labels[column] if grid.column_labels else str(column + 1),
                    cell.thing.colour if cell.thing and cell.thing.kind != "letter" else "",
                    "ship" if name in afloat and not cell.thing else _noun(cell, name, meanings),
                )
            )
    return squares


def _row_label(grid: Grid, row: int, name: str) -> str:
    """With no labels, a cell's name may still count the rows, as Connect Four's do from below."""
    if grid.row_labels:
        return grid.row_labels[row]
    return counted[1] if (counted := re.search(r"row (\w+)", name)) else str(row + 1)


def _noun(cell: Cell, name: str, meanings: dict[str, str]) -> str:
    if cell.thing and cell.thing.kind != "letter":
        noun, sonar = NOUNS.get(cell.thing.kind, cell.thing.kind), cell.text[1:]
        return f"{noun} with {sonar} around" if noun in SHOTS and sonar.isdigit() else noun
    text = cell.text.strip()
    is_blank = text in ("", ".", name, cell.tap) or (text in BLANKS and text not in meanings)
    if is_blank and not (cell.thing or cell.piece):
        return ""
    # A screen reader passes over a lone sign in silence.
    is_sign = len(text) == 1 and not text.isalnum()
    return meanings.get(text) or (unicodedata.name(text, "sign").lower() if is_sign else text)


def _ships(grid: Grid) -> list[str]:
    berths = [f"{ship[0]} to {ship[-1]}" if len(ship) > 1 else ship[0] for ship in grid.ships]
    return [f"{_plural('Ship', len(berths))}: {_all(berths)}."] if berths else []


def _groups(squares: list[Square]) -> list[str]:
    """A sentence for each colour, and for each kind of thing that has none."""
    places: dict[tuple[str, str], list[str]] = {}
    for square in sorted(squares, key=_speaking_order):
        if square.noun and square.content != "ship":
            places.setdefault((square.colour, square.noun), []).append(square.name)
    sentences = []
    for colour, groups in groupby(places.items(), lambda group: group[0][0]):
        phrases = [(_plural(noun, len(names)), _all(names)) for (_, noun), names in groups]
        if colour:
            sentences.append(f"{colour.capitalize()}: {', '.join(map(' '.join, phrases))}.")
        else:
            sentences += [f"{_opening(noun)}: {names}." for noun, names in phrases]
    return sentences


def _speaking_order(square: Square) -> tuple[object, ...]:
    rank = KINDS.index(square.noun) if square.noun in KINDS else len(KINDS)
    return COLOURS.index(square.colour), rank, square.noun, _place(square)


def _place(square: Square) -> list[str]:
    return [token.zfill(3) for token in _tokens(square.name)]


def _nothing(grid: Grid) -> str:
    """Where a tap needs confirming it fires a shot, and a blank cell may yet hold something."""
    return "not tried" if grid.confirm else "empty"


def _answer(grid: Grid, squares: list[Square], asked: list[str]) -> str:
    nothing = _nothing(grid)
    for square in squares:
        if asked in _spellings(square):
            return f"{square.name}: {square.content or nothing}."
    for axis in ("row", "column") if grid.row_labels else ("column", "row"):
        line = [
            square
            for square in squares
            if asked in ([axis, label := getattr(square, axis).lower()], [label])
        ]
        if line:
            heading = f"{axis} {getattr(line[0], axis)}"
            held = [
                f"{square.content} {square.name.replace(heading, '').strip()}"
                for square in sorted(line, key=_place)
                if square.noun
            ]
            return f"{_opening(heading)}: {', '.join(held) or nothing}."
    return ""


def _spellings(square: Square) -> list[list[str]]:
    name, row, column = _tokens(square.name), square.row.lower(), square.column.lower()
    return [
        name,
        [token for token in name if token not in AXES],
        ["row", row, "column", column],
        ["column", column, "row", row],
    ]


def _tokens(text: str) -> list[str]:
    tokens = re.findall(r"[^\W\d]+|\d+", text.lower())
    return [AXES.get(token, token) for token in tokens]


def _captioned(grid: Grid, text: str) -> str:
    caption = grid.caption.capitalize() if grid.caption.isupper() else grid.caption
    return f"{sentence(caption)} {text}" if caption else text


def _opening(noun: str) -> str:
    """A cell's own letter keeps its case, which may tell one side from the other."""
    return noun[0].upper() + noun[1:] if len(noun) > 2 else noun


def _plural(noun: str, count: int) -> str:
    if count == 1 or len(noun) <= 2:
        return noun
    if " with " in noun:
        head, joint, tail = noun.partition(" with ")
        return _plural(head, count) + joint + tail
    return noun[:-2] + "en" if noun.endswith("man") else noun + ("es" if noun[-1] == "s" else "s")


def _all(words: Iterable[str]) -> str:
    return listed(list(words), "and")
