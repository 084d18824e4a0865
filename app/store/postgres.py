"""PostgreSQL, on at most five connections: a pool of four, and one that listens."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg_pool import ConnectionPool

from . import schema
from .database import EVERY_MATCH, Listener
from .errors import Unavailable

POOL_SIZE = 4
WAIT_SECONDS = 2
RETRY_SECONDS = 0.5
TOPIC = "parlour_matches"
SCHEMA_LOCK = int.from_bytes(b"parlour")
SETTINGS: dict[str, Any] = {
    "application_name": "parlour",
    "client_encoding": "utf8",
    "connect_timeout": 3,
    "keepalives_idle": 20,
    "tcp_user_timeout": 10_000,
    "autocommit": True,
}

# The pool logs each failed attempt, which would land on a local player's screen.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class _Transaction:
    row_lock = " FOR UPDATE"

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self._connection = connection
        [(now, _)] = self.run(
            "SELECT EXTRACT(EPOCH FROM clock_timestamp())::float8,"
            " set_config('statement_timeout', '4s', true)"
        )
        self.now: float = now

    def run(self, sql: str, *values: object) -> list[Any]:
        cursor = self._connection.execute(sql.replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []

    def has_table(self, name: str) -> bool:
        # Unlike to_regclass, this sees a table that another dyno made while we waited for the lock.
        query = "SELECT 1 FROM pg_tables WHERE tablename = ? AND schemaname = current_schema()"
        return bool(self.run(query, name))

    def lock_schema(self) -> None:
        self.run("SELECT pg_advisory_xact_lock(?)", SCHEMA_LOCK)

    def announce(self, match_id: str, writer: str) -> None:
        self.run("SELECT pg_notify(?, ?)", TOPIC, f"{match_id} {writer}")


class Postgres:
    def __init__(self, url: str) -> None:
        self._url = url
        self._pool: ConnectionPool | None = None
        self._opening = threading.Lock()
        self._closed = threading.Event()

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[_Transaction]:
        pool = None
        try:
            with self._opening:
                pool = self._pool = self._pool or self._open_pool()
            with pool.connection() as connection, connection.transaction():
                yield _Transaction(connection)
        except psycopg.errors.DiskFull as error:
            raise Unavailable("the store is full") from error
        except (
            psycopg.errors.ReadOnlySqlTransaction,
            psycopg.errors.InsufficientPrivilege,
        ) as error:
            self._drop(pool)
            raise Unavailable("the store is read-only") from error
        except psycopg.Error as error:
            self._drop(pool)
            raise Unavailable("the store cannot be reached", is_slow=True) from error

    def listen(self, listener: Listener) -> None:
        threading.Thread(target=self._relay, args=(listener,), daemon=True).start()

    def poll(self) -> None:
        """NOTIFY announces every change."""

    def close(self) -> None:
        self._closed.set()
        self._drop(self._pool)

    def _open_pool(self) -> ConnectionPool:
        # A connection of its own fails at once if the server is down, where a pool would wait.
        with psycopg.connect(self._url, **SETTINGS) as connection, connection.transaction():
            if not schema.is_current(transaction := _Transaction(connection)):
                schema.migrate(transaction)
        return ConnectionPool(
            self._url,
            kwargs=SETTINGS,
            min_size=1,
            max_size=POOL_SIZE,
            num_workers=1,
            timeout=WAIT_SECONDS,
            check=ConnectionPool.check_connection,
            open=True,
        )

    def _drop(self, pool: ConnectionPool | None) -> None:
        """A new pool connects at once, where an old one would back off for minutes."""
        if pool and self._pool is pool:
            self._pool = None
            pool.close(timeout=0)

    def _relay(self, listener: Listener) -> None:
        while not self._closed.is_set():
            with suppress(psycopg.Error), psycopg.connect(self._url, **SETTINGS) as connection:
                connection.execute(f"LISTEN {TOPIC}")
                listener(EVERY_MATCH, "")  # Anything may have changed while nobody listened.
                while not self._closed.is_set():
                    for notice in connection.notifies(timeout=1):
                        match_id, _, writer = notice.payload.partition(" ")
                        listener(match_id, writer)
            self._closed.wait(RETRY_SECONDS)
