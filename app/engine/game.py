"""What a game must provide. `extras` has what it may add. See docs/adding-a-game.md."""

from abc import abstractmethod
from typing import Any

from .extras import Asking, Hiding, Judging, Scoring, Seating, Wording
from .options import CLOCK, FOR_TWO, Option, Options
from .picture import Look, Picture
from .terms import (
    HasTurn,
    IllegalMove,
    Incomplete,
    Outcome,
    State,
    Story,
    Taken,
    Thinking,
    Transcript,
    View,
)


class Game(
    Seating, Hiding[State, View], Asking[View], Wording[View], Judging[View], Scoring[State]
):
    """The rules of a game. A *state* is all that is true of it, and a *view* what one seat may
    know.

    States are never changed, and no method reads, prints, tells the time or uses global randomness.
    """

    rules: str
    """The rules, in a few lines."""
    how_to_move: str
    """How to type a move, in one line."""

    @abstractmethod
    def start(self, options: Options, setup: Any) -> State:
        """The first state. Raises ValueError if `setup`, which may come from a file, is not
        valid."""

    @abstractmethod
    def legal_moves(self, view: View) -> list[str]:
        """Every move that may be made now, each spelled as records keep it."""

    @abstractmethod
    def parse(self, view: View, text: str) -> str:
        """The legal move that `text` means. Raises IllegalMove with the cause."""

    @abstractmethod
    def apply(self, state: State, move: str) -> State:
        """The state after a legal move."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """The result, or None until the game is over."""

    @abstractmethod
    def picture(self, view: View, look: Look) -> Picture:
        """What is on the board, as data."""

    @abstractmethod
    def suggest(self, view: View, thinking: Thinking) -> str:
        """The computer's move. An `OpenGame` has this from the shared search."""


AnyGame = Game[Any, Any]

# So that a traceback names this module, which is the one that authors import from.
IllegalMove.__module__ = Incomplete.__module__ = Taken.__module__ = __name__

__all__ = [
    "CLOCK",
    "FOR_TWO",
    "AnyGame",
    "Game",
    "HasTurn",
    "IllegalMove",
    "Incomplete",
    "Look",
    "Option",
    "Options",
    "Outcome",
    "Picture",
    "State",
    "Story",
    "Taken",
    "Thinking",
    "Transcript",
    "View",
]
