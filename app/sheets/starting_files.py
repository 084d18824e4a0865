"""Finds a book's tabs in a project's sheets/ folder."""

from __future__ import annotations

import re
import unicodedata
from pathlib import Path

from .book import DEFAULT_TAB, TooLarge
from .csv_reading import read_csv
from .errors import StandInError
from .settings import STARTING_FOLDER, log, read_settings
from .source import read_source
from .tab import Tab, filled_tab
from .xlsx_reading import read_xlsx

MAX_FILE_BYTES = 10_000_000
SEPARATOR = " - "
"""Google names a download BOOK - TAB.csv."""
REPEAT_DOWNLOAD = re.compile(r" ?\(\d+\)$")
OTHER_SPREADSHEETS = (".xls", ".ods", ".numbers", ".gsheet", ".tsv", ".txt")


def starting_folder() -> Path:
    return Path(read_settings().project_folder, STARTING_FOLDER)


def simplified(name: str) -> str:
    """A name without the capitals and punctuation that may change when it becomes a file's name."""
    name = unicodedata.normalize("NFC", name).casefold()
    return re.sub(r'[\s\\/:*?"<>|~_]+', "_", name).strip("_")


def book_titles(folder: Path) -> list[str]:
    """The books that the files' names mention."""
    titles = {_name(file) for file in _files(folder, ".xlsx")}
    for file in _files(folder, ".csv"):
        if SEPARATOR in file.stem and file.stem not in read_source().strings:
            titles.add(file.stem.partition(SEPARATOR)[0])
    return sorted(titles)


def read_tabs(folder: Path, book_title: str) -> list[Tab]:
    """A book's tabs, read from its files. Raises StandInError, naming the file and its fault."""
    for file in _files(folder, *OTHER_SPREADSHEETS):
        log(f"{STARTING_FOLDER}/{file.name} is left out. Save it as .csv or .xlsx.")
    tabs: dict[str, tuple[Tab, Path]] = {}
    workbooks = [f for f in _files(folder, ".xlsx") if _is_named(f, book_title)]
    csv_files = [f for f in _files(folder, ".csv") if _tab_title(f, book_title)]
    csv_files.sort(key=lambda file: _tab_title(file, book_title) != DEFAULT_TAB)
    for file in workbooks + csv_files:
        for tab in _read(file, book_title):
            if clash := tabs.get(tab.title.lower()):
                raise StandInError(
                    f"{clash[1].name} and {file.name}, in {STARTING_FOLDER}/, "
                    f"both hold the tab {tab.title!r}. Keep one of them."
                )
            tabs[tab.title.lower()] = tab, file
    return [tab for tab, _ in tabs.values()]


def _read(file: Path, book_title: str) -> list[Tab]:
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"it is over {MAX_FILE_BYTES:,} bytes")
        if file.suffix.lower() == ".xlsx":
            return read_xlsx(file)
        tab = filled_tab(_tab_title(file, book_title), read_csv(file))
    except TooLarge as error:
        raise StandInError(f"{STARTING_FOLDER}/{file.name} is too large. {error}") from None
    except (OSError, ValueError) as error:
        raise StandInError(f"{STARTING_FOLDER}/{file.name} cannot be read: {error}.") from None
    tab.is_title_a_guess = True
    return [tab]


def _files(folder: Path, *suffixes: str) -> list[Path]:
    """The files with these suffixes, without the hidden ones that macOS and Excel leave."""
    files = [file for file in folder.glob("*") if not file.name.startswith((".", "~$"))]
    return sorted(
        (file for file in files if file.suffix.lower() in suffixes and file.is_file()),
        key=lambda file: file.name.casefold(),
    )


def _name(file: Path) -> str:
    return REPEAT_DOWNLOAD.sub("", file.stem)


def _is_named(file: Path, title: str) -> bool:
    return simplified(title) in (simplified(file.stem), simplified(_name(file)))


def _tab_title(file: Path, book_title: str) -> str:
    """The title of the tab that a CSV file holds. Empty if the file belongs to another book."""
    strings = read_source().strings
    parts = file.stem.split(SEPARATOR)
    for count in range(1, len(parts)):
        if simplified(SEPARATOR.join(parts[:count])) == simplified(book_title):
            parts = parts[count:]
            break
    else:
        if len(parts) > 1 and file.stem not in strings:
            return ""
    title = unicodedata.normalize("NFC", SEPARATOR.join(parts))
    return title if title in strings else REPEAT_DOWNLOAD.sub("", title)
