"""Offers of an undo, a draw or a rematch: making one, and saying what agreeing would do."""

from ....engine.match import Match
from ...matches import referee, seating
from ...matches.document import Offer
from ...matches.saved_match import SavedMatch
from ...matches.summaries import OFFER_WORDS
from .viewer import Viewer


def propose(viewer: Viewer, kind: str, seat: int) -> None:
    """Makes an offer. Asking for what the other player has just asked for is agreeing to it."""
    waiting = viewer.offer_to_answer
    if waiting and waiting.kind == kind:
        viewer.saved.accept(viewer.own_seat, waiting)
    else:
        viewer.saved.make_offer(seat, kind)
        viewer.keyboard_seat = None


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
