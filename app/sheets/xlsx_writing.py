"""Writes a book as an .xlsx file that would start it again.

In a CSV file, a visitor's 007 would open as a number and their =A1 as a formula. Here each cell
has a type, so text stays text.
"""

from __future__ import annotations

import re
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

from .book import Book
from .cells import Cell
from .number_formats import pattern_showing
from .ranges import cell_name
from .tab import Tab
from .xlsx_names import PROPERTIES_FILE, excel_names, title_property

SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f"{SCHEMAS}/spreadsheetml/2006/main"
LINKS = f"{SCHEMAS}/officeDocument/2006/relationships"
CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"
PROPERTIES_TYPE = "application/vnd.openxmlformats-officedocument.custom-properties+xml"
CUSTOM_PROPERTY_ID = "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}"
FIRST_PROPERTY = 2
FIRST_OWN_FORMAT = 164
NEEDS_ESCAPING = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_xlsx(book: Book, file: Path) -> None:
    """Saves the book as a new file. Raises FileExistsError if there is one already."""
    titles = [tab.title for tab in book.tabs]
    names = excel_names(titles)
    patterns = ["General"]
    sheets = {
        f"worksheets/sheet{number}.xml": _sheet(tab, patterns)
        for number, tab in enumerate(book.tabs, 1)
    }
    kinds = {**dict.fromkeys(sheets, "worksheet"), "styles.xml": "styles"}
    parts = {
        "[Content_Types].xml": _content_types({**kinds, "workbook.xml": "sheet.main"}),
        "_rels/.rels": _links(
            {"xl/workbook.xml": "officeDocument", PROPERTIES_FILE: "custom-properties"}
        ),
        PROPERTIES_FILE: _real_titles(dict(zip(names, titles))),
        "xl/_rels/workbook.xml.rels": _links(kinds),
        "xl/workbook.xml": _workbook(names),
        "xl/styles.xml": _styles(patterns),
        **{f"xl/{path}": xml for path, xml in sheets.items()},
    }
    with ZipFile(file, "x", ZIP_DEFLATED) as archive:
        for path, xml in parts.items():
            archive.writestr(path, f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}')


def _sheet(tab: Tab, patterns: list[str]) -> str:
    """One tab as XML. Adds the number formats that it needs to `patterns`."""
    view = ""
    if tab.frozen_rows or tab.frozen_columns:
        splits = f'xSplit="{tab.frozen_columns:d}" ySplit="{tab.frozen_rows:d}"'
        corner = cell_name(tab.frozen_rows, tab.frozen_columns)
        pane = f'<pane {splits} topLeftCell="{corner}" state="frozen"/>'
        view = f'<sheetViews><sheetView workbookViewId="0">{pane}</sheetView></sheetViews>'
    rows = []
    for row, cells in enumerate(tab.rows):
        xml = [_cell(cell_name(row, column), cell, patterns) for column, cell in enumerate(cells)]
        rows.append(f'<row r="{row + 1}">{"".join(xml)}</row>')
    return f'<worksheet xmlns="{MAIN}">{view}<sheetData>{"".join(rows)}</sheetData></worksheet>'


def _cell(name: str, cell: Cell, patterns: list[str]) -> str:
    if not (cell.text or cell.formula):
        return ""
    if not cell.formula and isinstance(cell.value, bool):
        return f'<c r="{name}" t="b"><v>{cell.value:d}</v></c>'
    if not cell.formula and (pattern := pattern_showing(cell)):
        if pattern not in patterns:
            patterns.append(pattern)
        return f'<c r="{name}" s="{patterns.index(pattern)}"><v>{cell.value!r}</v></c>'
    text = escape(_escaped(cell.formula or cell.text))
    return f'<c r="{name}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'


def _escaped(text: str) -> str:
    """XML cannot hold control characters, so Excel has a spelling of its own for them."""
    return NEEDS_ESCAPING.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _real_titles(titles: dict[str, str]) -> str:
    """The custom properties. `titles` has each tab's real title, by its name in the file."""
    renamed = [name for name in titles if titles[name] != name]
    properties = "".join(
        f'<property fmtid="{CUSTOM_PROPERTY_ID}" pid="{number}" '
        f"name={quoteattr(title_property(name))}>"
        f"<vt:lpwstr>{escape(_escaped(titles[name]))}</vt:lpwstr></property>"
        for number, name in enumerate(renamed, FIRST_PROPERTY)
    )
    office = f"{SCHEMAS}/officeDocument/2006"
    spaces = f'xmlns="{office}/custom-properties" xmlns:vt="{office}/docPropsVTypes"'
    return f"<Properties {spaces}>{properties}</Properties>"


def _workbook(names: list[str]) -> str:
    sheets = "".join(
        f'<sheet name={quoteattr(_escaped(name))} sheetId="{number}" r:id="rId{number}"/>'
        for number, name in enumerate(names, 1)
    )
    return (
        f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><bookViews><workbookView/></bookViews>'
        f"<sheets>{sheets}</sheets></workbook>"
    )


def _styles(patterns: list[str]) -> str:
    own = dict(enumerate(patterns[1:], FIRST_OWN_FORMAT))
    formats = "".join(
        f'<numFmt numFmtId="{number}" formatCode={quoteattr(pattern)}/>'
        for number, pattern in own.items()
    )
    styles = "".join(f'<xf numFmtId="{number}" applyNumberFormat="1"/>' for number in [0, *own])
    return (
        f'<styleSheet xmlns="{MAIN}"><numFmts>{formats}</numFmts><fonts><font/></fonts>'
        '<fills><fill><patternFill patternType="none"/></fill></fills><borders><border/></borders>'
        f"<cellStyleXfs><xf/></cellStyleXfs><cellXfs>{styles}</cellXfs>"
        '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
    )


def _links(kinds: dict[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{LINKS}/{kind}" Target="{path}"/>'
        for number, (path, kind) in enumerate(kinds.items(), 1)
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def _content_types(kinds: dict[str, str]) -> str:
    links = "application/vnd.openxmlformats-package.relationships+xml"
    parts = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{CONTENT}.{kind}+xml"/>'
        for path, kind in kinds.items()
    )
    return (
        f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{links}"/>{parts}'
        f'<Override PartName="/{PROPERTIES_FILE}" ContentType="{PROPERTIES_TYPE}"/></Types>'
    )
