"""The eight by eight board that chess and checkers share. Square 0 is a1, and 63 is h8."""

from collections.abc import Collection, Mapping, Sequence

from ..engine.picture import Cell, Grid, Mark

FILES = "abcdefgh"
SQUARE_NAMES = [f"{file}{rank}" for rank in range(1, 9) for file in FILES]


def is_dark(square: int) -> bool:
    return (square // 8 + square % 8) % 2 == 0


def chequered_board(
    pieces: Mapping[int, Cell], *, turned: bool, movable: Collection[int], marks: Sequence[Mark]
) -> Grid:
    """A grid with these pieces on it. Rank 1 is at the bottom, unless the board is `turned`."""
    possible = {name for mark in marks if mark.kind == "possible" for name in mark.cells}

    def cell(square: int) -> Cell:
        name = SQUARE_NAMES[square]
        piece = pieces.get(square) or Cell("." if is_dark(square) else " ", "black", glyph=" ")
        tap = name if square in movable or name in possible else ""
        return piece._replace(ground="dark" if is_dark(square) else "light", tap=tap)

    files = range(7, -1, -1) if turned else range(8)
    ranks = files[::-1]
    rows = [[cell(rank * 8 + file) for file in files] for rank in ranks]
    labels = [FILES[file] for file in files], [str(rank + 1) for rank in ranks]
    return Grid(rows, *labels, marks=marks, drags=True)
