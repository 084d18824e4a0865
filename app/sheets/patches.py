"""The changes to a program's libraries. site/sitecustomize.py makes each as its library loads."""

from __future__ import annotations

import builtins
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from . import opening
from .book import Drive
from .errors import ApiError
from .settings import PLACEHOLDER_KEY
from .source import opens_key_file, read_source


def _local_credentials(*arguments: Any, **options: Any) -> object:
    from .credentials import LocalCredentials

    return LocalCredentials()


def patch_google_auth(module: Any) -> None:
    module.Credentials.from_service_account_file = staticmethod(_local_credentials)
    module.Credentials.from_service_account_info = staticmethod(_local_credentials)


def patch_oauth2client(module: Any) -> None:
    module.ServiceAccountCredentials.from_json_keyfile_name = staticmethod(_local_credentials)
    module.ServiceAccountCredentials.from_json_keyfile_dict = staticmethod(_local_credentials)


def patch_gspread(gspread: Any) -> None:
    """gspread looks for a title in a list, so no request says which book or tab is wanted.

    The methods that look are therefore wrapped, to provide it first.
    """
    from .transport import answer_locally, response, visitors_drive

    if not hasattr(gspread, "Spreadsheet"):  # A file of the project's own, called gspread.py.
        return
    client, spreadsheet = gspread.Client, gspread.Spreadsheet
    usual_open, usual_open_by_key = client.open, client.open_by_key
    usual_open_all = client.openall
    usual_worksheet, usual_get_worksheet = spreadsheet.worksheet, spreadsheet.get_worksheet

    @contextmanager
    def drive_or_api_error() -> Iterator[Drive]:
        try:
            with visitors_drive() as drive:
                yield drive
        except ApiError as error:
            raise gspread.exceptions.APIError(response(error.code, error.as_json())) from None

    @wraps(usual_open)
    def open_by_title(self: Any, title: str, *arguments: Any, **options: Any) -> Any:
        is_a_test = _caller_makes_what_is_missing("SpreadsheetNotFound", "create")
        with drive_or_api_error() as drive:
            opening.provide_book(drive, str(title), may_be_empty=not is_a_test)
        return usual_open(self, title, *arguments, **options)

    @wraps(usual_open_by_key)
    def open_by_key(self: Any, key: str) -> Any:
        with drive_or_api_error() as drive:
            key = opening.provide_book_by_key(drive, str(key))
        return usual_open_by_key(self, key)

    @wraps(usual_open_all)
    def open_all(self: Any, title: str | None = None) -> Any:
        with drive_or_api_error() as drive:
            opening.provide_books_with_files(drive)
        return usual_open_all(self, title)

    @wraps(usual_worksheet)
    def worksheet(self: Any, title: str) -> Any:
        is_a_test = _caller_makes_what_is_missing("WorksheetNotFound", "add_worksheet")
        with drive_or_api_error() as drive:
            opening.provide_tab(drive.book_with_id(self.id), str(title), may_be_empty=not is_a_test)
        return usual_worksheet(self, title)

    @wraps(usual_get_worksheet)
    def get_worksheet(self: Any, index: int) -> Any:
        with drive_or_api_error() as drive:
            opening.log_tab_by_place(drive.book_with_id(self.id), index)
        return usual_get_worksheet(self, index)

    client.open, client.open_by_key, client.openall = open_by_title, open_by_key, open_all
    spreadsheet.worksheet, spreadsheet.get_worksheet = worksheet, get_worksheet
    answer_locally()
    if opens_key_file():
        _provide_key_file()


def _caller_makes_what_is_missing(error: str, maker: str) -> bool:
    """Whether the program's call is in a `try` that makes the book or tab if it is missing."""
    caller = sys._getframe(2)
    file, line = caller.f_code.co_filename, caller.f_lineno
    return read_source().makes_what_is_missing(file, line, error, maker)


def _provide_key_file() -> None:
    """Makes `open` give a placeholder for a missing creds.json. No file is written."""
    usual_open = builtins.open

    @wraps(usual_open)
    def open_file(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        is_key_file = os.path.basename(str(file)) == "creds.json"
        if is_key_file and mode in ("r", "rt") and not os.path.exists(file):
            return io.StringIO(PLACEHOLDER_KEY)
        return usual_open(file, mode, *arguments, **options)

    builtins.open = open_file
