"""Answers a request that was meant for Google's Sheets or Drive, from a local drive."""

from __future__ import annotations

import re
from typing import Any, NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from . import batch_api, values_api
from .book import DEFAULT_TAB, Book, Drive
from .errors import ApiError, Unsupported
from .tab import Tab

ADDRESSES = (
    "https://sheets.googleapis.com/",
    "https://www.googleapis.com/drive/",
    "https://www.googleapis.com/upload/drive/",
)
SPREADSHEET_TYPE = "application/vnd.google-apps.spreadsheet"
SHEETS_PATH = re.compile(r"/v4/spreadsheets/(?P<id>[^/:]+)(?P<rest>.*)")
DRIVE_PATH = re.compile(r"/drive/v[23]/files(/(?P<id>[^/]+))?(?P<rest>.*)")
RANGE_PATH = re.compile(r"/values/(?P<range>.+?)(?P<verb>:append|:clear)?")
TITLE_QUERY = re.compile(r' and name = "(.*?)"(?= and |$)')


class Request(NamedTuple):
    """An HTTP request, with its body read as JSON."""

    method: str
    url: str
    body: dict[str, Any]

    @property
    def query(self) -> dict[str, list[str]]:
        return parse_qs(urlsplit(self.url).query)

    @property
    def options(self) -> dict[str, Any]:
        """Google takes some from the query and some from the body."""
        given = {name: value for name, value in self.body.items() if value is not None}
        return {**{name: values[-1] for name, values in self.query.items()}, **given}


def answer(drive: Drive, request: Request) -> dict[str, Any] | None:
    """The reply's body, if it has one. Raises ApiError."""
    path = urlsplit(request.url).path
    try:
        if found := SHEETS_PATH.fullmatch(path):
            return _answer_for_book(drive.book_with_id(found["id"]), found["rest"], request)
        if found := DRIVE_PATH.fullmatch(path):
            return _answer_for_files(drive, found["id"], found["rest"], request)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise ApiError(f"Invalid JSON payload received: {error!r}") from None
    raise Unsupported(f"{request.method} {path}")


def _answer_for_book(book: Book, path: str, request: Request) -> dict[str, Any]:
    options, call = request.options, (request.method, path)
    if call == ("GET", ""):
        if options.get("includeGridData", "").lower() == "true" or "fields" in options:
            raise Unsupported("a book's grid data, such as its notes and formats")
        return book.metadata()
    if call == ("POST", ":batchUpdate"):
        return batch_api.apply_requests(book, options["requests"])
    if call == ("GET", "/values:batchGet"):
        ranges = [values_api.get(book, text, options) for text in request.query.get("ranges", [])]
        return {"spreadsheetId": book.id, "valueRanges": ranges}
    if call == ("POST", "/values:batchUpdate"):
        return values_api.update_several(book, options)
    if call == ("POST", "/values:batchClear"):
        cleared = [values_api.clear(book, text) for text in options["ranges"]]
        return {"spreadsheetId": book.id, "clearedRanges": cleared}
    if found := RANGE_PATH.fullmatch(path):
        text, call = unquote(found["range"]), (request.method, found["verb"] or "")
        if call == ("GET", ""):
            return values_api.get(book, text, options)
        if call == ("PUT", ""):
            return values_api.update(book, text, options)
        if call == ("POST", ":append"):
            return values_api.append(book, text, options)
        if call == ("POST", ":clear"):
            return {"spreadsheetId": book.id, "clearedRange": values_api.clear(book, text)}
    raise Unsupported(f"{request.method} {re.split('[/:]', path)[-1]}")


def _answer_for_files(
    drive: Drive, book_id: str | None, path: str, request: Request
) -> dict[str, Any] | None:
    if book_id is None and request.method == "GET":
        wanted = TITLE_QUERY.search(request.options.get("q", ""))
        books = [book for book in drive.books if not wanted or book.title == wanted[1]]
        return {"kind": "drive#fileList", "files": [_file(book) for book in books]}
    if book_id is None and request.method == "POST":
        drive.books.append(book := Book(request.body.get("name") or request.body["title"]))
        book.add_tab(Tab(DEFAULT_TAB))
        return {"kind": "drive#file", "mimeType": SPREADSHEET_TYPE, **_file(book)}
    if book_id and (request.method, path) == ("GET", ""):
        return _file(drive.book_with_id(book_id))
    if book_id and (request.method, path) == ("DELETE", ""):
        drive.books.remove(drive.book_with_id(book_id))
        return None
    raise Unsupported(f"Drive's {path.strip('/').partition('/')[0] or request.method}")


def _file(book: Book) -> dict[str, str]:
    times = {"createdTime": book.created, "modifiedTime": book.modified}
    return {"id": book.id, "name": book.title, **times}
