"""The one place that decides what an action does to a saved match.

It is pure: the same document and the same action always give the same result. So a player, a
spectator, the menu and the scores all agree.
"""

from collections.abc import Callable
from zlib import crc32

from ...engine.endings import CANCELLATION, ON_TIME, Ending
from ...engine.game import IllegalMove
from ...engine.match import Match
from . import seating
from .actions import Action, ActionKind
from .clocks import is_timed_online
from .document import THIS_RELEASE, Document, Offer
from .first_tries import is_first_try
from .results import results

ACTIONS_REMEMBERED = 8
NO_UNDO = "The first try counts, so it has no undo."
OFFER_IS_GONE = "That offer has lapsed."
VALID_IN_ANY_POSITION = {
    ActionKind.BEGIN,
    ActionKind.RESIGN,
    ActionKind.HINT,
    ActionKind.RENAME,
    ActionKind.MARK,
    ActionKind.UNMARK,
    ActionKind.CHARGE_TIME,
    ActionKind.SEE_GAME,
    ActionKind.RESTORE,
}
"""Any other action is refused if the game has moved on since the player looked."""


class TooLate(IllegalMove):
    """The game is no longer as the player saw it."""

    def __init__(self) -> None:
        super().__init__("Too late: the game had moved on.")


def moves_known(match: Match, seat: int | None) -> list[str]:
    """The moves that concern a seat. While friends both set up, that is only its own."""
    if not (match.preparing and seating.players(match) == "online"):
        return match.moves
    own = [step.move for step in match.steps if step.seat == seat]
    if seat == 1 - match.turn:
        own += match.early
    return own


def position(match: Match, seat: int) -> int:
    """A hash of `moves_known`."""
    return crc32(repr(moves_known(match, seat)).encode())


def ending_of(match: Match) -> str:
    return match.ending.reason if match.ending else ""


def may_cancel(match: Match) -> bool:
    """A game between friends can be called off until both have moved."""
    both_have_played = match.has_played(0) and match.has_played(1)
    return seating.players(match) == "online" and not both_have_played


def may_free_seat(match: Match) -> bool:
    """The friend's seat can be given to someone else until they have moved."""
    return not (match.outcome or match.has_moved(seating.seat_of(match, role=1)))


def offer_to_answer(document: Document, seat: int | None) -> Offer | None:
    """The other player's offer, if it waits for this seat's yes or no."""
    offer = document.offer
    return offer if offer and not offer.declined and seat == 1 - offer.seat else None


def offer_to_withdraw(document: Document, seat: int | None) -> Offer | None:
    """This seat's own offer, if it has had no answer."""
    offer = document.offer
    return offer if offer and not offer.declined and seat == offer.seat else None


def take_back(match: Match, seat: int) -> None:
    """Undoes the seat's last move. At one keyboard it undoes the last move, whoever made it."""
    if seating.players(match) == "2" and match.steps and not match.preparing:
        seat = match.steps[-1].seat
    match.take_back(seat)


def perform(document: Document, action: Action, *, was_shown: bool = False) -> Document:
    """The document after the action. Raises IllegalMove if it can no longer be done.

    `was_shown` is for an action that the player saw done while the store was down.
    """
    if action.kind == ActionKind.PLAY:
        after = _play(document, action, was_shown)
    else:
        after = _apply_rule(document, action)
    if after.match.ending and not document.match.ending:
        after = after._replace(offer=None)
    return after._replace(
        scored=after.scored or tuple(results(after.match)),
        done=(*after.done, action.id)[-ACTIONS_REMEMBERED:],
        written_by=THIS_RELEASE,
    )


def _play(document: Document, action: Action, was_shown: bool) -> Document:
    """Makes a move, even in two cases where the game was ended while it was on its way.

    A move made in time overturns the player's loss on time. A move they were shown is kept, and
    the ending then follows it.
    """
    ending = document.match.ending
    if ending == Ending(ON_TIME, action.seat):
        ending = None
    match = document.match.branch()  # A copy, with no ending.
    has_moved_on = document.rematch_id or action.position != position(match, action.seat)
    if has_moved_on or (ending and not was_shown):
        raise TooLate
    if match.control:
        match.show_time(min(action.time_used or 0, match.clocks[match.turn] - 1))
    match.commit(action.seat, action.words)
    if ending and not match.outcome:
        match.end(ending)
    after = document._replace(match=match, unaware=_unaware_after_move(document, action))
    if document.match.ending and not match.ending and "undo" not in match.aids:
        after = after._replace(scored=())  # The result that was scored has been overturned.
    # A player may offer a draw and then move. Any other offer lapses with a move.
    keeps_draw_offer = document.offer == Offer("draw", action.seat) and not match.outcome
    if not (keeps_draw_offer or match.ending):
        after = after._replace(offer=None)
    return after


def _unaware_after_move(document: Document, action: Action) -> frozenset[int]:
    if is_timed_online(document.match) and not action.has_friend:
        return document.unaware | {action.seat}
    return document.unaware - {action.seat}


def _apply_rule(document: Document, action: Action) -> Document:
    match = document.match.copy()
    is_same_position = action.position == position(match, action.seat)
    is_current = is_same_position and action.ending == ending_of(match)
    if not (is_current or action.kind in VALID_IN_ANY_POSITION):
        raise TooLate
    if is_current and action.time_used is not None:
        match.show_time(action.time_used)
    return RULES[action.kind](document._replace(match=match), action)


# Each rule is given a document with its own copy of the match, which it may change.


def _begin(document: Document, action: Action) -> Document:
    return document


def _undo(document: Document, action: Action) -> Document:
    if is_first_try(document.match):
        raise IllegalMove(NO_UNDO)
    take_back(document.match, action.seat)
    return document._replace(offer=None)


def _resign(document: Document, action: Action) -> Document:
    document.match.resign(action.seat)
    return document


def _cancel(document: Document, action: Action) -> Document:
    document.match.end(Ending(CANCELLATION, action.seat))
    return document


def _agree_draw(document: Document, action: Action) -> Document:
    document.match.agree_draw()
    return document


def _hint(document: Document, action: Action) -> Document:
    document.match.note_aid("hint", action.seat)
    return document


def _rename(document: Document, action: Action) -> Document:
    seating.set_name(document.match, seating.role_of(document.match, action.seat), action.words[0])
    return document


def _mark(document: Document, action: Action) -> Document:
    return document._replace(marks=tuple(sorted(set(document.marks) | set(action.words))))


def _unmark(document: Document, action: Action) -> Document:
    return document._replace(marks=tuple(sorted(set(document.marks) - set(action.words))))


def _free_seat(document: Document, action: Action) -> Document:
    match = document.match
    if not may_free_seat(match):
        raise IllegalMove("Too late: your friend has moved.")
    seating.set_name(match, role=1, name="")
    match.forget_hints(seating.seat_of(match, role=1))
    unaware = frozenset({action.seat}) if match.control else frozenset()
    return document._replace(offer=None, unaware=unaware)


def _offer(document: Document, action: Action) -> Document:
    if offer_to_answer(document, action.seat):
        raise IllegalMove("Answer the offer first: yes or no.")
    if document.rematch_id:
        raise TooLate
    return document._replace(offer=Offer(action.words[0], action.seat))


def _withdraw(document: Document, action: Action) -> Document:
    if not offer_to_withdraw(document, action.seat):
        raise IllegalMove("You have no offer to withdraw.")
    return document._replace(offer=None)


def _accept(document: Document, action: Action) -> Document:
    offer = _answered_offer(document, action)
    if offer.kind == "undo":
        take_back(document.match, offer.seat)
    elif offer.kind == "draw":
        document.match.agree_draw()
    else:
        document = document._replace(rematch_id=action.words[1])
    return document._replace(offer=None)


def _decline(document: Document, action: Action) -> Document:
    offer = _answered_offer(document, action)
    return document._replace(offer=offer._replace(declined=True))


def _answered_offer(document: Document, action: Action) -> Offer:
    offer = offer_to_answer(document, action.seat)
    if offer is None or offer.kind != action.words[0]:
        raise IllegalMove(OFFER_IS_GONE)
    return offer


def _charge_time(document: Document, action: Action) -> Document:
    """The action's time is already on the clock. If that leaves none, the flag falls."""
    if action.position == position(document.match, action.seat):
        document.match.spend(0)
    return document


def _see_game(document: Document, action: Action) -> Document:
    return document._replace(unaware=document.unaware - {action.seat})


def _restore(document: Document, action: Action) -> Document:
    """Stops both clocks until the players have seen that a game marked damaged is back."""
    if is_timed_online(document.match):
        return document._replace(unaware=frozenset({0, 1}))
    return document


RULES: dict[ActionKind, Callable[[Document, Action], Document]] = {
    ActionKind.BEGIN: _begin,
    ActionKind.UNDO: _undo,
    ActionKind.RESIGN: _resign,
    ActionKind.CANCEL: _cancel,
    ActionKind.AGREE_DRAW: _agree_draw,
    ActionKind.HINT: _hint,
    ActionKind.RENAME: _rename,
    ActionKind.MARK: _mark,
    ActionKind.UNMARK: _unmark,
    ActionKind.FREE_SEAT: _free_seat,
    ActionKind.OFFER: _offer,
    ActionKind.WITHDRAW: _withdraw,
    ActionKind.ACCEPT: _accept,
    ActionKind.DECLINE: _decline,
    ActionKind.CHARGE_TIME: _charge_time,
    ActionKind.SEE_GAME: _see_game,
    ActionKind.RESTORE: _restore,
}
