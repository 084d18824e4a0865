"""Keeps a drive in one file, safe against visitors who write at once and against a kill."""

from __future__ import annotations

import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .book import Book, Drive
from .cells import Cell
from .errors import StandInError
from .tab import Tab, trimmed

FORMAT = 1
LOCK_SUFFIX, DRAFT_SUFFIX = ".lock", ".draft"


@contextmanager
def opened_drive(path: Path, *, is_read_only: bool = False) -> Iterator[Drive]:
    """The drive, which is saved afterwards unless there is an exception. Others wait meanwhile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path.with_suffix(LOCK_SUFFIX), "wb") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH if is_read_only else fcntl.LOCK_EX)
        before = path.read_bytes() if path.exists() else _encode(Drive())
        drive = decode(before, path)
        yield drive
        if not is_read_only and (after := _encode(drive)) != before:
            drive.check_size()
            _replace(path, after)


def _replace(path: Path, data: bytes) -> None:
    """Writes a draft and renames it, so that a kill leaves either the old file or the new."""
    draft = path.with_suffix(DRAFT_SUFFIX)
    with open(draft, "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _encode(drive: Drive) -> bytes:
    books = [{**vars(book), "tabs": list(map(_encode_tab, book.tabs))} for book in drive.books]
    return json.dumps({"format": FORMAT, "books": books}, separators=(",", ":")).encode()


def _encode_tab(tab: Tab) -> dict[str, Any]:
    """The tab, ready for JSON. A plain text cell is saved as a string, to keep the file small."""
    rows = [
        [cell.text if cell.value == cell.text and not cell.formula else cell for cell in cells]
        for cells in trimmed(tab.rows)
    ]
    return {**vars(tab), "rows": rows}


def decode(data: bytes, path: Path) -> Drive:
    try:
        saved = json.loads(data)
        if saved["format"] > FORMAT:
            raise StandInError(f"{path} was written by a later Parlour, and is left as it is.")
        return Drive([_decode_book(book) for book in saved["books"]])
    except (ValueError, KeyError, TypeError):
        raise StandInError(f"{path} is damaged. Delete it, to start the books again.") from None


def _decode_book(saved: dict[str, Any]) -> Book:
    for tab in saved["tabs"]:
        tab["rows"] = [
            [Cell(cell, cell) if isinstance(cell, str) else Cell(*cell) for cell in cells]
            for cells in tab["rows"]
        ]
    saved["tabs"] = [Tab(**tab) for tab in saved["tabs"]]
    return Book(**saved)
