"""The ways in which a match can end that are not in its game's rules."""

from typing import NamedTuple

ON_TIME = "on time"
RESIGNATION = "resignation"
AGREEMENT = "agreement"
CANCELLATION = "cancellation"
IN_PLAY = (ON_TIME, RESIGNATION, AGREEMENT, CANCELLATION)
"""The endings that a game played in Parlour can have."""

ABANDONMENT = "abandonment"
INFRACTION = "rules infraction"
ADJUDICATION = "adjudication"
FORFEIT = "forfeit"
DOUBLE_FORFEIT = "double forfeit"
"""Nobody won, and yet it is no draw."""
NO_STATED_CAUSE = "no stated cause"
FROM_FILES = (ABANDONMENT, INFRACTION, ADJUDICATION, FORFEIT, DOUBLE_FORFEIT, NO_STATED_CAUSE)
"""Only a game from another program's file has one of these."""


class Ending(NamedTuple):
    """An end that the players brought about, and not the rules: a resignation, say, and whose."""

    reason: str
    seat: int | None
    """Who resigned, say. In a game from a file it is None if the ending was neither seat's."""

    @property
    def record_format(self) -> int:
        """The earliest format of record that can hold it."""
        return 1 if self.reason in IN_PLAY and self.seat is not None else 2
