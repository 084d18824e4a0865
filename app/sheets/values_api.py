"""Google's requests that read, write, append to and clear ranges of cells."""

from __future__ import annotations

from itertools import zip_longest
from typing import Any

from .book import MAX_CELLS, Book, TooLarge
from .cells import EMPTY, NO_RESULT, Cell, raw_cell, typed_cell
from .errors import ApiError, Unsupported
from .ranges import Area, cell_name, column_name, range_name
from .settings import log
from .source import describe_tab
from .tab import Tab, trimmed

CELL_MAKERS = {"RAW": raw_cell, "USER_ENTERED": typed_cell}


def get(book: Book, text: str, options: dict[str, Any]) -> dict[str, Any]:
    tab, area = book.find_range(text)
    area = tab.clip(area)
    rows = tab.read(area)
    if any(cell.formula and cell.text == NO_RESULT for cells in rows for cell in cells):
        log(f"Formulas are not worked out, so those in {describe_tab(tab)} read as {NO_RESULT}.")
    dimension = options.get("majorDimension") or "ROWS"
    if dimension == "COLUMNS":
        rows = trimmed([list(cells) for cells in zip_longest(*rows, fillvalue=EMPTY)])
    reply: dict[str, Any] = {"range": range_name(tab.title, area), "majorDimension": dimension}
    if rows:
        reply["values"] = [[_rendered(cell, options) for cell in cells] for cells in rows]
    return reply


def _rendered(cell: Cell, options: dict[str, Any]) -> object:
    how = options.get("valueRenderOption") or "FORMATTED_VALUE"
    if how == "FORMATTED_VALUE":
        return cell.text
    if how not in ("UNFORMATTED_VALUE", "FORMULA"):
        raise ApiError(f"Invalid value at 'value_render_option', \"{how}\"")
    if cell.formula and how == "FORMULA":
        raise Unsupported("formulas")
    if cell.is_date and options.get("dateTimeRenderOption") == "FORMATTED_STRING":
        return cell.text
    return known_value(cell)


def known_value(cell: Cell) -> str | float | bool:
    if cell.value is not None:
        return cell.value
    if cell.formula:
        raise Unsupported("formulas")
    raise Unsupported("the number behind a text such as 01/02/2024, 9:30 or 1,5")


def update(book: Book, text: str, options: dict[str, Any]) -> dict[str, Any]:
    """`options` holds the request's parameters and its body, with the `values`."""
    rows = _new_rows(options)
    tab, area = book.find_range(text)
    tab.clip(area)
    # One cell only says where to start. A larger area must hold all the values.
    if not area.is_one_cell and "!" in text:
        refusal = f"Requested writing within range [{text}], but tried writing to"
        if len(rows) > area.height:
            raise ApiError(f"{refusal} row [{area.bottom + 1}]")
        if any(len(cells) > area.width for cells in rows):
            raise ApiError(f"{refusal} column [{column_name(area.right)}]")
    return _write(book, tab, area.top, area.left, rows, options)


def append(book: Book, text: str, options: dict[str, Any]) -> dict[str, Any]:
    rows = _new_rows(options)
    tab, area = book.find_range(text)
    reply: dict[str, Any] = {"spreadsheetId": book.id}
    top, left = area.top, area.left
    if table := tab.last_table(area):
        reply["tableRange"] = range_name(tab.title, table)
        top, left = table.bottom, table.left
    if options.get("insertDataOption") == "INSERT_ROWS":
        tab.insert_rows(top, len(rows))
    reply["updates"] = _write(book, tab, top, left, rows, options)
    return reply


def clear(book: Book, text: str) -> str:
    """Returns the name of the range that was cleared."""
    tab, area = book.find_range(text)
    tab.clear(area := tab.clip(area))
    book.note_change(tab)
    return range_name(tab.title, area)


def update_several(book: Book, options: dict[str, Any]) -> dict[str, Any]:
    replies = [update(book, part["range"], {**options, **part}) for part in options["data"]]
    rows, columns, cells = set(), set(), 0
    for reply in replies:
        if "updatedCells" in reply:
            tab, area = book.find_range(reply["updatedRange"])
            rows |= {(tab.id, row) for row in range(area.top, area.bottom)}
            columns |= {(tab.id, column) for column in range(area.left, area.right)}
            cells += reply["updatedCells"]
    return {
        "spreadsheetId": book.id,
        "totalUpdatedRows": len(rows),
        "totalUpdatedColumns": len(columns),
        "totalUpdatedCells": cells,
        "totalUpdatedSheets": len({tab_id for tab_id, _ in rows}),
        "responses": replies,
    }


def _new_rows(options: dict[str, Any]) -> list[list[Cell | None]]:
    """The rows of cells that a request writes. None stands for a cell to leave as it is."""
    values = options.get("values") or []
    if not (isinstance(values, list) and all(isinstance(row, list) for row in values)):
        raise ApiError(
            "Invalid value at 'data.values' (type.googleapis.com/google.protobuf.ListValue), "
            f'"{values}"'
        )
    if sum(map(len, values)) > MAX_CELLS:
        raise TooLarge
    make_cell = CELL_MAKERS.get(str(options.get("valueInputOption")).upper())
    if not make_cell:
        raise ApiError("'valueInputOption' is required, and is RAW or USER_ENTERED")
    if options.get("majorDimension") == "COLUMNS":
        values = [list(row) for row in zip_longest(*values)]
    return [[None if value is None else make_cell(value) for value in row] for row in values]


def _write(
    book: Book,
    tab: Tab,
    top: int,
    left: int,
    rows: list[list[Cell | None]],
    options: dict[str, Any],
) -> dict[str, Any]:
    if top + len(rows) > MAX_CELLS:
        raise TooLarge
    places = []
    for row, cells in enumerate(rows, top):
        for column, cell in enumerate(cells, left):
            if cell is not None:
                _log_differences(tab, row, column, cell)
                tab.put(row, column, cell)
                places.append((row, column))
    book.note_change(tab)
    height, width = max(len(rows), 1), max([1, *map(len, rows)])
    name = range_name(tab.title, Area(top, left, top + height, left + width))
    reply: dict[str, Any] = {"spreadsheetId": book.id, "updatedRange": name}
    if places:
        reply["updatedRows"] = len({row for row, _ in places})
        reply["updatedColumns"] = len({column for _, column in places})
        reply["updatedCells"] = len(places)
    if str(options.get("includeValuesInResponse")).lower() == "true":
        rendering = {
            "valueRenderOption": options.get("responseValueRenderOption"),
            "dateTimeRenderOption": options.get("responseDateTimeRenderOption"),
        }
        reply["updatedData"] = get(book, name, rendering)
    return reply


def _log_differences(tab: Tab, row: int, column: int, new: Cell) -> None:
    """Tells the owner where Google would have shown something else."""
    old = tab.cell(row, column)
    if new.formula:
        place = f"{cell_name(row, column)} of {describe_tab(tab)}"
        log(f"A formula was written to {place}. It is not worked out, and reads as {NO_RESULT}.")
    elif old.is_number and new.is_number and _has_format(old) and not _has_format(new):
        log(f"A number in {describe_tab(tab)} was written over, and lost its format.")


def _has_format(number: Cell) -> bool:
    return number.text != raw_cell(number.value).text
