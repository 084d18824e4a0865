"""What passes between a game and the arcade. Authors import these from `game`."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

Setting = TypeVar("Setting")


class IllegalMove(ValueError):
    """A refusal, worded for the player."""


class Taken(IllegalMove):
    """The place named is used up, so the first part of the move must be asked again too."""


class Incomplete(IllegalMove):
    """The start of a move. The console keeps `chosen` and asks for what is `wanted`."""

    def __init__(self, message: str, chosen: str, wanted: str, choices: Sequence[str] = ()):
        super().__init__(message)
        self.chosen = chosen
        self.wanted = wanted
        self.choices = choices


class Outcome(NamedTuple):
    winner: int | None
    reason: str
    score: int | None = None


class Thinking(NamedTuple):
    """All that a computer player has besides its view."""

    level: str
    """easy, medium or hard. A level between two of these is now one and now the other."""
    chance: Random
    out_of_time: Callable[[], bool] = lambda: False
    rung: str = ""
    """The level itself, such as 3 or medium."""

    def pick(self, settings: Mapping[str, Setting]) -> Setting:
        """The game's setting for this rung if it has one, and otherwise for `level`."""
        return settings[self.rung if self.rung in settings else self.level]


class Story(NamedTuple):
    """A screen before the set-up, which waits for the player."""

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
    @property
    def turn(self) -> int: ...


State = TypeVar("State", bound=HasTurn)
View = TypeVar("View")
