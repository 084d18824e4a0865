"""A book of tabs, which Google calls a spreadsheet, and the drive that holds a project's books."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from datetime import datetime, timezone
from typing import Any

from .cells import NO_RESULT
from .errors import ApiError, NotFound, StandInError
from .ranges import Area, read_area, split_range
from .tab import Tab

DEFAULT_TAB = "Sheet1"
ID_BYTES = 22
MAX_CELLS, MAX_CHARACTERS, MAX_TABS = 100_000, 2_000_000, 200
"""The size limits, for all of a project's books together."""


class TooLarge(StandInError):
    """The books would be over a limit."""

    def __init__(self) -> None:
        super().__init__(
            f"Parlour's stand-in for Google Sheets holds at most {MAX_CELLS:,} cells, "
            f"{MAX_CHARACTERS:,} characters and {MAX_TABS} tabs, and this would be more."
        )


def _now() -> str:
    return datetime.now(timezone.utc).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass
class Book:
    """A titled list of tabs."""

    title: str
    tabs: list[Tab] = field(default_factory=list)
    id: str = field(default_factory=lambda: os.urandom(ID_BYTES).hex())
    created: str = field(default_factory=_now)
    modified: str = field(default_factory=_now)
    next_tab_id: int = 0
    deleted_titles: list[str] = field(default_factory=list)
    """Titles of tabs that the program deleted or renamed. They are not made again on demand."""

    def metadata(self) -> dict[str, Any]:
        properties = {"locale": "en_US", "autoRecalc": "ON_CHANGE", "timeZone": "Etc/GMT"}
        return {
            "spreadsheetId": self.id,
            "properties": {"title": self.title, **properties},
            "sheets": [{"properties": tab.properties(i)} for i, tab in enumerate(self.tabs)],
            "spreadsheetUrl": f"https://docs.google.com/spreadsheets/d/{self.id}/edit",
        }

    def tab_titled(self, title: str) -> Tab | None:
        """The tab with that title, in any capitals, or the one that had it as a guessed title."""
        by_title = [tab for tab in self.tabs if tab.title.lower() == title.lower()]
        by_guess = [tab for tab in self.tabs if title and tab.guessed_title == title]
        return next(iter(by_title + by_guess), None)

    def tab_with_id(self, tab_id: int) -> Tab:
        for tab in self.tabs:
            if tab.id == tab_id:
                return tab
        raise ApiError(f"No grid with id: {tab_id}")

    def add_tab(self, tab: Tab, index: int | None = None) -> Tab:
        self.check_title_is_free(tab.title)
        tab.id = self.next_tab_id
        self.next_tab_id += 1
        self.tabs.insert(len(self.tabs) if index is None else index, tab)
        return tab

    def check_title_is_free(self, title: str) -> None:
        if title.lower() in [tab.title.lower() for tab in self.tabs]:
            raise ApiError(
                f'A sheet with the name "{title}" already exists. Please enter another name.'
            )

    def note_title_is_gone(self, title: str) -> None:
        self.deleted_titles = [*self.deleted_titles, title][-MAX_TABS:]

    def find_range(self, text: str) -> tuple[Tab, Area]:
        """The tab and the area that a range means. With no title, it means the first tab."""
        title, cells = split_range(text)
        if not title and self.tab_titled(cells):
            title, cells = cells, ""
        tab = self.tab_titled(title) if title else self.tabs[0]
        if tab and (area := read_area(cells, tab.whole) if cells else tab.whole):
            return tab, area
        raise ApiError(f"Unable to parse range: {text}")

    def touch(self) -> None:
        self.modified = _now()

    def note_change(self, changed: Tab) -> None:
        """Notes that a tab changed, and drops the saved results of formulas that may read it."""
        self.touch()
        for tab in self.tabs:
            if _forget_results(tab, "" if tab is changed else changed.title):
                self.note_change(tab)


def _forget_results(tab: Tab, mentioning: str) -> bool:
    """Drops the results of formulas that mention that text. Returns whether it dropped any."""
    mentioning = mentioning.replace("'", "''").lower()
    has_forgotten = False
    for cells in tab.rows:
        for column, cell in enumerate(cells):
            if cell.formula and cell.text != NO_RESULT and mentioning in cell.formula.lower():
                cells[column] = cell._replace(text=NO_RESULT, value=None, is_date=False)
                has_forgotten = True
    return has_forgotten


@dataclass
class Drive:
    """All the books of one project, or one visitor's copies of them."""

    books: list[Book] = field(default_factory=list)

    def book_titled(self, title: str) -> Book | None:
        return next((book for book in self.books if book.title == title), None)

    def book_with_id(self, book_id: str) -> Book:
        for book in self.books:
            if book.id == book_id:
                return book
        raise NotFound

    def check_size(self) -> None:
        tabs = [tab for book in self.books for tab in book.tabs]
        rows = [row for tab in tabs for row in tab.rows]
        # An empty row above a filled one counts as one cell.
        if len(tabs) > MAX_TABS or sum(len(row) or 1 for row in rows) > MAX_CELLS:
            raise TooLarge
        characters = sum(len(cell.text) + len(cell.formula) for row in rows for cell in row)
        characters += sum(len(named.title) for named in self.books)
        characters += sum(len(named.title) for named in tabs)
        if characters > MAX_CHARACTERS:
            raise TooLarge
