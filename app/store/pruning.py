"""Trims the whole store, so that visitors cannot fill it. docs/saves.md states the rules."""

from collections.abc import Iterator
from contextlib import suppress

from . import damage, retention
from .by_game import RESULT_IS_KEPT
from .errors import Unavailable
from .retention import DAY, DAYS_UNTOUCHED, HAS_FRIEND, SOMEONE_IS_AT_IT
from .sql import Runner

DAYS_UNSTARTED = 2
DAYS_OF_RESULTS = 730
IN_PLAY_SECONDS = 60 * 60
MAX_MATCHES = 50_000
MAX_BYTES = 200_000_000
MAX_RESULTS = 500_000
FEW_MOVES = 4
FOUND_AT_ONCE = 2000
DELETED_AT_ONCE = 5

EXPIRED = (
    f"updated < :now - {DAYS_UNTOUCHED * DAY}",
    f"updated < :now - {DAYS_UNSTARTED * DAY} AND moves = 0 AND code IS NULL",
)
LEAST_WORTH_FIRST = (
    "status = 'damaged'",
    f"""status = 'playing' AND moves < {FEW_MOVES} AND NOT {HAS_FRIEND}
        AND (code IS NULL OR updated < :now - {DAY})""",
    f"status = 'finished' AND NOT {HAS_FRIEND}",
    "status = 'finished'",
    f"NOT {HAS_FRIEND} AND updated < :now - {DAY}",
)
# Some stored wins have no rank. Of those, the latest in each division stays.
IS_BEST_WIN = """(r.result = 'won' AND r.assisted = 0 AND NOT EXISTS (
    SELECT 1 FROM parlour_results better
    WHERE better.player = r.player AND better.game = r.game
        AND better.result = 'won' AND better.assisted = 0
        AND ((better.rank > r.rank AND r.rank > 0)
            OR (better.rank = r.rank AND better.division = r.division
                AND better.finished > r.finished))))"""


class Pruning:
    """One round of pruning. It searches with `read`, which holds up no player's save."""

    def __init__(self, read: Runner, write: Runner) -> None:
        self._read = read
        self._write = write
        self._spared: set[str] = set()
        """Matches marked damaged that could not be checked in this round."""
        self.is_full = False
        """The store is over its limit, with nothing in it that may go."""

    def steps(self) -> Iterator[None]:
        """Does the round. It yields after each small write, so that the caller can pause."""
        yield from self._restore_sound_matches()
        for condition in EXPIRED:
            yield from self._delete(list(self._sizes(condition)), condition)
        yield from self._shrink_to_limits()
        yield from self._delete_old_results()

    def _restore_sound_matches(self) -> Iterator[None]:
        for match_id in damage.marked_ids(self._read):
            self._spared.add(match_id)
            with suppress(Unavailable):  # One locked row must not stop the round.
                damage.restore(self._write, match_id)
                self._spared.remove(match_id)
            yield

    def _shrink_to_limits(self) -> Iterator[None]:
        [[(count, size)]] = self._read(
            "SELECT COUNT(*), COALESCE(SUM(size), 0) FROM parlour_matches"
        )
        for kind in LEAST_WORTH_FIRST:
            if _fits(count, size):
                return
            condition = f"{kind} AND updated < :now - {IN_PLAY_SECONDS}"
            found = self._sizes(condition)
            ids = []
            for match_id, match_size in found.items():
                if _fits(count, size):
                    break
                ids.append(match_id)
                count -= 1
                size -= match_size
            yield from self._delete(ids, condition)
            self._spared.update(ids)  # Any that is still there is locked, and is counted once.
            if len(found) == FOUND_AT_ONCE:
                return  # The next round has more of this kind to go before anything better.
        self.is_full = not _fits(count, size)

    def _sizes(self, condition: str) -> dict[str, int]:
        """The size of each match that meets the condition, by id, oldest first."""
        [rows] = self._read(
            f"""SELECT id, size FROM parlour_matches WHERE {condition} AND NOT {SOMEONE_IS_AT_IT}
            ORDER BY updated LIMIT {FOUND_AT_ONCE + len(self._spared)}"""
        )
        sizes = [(match_id, size) for match_id, size in rows if match_id not in self._spared]
        return dict(sizes[:FOUND_AT_ONCE])

    def _delete(self, ids: list[str], condition: str) -> Iterator[None]:
        for start in range(0, len(ids), DELETED_AT_ONCE):
            retention.delete(self._write, ids[start : start + DELETED_AT_ONCE], condition)
            yield

    def _delete_old_results(self) -> Iterator[None]:
        [[(now,)], newest_over_limit] = self._read(
            "SELECT :now",
            "SELECT finished FROM parlour_results ORDER BY finished DESC LIMIT 1 OFFSET :most",
            most=MAX_RESULTS,
        )
        cutoff = now - DAYS_OF_RESULTS * DAY
        for (finished,) in newest_over_limit:
            cutoff = max(cutoff, finished)
        [rows] = self._read(
            f"""SELECT match_id, player FROM parlour_results r
            WHERE finished <= :cutoff AND NOT {IS_BEST_WIN} AND NOT {RESULT_IS_KEPT}
            ORDER BY finished LIMIT {FOUND_AT_ONCE}""",
            cutoff=cutoff,
        )
        for match_id, player in rows:
            statement = "DELETE FROM parlour_results WHERE match_id = :id AND player = :player"
            self._write(statement, id=match_id, player=player)
            yield


def _fits(count: int, size: int) -> bool:
    return count <= MAX_MATCHES and size <= MAX_BYTES
