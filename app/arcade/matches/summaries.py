"""What a list of games tells each player of one, so that the list need not open it."""

from ...store.models import RoleSummary
from . import referee, seating
from .document import Document
from .results import result_in_words

OFFER_WORDS = {
    "undo": "asks to undo a move",
    "draw": "offers a draw",
    "rematch": "offers a rematch",
}


def glances(document: Document) -> list[RoleSummary]:
    """By role."""
    match = document.match
    if seating.players(match) != "online":
        is_computer = match.game.seats == 2 and seating.players(match) == "1"
        opponent = f"{seating.COMPUTER}, " * is_computer + seating.caption(match)
        state = result_in_words(match, seating.seat_of(match, 0))
        state += " a retry" * (match.is_retry and state.startswith("you"))
        return [RoleSummary(opponent=opponent, state=state, offer="")]
    return [_between_friends(document, seating.seat_of(match, role)) for role in (0, 1)]


def _between_friends(document: Document, seat: int) -> RoleSummary:
    match, offer = document.match, referee.offer_to_answer(document, seat)
    return RoleSummary(
        opponent=seating.names(match)[1 - seat],
        state="your move" if match.may_move(seat) else result_in_words(match, seat),
        offer=OFFER_WORDS[offer.kind] if offer else "",
    )
