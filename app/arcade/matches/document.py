"""What the store keeps of a game: its record, and what is going on around the board.

Earlier releases read these documents too, during a deploy or after a roll back. They pass over a
key that they do not know, but take a new kind of offer or ending for damage. So anything new goes
under a key of its own, and must be safe to lose when such a release writes the document again.
"""

import json
from typing import Any, NamedTuple

from ...engine.match import Match
from ...engine.record import DamagedRecord, FaultyGame, NewerRecord, restore
from ...games import MissingLibrary, UnknownGame, find_game
from ...store.damage import checksum, is_damaged
from ...store.models import Result
from .results import results

OFFERS = ("undo", "draw", "rematch")
FIRST_RELEASE, SECOND_RELEASE, THIS_RELEASE = 1, 2, 3
UNKNOWN_LAYOUT = "It may be from a newer Parlour."


class Offer(NamedTuple):
    """A request that needs the other player's consent."""

    kind: str
    """One of OFFERS."""
    seat: int
    """Who is asking."""
    declined: bool = False


class Document(NamedTuple):
    """A match, and all else that is saved with it."""

    match: Match
    offer: Offer | None = None
    rematch_id: str | None = None
    scored: tuple[Result, ...] = ()
    """The match's first result, which stays in the scores even if the game is taken back."""
    done: tuple[str, ...] = ()
    """The ids of the latest actions, so that none is done twice."""
    marks: tuple[str, ...] = ()
    """The cells that the player has marked. They are not moves, so the record lacks them."""
    unaware: frozenset[int] = frozenset()
    """The seats whose player has yet to see that the game is on. Their clocks wait."""
    written_by: int = THIS_RELEASE

    def text(self) -> str:
        record = self.match.record()
        fields = {
            "offer": self.offer,
            "sequel": self.rematch_id,
            "scored": self.scored,
            "done": self.done,
            "marks": self.marks,
            "unaware": sorted(self.unaware),
            "record": record,
            "check": checksum(record),
        }
        return json.dumps(fields, separators=(",", ":"))


class CannotOpenYet(ValueError):
    """As far as can be told a save is sound, but this release or this game's code cannot use it."""


def read_document(text: str, known: Match | None = None) -> Document:
    """Reads a save, or raises DamagedRecord or CannotOpenYet. `known` is an earlier copy."""
    try:
        return _document(text, known)
    except ValueError as error:
        # Only the checksum can tell a changed save from changed code.
        if not is_damaged(text):
            raise CannotOpenYet(_why_not(error)) from error
        if isinstance(error, DamagedRecord):
            raise
        raise DamagedRecord("it cannot be read.") from None


def _document(text: str, known: Match | None) -> Document:
    try:
        data = json.loads(text)
        match = _match(data["record"], known)
        scored = tuple(Result(**row) for row in data.get("scored", ()))  # type: ignore[typeddict-item]
        return Document(
            match=match,
            offer=_offer(data["offer"]),
            rematch_id=str(data["sequel"]) if data["sequel"] else None,
            scored=scored or tuple(results(match)),
            done=tuple(map(str, data.get("done", ()))),
            marks=tuple(map(str, data.get("marks", ()))),
            unaware=frozenset(data.get("unaware", ())) & {0, 1},
            written_by=_release_that_wrote(data),
        )
    except (KeyError, TypeError, RecursionError):
        raise ValueError(UNKNOWN_LAYOUT) from None


def _match(record: Any, known: Match | None) -> Match:
    name = str(record["game"])
    try:
        return restore(record, find_game, known)
    except (DamagedRecord, NewerRecord, UnknownGame, MissingLibrary, FaultyGame):
        raise
    except Exception as error:
        raise FaultyGame(name, error) from error


def _offer(fields: Any) -> Offer | None:
    if not fields:
        return None
    offer = Offer(*fields)
    if offer.kind not in OFFERS or offer.seat not in (0, 1):
        raise ValueError(UNKNOWN_LAYOUT)
    return offer


def _release_that_wrote(data: dict[str, Any]) -> int:
    if "unaware" in data:
        return THIS_RELEASE
    return SECOND_RELEASE if "check" in data else FIRST_RELEASE


def _why_not(error: ValueError) -> str:
    if isinstance(error, UnknownGame):
        return "Its game is not installed here."
    if isinstance(error, DamagedRecord):
        return f"Its game's code no longer accepts it: {error.cause}"
    return str(error)
