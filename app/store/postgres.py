"""PostgreSQL, on a pool of at most four connections."""

import logging
import re
import threading
from functools import partial
from typing import Any

import psycopg
from psycopg import errors
from psycopg_pool import ConnectionPool

from . import schema
from .errors import NewerSchema, Unavailable
from .sql import Rows

POOL_SIZE = 4
WAIT_SECONDS = 2
LIMITS = "SET LOCAL statement_timeout = '4s'; SET LOCAL lock_timeout = '500ms'"
FIND_TABLE = "SELECT 1 FROM pg_tables WHERE tablename = :name AND schemaname = current_schema()"
SCHEMA_LOCK = int.from_bytes(b"parlour")
LOCK_SCHEMA = (
    "SET LOCAL statement_timeout = 0",
    "SET LOCAL lock_timeout = '5s'",
    f"SELECT pg_advisory_xact_lock({SCHEMA_LOCK})",
)
# A migration waits for the shared lock, so none can come between this check and the batch.
# Plain SQL cannot raise an error of its own, so a newer schema divides by zero.
CHECK_SCHEMA = (
    f"SELECT pg_advisory_xact_lock_shared({SCHEMA_LOCK})",
    "SELECT 1 / CASE WHEN MAX(version) > :known_version THEN 0 ELSE 1 END FROM parlour_schema",
)
PLACEHOLDER = re.compile(r"(IN )?:(\w+)")
SETTINGS: dict[str, Any] = {
    "application_name": "parlour",
    "client_encoding": "utf8",
    "connect_timeout": 3,
    "keepalives_idle": 20,
    "tcp_user_timeout": 10_000,
    "autocommit": True,
    # Values bound by the client let a batch go as one query, and nothing is ever prepared.
    "cursor_factory": psycopg.ClientCursor,
    "prepare_threshold": None,
}

# The pool logs each failed attempt, which would land on a local player's screen.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class Postgres:
    """The store on a PostgreSQL server. Several threads may use it at once."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._pool: ConnectionPool | None = None
        self._opening = threading.Lock()
        self.keywords = {
            "now": "EXTRACT(EPOCH FROM statement_timestamp())::float8",
            "skip_locked": "FOR UPDATE SKIP LOCKED",
        }
        """The SQL for the names that `sql.py` gives a meaning of their own."""

    def run(self, *statements: str, **values: object) -> list[Rows]:
        pool, was_open = None, self._pool is not None
        try:
            with self._opening:
                self._pool = self._pool or self._open_pool()
                pool = self._pool
            with pool.connection() as connection:
                values["known_version"] = len(schema.MIGRATIONS)
                results = self._run(connection, *CHECK_SCHEMA, *statements, **values)
                return results[len(CHECK_SCHEMA) :]
        except errors.DivisionByZero:
            raise NewerSchema from None
        except errors.DiskFull as error:
            raise Unavailable("the store is full") from error
        except (errors.LockNotAvailable, errors.DeadlockDetected, errors.QueryCanceled) as error:
            raise Unavailable("the store is busy with this game") from error
        except (errors.DataError, errors.IntegrityError) as error:
            raise Unavailable("the store could not take it") from error
        except (errors.ReadOnlySqlTransaction, errors.InsufficientPrivilege) as error:
            self._drop(pool)
            raise Unavailable("the store is read-only") from error
        except psycopg.Error as error:
            self._drop(pool)
            if was_open:  # The connection may have died in the pool. Any batch can be run twice.
                return self.run(*statements, **values)
            raise Unavailable("the store cannot be reached", is_outage=True) from error

    def close(self) -> None:
        self._drop(self._pool)

    def _run(
        self, connection: psycopg.Connection[Any], *statements: str, **values: object
    ) -> list[Rows]:
        batch = PLACEHOLDER.sub(self._for_psycopg, "; ".join([LIMITS, *statements]))
        cursor = connection.execute(batch, values)
        results = [each.fetchall() if each.description else [] for each in cursor.results()]
        return results[len(results) - len(statements) :]

    def _for_psycopg(self, placeholder: re.Match[str]) -> str:
        """Spells `:name` or `IN :name` as psycopg expects."""
        is_list, name = placeholder.groups()
        if is_list:
            return f"= ANY(%({name})s)"
        return self.keywords.get(name, f"%({name})s")

    def _open_pool(self) -> ConnectionPool:
        # A connection of its own fails at once if the server is down, where a pool would wait.
        with psycopg.connect(self._url, **SETTINGS) as connection:
            schema.migrate(partial(self._run, connection), FIND_TABLE, LOCK_SCHEMA)
        return ConnectionPool(
            self._url,
            kwargs=SETTINGS,
            min_size=1,
            max_size=POOL_SIZE,
            num_workers=1,
            timeout=WAIT_SECONDS,
            open=True,
        )

    def _drop(self, pool: ConnectionPool | None) -> None:
        """Closes a pool that has failed. A new one connects at once, where it would back off."""
        if pool and self._pool is pool:
            self._pool = None
            pool.close(timeout=0)
