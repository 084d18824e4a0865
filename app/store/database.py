"""What the store needs of a database, and how one is chosen."""

import os
import sys
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any, Protocol

from .errors import Unavailable

Listener = Callable[[str, str], None]
"""Takes the id of a match that changed, and who changed it."""
EVERY_MATCH = ""


class Transaction(Protocol):
    now: float
    """The store's time, in seconds since 1970."""
    row_lock: str
    """Ends a SELECT, to hold its rows until the transaction ends."""

    def run(self, sql: str, *values: object) -> list[Any]:
        """Runs a statement, with ? for each value."""

    def has_table(self, name: str) -> bool: ...

    def lock_schema(self) -> None: ...

    def announce(self, match_id: str, writer: str) -> None:
        """Tells every listener, once the transaction is committed."""


class Database(Protocol):
    def transaction(self, *, writes: bool) -> AbstractContextManager[Transaction]:
        """Migrates the schema on first use. Raises Unavailable for any fault of the database."""

    def listen(self, listener: Listener) -> None: ...

    def poll(self) -> None:
        """Tells the listeners of changes that this database cannot announce by itself."""

    def close(self) -> None: ...


def postgres_url(environ: Mapping[str, str]) -> str:
    """DATABASE_URL, unless it names another kind of database: a hosted program's own."""
    url = environ.get("DATABASE_URL", "").strip()
    return url if url.startswith(("postgres://", "postgresql://")) else ""


def data_folder(environ: Mapping[str, str]) -> str:
    if folder := environ.get("PARLOUR_DATA"):
        return os.path.abspath(os.path.expanduser(folder))
    home = os.path.expanduser("~")
    if sys.platform == "win32":
        return os.path.join(environ.get("LOCALAPPDATA") or home, "Parlour")
    if sys.platform == "darwin":
        return os.path.join(home, "Library", "Application Support", "Parlour")
    return os.path.join(environ.get("XDG_DATA_HOME") or f"{home}/.local/share", "parlour")


def open_database(environ: Mapping[str, str]) -> Database:
    """Touches nothing until the first transaction."""
    if url := postgres_url(environ):
        try:
            from .postgres import Postgres
        except ImportError:
            raise Unavailable("DATABASE_URL is set, but psycopg is not installed") from None
        return Postgres(url)
    from .sqlite import Sqlite

    return Sqlite(os.path.join(data_folder(environ), "parlour.sqlite3"))
