"""Rectangles of cells, and their names in A1 notation."""

from __future__ import annotations

import re
from string import ascii_uppercase
from typing import NamedTuple

CORNER = re.compile(r"\$?([A-Z]{0,3})\$?([1-9]\d{0,8})?", re.ASCII)
LETTERS = len(ascii_uppercase)


class Area(NamedTuple):
    """A rectangle of cells. Rows and columns count from 0, and `bottom` and `right` lie outside."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def is_one_cell(self) -> bool:
        return self.height == self.width == 1

    @property
    def name(self) -> str:
        first, last = cell_name(self.top, self.left), cell_name(self.bottom - 1, self.right - 1)
        return first if self.is_one_cell else f"{first}:{last}"


def cell_name(row: int, column: int) -> str:
    return f"{column_name(column)}{row + 1}"


def column_name(column: int) -> str:
    before, last = divmod(column, LETTERS)
    return (column_name(before - 1) if before else "") + ascii_uppercase[last]


def column_index(name: str) -> int:
    number = 0
    for letter in name:
        number = number * LETTERS + ascii_uppercase.index(letter) + 1
    return number - 1


def read_area(text: str, whole: Area) -> Area | None:
    """The area that B2, A1:C3, A2:A or 1:1 names. An open end stops at the edge of `whole`."""
    first, colon, last = text.upper().partition(":")
    start, end = CORNER.fullmatch(first), CORNER.fullmatch(last if colon else first)
    if not (start and end and any(start.groups()) and any(end.groups())):
        return None
    if not colon and not all(start.groups()):
        return None
    top = int(start[2]) - 1 if start[2] else 0
    left = column_index(start[1]) if start[1] else 0
    last_row = int(end[2]) - 1 if end[2] else max(whole.bottom - 1, top)
    last_column = column_index(end[1]) if end[1] else max(whole.right - 1, left)
    top, last_row = sorted([top, last_row])
    left, last_column = sorted([left, last_column])
    return Area(top, left, last_row + 1, last_column + 1)


def split_range(text: str) -> tuple[str, str]:
    """The tab's title and the cells, from 'Ann''s scores'!A1:B2. Either may be empty."""
    if quoted := re.fullmatch(r"'(.*)'(?:!([^']*))?", text, re.DOTALL):
        return quoted[1].replace("''", "'"), quoted[2] or ""
    title, _, cells = text.rpartition("!")
    return title, cells


def range_name(title: str, area: Area) -> str:
    if not re.fullmatch(r"[A-Za-z_]\w*", title, re.ASCII) or CORNER.fullmatch(title.upper()):
        title = "'" + title.replace("'", "''") + "'"
    return f"{title}!{area.name}"
