"""Which database holds the store."""

import os
import sys
from collections.abc import Mapping

from .errors import Unavailable
from .sql import Database


def postgres_url(environ: Mapping[str, str]) -> str:
    """DATABASE_URL, unless it names another kind of database: a hosted program's own."""
    url = environ.get("DATABASE_URL", "").strip()
    return url if url.startswith(("postgres://", "postgresql://")) else ""


def data_folder(environ: Mapping[str, str]) -> str:
    """PARLOUR_DATA, or else this system's usual place for an application's data."""
    if folder := environ.get("PARLOUR_DATA"):
        return os.path.abspath(os.path.expanduser(folder))
    home = os.path.expanduser("~")
    if sys.platform == "win32":
        return os.path.join(environ.get("LOCALAPPDATA") or home, "Parlour")
    if sys.platform == "darwin":
        return os.path.join(home, "Library", "Application Support", "Parlour")
    return os.path.join(environ.get("XDG_DATA_HOME") or f"{home}/.local/share", "parlour")


def open_database(environ: Mapping[str, str]) -> Database:
    """The database that the environment names. It is not touched until the first batch."""
    if url := postgres_url(environ):
        try:
            from .postgres import Postgres
        except ImportError:
            raise Unavailable("DATABASE_URL is set, but psycopg is not installed") from None
        return Postgres(url)
    from .sqlite import Sqlite

    return Sqlite(os.path.join(data_folder(environ), "parlour.sqlite3"))
