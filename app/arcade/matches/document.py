"""What the store keeps of a game: its record, and what is going on around the board."""

import json
from typing import Any, NamedTuple
from zlib import crc32

from ...engine.match import Match
from ...engine.record import DamagedRecord, FaultyGame, NewerRecord, restore
from ...games import MissingLibrary, UnknownGame, find_game
from ...store.models import Result
from .results import results

OFFERS = ("undo", "draw", "rematch")


class Offer(NamedTuple):
    kind: str
    seat: int
    declined: bool = False


class Document(NamedTuple):
    match: Match
    offer: Offer | None = None
    rematch_id: str | None = None
    """The id of the rematch."""
    scored: tuple[Result, ...] = ()
    """Its first result, which stays in the scores even if the game is taken back."""
    done: tuple[str, ...] = ()
    """The ids of the latest acts, so that none is done twice."""
    marks: tuple[str, ...] = ()
    """The cells that the player has marked as clear. They are no moves, so no record has them."""

    def text(self) -> str:
        record = self.match.record()
        fields = {
            "offer": self.offer,
            "sequel": self.rematch_id,
            "scored": self.scored,
            "done": self.done,
            "marks": self.marks,
            "record": record,
            "check": _checksum(record),
        }
        return json.dumps(fields, separators=(",", ":"))


class CannotOpenYet(ValueError):
    """As far as can be told the save is sound, and waits for its game's code."""


def read_document(text: str, known: Match | None = None) -> Document:
    """Raises DamagedRecord or CannotOpenYet. `known` is the match as it was last read."""
    try:
        data = json.loads(text)
        offer = Offer(*data["offer"]) if data["offer"] else None
        record, sequel = data["record"], data["sequel"] and str(data["sequel"])
        scored = tuple(Result(**row) for row in data.get("scored", ()))  # type: ignore[typeddict-item]
        name, done = str(record["game"]), tuple(map(str, data.get("done", ())))
        marks = tuple(map(str, data.get("marks", ())))
    except (ValueError, KeyError, TypeError, RecursionError):
        raise DamagedRecord("it cannot be read.") from None
    if offer and (offer.kind not in OFFERS or offer.seat not in (0, 1)):
        raise DamagedRecord("it holds an offer that cannot be made.")
    try:
        match = restore(record, find_game, known)
    except Exception as error:
        # Only the checksum can tell a changed save from changed rules. The first schema had none.
        if isinstance(error, DamagedRecord) and data.get("check") not in (None, _checksum(record)):
            raise
        raise CannotOpenYet(_why_not(name, error)) from error
    return Document(match, offer, sequel, scored or tuple(results(match)), done, marks)


def _why_not(name: str, error: Exception) -> str:
    if isinstance(error, UnknownGame):
        return "Its game is not installed here."
    if isinstance(error, NewerRecord | MissingLibrary | FaultyGame):
        return str(error)
    if isinstance(error, DamagedRecord):
        return f"Its game's code no longer accepts it: {error.cause}"
    return str(FaultyGame(name, error))


def _checksum(record: Any) -> int:
    return crc32(json.dumps(record).encode())
