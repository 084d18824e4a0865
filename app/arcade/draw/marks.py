"""Spells out what a picture leaves implied, so that text and shapes start from the same facts."""

from ...engine.picture import Cell, Grid, Look, Mark, MarkKind, Picture, Thing

RINGS: dict[str, MarkKind] = {"[]": "last", "()": "possible"}
LETTER = Thing("letter")


def with_moves_marked(picture: Picture, look: Look) -> Picture:
    """Marks the moves that the game did not, where a move is one cell of the first grid."""
    main, *others = picture.grids
    given = {mark.kind for mark in main.marks}
    marks = list(main.marks)
    for kind, move in look.moves():
        if kind not in given and (found := _cells_of(main, kind, move)):
            marks.append(Mark(kind, found))
    return picture._replace(grids=[main._replace(marks=marks), *others])


def _cells_of(grid: Grid, kind: MarkKind, move: str) -> list[str]:
    # A move still to be made is a tap. One that has been made has left something on its cell.
    cells = grid.named().items()
    if kind == "last":
        return [name for name, cell in cells if name == move and cell.thing]
    return [name for name, cell in cells if cell.tap == move][:1]


def numbered_marks(grid: Grid) -> list[tuple[MarkKind, list[int]]]:
    """Each mark, with its cells counted row by row from the top left."""
    cells = [cell for row in grid.rows for cell in row]
    rings = [(RINGS[cell.ring], [number]) for number, cell in enumerate(cells) if cell.ring]
    numbers = cell_numbers(grid) if grid.marks else {}
    return rings + [(kind, [numbers[name] for name in names]) for kind, names in grid.marks]


def cell_numbers(grid: Grid) -> dict[str, int]:
    places = ((row, column) for row, cells in enumerate(grid.rows) for column in range(len(cells)))
    return {grid.name_of(*place): number for number, place in enumerate(places)}


def thing_on(cell: Cell) -> Thing | None:
    return cell.thing or (LETTER if cell.piece else None)


def best_odds(grid: Grid) -> float:
    return max(cell.odds or 0 for row in grid.rows for cell in row) or 1
