"""The values and exceptions that pass between a game and the arcade.

A game's author imports them from `game`.
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

Setting = TypeVar("Setting")


class IllegalMove(ValueError):
    """A move is refused. The message tells the player why."""


class Taken(IllegalMove):
    """The cell is already used, so a move that is typed in two steps must start again."""


class Incomplete(IllegalMove):
    """Only the start of a move was typed. The console keeps `chosen`, and asks for what is
    `wanted`."""

    def __init__(self, message: str, chosen: str, wanted: str, choices: Sequence[str] = ()):
        super().__init__(message)
        self.chosen = chosen
        self.wanted = wanted
        self.choices = choices


class Outcome(NamedTuple):
    """How a game ended: the seat that won, or None; why; and in a solo game, the score."""

    winner: int | None
    reason: str
    score: int | None = None


class Thinking(NamedTuple):
    """What the computer is given to choose a move, besides its view of the game."""

    level: str
    """easy, medium or hard. A level between two of these gets either, by chance, at each move."""
    chance: Random
    out_of_time: Callable[[], bool] = lambda: False
    exact_level: str = ""
    """The level itself, such as 3 or medium."""

    def pick(self, settings: Mapping[str, Setting]) -> Setting:
        """The game's setting for `exact_level` if it has one, and otherwise for `level`."""
        return settings[self.exact_level if self.exact_level in settings else self.level]


class Story(NamedTuple):
    """A screen of text that is shown before a game's set-up, and waits for the player."""

    heading: str
    lines: tuple[str, ...]
    line_by_line: bool = False


class Transcript(NamedTuple):
    """What a game needs to write a match down in its own notation."""

    start: Any
    moves: Sequence[str]
    names: Sequence[str]
    outcome: Outcome | None
    date: str = ""
    """The day of the match, as 2026-12-25, if it is known."""


class HasTurn(Protocol):
    """Any state of a game: all that the engine needs of it is `turn`, the seat to move."""

    @property
    def turn(self) -> int: ...


State = TypeVar("State", bound=HasTurn)
View = TypeVar("View")
