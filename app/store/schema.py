"""The tables. To change them, append a migration: a released one is never edited."""

from .database import Transaction
from .errors import Unavailable

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE parlour_schema (version INTEGER NOT NULL)",
        "INSERT INTO parlour_schema VALUES (0)",
        """CREATE TABLE parlour_matches (
            id TEXT PRIMARY KEY,
            code TEXT,
            game TEXT NOT NULL,
            caption TEXT NOT NULL,
            status TEXT NOT NULL,
            moves INTEGER NOT NULL,
            waiting_for INTEGER,
            revision BIGINT NOT NULL,
            writer TEXT NOT NULL,
            created DOUBLE PRECISION NOT NULL,
            updated DOUBLE PRECISION NOT NULL,
            size INTEGER NOT NULL,
            document TEXT NOT NULL
        )""",
        "CREATE INDEX parlour_matches_code ON parlour_matches (code) WHERE code IS NOT NULL",
        """CREATE TABLE parlour_members (
            match_id TEXT NOT NULL REFERENCES parlour_matches ON DELETE CASCADE,
            role INTEGER NOT NULL,
            player TEXT NOT NULL,
            present_until DOUBLE PRECISION NOT NULL,
            PRIMARY KEY (match_id, role)
        )""",
        "CREATE INDEX parlour_members_player ON parlour_members (player)",
        """CREATE TABLE parlour_results (
            match_id TEXT NOT NULL,
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            division TEXT NOT NULL,
            assisted INTEGER NOT NULL,
            result TEXT NOT NULL,
            score INTEGER,
            finished DOUBLE PRECISION NOT NULL,
            PRIMARY KEY (match_id, player)
        )""",
        "CREATE INDEX parlour_results_player ON parlour_results (player)",
        "CREATE INDEX parlour_results_finished ON parlour_results (finished)",
    ),
)


def is_current(transaction: Transaction) -> bool:
    return _version(transaction) == len(MIGRATIONS)


def migrate(transaction: Transaction) -> None:
    transaction.lock_schema()
    for statements in MIGRATIONS[_version(transaction) :]:
        for statement in statements:
            transaction.run(statement)
        transaction.run("UPDATE parlour_schema SET version = version + 1")


def _version(transaction: Transaction) -> int:
    if not transaction.has_table("parlour_schema"):
        return 0
    [(version,)] = transaction.run("SELECT MAX(version) FROM parlour_schema")
    if not isinstance(version, int):
        raise Unavailable("the store's version is damaged")
    if version > len(MIGRATIONS):
        raise Unavailable("the store is from a newer Parlour")
    return version
