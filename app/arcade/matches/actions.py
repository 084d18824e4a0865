"""What a player can do to a match, as plain data, so that it can be done again later."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class ActionKind(StrEnum):
    """The kinds of action. A comment says what `Action.words` holds, if anything."""

    BEGIN = "begin"
    PLAY = "play"  # The moves.
    UNDO = "undo"
    RESIGN = "resign"
    CANCEL = "cancel"
    AGREE_DRAW = "agree draw"
    HINT = "hint"
    RENAME = "rename"  # The name.
    MARK = "mark"  # The cells.
    UNMARK = "unmark"  # The cells.
    FREE_SEAT = "free seat"
    OFFER = "offer"  # The kind of offer.
    WITHDRAW = "withdraw"
    ACCEPT = "accept"  # The kind of offer and, for a rematch, its id.
    DECLINE = "decline"  # The kind of offer.
    CHARGE_TIME = "charge time"
    SEE_GAME = "see game"
    RESTORE = "restore"


class Action(NamedTuple):
    """One thing that a player did, and what their screen showed when they did it."""

    id: str
    kind: ActionKind
    seat: int
    words: Sequence[str]
    position: int
    """A hash of the moves that the player could see."""
    ending: str
    """How they saw that the game had been ended, such as "resignation", or nothing."""
    has_friend: bool
    """They could see that a friend had joined."""
    time_used: int | None
    """The milliseconds that the turn had taken, or None to leave the clock alone."""
