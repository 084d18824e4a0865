"""Reads a whole book from an .xlsx file, which is a zip of XML files.

openpyxl would do it, but the program's Python may not have that.
"""

from __future__ import annotations

import posixpath
import re
import zlib
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from .book import MAX_CELLS, MAX_TABS, TooLarge
from .cells import EMPTY, NO_RESULT, Cell, number_cell, raw_cell, shown_cell
from .number_formats import BUILT_IN, formatted_cell
from .ranges import read_area
from .settings import STARTING_FOLDER, log
from .tab import Tab, filled_tab
from .xlsx_names import PROPERTIES_FILE, title_property

MAX_UNPACKED_BYTES = 12_000_000
ESCAPED_CHARACTER = re.compile(r"_x([0-9A-Fa-f]{4})_")
DAYS_FROM_1900_TO_1904 = 1462


def read_xlsx(file: Path) -> list[Tab]:
    """The file's tabs. Raises ValueError, with words that can follow "it cannot be read:"."""
    try:
        with ZipFile(file) as archive:
            parts = [part for part in archive.infolist() if part.filename.endswith("xml")]
            if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
                raise ValueError(f"unpacked, it is over {MAX_UNPACKED_BYTES:,} bytes")
            return _Workbook(archive, file.name).tabs()
    except (BadZipFile, zlib.error, ParseError, LookupError, RuntimeError):
        raise ValueError("it is no Excel workbook, or it is damaged or has a password") from None


class _Workbook:
    """An open .xlsx file, with the strings and formats that its tabs share."""

    def __init__(self, archive: ZipFile, name: str) -> None:
        self._archive = archive
        self._label = f"{STARTING_FOLDER}/{name}"
        self._book = self._part("xl/workbook.xml")
        self._strings = [_text(item) for item in self._optional_part("xl/sharedStrings.xml")]
        styles = self._optional_part("xl/styles.xml")
        patterns = {str(number): pattern for number, pattern in BUILT_IN.items()}
        for own in styles.iterfind("{*}numFmts/{*}numFmt"):
            patterns[own.attrib["numFmtId"]] = own.attrib["formatCode"]
        numbers = [style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/{*}xf")]
        self._patterns = [patterns.get(number, f"number {number}") for number in numbers]
        self._counts_from_1904 = any(
            options.get("date1904") in ("1", "true")
            for options in self._book.iterfind("{*}workbookPr")
        )
        self._shared_formulas: dict[str | None, str] = {}

    def _part(self, path: str) -> Element:
        return fromstring(self._archive.read(path))

    def _optional_part(self, path: str) -> Element:
        return self._part(path) if path in self._archive.namelist() else Element("none")

    def tabs(self) -> list[Tab]:
        links = {link.get("Id"): link.attrib for link in self._part("xl/_rels/workbook.xml.rels")}
        sheets = self._book.findall("{*}sheets/{*}sheet")
        if len(sheets) > MAX_TABS:
            raise TooLarge
        properties = {
            item.get("name"): _unescaped(item.findtext("{*}lpwstr", ""))
            for item in self._optional_part(PROPERTIES_FILE)
        }
        tabs = []
        for sheet in sheets:
            link_ids = [value for key, value in sheet.items() if key.endswith("}id")]
            path = posixpath.join("/xl", links[link_ids[0]]["Target"]).lstrip("/")
            name = _unescaped(sheet.attrib["name"])
            tabs.append(self._tab(properties.get(title_property(name), name), self._part(path)))
        return tabs

    def _tab(self, title: str, sheet: Element) -> Tab:
        grid = Tab(title)
        row = -1
        for line in sheet.iterfind("{*}sheetData/{*}row"):
            row, column = int(line.get("r", row + 2)) - 1, -1
            for element in line.iterfind("{*}c"):
                area = read_area(element.get("r", ""), grid.whole)
                column = area.left if area else column + 1
                cell = self._cell(element)
                if cell != EMPTY:
                    if row >= MAX_CELLS:
                        raise TooLarge
                    grid.put(row, column, cell)
        tab = filled_tab(title, grid.rows)
        for pane in sheet.iterfind("{*}sheetViews/{*}sheetView/{*}pane[@state='frozen']"):
            tab.frozen_rows = int(float(pane.get("ySplit", 0)))
            tab.frozen_columns = int(float(pane.get("xSplit", 0)))
        return tab

    def _cell(self, element: Element) -> Cell:
        cell = self._saved_value(element)
        formula = element.find("{*}f")
        if formula is None:
            return cell
        # Of cells that share a formula, only the first has its text.
        text = formula.text or self._shared_formulas.get(formula.get("si"), "")
        self._shared_formulas[formula.get("si")] = text
        log(
            f"{self._label} has formulas, which are not worked out. Each keeps its saved result "
            f"until its tab changes, or one that it names, and then reads as {NO_RESULT}."
        )
        if cell == EMPTY and element.get("t") != "str":
            cell = Cell(NO_RESULT, None)
        return cell._replace(formula=f"={text}")

    def _saved_value(self, element: Element) -> Cell:
        kind, text = element.get("t", "n"), element.findtext("{*}v", "")
        if kind == "inlineStr":
            return raw_cell("".join(map(_text, element.iterfind("{*}is"))))
        if not text:
            return EMPTY
        if kind == "s":
            return raw_cell(self._strings[int(text)])
        if kind == "b":
            return raw_cell(text == "1")
        if kind == "d":
            return shown_cell(text.replace("T00:00:00", "").replace("T", " "))
        if kind != "n":
            return raw_cell(text)
        pattern = self._patterns[int(element.get("s", 0))] if self._patterns else "General"
        try:
            cell = formatted_cell(float(text), pattern)
        except ValueError:
            log(f"{self._label} has the format {pattern}, so its numbers are shown without it.")
            return number_cell(float(text))
        if cell.is_date and self._counts_from_1904:
            return formatted_cell(float(text) + DAYS_FROM_1900_TO_1904, pattern)
        return cell


def _text(item: Element) -> str:
    """A string's whole text. Excel saves text that has several styles in several pieces."""
    runs = item.findall("{*}t") + item.findall("{*}r/{*}t")
    return _unescaped("".join(run.text or "" for run in runs))


def _unescaped(text: str) -> str:
    return ESCAPED_CHARACTER.sub(lambda found: chr(int(found[1], 16)), text)
