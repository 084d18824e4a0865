"""Going from one of a match's screens to another."""

from typing import TYPE_CHECKING, Literal

from ..console.bookmark import Place
from ..console.dialogue import ToMenu

if TYPE_CHECKING:
    from ..matches.saved_match import SavedMatch

Screen = Literal["play", "replay", "review"]


class Switch(ToMenu):
    def __init__(
        self,
        to: Screen | Literal["retry"],
        table: "SavedMatch",
        step: int = 0,
        source: Place | None = None,
        came_from: Screen = "replay",
    ) -> None:
        self.to = to
        self.table = table
        self.step = step
        self.source = source
        """The file and the game's number in it, for a match that is not in the store."""
        self.came_from = came_from


class ToList(ToMenu):
    """Back to the games in a file."""

    def __init__(self, file: str) -> None:
        self.file = file
