"""What the store keeps of a game: its record, and what is going on around the board."""

import json
from typing import NamedTuple

from ...engine.match import Match
from ...engine.record import DamagedRecord
from ...games import load_match

OFFERS = ("undo", "draw", "rematch")


class Offer(NamedTuple):
    kind: str
    seat: int
    declined: bool = False


class Document(NamedTuple):
    match: Match
    offer: Offer | None
    since: float | None
    """When the clocks stood as the record has them, by the store's time. None if stopped."""
    sequel: str | None
    """The id of the rematch."""

    def text(self) -> str:
        fields = {"offer": self.offer, "since": self.since, "sequel": self.sequel}
        return json.dumps({"record": self.match.record(), **fields}, separators=(",", ":"))


def read_document(text: str) -> Document:
    """Raises ValueError with the cause."""
    try:
        data = json.loads(text)
        offer = Offer(*data["offer"]) if data["offer"] else None
        since = None if data["since"] is None else float(data["since"])
        record, sequel = data["record"], data["sequel"] and str(data["sequel"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise DamagedRecord("it cannot be read.") from None
    if offer and (offer.kind not in OFFERS or offer.seat not in (0, 1)):
        raise DamagedRecord("it holds an offer that cannot be made.")
    return Document(load_match(record), offer, since, sequel)
