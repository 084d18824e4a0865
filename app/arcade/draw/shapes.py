"""Describes a board as data, from which the web page's board.js builds shapes."""

from collections.abc import Sequence
from typing import TypedDict

from ...engine.picture import Cell, Grid, Thing
from .marks import best_odds, cell_numbers, cells_of, numbered_marks, thing_on
from .spans import Drawing

DARKEST_SHADE = 9

Style = tuple[str, str, str, str, int]
"""A cell's ink, its ground, its thing's kind and colour, and the shade that shows its odds."""


class Miniature(TypedDict):
    """A small board that only decorates, as the browser takes it."""

    across: int
    lined: bool
    ships: list[list[int]]
    looks: list[tuple[str, ...]]
    """Each different cell: its text, its ink, its ground, and its thing's kind and colour."""
    cells: list[int]
    """For each cell, an index into `looks`."""


def label_room(grid: Grid) -> tuple[int, int]:
    """The columns and the rows that a drawn board needs for labels, beyond its cells."""
    if _labelling(grid) != "outside":
        return 0, 0
    return row_label_columns(grid), 1 if grid.column_labels else 0


def row_label_columns(grid: Grid) -> int:
    """The width of the longest row label, with a space after it."""
    return max((len(f"{label} ") for label in grid.row_labels), default=0)


def board_drawing(grid: Grid, columns: int, rows: int) -> Drawing:
    return Drawing(columns, rows, "board", board_content(grid))


def board_content(grid: Grid) -> dict[str, object]:
    # Most cells share a style, so each style is sent once and a cell gives its style's number.
    styles: dict[Style, int] = {}
    best = best_odds(grid)

    def described(cell: Cell) -> tuple[int, str, str]:
        thing = thing_on(cell)
        kind, colour = (thing.kind, thing.colour) if thing else ("", "")
        shade = round(DARKEST_SHADE * (cell.odds or 0) / best)
        style = (cell.ink, cell.ground, kind, colour, shade)
        number = styles.setdefault(style, len(styles))
        return number, cell.glyph or cell.text, cell.tap

    cells = [described(cell) for cell in cells_of(grid)]
    places = described(grid.places) if grid.places else None
    return {
        "across": len(grid.rows[0]),
        "labelling": _labelling(grid),
        "margins": label_room(grid),
        "columnLabels": list(grid.column_labels),
        "rowLabels": list(grid.row_labels),
        "caption": grid.caption,
        "lined": grid.lined,
        "confirm": grid.confirm,
        "drags": grid.drags,
        "marks": numbered_marks(grid),
        "ships": _numbered_ships(grid),
        "styles": list(styles),
        "cells": cells,
        "places": places,
    }


def miniature_of(grid: Grid) -> Miniature:
    """A grid's cells, without the labels, marks and numbers that would be too small to read."""
    # The menu sends many of these, so each different cell is described only once.
    looks: dict[tuple[str, ...], int] = {}
    cells = [looks.setdefault(_look_of(cell), len(looks)) for cell in cells_of(grid)]
    return {
        "across": len(grid.rows[0]),
        "lined": grid.lined,
        "ships": _numbered_ships(grid),
        "looks": list(looks),
        "cells": cells,
    }


def emblem_of(board: Miniature) -> Miniature:
    """One cell to stand for the game: one with the rarest kind of thing, such as a king."""
    looks = [board["looks"][index] for index in board["cells"]]
    kinds = [kind for _, _, _, kind, _ in looks]
    rarest = min((kind for kind in kinds if kind), key=kinds.count, default="")
    text, *style = looks[kinds.index(rarest)]
    look = ("" if text.isdigit() else text, *style)  # A lone number would be taken for a score.
    return {"across": 1, "lined": False, "ships": [], "looks": [look], "cells": [0]}


def _numbered_ships(grid: Grid) -> list[list[int]]:
    numbers = cell_numbers(grid) if grid.ships else {}
    return [[numbers[name] for name in ship] for ship in grid.ships]


def _look_of(cell: Cell) -> tuple[str, ...]:
    text = cell.glyph or cell.text
    if thing := thing_on(cell):
        return text, cell.ink, cell.ground, thing.kind, thing.colour
    is_own_number = cell.text.strip() in (cell.tap, cell.name)
    return "" if is_own_number else text, cell.ink, cell.ground, "", ""


def things_drawing(things: Sequence[Thing], columns: int) -> Drawing:
    """A row of things that are off the board, such as the pieces that a player has taken."""
    return Drawing(columns, 1, "things", things)


def _labelling(grid: Grid) -> str:
    """Where the labels go. Numbered cells need none, and chequered cells hold their own."""
    corner = grid.rows[0][0]
    if corner.name.isdigit():
        return "none"
    return "inside" if corner.ground in ("light", "dark") else "outside"
