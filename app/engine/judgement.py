"""How good moves are: what a judge answers, and the one interface that every judge has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from math import tanh
from types import MappingProxyType
from typing import Any, NamedTuple

WIN = 1_000_000
DECISIVE = WIN - 1000
"""A score beyond this, either way, is a forced end: WIN less the plies until then."""


class Effort(NamedTuple):
    """How hard a search may work. A game that is judged by its odds ignores this."""

    nodes: int | None = None
    """The most positions to visit. None means as many as the game's top level may."""
    depth: int = 60
    out_of_time: Callable[[], bool] = lambda: False
    """Asked every few milliseconds. True ends the search, with what it has so far."""
    with_lines: bool = False
    """Whether to fill in `Judgement.lines`, which takes a little longer."""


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
    """The score at which `chance` gives 73%. It sets the scale from scores to chances."""
    outlook: float | None = None
    """With odds, the seat's chance of winning the game, if the game can tell."""
    lines: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """For a scored move, the best play by both sides that the judge foresees, from that move."""
    margin: float = 0.0
    """The least difference between two moves' chances that this judge is sure of."""
    piece_score: int = 100
    """The score for a piece whose worth is 1, such as a pawn."""
    sure_gain: int = 1
    """The least worth of pieces that this judge can be sure is won or lost."""

    @property
    def winning_chance(self) -> float | None:
        return self.outlook if self.are_odds else self.chance(self.best)

    def chance(self, move: str) -> float:
        """From 0 to 1: of a hit, or else of winning, where a draw counts a half."""
        score = self.scores[move]
        return score if self.are_odds else (1 + tanh(score / self.clear_lead / 2)) / 2

    def line(self, move: str) -> tuple[str, ...]:
        """The moves that the judge expects, beginning with this one."""
        return self.lines.get(move, (move,))

    def ends_in(self, move: str) -> int | None:
        """The plies to a forced win, counting this one, or minus those to a forced loss."""
        score = int(self.scores[move])
        if abs(score) <= DECISIVE:
            return None
        return WIN - score if score > 0 else -WIN - score


class Line(NamedTuple):
    """Best play from one move on, replayed by the rules. Reasons are read off it."""

    moves: tuple[str, ...]
    states: tuple[Any, ...]
    """The state before the first move, and then the state after each."""
    gain: int | None = None
    """The worth of the pieces that the first mover has won, less those lost, once the captures are
    over. None if the line stops before they are."""
    is_forced: bool = False
    """It runs to the end of the game, and neither side could have had a better result."""
    is_exact: bool = False
    """The game was solved from its start, so every other move's result is known too."""
    is_gain_sure: bool = False
    """The judge's score bears `gain` out. If not, it may be a bait, or be won back later."""


class Judge(ABC):
    """Whatever scores the moves of a review: the game's own search, or a chess engine."""

    class Failed(Exception):
        """The judge cannot go on. The message tells the player why."""

    class Waiting(Exception):
        """The judge has not yet been given an answer that it needs. Ask again once it has."""

    name: str

    @abstractmethod
    def judge(self, view: Any, move: str) -> Judgement | None:
        """The scores and lines of `move` and of the best move. None where it cannot say."""

    def close(self) -> None:  # noqa: B027
        """Ends any process that it has started. A later question starts another."""


def from_root(score: int, plies: int) -> int:
    """A score as it counts `plies` earlier: a later win is less good, and a later loss less bad."""
    if score > DECISIVE:
        return score - plies
    return score + plies if score < -DECISIVE else score
