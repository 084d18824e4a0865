"""The words that a list of games shows for a match. They are saved with it, so lists are quick."""

from ...engine.clock import clock_face
from ...engine.match import Match
from ...engine.text import counted
from ...store.models import YOUR_MOVE, RoleSummary
from . import referee, seating
from .document import Document
from .results import result_in_words

OFFER_WORDS = {
    "undo": "asks to undo a move",
    "draw": "offers a draw",
    "rematch": "offers a rematch",
}


def summaries(document: Document) -> list[RoleSummary]:
    """A summary for each role: two between friends, and otherwise one."""
    match = document.match
    if seating.players(match) == "online":
        return [_for_friend(document, seating.seat_of(match, role)) for role in (0, 1)]
    return [_at_one_keyboard(match)]


def length(match: Match) -> str:
    """Such as "12 moves" or "3 shots". Preparations, such as placing a ship, are not counted."""
    return counted(len(match.steps) - match.preparations_made, match.game.move_noun)


def time_left(match: Match) -> str:
    """A lone player's clock, such as "4:12", or nothing. It stands still while they are away."""
    is_alone = match.game.seats == 1 or seating.players(match) == "1"
    if not is_alone or not match.control or match.outcome:
        return ""
    return clock_face(match.clocks[seating.seat_of(match, role=0)])


def _at_one_keyboard(match: Match) -> RoleSummary:
    opponent = seating.caption(match)
    if match.game.seats == 2 and seating.players(match) == "1":
        opponent = f"{seating.COMPUTER}, {opponent}"
    state = result_in_words(match, seating.seat_of(match, role=0))
    if match.is_retry and state.startswith("you"):
        state += " a retry"
    return RoleSummary(opponent=opponent, state=state, offer="")


def _for_friend(document: Document, seat: int) -> RoleSummary:
    match, offer = document.match, referee.offer_to_answer(document, seat)
    return RoleSummary(
        opponent=seating.names(match)[1 - seat],
        state=YOUR_MOVE if match.may_move(seat) else result_in_words(match, seat),
        offer=OFFER_WORDS[offer.kind] if offer else "",
    )
