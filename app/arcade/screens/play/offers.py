"""Offers of an undo, a draw or a rematch: making one, and saying what agreeing would do."""

from ....engine.game import IllegalMove
from ....engine.match import Match
from ....engine.spelling import tidied
from ...draw.controls import Button
from ...matches import referee, seating
from ...matches.document import OFFERS, Offer
from ...matches.saved_match import SavedMatch
from ...matches.summaries import OFFER_WORDS
from .viewer import Viewer

YES_WORDS = ("yes", "y", "accept")
NO_WORDS = ("no", "n", "decline")
OFFER_HAS_CHANGED = "The offer changed before your answer came, so please answer again."
TYPED_TOO_SOON = "That may have been meant for an earlier screen, so please answer again."


def propose(viewer: Viewer, kind: str, seat: int) -> None:
    """Makes an offer. Asking for what the other player has just asked for is agreeing to it."""
    waiting = viewer.offer_to_answer
    if waiting and waiting.kind == kind:
        viewer.saved.accept(viewer.own_seat, waiting)
    else:
        viewer.saved.make_offer(seat, kind)
        viewer.keyboard_seat = None


def answered_offer(viewer: Viewer, typed: str) -> Offer:
    """The offer that a yes or a no is for. `typed` is whatever followed that word.

    A button names its offer, as in "yes draw", since a tap may arrive after the offer has changed.
    """
    offer, kind = viewer.offer_to_answer, tidied(typed).lower()
    if offer and kind in ("", offer.kind):
        return offer
    raise IllegalMove(OFFER_HAS_CHANGED if kind in OFFERS else "Type yes or no.")


def answer_buttons(offer: Offer) -> list[Button]:
    return [Button(f"yes {offer.kind}", "yes", "Yes"), Button(f"no {offer.kind}", "no", "No")]


def depends_on_offer(viewer: Viewer, answer: str) -> bool:
    """Whether what an answer does depends on the friend's offer, or on there being none."""
    word = tidied(answer).lower().partition(" ")[0]
    if offer := viewer.offer_to_answer:
        return word in (*YES_WORDS, *NO_WORDS, offer.kind)
    # With no offer, a yes at the end of a game asks for a rematch.
    return word in YES_WORDS and viewer.seat is not None and viewer.match.outcome is not None


def is_start_of_answer(typed: str) -> bool:
    """Whether half-typed text could turn out to be a yes or a no."""
    start = typed.strip().lower()
    return bool(start) and any(word.startswith(start) for word in YES_WORDS + NO_WORDS)


def describe_offer(saved: SavedMatch, offer: Offer) -> str:
    names = seating.names(saved.match)
    asker, other = names[offer.seat], names[1 - offer.seat]
    if offer.declined:
        is_own_answer = saved.online and saved.seat == 1 - offer.seat
        return f"{seating.YOU if is_own_answer else other} declined the {offer.kind}."
    if saved.online and offer.seat == saved.seat:
        return f"Waiting for {other} to agree to the {offer.kind}."
    return f"{asker} {OFFER_WORDS[offer.kind]}. {_what_agreeing_does(saved, offer)}"


def _what_agreeing_does(saved: SavedMatch, offer: Offer) -> str:
    if offer.kind == "draw":
        return "Agreeing ends the game, with no winner."
    if offer.kind == "rematch":
        return "Agreeing starts a new game, with the sides swapped."
    if saved.match.outcome:
        return _undoing_the_end(saved)
    return _undoing_moves(saved.match, offer.seat)


def _undoing_the_end(saved: SavedMatch) -> str:
    match = saved.match
    assert match.outcome
    seen = ", after all that was hidden has been seen" if match.game.hides_something else ""
    if match.is_cancelled:
        return f"Agreeing opens the game again{seen}."
    winner = match.outcome.winner
    result = "the draw" if winner is None else f"{seating.names(match)[winner]}'s win"
    kept = " The scores keep it." if saved.online else ""
    return f"Agreeing cancels {result}{seen}.{kept}"


def _undoing_moves(match: Match, seat: int) -> str:
    asker = seating.names(match)[seat]
    after = match.copy()
    referee.take_back(after, seat)
    count = len(match.steps) - len(after.steps)
    if after.preparing:
        return f"Agreeing takes back all play so far, and {asker} sets up again."
    if count == 1:
        return "Agreeing takes back the last move."
    if count > 2 or match.steps[-1].seat == seat:
        return f"Agreeing takes back the last {count} moves."
    return f"Agreeing takes back {asker}'s last move and the reply."
