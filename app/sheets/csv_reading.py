"""Reads one tab from a CSV file, as Google or Excel saves it."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from pathlib import Path

from .book import MAX_CELLS, TooLarge
from .cells import Cell, shown_cell
from .ranges import cell_name
from .settings import STARTING_FOLDER, log

EXCELS_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?(\r\n|\r|\n)')
DECIMAL_COMMA = re.compile(r"-?[\d.]+,\d+")
SAMPLE_CHARACTERS = 100_000


def read_csv(file: Path) -> list[list[Cell]]:
    """The file's rows. Raises ValueError, with words that can follow "it cannot be read:"."""
    try:
        text = file.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError("it is not in UTF-8. In Excel, save it as CSV UTF-8") from None
    if "\0" in text:
        raise ValueError("it has NUL characters, as UTF-16 has. Save it as CSV UTF-8")
    if declared := EXCELS_SEPARATOR_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text[:SAMPLE_CHARACTERS])
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    rows, cell_count = [], 0
    try:
        for row in reader:
            while row and not row[-1]:
                row.pop()
            rows.append(row)
            if (cell_count := cell_count + len(row)) > MAX_CELLS:
                raise TooLarge
    except csv.Error as error:
        raise ValueError(f"check the quotes, up to line {reader.line_num} ({error})") from None
    if rows and any(heading != heading.strip() for heading in rows[0]):
        label = f"{STARTING_FOLDER}/{file.name}"
        log(f"{label} has spaces round a heading, and they are part of it.", may_cause_crash=True)
    if separator != ",":
        _log_decimal_comma(file, rows)
    return [[shown_cell(text.replace("\r\n", "\n")) for text in row] for row in rows]


def _find_separator(text: str) -> str:
    """Picks comma, semicolon or tab. In much of Europe, Excel puts semicolons between cells."""
    even_rows = {separator: _share_of_even_rows(text, separator) for separator in ",;\t"}
    best = [separator for separator, share in even_rows.items() if share == max(even_rows.values())]
    if even_rows[best[0]] <= 1 / 2:
        return ","
    if len(best) > 1:
        raise ValueError(
            f"its cells may be parted by {best[0]!r} or by {best[1]!r}. "
            f"Say which, with a first line such as sep={best[0]}"
        )
    return best[0]


def _share_of_even_rows(text: str, separator: str) -> float:
    """The share of rows, from 0 to 1, that this separator cuts into equally many cells (2+)."""
    rows = [row for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) if row]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values()) / len(rows) if widths else 0


def _log_decimal_comma(file: Path, rows: list[list[str]]) -> None:
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            if DECIMAL_COMMA.fullmatch(text):
                log(
                    f"{STARTING_FOLDER}/{file.name} has {text} in {cell_name(row, column)}, and "
                    "the program gets it with its comma. For a point, save the book as .xlsx.",
                    may_cause_crash=True,
                )
                return
