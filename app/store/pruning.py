"""What is thrown away, so that visitors cannot fill the database. docs/saves.md states the rule."""

from .database import Transaction

DAY = 24 * 60 * 60
DAYS_UNSTARTED = 2
DAYS_UNTOUCHED = 180
DAYS_OF_RESULTS = 730
KEPT_PER_PLAYER = {"playing": 20, "finished": 100, "damaged": 20}
MAX_MATCHES = 50_000
MAX_BYTES = 200_000_000
MAX_RESULTS = 500_000
BARELY_BEGUN = 4


def prune_player(transaction: Transaction, player: str, newest: str) -> None:
    """Only games that the player started count, and those with no move go first."""
    rows = transaction.run(
        "SELECT id, status FROM parlour_matches JOIN parlour_members ON match_id = id"
        " WHERE player = ? AND role = 0"
        " ORDER BY id = ? DESC, (moves > 0 OR code IS NOT NULL) DESC, updated DESC",
        player,
        newest,
    )
    for status, kept in KEPT_PER_PLAYER.items():
        for match_id in [match_id for match_id, kind in rows if kind == status][kept:]:
            transaction.run("DELETE FROM parlour_matches WHERE id = ?", match_id)


def prune_all(transaction: Transaction) -> None:
    now = transaction.now
    transaction.run(
        "DELETE FROM parlour_matches"
        " WHERE updated < ? OR (moves = 0 AND code IS NULL AND updated < ?)",
        now - DAYS_UNTOUCHED * DAY,
        now - DAYS_UNSTARTED * DAY,
    )
    [(matches, size)] = transaction.run("SELECT COUNT(*), SUM(size) FROM parlour_matches")
    if matches > MAX_MATCHES or (size or 0) > MAX_BYTES:
        transaction.run(
            "DELETE FROM parlour_matches WHERE id IN (SELECT id FROM ("
            " SELECT id, COUNT(*) OVER worth AS place, SUM(size) OVER worth AS total"
            " FROM parlour_matches"
            " WINDOW worth AS (ORDER BY moves >= ? DESC, status = 'playing' DESC, updated DESC, id)"
            ") AS ranked WHERE place > ? OR total > ?)",
            BARELY_BEGUN,
            MAX_MATCHES,
            MAX_BYTES,
        )
    last_over = transaction.run(
        "SELECT finished FROM parlour_results ORDER BY finished DESC LIMIT 1 OFFSET ?", MAX_RESULTS
    )
    oldest = max([now - DAYS_OF_RESULTS * DAY, *(finished for (finished,) in last_over)])
    transaction.run("DELETE FROM parlour_results WHERE finished <= ?", oldest)
