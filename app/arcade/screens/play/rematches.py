"""Asking for a rematch of a game that was picked from the player's list."""

from ....engine.game import IllegalMove
from ...matches import referee
from ...matches.saved_match import SavedMatch
from ..arcade import Arcade
from ..routes import Route


def rematch_refusal(saved: SavedMatch) -> str:
    """Why that game can have no rematch, or "" if it can."""
    if saved.seat is None:
        return "Only its players can have a rematch."
    if not saved.match.outcome:
        return "That game is not over yet."
    if saved.online and not saved.has_friend:
        return "Nobody joined that game."
    return ""


def ask_for_rematch(arcade: Arcade, match_id: str) -> Route:
    """Starts the rematch or, with a friend, goes back to the game and offers it."""
    if cause := rematch_refusal(arcade.saved_games.peek(match_id)):
        raise IllegalMove(cause)
    saved = arcade.saved_games.open(match_id)
    if not saved.online:
        return arcade.play(saved.rematch())
    route = arcade.play(saved)
    offer = referee.offer_to_answer(saved.document, saved.seat)
    # The board goes on to a rematch that has begun, and shows any other offer that is waiting.
    if saved.seat is None or saved.document.rematch_id or (offer and offer.kind != "rematch"):
        return route
    try:
        if offer:
            saved.accept(saved.seat, offer)
        else:
            saved.make_offer(saved.seat, "rematch")
    except IllegalMove as refusal:
        arcade.console.say(str(refusal))
    return route
