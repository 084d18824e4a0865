"""What a game answers when asked how good its moves are. See `Game.judge_moves`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from math import tanh
from typing import Any, NamedTuple

WIN = 1_000_000
DECISIVE = WIN - 1000
"""A score beyond this, either way, is a forced end: WIN less the plies until then."""


class Effort(NamedTuple):
    """How hard a search may work. A game that is judged by its odds ignores this."""

    nodes: int | None = None
    """None is what the game's top level has for one move."""
    depth: int = 60
    out_of_time: Callable[[], bool] = lambda: False
    """Asked every few milliseconds. True ends the search, with what it has so far."""


class Judgement(NamedTuple):
    """The worth of some moves to the seat that would make them."""

    best: str
    scores: Mapping[str, float]
    """Has `best` and each move asked about, all judged alike, and perhaps others."""
    are_odds: bool = False
    """Each score is the chance of a hit, from 0 to 1, and every legal move has one. Otherwise
    scores are a search's, in the units of the game's `evaluate`."""
    is_exact: bool = False
    """The game was solved from here: each score is a forced end, or 0 for a draw."""
    depth: int = 0
    """The plies searched for all of `scores`. 0 if the search was stopped before it had any."""
    nodes: int = 0
    """The work that it took."""
    clear_lead: int = 272
    """The game's score for a chance of 73%."""
    outlook: float | None = None
    """With odds, the seat's chance of winning the game, if the game can tell."""

    @property
    def winning_chance(self) -> float | None:
        return self.outlook if self.are_odds else self.chance(self.best)

    def chance(self, move: str) -> float:
        """From 0 to 1: of a hit, or else of winning, where a draw counts a half."""
        score = self.scores[move]
        return score if self.are_odds else (1 + tanh(score / self.clear_lead / 2)) / 2

    def ends_in(self, move: str) -> int | None:
        """The plies to a forced win, counting this one, or minus those to a forced loss."""
        score = int(self.scores[move])
        if abs(score) <= DECISIVE:
            return None
        return WIN - score if score > 0 else -WIN - score


class Expert(ABC):
    """An outside program that judges a review in the game's place."""

    class Failed(Exception):
        """Its text tells the player why."""

    name: str

    @abstractmethod
    def judge(self, view: Any, move: str) -> Judgement:
        """Scores `move` and the best one. Raises Failed."""

    @abstractmethod
    def close(self) -> None:
        """Ends its process. A later question starts another."""
