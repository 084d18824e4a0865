"""Every call on the store. Each is made for one player, and reaches only what is theirs."""

import time
from typing import Any

from . import pruning
from .codes import read_code
from .database import Database, Transaction
from .errors import Refused, Unavailable
from .shapes import Draft, Saved, Summary, Tally

MAX_DOCUMENT_BYTES = 256_000
PRUNE_EVERY_SECONDS = 60
CALLS = ("save", "open", "join", "attend", "set_aside", "summaries", "tallies")


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._next_pruning = 0.0

    def call(self, player: str, name: str, arguments: dict[str, Any]) -> Any:
        if name not in CALLS:
            raise Refused("The store has no such call.")
        return getattr(self, name)(player, **arguments)

    def save(self, player: str, draft: Draft) -> Saved:
        """Writes the draft unless it is stale, and returns what the store then holds."""
        if len(draft["document"]) > MAX_DOCUMENT_BYTES:
            raise Unavailable("the game has grown too long")
        match_id = draft["id"]
        with self.database.transaction(writes=True) as transaction:
            rows = transaction.run(
                f"SELECT revision, writer FROM parlour_matches WHERE id = ?{transaction.row_lock}",
                match_id,
            )
            if not rows:
                _create(transaction, player, draft)
            elif _role(transaction, player, match_id) is None:
                raise Refused("That is not your game.")
            revision, writer = rows[0] if rows else (0, draft["writer"])
            # A writer may follow its own last write, even if the answer to that one was lost.
            is_fresh = revision == draft["base"] or writer == draft["writer"]
            if is_fresh and draft["revision"] > revision:
                _write(transaction, draft)
            saved = _read(transaction, player, match_id)
        self._prune_now_and_then()
        return saved

    def open(self, player: str, match_id: str, code: str | None = None) -> Saved:
        """For the match's players, and for anyone who holds its code."""
        with self.database.transaction(writes=False) as transaction:
            saved = _read(transaction, player, match_id)
        if saved["role"] is None and not (code and code == saved["code"]):
            raise Refused("That game is no longer in the store.")
        return saved

    def join(self, player: str, code: str) -> Saved:
        """Takes the free seat of the newest match with that code, or else watches."""
        code = read_code(code)
        with self.database.transaction(writes=True) as transaction:
            rows = transaction.run(
                "SELECT id FROM parlour_matches WHERE code = ? AND status != 'damaged'"
                f" ORDER BY created DESC LIMIT 1{transaction.row_lock}",
                code,
            )
            if not rows:
                raise Refused("No game has that code. Check it, or ask for a new one.")
            [(match_id,)] = rows
            if _role(transaction, player, match_id) is None:
                transaction.run(
                    "INSERT INTO parlour_members VALUES (?, 1, ?, 0) ON CONFLICT DO NOTHING",
                    match_id,
                    player,
                )
            return _read(transaction, player, match_id)

    def attend(self, player: str, match_id: str, seconds: float) -> Saved:
        """Counts the player as present for that long. 0 means that they have left."""
        with self.database.transaction(writes=True) as transaction:
            before = _read(transaction, player, match_id)
            if before["role"] is None:
                raise Refused("That is not your game.")
            transaction.run(
                "UPDATE parlour_members SET present_until = ? WHERE match_id = ? AND player = ?",
                transaction.now + seconds if seconds else 0,
                match_id,
                player,
            )
            if before["present"][before["role"]] != bool(seconds):
                transaction.announce(match_id, "")
            return _read(transaction, player, match_id)

    def set_aside(self, player: str, match_id: str) -> None:
        """Keeps a damaged match, but offers it no more."""
        with self.database.transaction(writes=True) as transaction:
            if _role(transaction, player, match_id) is not None:
                transaction.run(
                    "UPDATE parlour_matches SET status = 'damaged' WHERE id = ?", match_id
                )

    def summaries(self, player: str, finished: bool) -> list[Summary]:
        """Newest first."""
        with self.database.transaction(writes=False) as transaction:
            rows = transaction.run(
                "SELECT id, game, caption, moves, waiting_for = role, code IS NOT NULL"
                " FROM parlour_matches JOIN parlour_members ON match_id = id"
                " WHERE player = ? AND status = ? AND (moves > 0 OR code IS NOT NULL)"
                " ORDER BY updated DESC LIMIT 200",
                player,
                "finished" if finished else "playing",
            )
        return [
            Summary(
                id=str(match_id),
                game=str(game),
                caption=str(caption),
                moves=moves if isinstance(moves, int) else 0,
                your_turn=bool(your_turn),
                online=bool(online),
            )
            for match_id, game, caption, moves, your_turn, online in rows
        ]

    def tallies(self, player: str) -> list[Tally]:
        with self.database.transaction(writes=False) as transaction:
            rows = transaction.run(
                "SELECT game, division, assisted, COUNT(*), MAX(score),"
                " COUNT(*) FILTER (WHERE result = 'won'), COUNT(*) FILTER (WHERE result = 'lost'),"
                " COUNT(*) FILTER (WHERE result = 'drawn') FROM parlour_results WHERE player = ?"
                " GROUP BY assisted, game, division ORDER BY assisted, game, division",
                player,
            )
        return [
            Tally(
                game=game,
                division=division,
                assisted=bool(assisted),
                played=played,
                won=won,
                lost=lost,
                drawn=drawn,
                best=best,
            )
            for game, division, assisted, played, best, won, lost, drawn in rows
        ]

    def _prune_now_and_then(self) -> None:
        if time.monotonic() >= self._next_pruning:
            self._next_pruning = time.monotonic() + PRUNE_EVERY_SECONDS
            with self.database.transaction(writes=True) as transaction:
                pruning.prune_all(transaction)


def _role(transaction: Transaction, player: str, match_id: str) -> int | None:
    rows = transaction.run(
        "SELECT role FROM parlour_members WHERE match_id = ? AND player = ?", match_id, player
    )
    return rows[0][0] if rows else None


def _create(transaction: Transaction, player: str, draft: Draft) -> None:
    match_id, earlier = draft["id"], draft["sequel_of"]
    transaction.run(
        "INSERT INTO parlour_matches VALUES (?, ?, ?, '', 'playing', 0, NULL, 0, '', ?, ?, 0, '')",
        *(match_id, draft["code"], draft["game"], transaction.now, transaction.now),
    )
    if earlier is None:
        transaction.run("INSERT INTO parlour_members VALUES (?, 0, ?, 0)", match_id, player)
    elif _role(transaction, player, earlier) is None:
        raise Refused("That is not your game.")
    else:
        transaction.run(
            "INSERT INTO parlour_members"
            " SELECT ?, role, player, present_until FROM parlour_members WHERE match_id = ?",
            *(match_id, earlier),
        )
    pruning.prune_player(transaction, player, match_id)


def _write(transaction: Transaction, draft: Draft) -> None:
    match_id, document = draft["id"], draft["document"]
    transaction.run(
        "UPDATE parlour_matches SET caption = ?, status = ?, moves = ?, waiting_for = ?,"
        " revision = ?, writer = ?, updated = ?, size = ?, document = ? WHERE id = ?",
        *(draft["caption"], "finished" if draft["finished"] else "playing", draft["moves"]),
        *(draft["waiting_for"], draft["revision"], draft["writer"], transaction.now),
        *(len(document), document, match_id),
    )
    transaction.run("DELETE FROM parlour_results WHERE match_id = ?", match_id)
    for result in draft["results"]:
        transaction.run(
            "INSERT INTO parlour_results SELECT match_id, player, ?, ?, ?, ?, CAST(? AS INTEGER), ?"
            " FROM parlour_members WHERE match_id = ? AND role = ?",
            *(draft["game"], result["division"], int(result["assisted"]), result["result"]),
            *(result["score"], transaction.now, match_id, result["role"]),
        )
    transaction.announce(match_id, draft["writer"])


def _read(transaction: Transaction, player: str, match_id: str) -> Saved:
    rows = transaction.run(
        "SELECT revision, writer, code, document, role, player, present_until"
        " FROM parlour_matches JOIN parlour_members ON match_id = id WHERE id = ? ORDER BY role",
        match_id,
    )
    if not rows:
        raise Refused("That game is no longer in the store.")
    revision, writer, code, document = rows[0][:4]
    return Saved(
        id=match_id,
        revision=revision,
        writer=writer,
        code=code,
        role=next((role for *_, role, member, _ in rows if member == player), None),
        present=[until > transaction.now for *_, until in rows],
        now=transaction.now,
        document=str(document),
    )
