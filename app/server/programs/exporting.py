"""`parlour sheets`: saves each shared spreadsheet as an .xlsx file, fit to go in sheets/."""

import logging
import re
from dataclasses import replace
from pathlib import Path

from ...sheets.book import Book
from ...sheets.errors import StandInError
from ...sheets.starting_files import simplified
from ...sheets.storage import decode
from ...sheets.xlsx_writing import write_xlsx
from .files import subfolders
from .finding import Location
from .project import Project
from .reading import LeftOut, read_project

ALL_SAVED, SOME_FAILED, NONE_TO_SAVE = 0, 1, 2
NO_BOOK = (
    'There is no shared book here. One is kept once sheets = "shared" has been used. '
    "For a project in a class, name the class's folder."
)
NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|\x00-\x1f]|^[.~]')

log = logging.getLogger("parlour")


def export_books(location: Location, destination: Path) -> int:
    """Returns the command's exit status. In a class, each project gets a folder of its own."""
    projects = [project for project in _projects(location) if project.shared_books_file.is_file()]
    if not projects:
        log.info(NO_BOOK)
        return NONE_TO_SAVE
    results = [_export_project(project, destination / project.name) for project in projects]
    return ALL_SAVED if all(results) else SOME_FAILED


def _projects(location: Location) -> list[Project]:
    """In a class, every project that has data: even one that has been removed or left out."""
    for place in location.folders():
        try:
            project = read_project(place)
        except LeftOut:
            continue
        if not location.is_class:
            return [project]
        return [replace(project, name=data.name) for data in subfolders(project.data_folder.parent)]
    return []


def _export_project(project: Project, folder: Path) -> bool:
    source = project.shared_books_file
    try:
        books = decode(source.read_bytes(), source).books
        for book in books:
            folder.mkdir(parents=True, exist_ok=True)
            file = folder / f"{_file_name(book)}.xlsx"
            write_xlsx(book, file)
            notes = _note_on_formulas(book) + _note_on_titles(book, books)
            log.info("%s: saved %s.%s", project.label, file, notes)
    except FileExistsError as error:
        log.info("%s: %s is there already. Move it first.", project.label, error.filename)
    except (OSError, StandInError) as error:
        log.info("%s: not saved. %s", project.label, error)
    except (AttributeError, TypeError, ValueError):
        log.info("%s: not saved. %s is damaged.", project.label, source)
    else:
        return True
    return False


def _file_name(book: Book) -> str:
    return NOT_IN_FILE_NAMES.sub("_", book.title)


def _note_on_titles(book: Book, books: list[Book]) -> str:
    """Warns if the stand-in, which goes by a file's name, would not find the book again."""
    matches = [other for other in books if simplified(_file_name(other)) == simplified(book.title)]
    if len(matches) != 1 or matches[0] is not book:
        return " It will not start the book again, as a file's name cannot tell that book's title."
    if len({tab.title.lower() for tab in book.tabs}) < len(book.tabs):
        return " It will not start the book again, as two tabs' titles differ only in capitals."
    return ""


def _note_on_formulas(book: Book) -> str:
    has_any = any(cell.formula for tab in book.tabs for row in tab.rows for cell in row)
    return " Its formulas are saved as text." if has_any else ""
