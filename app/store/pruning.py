"""What is thrown away, so that visitors cannot fill the database. docs/saves.md states the rule."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .daily import KEEPS_STREAK
from .sql import Runner

DAY = 24 * 60 * 60
DAYS_UNSTARTED = 2
DAYS_UNTOUCHED = 180
DAYS_OF_WARNING = 30
DAYS_OF_RESULTS = 730
IN_PLAY_SECONDS = 60 * 60
KEPT_PER_PLAYER = {
    "unfinished games": 20,
    "invitations": 20,
    "finished games": 100,
    "damaged games": 20,
    "unstarted games": 5,
}
MAX_MATCHES = 50_000
MAX_BYTES = 200_000_000
MAX_RESULTS = 500_000
BARELY_BEGUN = 4
FOUND_AT_ONCE, DELETED_AT_ONCE = 2000, 5

HAS_FRIEND = "EXISTS (SELECT 1 FROM parlour_members WHERE match_id = id AND role = 1)"
IS_ATTENDED = "EXISTS (SELECT 1 FROM parlour_presence p WHERE p.code = parlour_matches.code)"
EXPIRED = (
    f"updated < :now - {DAYS_UNTOUCHED * DAY}",
    f"updated < :now - {DAYS_UNSTARTED * DAY} AND moves = 0 AND code IS NULL",
)
LEAST_WORTH_FIRST = (
    "status = 'damaged'",
    f"status = 'playing' AND moves < {BARELY_BEGUN} AND NOT {HAS_FRIEND}"
    f" AND (code IS NULL OR updated < :now - {DAY})",
    f"status = 'finished' AND NOT {HAS_FRIEND}",
    "status = 'finished'",
    f"NOT {HAS_FRIEND} AND updated < :now - {DAY}",
)
# A win stored under the first schema has no rank, so the last in each division stays.
IS_BEST_WIN = (
    "(result = 'won' AND assisted = 0 AND NOT EXISTS (SELECT 1 FROM parlour_results b"
    " WHERE (b.player, b.game, b.result, b.assisted) = (r.player, r.game, 'won', 0)"
    " AND ((b.rank > r.rank AND r.rank > 0)"
    " OR (b.rank = r.rank AND b.division = r.division"
    " AND b.finished > r.finished))))"
)


class Owned(NamedTuple):
    """What decides how long one of a player's games is kept."""

    id: str
    status: str
    moves: int
    is_online: bool
    has_friend: bool
    age: float

    @property
    def is_listed(self) -> bool:
        is_invitation = self.is_online and self.status == "playing"
        return self.status != "damaged" and bool(self.moves or self.has_friend or is_invitation)

    @property
    def pool(self) -> str:
        """The games that it competes with for room. A game with a friend competes with none."""
        if self.has_friend:
            return ""
        if self.status == "finished" and not self.moves:
            return "unstarted games"
        if self.status != "playing":
            return f"{self.status} games"
        return (
            "unfinished games"
            if self.moves
            else "invitations"
            if self.is_online
            else "unstarted games"
        )


def surplus(newest_first: Sequence[Owned], spare: int = 0) -> list[Owned]:
    """The games that are over their pool's limit, or will be after `spare` more."""
    return [
        game
        for pool, kept in KEPT_PER_PLAYER.items()
        for game in [game for game in newest_first if game.pool == pool][kept - spare :]
    ]


def fates(newest_first: Sequence[Owned]) -> dict[str, str]:
    """Why each game that is soon to go is, so that its player can be told first."""
    days = {game.id: DAYS_UNTOUCHED - int(game.age / DAY) for game in newest_first}
    return {
        **{
            key: f"it is kept for {max(left, 0)} more days"
            for key, left in days.items()
            if left <= DAYS_OF_WARNING
        },
        **{
            g.id: f"only your newest {KEPT_PER_PLAYER[g.pool]} {g.pool} are kept"
            for g in surplus(newest_first, spare=1)
        },
    }


def delete(run: Runner, ids: list[str], condition: str) -> None:
    """Spares a game that someone is at, that is locked, or that has changed since it was picked."""
    run(
        "DELETE FROM parlour_matches WHERE id IN (SELECT id FROM parlour_matches"
        f" WHERE id IN :ids AND {condition} AND NOT {IS_ATTENDED} :skip_locked)",
        ids=ids,
    )


class Pruning:
    """One round over the whole store. It looks with `read`, which holds up no player's save."""

    def __init__(self, read: Runner, write: Runner) -> None:
        self._read = read
        self._write = write
        self.is_full = False
        """The store is over its limit, with nothing in it that may go."""

    def steps(self) -> Iterator[None]:
        """Yields after each small write."""
        for condition in EXPIRED:
            yield from self._delete([key for key, _ in self._find(condition)], condition)
        [[(count, size)]] = self._read("SELECT COUNT(*), SUM(size) FROM parlour_matches")
        extra_count, extra_size = count - MAX_MATCHES, (size or 0) - MAX_BYTES
        picked: set[str] = set()
        for worth in LEAST_WORTH_FIRST:
            condition, ids = f"{worth} AND updated < :now - {IN_PLAY_SECONDS}", []
            found = self._find(condition) if max(extra_count, extra_size) > 0 else []
            for key, size in found:
                if max(extra_count, extra_size) > 0 and key not in picked:
                    ids.append(key)
                    extra_count, extra_size = extra_count - 1, extra_size - size
            picked.update(ids)
            yield from self._delete(ids, condition)
            if len(found) == FOUND_AT_ONCE:
                break  # The next round has more of this kind to go before anything better.
        else:
            self.is_full = max(extra_count, extra_size) > 0
        yield from self._prune_results()

    def _find(self, condition: str) -> list[tuple[str, int]]:
        return self._read(
            f"SELECT id, size FROM parlour_matches WHERE {condition} AND NOT {IS_ATTENDED}"
            f" ORDER BY updated LIMIT {FOUND_AT_ONCE}"
        )[0]

    def _delete(self, ids: list[str], condition: str) -> Iterator[None]:
        for start in range(0, len(ids), DELETED_AT_ONCE):
            delete(self._write, ids[start : start + DELETED_AT_ONCE], condition)
            yield

    def _prune_results(self) -> Iterator[None]:
        [[(now,)], last_over] = self._read(
            "SELECT :now",
            "SELECT finished FROM parlour_results ORDER BY finished DESC LIMIT 1 OFFSET :most",
            most=MAX_RESULTS,
        )
        [rows] = self._read(
            "SELECT match_id, player FROM parlour_results r WHERE finished <= :oldest"
            f" AND NOT {IS_BEST_WIN} AND NOT {KEEPS_STREAK}"
            f" ORDER BY finished LIMIT {FOUND_AT_ONCE}",
            oldest=max([now - DAYS_OF_RESULTS * DAY, *(finished for (finished,) in last_over)]),
        )
        for match_id, player in rows:
            statement = "DELETE FROM parlour_results WHERE match_id = :id AND player = :player"
            self._write(statement, id=match_id, player=player)
            yield
