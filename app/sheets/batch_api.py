"""Google's `batchUpdate` requests, which change tabs, rows and columns."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .book import MAX_CELLS, Book, TooLarge
from .cells import EMPTY, Cell
from .errors import ApiError, StandInError, Unsupported
from .ranges import Area
from .settings import log
from .tab import NEW_COLUMNS, NEW_ROWS, Tab
from .values_api import known_value

ONLY_FOR_LOOKS = {"autoResizeDimensions", "updateBorders", "updateDimensionProperties"}
"""Requests that change no value, so a program goes on the same without them."""


def apply_requests(book: Book, requests: list[dict[str, Any]]) -> dict[str, Any]:
    replies = []
    for number, request in enumerate(requests):
        for kind, fields in request.items():
            try:
                reply = _apply(book, kind, fields)
            except StandInError:
                raise
            except ApiError as error:
                raise ApiError(f"Invalid requests[{number}].{kind}: {error}") from None
            replies.append({kind: reply} if reply else {})
    book.touch()
    return {"spreadsheetId": book.id, "replies": replies}


def _apply(book: Book, kind: str, fields: dict[str, Any]) -> dict[str, Any] | None:
    if kind in HANDLERS:
        return HANDLERS[kind](book, fields)
    if kind == "repeatCell" and set(fields["cell"]) == {"userEnteredFormat"}:
        if "numberFormat" in fields["cell"]["userEnteredFormat"]:
            raise Unsupported("number formats")
    elif kind not in ONLY_FOR_LOOKS:
        raise Unsupported(kind)
    log(f"Colours, fonts, borders and sizes are not kept, so {kind} did nothing.")
    return None


def _add_tab(book: Book, fields: dict[str, Any]) -> dict[str, Any]:
    wanted = fields.get("properties", {})
    grid = wanted.get("gridProperties", {})
    tab = Tab(str(wanted.get("title") or f"Sheet{book.next_tab_id + 1}"))
    tab.resize(int(grid.get("rowCount") or NEW_ROWS), int(grid.get("columnCount") or NEW_COLUMNS))
    book.add_tab(tab, wanted.get("index"))
    return {"properties": tab.properties(book.tabs.index(tab))}


def _duplicate_tab(book: Book, fields: dict[str, Any]) -> dict[str, Any]:
    if fields.get("newSheetId") is not None:
        raise Unsupported("a chosen id for a new tab")
    source = book.tab_with_id(fields["sourceSheetId"])
    tab = replace(
        source,
        title=fields.get("newSheetName") or f"Copy of {source.title}",
        rows=[list(cells) for cells in source.rows],
        is_title_a_guess=False,
        guessed_title="",
    )
    book.add_tab(tab, fields.get("insertSheetIndex") or 0)
    return {"properties": tab.properties(book.tabs.index(tab))}


def _delete_tab(book: Book, fields: dict[str, Any]) -> None:
    tab = book.tab_with_id(fields["sheetId"])
    if len(book.tabs) == 1:
        raise ApiError("You can't remove all the sheets in a document.")
    book.tabs.remove(tab)
    book.note_title_is_gone(tab.title)
    book.note_change(tab)


def _update_tab(book: Book, fields: dict[str, Any]) -> None:
    wanted = fields["properties"]
    tab = book.tab_with_id(wanted.get("sheetId", 0))
    grid = wanted.get("gridProperties", {})
    for name in fields["fields"].replace("/", ".").replace(" ", "").split(","):
        if name == "title":
            _rename_tab(book, tab, wanted["title"])
        elif name == "index":
            # The index counts places as they were before the move.
            is_moving_right = wanted["index"] > book.tabs.index(tab)
            book.tabs.remove(tab)
            book.tabs.insert(wanted["index"] - 1 if is_moving_right else wanted["index"], tab)
        elif name == "gridProperties.rowCount":
            tab.resize(int(grid["rowCount"]), tab.column_count)
            book.note_change(tab)
        elif name == "gridProperties.columnCount":
            tab.resize(tab.row_count, int(grid["columnCount"]))
            book.note_change(tab)
        elif name == "gridProperties.frozenRowCount":
            tab.frozen_rows = int(grid["frozenRowCount"])
        elif name == "gridProperties.frozenColumnCount":
            tab.frozen_columns = int(grid["frozenColumnCount"])
        else:
            raise Unsupported(f"a tab's {name}")


def _rename_tab(book: Book, tab: Tab, title: str) -> None:
    if title.lower() != tab.title.lower():
        book.check_title_is_free(title)
        book.note_title_is_gone(tab.title)
    tab.title, tab.is_title_a_guess = title, False


def _update_book(book: Book, fields: dict[str, Any]) -> None:
    if fields["fields"] != "title":
        raise Unsupported(f"a book's {fields['fields']}")
    book.title = fields["properties"]["title"]


def _insert_lines(book: Book, fields: dict[str, Any]) -> None:
    span = fields["range"]
    tab, start, count = _read_span(book, span)
    is_rows = span["dimension"] == "ROWS"
    size = tab.row_count if is_rows else tab.column_count
    if start > size or (start == size and not fields.get("inheritFromBefore")):
        raise ApiError(
            f"range.startIndex must be less than the grid size ({size}) "
            "if inheritFromBefore is false."
        )
    if count > MAX_CELLS:
        raise TooLarge
    if is_rows:
        tab.insert_rows(start, count)
    else:
        tab.insert_columns(start, count)
    book.note_change(tab)


def _delete_lines(book: Book, fields: dict[str, Any]) -> None:
    span = fields["range"]
    tab, start, count = _read_span(book, span)
    is_rows = span["dimension"] == "ROWS"
    size = tab.row_count if is_rows else tab.column_count
    if start >= size:
        line = "row" if is_rows else "column"
        raise ApiError(
            f"Cannot delete a {line} that doesn't exist. "
            f"Tried to delete {line} index {start} but there are only {size} {line}s."
        )
    if is_rows:
        tab.delete_rows(start, min(count, size - start))
    else:
        tab.delete_columns(start, min(count, size - start))
    book.note_change(tab)


def _read_span(book: Book, span: dict[str, Any]) -> tuple[Tab, int, int]:
    """The tab, the first row or column, and how many there are."""
    start, end = int(span["startIndex"]), int(span["endIndex"])
    if not 0 <= start <= end:
        raise ApiError("Index must be >= 0, and endIndex must not be before startIndex.")
    return book.tab_with_id(span.get("sheetId", 0)), start, end - start


def _sort(book: Book, fields: dict[str, Any]) -> None:
    edges = fields["range"]
    tab = book.tab_with_id(edges.get("sheetId", 0))
    area = Area(
        edges.get("startRowIndex", 0),
        edges.get("startColumnIndex", 0),
        edges.get("endRowIndex", tab.row_count),
        edges.get("endColumnIndex", tab.column_count),
    )
    order = list(range(area.top, min(area.bottom, len(tab.rows))))
    for rule in reversed(fields["sortSpecs"]):
        keys = {row: tab.cell(row, rule["dimensionIndex"]) for row in order}
        filled = [row for row in order if keys[row] != EMPTY]
        ranks = {row: _rank(keys[row]) for row in filled}
        filled.sort(key=ranks.__getitem__, reverse=rule["sortOrder"] == "DESCENDING")
        order = filled + [row for row in order if keys[row] == EMPTY]  # Last, either way.
    moved = [tab.rows[row][area.left : area.right] for row in order]
    tab.clear(area)
    for row, cells in enumerate(moved, area.top):
        for column, cell in enumerate(cells, area.left):
            tab.put(row, column, cell)
    book.note_change(tab)


def _rank(cell: Cell) -> tuple[int, float, str]:
    """Numbers come before text, and text before FALSE and TRUE."""
    value = known_value(cell)
    if isinstance(value, bool):
        return 2, value, ""
    if isinstance(value, str):
        return 1, 0, value.casefold()
    return 0, value, ""


HANDLERS: dict[str, Callable[[Book, dict[str, Any]], dict[str, Any] | None]] = {
    "addSheet": _add_tab,
    "duplicateSheet": _duplicate_tab,
    "deleteSheet": _delete_tab,
    "updateSheetProperties": _update_tab,
    "updateSpreadsheetProperties": _update_book,
    "insertDimension": _insert_lines,
    "deleteDimension": _delete_lines,
    "sortRange": _sort,
}
