"""Reads a project's starting files ahead of its first visitor, and prints what is wrong with each.

The server runs this in a process of its own, since the files are the project's.
"""

from __future__ import annotations

from .book import Book, Drive
from .errors import ApiError
from .starting_files import book_titles, read_tabs, starting_folder

ANY_BOOK = ""
"""A title that no file has, so its book gets only the CSV files that belong to every book."""


def main() -> None:
    faults = set()
    for title in book_titles(starting_folder()) or [ANY_BOOK]:
        try:
            Drive([Book(title, read_tabs(starting_folder(), title))]).check_size()
        except ApiError as error:
            faults.add(str(error))
    for fault in sorted(faults):
        print(fault)
