"""The embedded database: one file, with nothing to set up."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from . import schema
from .database import EVERY_MATCH, Listener
from .errors import Unavailable

LOCK_WAIT_SECONDS = 2
CAUSES = {
    sqlite3.SQLITE_FULL: "the store is full",
    sqlite3.SQLITE_READONLY: "the store is read-only",
    sqlite3.SQLITE_BUSY: "the store is locked",
}


class _Transaction:
    row_lock = ""  # A write transaction holds the whole file.

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.now = time.time()
        self.announcements: list[tuple[str, str]] = []
        self._connection = connection

    def run(self, sql: str, *values: object) -> list[Any]:
        return self._connection.execute(sql, values).fetchall()

    def has_table(self, name: str) -> bool:
        return bool(self.run("SELECT 1 FROM sqlite_master WHERE name = ?", name))

    def lock_schema(self) -> None:
        """Held already, by BEGIN IMMEDIATE."""

    def announce(self, match_id: str, writer: str) -> None:
        self.announcements.append((match_id, writer))


class Sqlite:
    """For one caller at a time."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None
        self._listeners: list[Listener] = []
        self._data_version: object = None

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[_Transaction]:
        try:
            connection = self._connection or self._connect()
            with connection:
                connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                yield (transaction := _Transaction(connection))
        except (sqlite3.Error, OSError) as error:
            self.close()
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise Unavailable(self._cause(code), is_slow=code == sqlite3.SQLITE_BUSY) from error
        for announcement in transaction.announcements:
            self._tell(*announcement)

    def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def poll(self) -> None:
        """Notices the writes of other processes."""
        if self._connection is None:
            return
        with suppress(sqlite3.Error):
            seen = self._data_version
            self._data_version = self._connection.execute("PRAGMA data_version").fetchall()
            if self._data_version != seen:
                self._tell(EVERY_MATCH, "")

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _tell(self, match_id: str, writer: str) -> None:
        for listener in self._listeners:
            listener(match_id, writer)

    def _connect(self) -> sqlite3.Connection:
        os.makedirs(os.path.dirname(self._path), mode=0o700, exist_ok=True)
        connection = self._connection = sqlite3.connect(
            self._path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.text_factory = lambda data: data.decode(errors="replace")
        try:
            if not schema.is_current(_Transaction(connection)):
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    schema.migrate(_Transaction(connection))
        except Unavailable:
            self.close()
            raise
        # With a write-ahead log, a commit outlives its process without waiting for the disk.
        with suppress(sqlite3.OperationalError):  # Another process is switching it on too.
            if connection.execute("PRAGMA journal_mode = WAL").fetchone() == ("wal",):
                connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _cause(self, code: int) -> str:
        if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            stamp = time.time_ns()
            for suffix in ("", "-wal", "-shm"):
                with suppress(OSError):
                    os.rename(self._path + suffix, f"{self._path}.damaged-{stamp}{suffix}")
            return "the store was damaged, and has been set aside"
        return CAUSES.get(code, "the store cannot be opened")
