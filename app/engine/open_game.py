"""Games for two with nothing hidden. The shared search plays them."""

from collections.abc import Hashable, Mapping
from typing import ClassVar, cast

from .game import Game, State, Thinking
from .search import WIN, Strength, Tree, best_move


class OpenGame(Game[State, State]):
    """Its states must be hashable, unless it brings a `suggest` of its own."""

    strengths: ClassVar[Mapping[str, Strength]] = {
        "easy": Strength(depth=1, nodes=1_000, noise=300),
        "medium": Strength(depth=4, nodes=5_000, noise=25),
        "hard": Strength(depth=60, nodes=100_000, noise=2),
    }

    def view(self, state: State, seat: int | None) -> State:
        return state

    def evaluate(self, state: State) -> int:
        """How well the seat to move stands, where 100 is a clear edge."""
        return 0

    def candidates(self, state: State) -> list[str]:
        """The moves worth searching, likeliest first. Never empty."""
        return self.legal_moves(state)

    def may_skim(self, state: State) -> bool:
        """Whether to look less deeply at late candidates. Often stronger, but no longer exact."""
        return False

    def suggest(self, view: State, thinking: Thinking) -> str:
        choices = {move: (self.apply(view, move), 1 - view.turn) for move in self.legal_moves(view)}
        tree = _RulesTree(self, reduces=self.may_skim(view))
        return best_move(tree, choices, self.strengths[thinking.level], thinking)


class _RulesTree(Tree[tuple[State, int], str]):
    """Searches by the rules themselves. Where a seat moves twice running, the other waits."""

    def __init__(self, game: OpenGame[State], *, reduces: bool) -> None:
        self.game = game
        self.reduces = reduces

    def moves(self, position: tuple[State, int]) -> list[str]:
        state, seat = position
        if self.game.outcome(state):
            return []
        return self.game.candidates(state) if state.turn == seat else [""]

    def after(self, position: tuple[State, int], move: str) -> tuple[State, int]:
        state, seat = position
        return self.game.apply(state, move) if move else state, 1 - seat

    def evaluate(self, position: tuple[State, int]) -> int:
        state, seat = position
        if outcome := self.game.outcome(state):
            return 0 if outcome.winner is None else WIN if outcome.winner == seat else -WIN
        score = self.game.evaluate(state)
        return score if state.turn == seat else -score

    def final_score(self, position: tuple[State, int]) -> int:
        return self.evaluate(position)

    def key(self, position: tuple[State, int]) -> Hashable:
        return cast(Hashable, position)
