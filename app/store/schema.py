"""The tables. To change them, append a migration: a released one is never edited.

    parlour_matches   one row for each match. `glances` holds its summaries, by role.
    parlour_members   one for each of its players, with their clock while that runs
    parlour_results   the scores, which outlast their matches
    parlour_hosts     each host's last heartbeat
    parlour_presence  who has which game open, on which host

Earlier releases refuse a store with more migrations than they know. So a migration ends both
rolling back to them and running beside them. A table that they can do without is no migration:
it goes in `by_game.TABLES`, and they pass over it.
"""

from . import by_game
from .errors import NewerSchema, Unavailable
from .sql import Runner

SELECT_VERSION = "SELECT MAX(version) FROM parlour_schema"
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
    (
        "ALTER TABLE parlour_matches ADD COLUMN glances TEXT NOT NULL DEFAULT '[]'",
        "CREATE INDEX parlour_matches_updated ON parlour_matches (updated, size)",
        "ALTER TABLE parlour_members ADD COLUMN host TEXT",
        "ALTER TABLE parlour_members ADD COLUMN since DOUBLE PRECISION",
        "ALTER TABLE parlour_members ADD COLUMN time_left DOUBLE PRECISION",
        "ALTER TABLE parlour_members ADD COLUMN knows_end INTEGER NOT NULL DEFAULT 1",
        "CREATE INDEX parlour_members_running ON parlour_members (host) WHERE since IS NOT NULL",
        "ALTER TABLE parlour_results ADD COLUMN rank INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE parlour_hosts (
            id TEXT PRIMARY KEY,
            seen DOUBLE PRECISION NOT NULL,
            steady_since DOUBLE PRECISION NOT NULL
        )""",
        """CREATE TABLE parlour_presence (
            code TEXT NOT NULL,
            player TEXT NOT NULL,
            host TEXT NOT NULL REFERENCES parlour_hosts ON DELETE CASCADE,
            arrived DOUBLE PRECISION NOT NULL,
            PRIMARY KEY (code, player, host)
        )""",
        # A running clock was kept in the document. With no time left, its next reader judges it.
        """UPDATE parlour_members SET time_left = 0,
            since = (SELECT updated FROM parlour_matches WHERE id = match_id)
        WHERE (match_id, role) IN (
            SELECT id, waiting_for FROM parlour_matches
            WHERE code IS NOT NULL AND status = 'playing' AND document NOT LIKE :stopped
        )""",
    ),
)


def migrate(run: Runner, find_table: str, lock: tuple[str, ...] = ()) -> None:
    """Brings the tables up to date. `find_table` gives a row if the table `:name` exists."""
    while (version := _version(run, find_table)) < len(MIGRATIONS):
        try:
            step = "UPDATE parlour_schema SET version = version + 1"
            run(*lock, *MIGRATIONS[version], step, stopped='%"since":null%')
        except Exception:
            # It is no fault if another server has just done the same migration.
            if _version(run, find_table) == version:
                raise
    for name, columns in by_game.TABLES.items():
        if not run(find_table, name=name)[0]:
            run(*lock, f"CREATE TABLE IF NOT EXISTS {name} ({columns})")


def _version(run: Runner, find_table: str) -> int:
    if not run(find_table, name="parlour_schema")[0]:
        return 0
    [[(version,)]] = run(SELECT_VERSION)
    return checked(version)


def checked(version: object) -> int:
    """The store's version, if it is one that this release may work with."""
    if not isinstance(version, int):
        raise Unavailable("the store's version is damaged")
    if version > len(MIGRATIONS):
        raise NewerSchema
    return version
