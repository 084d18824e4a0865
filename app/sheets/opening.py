"""Makes the books and tabs that a program expects to find, as it first asks for each.

With Google, the project's author made them by hand.
"""

from __future__ import annotations

import os
import re

from .book import DEFAULT_TAB, Book, Drive
from .settings import STARTING_FOLDER, log, read_settings
from .source import read_source
from .starting_files import book_titles, read_tabs, simplified, starting_folder
from .tab import Tab

GOOGLES_KEY = re.compile(r"[\w-]{25,}", re.ASCII)


def provide_book(drive: Drive, title: str, *, may_be_empty: bool = True) -> None:
    if drive.book_titled(title):
        return
    tabs = read_tabs(starting_folder(), title)
    if not tabs and not may_be_empty:
        return
    if not tabs:
        if not (_is_owners(title) or GOOGLES_KEY.fullmatch(title)):
            _log_unknown("book")
            return
        tabs = [Tab(DEFAULT_TAB, is_title_a_guess=True, missing_file=f"{DEFAULT_TAB}.csv")]
        if others := book_titles(starting_folder()):
            asked = repr(title) if title in read_source().strings else "another"
            log(f"{STARTING_FOLDER}/ has the book {others[0]!r}, but the program opens {asked}.")
    book = Book(title)
    for tab in tabs:
        book.add_tab(tab)
    drive.books.append(book)


def provide_books_with_files(drive: Drive) -> None:
    for title in book_titles(starting_folder()):
        provide_book(drive, title)


def provide_book_by_key(drive: Drive, key: str) -> str:
    """The local id for a Google key. If sheets/ holds just one book, any key opens that book."""
    if not GOOGLES_KEY.fullmatch(key) or any(book.id == key for book in drive.books):
        return key
    titles = book_titles(starting_folder())
    title = titles[0] if len(titles) == 1 and key not in titles else key
    provide_book(drive, title)
    return next(book.id for book in drive.books if book.title == title)


def provide_tab(book: Book, title: str, *, may_be_empty: bool = True) -> None:
    tab = next((tab for tab in book.tabs if tab.title == title), None)
    if tab is None:
        if title in book.deleted_titles:
            return
        if not _is_owners(title):
            if may_be_empty:
                _log_unknown("tab")
            return
        tab = _tab_from_file(book, title) or (_empty_tab(book, title) if may_be_empty else None)
    if tab:
        tab.is_title_a_guess = False
        log_missing_file(tab)


def _is_owners(title: str) -> bool:
    """Whether a title is in the source or a config var. A visitor's typo must make nothing."""
    return bool(title) and (title in read_source().strings or title in os.environ.values())


def _log_unknown(kind: str) -> None:
    log(
        f"The program asked for a {kind} that has no file in {STARTING_FOLDER}/. "
        "Its title is no string in the code, so it was not made.",
        may_cause_crash=True,
    )


def _tab_from_file(book: Book, title: str) -> Tab | None:
    """Finds the tab whose file's name matches but for capitals and punctuation, and renames it."""
    for tab in book.tabs:
        if tab.is_title_a_guess and simplified(tab.title) == simplified(title):
            tab.guessed_title, tab.title = tab.title, title
            return tab
    return None


def _empty_tab(book: Book, title: str) -> Tab | None:
    if any(tab.title.lower() == title.lower() for tab in book.tabs):
        return None
    tab = book.tabs[0]
    if tab.is_title_a_guess and tab.missing_file:
        # `sheet1`, and the first tab that is asked for by name, are one tab.
        tab.guessed_title, tab.title = tab.title, title
    else:
        tab = book.add_tab(Tab(title))
    tab.missing_file = re.sub(r'[\\/:*?"<>|]', "_", title) + ".csv"
    return tab


def log_missing_file(tab: Tab) -> None:
    if not tab.missing_file:
        return
    advice = f"add {STARTING_FOLDER}/{tab.missing_file}"
    if shared_file := read_settings().shared_file:
        advice += f", and delete {shared_file}. That loses all that was saved in it"
    log(
        f"A tab was made empty. If the program needs its header row or its data, {advice}.",
        may_cause_crash=True,
    )


def log_tab_by_place(book: Book, index: int) -> None:
    """Warns the owner if `sheet1` or `get_worksheet` may get the wrong tab, or none."""
    if 0 <= index < len(book.tabs):
        tab = book.tabs[index]
        log_missing_file(tab)
        if len(book.tabs) > 1 and tab.is_title_a_guess and tab.title != DEFAULT_TAB:
            log(
                f"The program asks for tab number {index + 1}, and gets {tab.title!r}. "
                "CSV files go by the alphabet, and an .xlsx file keeps the book's own order."
            )
    elif index > 0:
        log(
            f"The program asks for tab number {index + 1}, and the book has {len(book.tabs)}. "
            f"Add the whole book to {STARTING_FOLDER}/, as an .xlsx file.",
            may_cause_crash=True,
        )
