"""What a list of games tells each player of one, so that the list need not open it."""

from ...store.shapes import Glance
from . import referee, seating
from .document import Document
from .results import in_brief

ASKS = {"undo": "asks to undo a move", "draw": "offers a draw", "rematch": "offers a rematch"}


def glances(document: Document) -> list[Glance]:
    """By role."""
    match = document.match
    if seating.players(match) != "online":
        is_computer = match.game.seats == 2 and seating.players(match) == "1"
        opponent = f"{seating.COMPUTER}, " * is_computer + seating.caption(match)
        state = in_brief(match, seating.swap(match, 0))
        state += " a retry" * (match.is_retry and state.startswith("you"))
        return [Glance(opponent=opponent, state=state, offer="")]
    return [_between_friends(document, seating.swap(match, role)) for role in (0, 1)]


def _between_friends(document: Document, seat: int) -> Glance:
    match, offer = document.match, referee.awaiting(document, seat)
    return Glance(
        opponent=seating.names(match)[1 - seat],
        state="your move" if match.may_move(seat) else in_brief(match, seat),
        offer=ASKS[offer.kind] if offer else "",
    )
