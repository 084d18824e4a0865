"""Games in which only a player's first try counts, as in a puzzle that is the same for everyone.

A first try has no undo. Every later try is a retry, which is not scored.
"""

from ...engine.match import Match


def counts_one_try(match: Match) -> bool:
    """A game asks for this rule by having a method named `first_try_division`."""
    return hasattr(match.game, "first_try_division")


def is_first_try(match: Match) -> bool:
    return counts_one_try(match) and not match.is_retry


def first_try_division(match: Match) -> str:
    """The part of the scores that a first try belongs to."""
    return str(match.game.first_try_division(match.options, match.date))  # type: ignore[attr-defined]
