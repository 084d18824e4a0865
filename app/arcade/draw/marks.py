"""Works out what a picture only implies, so that its text and its shapes show the same things."""

from ...engine.picture import Cell, Grid, Look, Mark, MarkKind, Picture, Thing

RINGS: dict[str, MarkKind] = {"[]": "last", "()": "possible"}
"""The kind of mark that each value of a cell's `ring` is short for."""


def with_moves_marked(picture: Picture, look: Look) -> Picture:
    """Marks the last move and any hint, if the game did not and the move is one cell."""
    main, *others = picture.grids
    kinds_marked = {mark.kind for mark in main.marks}
    marks = list(main.marks)
    for kind, move in look.moves():
        if kind not in kinds_marked and (name := _cell_of_move(main, kind, move)):
            marks.append(Mark(kind, [name]))
    return picture._replace(grids=[main._replace(marks=marks), *others])


def _cell_of_move(grid: Grid, kind: MarkKind, move: str) -> str | None:
    for name, cell in grid.named().items():
        # A move that has been made has left something on its cell. One still to come is a tap.
        is_the_cell = (name == move and cell.thing) if kind == "last" else cell.tap == move
        if is_the_cell:
            return name
    return None


def cells_of(grid: Grid) -> list[Cell]:
    """Every cell, row by row from the top left. A cell's place in this list is its number."""
    return [cell for row in grid.rows for cell in row]


def cell_numbers(grid: Grid) -> dict[str, int]:
    """Each cell's number, by its name."""
    names = [
        grid.name_of(row, column)
        for row, cells in enumerate(grid.rows)
        for column in range(len(cells))
    ]
    return {name: number for number, name in enumerate(names)}


def numbered_marks(grid: Grid) -> list[tuple[MarkKind, list[int]]]:
    """Each mark's kind, with the numbers of its cells."""
    cells = enumerate(cells_of(grid))
    marks = [(RINGS[cell.ring], [number]) for number, cell in cells if cell.ring]
    if grid.marks:
        numbers = cell_numbers(grid)
        marks += [(kind, [numbers[name] for name in names]) for kind, names in grid.marks]
    return marks


def thing_on(cell: Cell) -> Thing | None:
    return cell.thing or (Thing("letter") if cell.piece else None)


def best_odds(grid: Grid) -> float:
    """The highest odds that a hint gives a cell, or 1 with no hint, so it is safe to divide by."""
    return max(cell.odds or 0 for cell in cells_of(grid)) or 1
