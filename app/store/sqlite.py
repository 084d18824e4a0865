"""The embedded database: one file, with nothing to set up."""

import json
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from . import schema
from .errors import Unavailable
from .sql import Rows

LOCK_WAIT_SECONDS = 2
PRIMARY_CODE_BITS = 0xFF
"""The rest of an error code is detail."""
OWNER_ONLY = 0o700
FIND_TABLE = "SELECT 1 FROM sqlite_master WHERE name = :name"
DAMAGE_CODES = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
CAUSES = {
    sqlite3.SQLITE_FULL: "the store is full",
    sqlite3.SQLITE_READONLY: "the store is read-only",
    sqlite3.SQLITE_BUSY: "the store is locked",
}


class Sqlite:
    """The store in a file. Only one thread may use it at a time."""

    def __init__(self, path: str, clock: Callable[[], float] = time.time) -> None:
        self._path = path
        self._clock = clock
        self._connection: sqlite3.Connection | None = None
        self._is_migrated = False

    def run(self, *statements: str, **values: object) -> list[Rows]:
        try:
            return self._run(self._connection or self._connect(), *statements, **values)
        except (sqlite3.Error, OSError) as error:
            self.close()
            code = getattr(error, "sqlite_errorcode", 0) & PRIMARY_CODE_BITS
            if code in DAMAGE_CODES:
                self._set_file_aside()
                raise Unavailable("the store was damaged, and has been set aside") from error
            cause = CAUSES.get(code, "the store cannot be opened")
            raise Unavailable(cause, is_outage=code == sqlite3.SQLITE_BUSY) from error

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
            self._is_migrated = False

    def _run(
        self, connection: sqlite3.Connection, *statements: str, **values: object
    ) -> list[Rows]:
        in_sqlite = {":skip_locked": ""}  # A writer holds the whole file, so no row is locked.
        for name, value in values.items():
            if isinstance(value, list):
                values[name] = json.dumps(value)
                in_sqlite[f"IN :{name}"] = f"IN (SELECT value FROM json_each(:{name}))"
        only_reads = all(statement.startswith("SELECT") for statement in statements)
        results = []
        with connection:
            connection.execute("BEGIN" if only_reads else "BEGIN IMMEDIATE")
            if self._is_migrated:
                schema.checked(connection.execute(schema.SELECT_VERSION).fetchone()[0])
            values["now"] = self._clock()
            for statement in statements:
                for ours, theirs in in_sqlite.items():
                    statement = statement.replace(ours, theirs)
                results.append(connection.execute(statement, values).fetchall())
        return results

    def _connect(self) -> sqlite3.Connection:
        os.makedirs(os.path.dirname(self._path), mode=OWNER_ONLY, exist_ok=True)
        connection = self._connection = sqlite3.connect(
            self._path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.text_factory = lambda data: data.decode(errors="replace")
        try:
            schema.migrate(partial(self._run, connection), FIND_TABLE)
        except Unavailable:
            self.close()
            raise
        self._is_migrated = True
        # With a write-ahead log, a commit outlives its process without waiting for the disk.
        with suppress(sqlite3.OperationalError):  # Another process is switching it on too.
            if connection.execute("PRAGMA journal_mode = WAL").fetchone() == ("wal",):
                connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _set_file_aside(self) -> None:
        """Renames the file and its logs, so that the next call begins a new store."""
        stamp = time.time_ns()
        for suffix in ("", "-wal", "-shm"):
            with suppress(OSError):
                os.rename(self._path + suffix, f"{self._path}.damaged-{stamp}{suffix}")
