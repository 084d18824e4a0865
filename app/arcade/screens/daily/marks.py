"""The marks that a player puts on cells of the daily puzzle that they know to be clear."""

import re
from collections.abc import Collection

from ....engine.game import IllegalMove
from ....engine.picture import Cell, Mark, Picture
from ....engine.spelling import tidied
from ....engine.text import quoted
from ....games.solo.hunt import HuntView

CELL = re.compile(r"([A-Z]) ?(\d+)|(\d+) ?([A-Z])\b|[^\s,]+")
"""B3, or 3B, or else any other word, which is then refused."""
MARKED = Cell("o", "faint", "deep")


def read_cells(view: HuntView, text: str) -> list[str]:
    """The cells that `text` names. A cell that has been shot stands for those around it."""
    names = view.mission.cells()
    cells: set[str] = set()
    for found in CELL.finditer(tidied(text).upper().replace(" AND ", " ")):
        letter, number = found[1] or found[4], found[2] or found[3]
        name = f"{letter}{number}"
        if name not in names:
            raise IllegalMove(f"{quoted(found[0])} is not a cell: they go from A1 to {names[-1]}.")
        cells.update(view.mission.around(name) if name in view.reports else [name])
    if not cells:
        raise IllegalMove("Name a cell, such as B3.")
    untried = sorted(cell for cell in cells if cell not in view.reports)
    if not untried:
        raise IllegalMove("Every cell around that one has been shot.")
    return untried


def with_marks(
    picture: Picture, marks: Collection[str], framed: Collection[str], is_marking: bool
) -> Picture:
    """The picture with the player's marks, and a frame round each number that a hint rests on."""
    if not (marks or framed or is_marking):
        return picture
    [grid] = picture.grids

    def marked(name: str, cell: Cell) -> Cell:
        if cell.tap and name in marks:
            return MARKED._replace(tap=f"unmark {name}")
        return cell._replace(tap=f"mark {name}") if is_marking else cell

    rows = [
        [marked(grid.name_of(row, column), cell) for column, cell in enumerate(cells)]
        for row, cells in enumerate(grid.rows)
    ]
    frames = [Mark("chosen", [name]) for name in grid.named() if name in framed]
    grid = grid._replace(rows=rows, marks=[*grid.marks, *frames], confirm=not is_marking)
    return picture._replace(grids=[grid], legend=[*picture.legend, f"{MARKED.text} clear cell"])
