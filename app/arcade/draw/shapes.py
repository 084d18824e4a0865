"""What the page is told, so that it can lay shapes over the text. static/boards.js reads it."""

import json
from collections.abc import Sequence

from ...engine.picture import Cell, Grid, Thing
from .marks import best_odds, cell_numbers, numbered_marks, thing_on
from .spans import Drawing

Style = tuple[str, str, str, str, int]
"""What many cells share: ink, ground, a thing's kind and colour, and a shade from 0 to 9."""

_encode = json.JSONEncoder(separators=(",", ":")).encode


def margins(grid: Grid) -> tuple[int, int]:
    """The columns and rows for labels beside the cells. Some boards hold their own."""
    if _labelling(grid) != "outside":
        return 0, 0
    return max(map(len, grid.row_labels), default=-1) + 1, int(bool(grid.column_labels))


def board_drawing(grid: Grid, columns: int, rows: int) -> Drawing:
    numbers, best = cell_numbers(grid) if grid.ships else {}, best_odds(grid)
    styles: dict[Style, int] = {}
    cells = [
        (styles.setdefault(_style(cell, best), len(styles)), cell.glyph or cell.text, cell.tap)
        for row in grid.rows
        for cell in row
    ]
    facts = {
        "across": len(grid.rows[0]),
        "labelling": _labelling(grid),
        "margins": margins(grid),
        "columnLabels": list(grid.column_labels),
        "rowLabels": list(grid.row_labels),
        "caption": grid.caption,
        "lined": grid.lined,
        "confirm": grid.confirm,
        "drags": grid.drags,
        "marks": numbered_marks(grid),
        "ships": [[numbers[name] for name in ship] for ship in grid.ships],
        "styles": list(styles),
        "cells": cells,
    }
    return Drawing(columns, rows, f'"board":{_encode(facts)}')


def things_drawing(things: Sequence[Thing], columns: int) -> Drawing:
    return Drawing(columns, 1, f'"things":{_encode(things)}')


def _labelling(grid: Grid) -> str:
    corner = grid.rows[0][0]
    if corner.name.isdigit():
        return "none"
    return "inside" if corner.ground in ("light", "dark") else "outside"


def _style(cell: Cell, best: float) -> Style:
    kind, colour, _ = thing_on(cell) or ("", "", 0)
    return cell.ink, cell.ground, kind, colour, round(9 * (cell.odds or 0) / best)
