"""Who is at the keyboard during a match, and so whose view of it may be shown."""

from ....engine.match import Match
from ...matches import referee, seating
from ...matches.document import Offer
from ...matches.saved_match import SavedMatch


class Viewer:
    """The person at the keyboard: a player, a spectator, or one of two who take turns at it."""

    def __init__(self, saved: SavedMatch) -> None:
        self.saved = saved
        self.keyboard_seat = None if saved.match.steps else saved.match.turn
        """When two share the keyboard, the seat that is known to have it. None if either might."""

    @property
    def match(self) -> Match:
        return self.saved.match

    @property
    def seat(self) -> int | None:
        """The seat of the person at the keyboard, or None for a spectator."""
        if not self.saved.shares_keyboard:
            return self.saved.seat
        offer = self.saved.document.offer
        if offer and not offer.declined:
            return 1 - offer.seat
        if self.match.outcome and self.keyboard_seat is not None:
            return self.keyboard_seat
        return self.match.turn

    @property
    def own_seat(self) -> int:
        """The seat, for code that only a player can reach."""
        assert self.seat is not None
        return self.seat

    @property
    def may_move(self) -> bool:
        return self.seat is not None and self.match.may_move(self.seat)

    @property
    def offer_to_answer(self) -> Offer | None:
        return referee.offer_to_answer(self.saved.document, self.seat)

    @property
    def is_asked_for_consent(self) -> bool:
        """One of two at this keyboard has made an offer, and the other has to answer it."""
        return self.saved.shares_keyboard and self.offer_to_answer is not None

    @property
    def is_changing_hands(self) -> bool:
        """The board holds secrets, so it is hidden until the player to move has the keyboard."""
        match = self.match
        is_private = self.saved.shares_keyboard and match.game.has_secrets and not match.outcome
        return is_private and self.keyboard_seat != match.turn

    def name_of(self, seat: int) -> str:
        return seating.names(self.match)[seat]
