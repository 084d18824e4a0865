"""Buttons for the question that a half-made move asks, such as which piece to promote to."""

from collections.abc import Sequence
from typing import cast, get_args

from ....engine.match import Match
from ....engine.picture import Colour, Kind, Thing
from ...draw.controls import Button


def choice_buttons(match: Match, seat: int, choices: Sequence[str]) -> list[Button]:
    """A choice that names a piece shows it in the colour of the seat."""
    side = match.game.sides(match.options)[seat].lower()
    buttons = []
    for choice in choices:
        piece = None
        if choice in get_args(Kind) and side in get_args(Colour):
            piece = Thing(cast("Kind", choice), cast("Colour", side))
        buttons.append(Button(choice, piece=piece))
    return buttons
