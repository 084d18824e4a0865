"""One tab of a book: a grid of cells. Google's API calls it a sheet, and gspread a worksheet."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .cells import EMPTY, Cell
from .errors import ApiError
from .ranges import Area, range_name

NEW_ROWS, NEW_COLUMNS = 1000, 26
MAX_GRID_CELLS, MAX_COLUMNS = 10_000_000, 18_278
"""Google's own limits, which count empty cells too."""


@dataclass
class Tab:
    """A titled grid. `rows` holds it only as far as its last filled cells."""

    title: str
    rows: list[list[Cell]] = field(default_factory=list)
    id: int = 0
    row_count: int = NEW_ROWS
    column_count: int = NEW_COLUMNS
    frozen_rows: int = 0
    frozen_columns: int = 0
    is_title_a_guess: bool = False
    """The title is the default or a file's name, and the program has not yet asked for it."""
    guessed_title: str = ""
    """What it was called until the program asked for it. A running program may still use that."""
    missing_file: str = ""
    """The starting file that it would have had, if it was made empty for want of one."""

    @property
    def whole(self) -> Area:
        return Area(0, 0, self.row_count, self.column_count)

    def properties(self, index: int) -> dict[str, Any]:
        grid = {"rowCount": self.row_count, "columnCount": self.column_count}
        if self.frozen_rows:
            grid["frozenRowCount"] = self.frozen_rows
        if self.frozen_columns:
            grid["frozenColumnCount"] = self.frozen_columns
        return {
            "sheetId": self.id,
            "title": self.title,
            "index": index,
            "sheetType": "GRID",
            "gridProperties": grid,
        }

    def clip(self, area: Area) -> Area:
        """The part of the area that is inside the grid. Raises ApiError if it starts outside."""
        if area.top >= self.row_count or area.left >= self.column_count:
            raise ApiError(
                f"Range ({range_name(self.title, area)}) exceeds grid limits. "
                f"Max rows: {self.row_count}, max columns: {self.column_count}"
            )
        bottom, right = min(area.bottom, self.row_count), min(area.right, self.column_count)
        return Area(area.top, area.left, bottom, right)

    def read(self, area: Area) -> list[list[Cell]]:
        return trimmed([row[area.left : area.right] for row in self.rows[area.top : area.bottom]])

    def put(self, row: int, column: int, cell: Cell) -> None:
        """Sets one cell, and grows the grid if the cell lies outside it."""
        if row >= self.row_count or column >= self.column_count:
            self.resize(max(row + 1, self.row_count), max(column + 1, self.column_count))
        while len(self.rows) <= row:
            self.rows.append([])
        cells = self.rows[row]
        while len(cells) <= column:
            cells.append(EMPTY)
        cells[column] = cell

    def cell(self, row: int, column: int) -> Cell:
        is_held = row < len(self.rows) and column < len(self.rows[row])
        return self.rows[row][column] if is_held else EMPTY

    def clear(self, area: Area) -> None:
        for cells in self.rows[area.top : area.bottom]:
            for column in range(area.left, min(area.right, len(cells))):
                cells[column] = EMPTY

    def resize(self, row_count: int, column_count: int) -> None:
        if row_count < 1 or column_count < 1:
            raise ApiError("You can't delete all the rows or all the columns on the sheet.")
        if row_count * column_count > MAX_GRID_CELLS or column_count > MAX_COLUMNS:
            raise ApiError(
                "This action would increase the number of cells in the workbook above the "
                f"limit of {MAX_GRID_CELLS} cells."
            )
        if row_count < self.row_count or column_count < self.column_count:
            self.rows = self.read(Area(0, 0, row_count, column_count))
        self.row_count, self.column_count = row_count, column_count

    def insert_rows(self, start: int, count: int) -> None:
        self.resize(self.row_count + count, self.column_count)
        if start < len(self.rows):
            self.rows[start:start] = [[] for _ in range(count)]

    def insert_columns(self, start: int, count: int) -> None:
        self.resize(self.row_count, self.column_count + count)
        for cells in self.rows:
            if start < len(cells):
                cells[start:start] = [EMPTY] * count

    def delete_rows(self, start: int, count: int) -> None:
        del self.rows[start : start + count]
        self.resize(self.row_count - count, self.column_count)

    def delete_columns(self, start: int, count: int) -> None:
        for cells in self.rows:
            del cells[start : start + count]
        self.resize(self.row_count, self.column_count - count)

    def last_table(self, area: Area) -> Area | None:
        """What an append goes under: the block of touching cells round the area's last filled one.

        An empty column parts two tables, so a row with a gap in it shifts the next to the right.
        """
        rows = self.read(area)
        if not rows:
            return None
        top, left = area.top + len(rows) - 1, area.left + len(rows[-1]) - 1
        table = Area(top, left, top + 1, left + 1)
        while (grown := self._grown(table)) != table:
            table = grown
        return table

    def _grown(self, table: Area) -> Area:
        """`table`, with the rows and columns that touch it, at a corner too."""
        top, left, bottom, right = table
        outer_left = max(left - 1, 0)
        while top > 0 and self.read(Area(top - 1, outer_left, top, right + 1)):
            top -= 1
        while self.read(Area(bottom, outer_left, bottom + 1, right + 1)):
            bottom += 1
        while left > 0 and self.read(Area(top, left - 1, bottom, left)):
            left -= 1
        while self.read(Area(top, right, bottom, right + 1)):
            right += 1
        return Area(top, left, bottom, right)


def filled_tab(title: str, rows: list[list[Cell]]) -> Tab:
    """A tab of the usual size, or larger if the rows need it."""
    rows = trimmed(rows)
    width = max(map(len, rows), default=0)
    return Tab(
        title, rows, row_count=max(NEW_ROWS, len(rows)), column_count=max(NEW_COLUMNS, width)
    )


def trimmed(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Drops the empty cells that end each row, and then the empty rows at the end."""
    for cells in rows:
        while cells and cells[-1] == EMPTY:
            cells.pop()
    while rows and not rows[-1]:
        rows.pop()
    return rows
