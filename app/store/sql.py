"""What the store needs of a database: to run a batch of statements at once.

A batch is one transaction and one round trip, and keeps no state on its connection, so it passes
through a pooler. Statements name their values as `:name`, and these stand for themselves:

    IN :name      membership of a list
    :now          the store's time in seconds since 1970, the same all through a batch
    :skip_locked  ends a SELECT, to leave out rows that another transaction holds
"""

from typing import Any, Protocol

Rows = list[Any]


class Runner(Protocol):
    """A function that runs one batch."""

    def __call__(self, *statements: str, **values: object) -> list[Rows]:
        """Each statement's rows. Raises Unavailable for any fault of the database."""


class Database(Protocol):
    """SQLite or PostgreSQL."""

    def run(self, *statements: str, **values: object) -> list[Rows]:
        """A `Runner`, which migrates the schema on first use.

        Every batch checks the schema again, and raises NewerSchema in place of running.
        """

    def close(self) -> None: ...
