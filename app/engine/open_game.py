"""Games for two with nothing hidden. The shared search plays them."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, cast

from .game import Game, State, Thinking
from .judgement import Effort, Judgement
from .levels import ladder
from .search import WIN, Search, Strength, Tree, best_move

UNLIMITED = 10**9
WAIT = ""


class Lookahead(NamedTuple):
    """What the search needs in order to choose one move."""

    tree: Tree[Any, Any]
    choices: Mapping[str, Any]
    """Each legal move, and the position that it leads to."""
    history: Sequence[Any] = ()
    """Where a third repetition draws: the positions that could come again, ending with this."""


class OpenGame(Game[State, State]):
    """A game for two with nothing hidden, such as chess, which gets its computer player for free.

    Its states must be hashable, unless it has a `suggest` of its own.
    """

    strengths: ClassVar[Mapping[str, Strength]] = ladder(
        Strength(depth=1, nodes=1_000, noise=300, lapses=1.0),
        Strength(depth=2, nodes=2_000, noise=180, lapses=0.5),
        Strength(depth=2, nodes=2_000, noise=80),
        Strength(depth=3, nodes=3_000, noise=50),
        Strength(depth=4, nodes=5_000, noise=25),
        Strength(depth=60, nodes=8_000, noise=12),
        Strength(depth=60, nodes=25_000, noise=6),
        Strength(depth=60, nodes=100_000, noise=2),
    )
    """One for each level, or only for easy, medium and hard, which the others then mix."""
    finishing = Strength(depth=4, nodes=2_500, noise=6)
    """Once the game `is_won`, every level plays at least this well, with no careless moves."""
    clear_lead: int = 150
    """The score at which a side expects about three points in four."""
    sure_loss: float = 0.10
    """The least loss of winning chance that gets a verdict. Less may be the search's own error."""
    piece_score: int = 100
    """About what `evaluate` gives for a piece whose worth in `material` is 1."""
    sure_gain: int = 1
    """The least worth of pieces that a reason may say is won or lost, on the search's word."""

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

    def first_impression(self, state: State) -> int:
        """`evaluate` without looking ahead. A weak level goes by this for a careless move."""
        return self.evaluate(state)

    def plies_to_solve(self, state: State) -> int:
        """The most plies that the game can last, if that is few enough to search them all."""
        return 0

    def lookahead(self, state: State) -> Lookahead:
        """What the search needs to choose a move here. Override it to supply a quicker `Tree`."""
        seat = 1 - state.turn
        choices = {move: (self.apply(state, move), seat) for move in self.legal_moves(state)}
        return Lookahead(_RulesTree(self, reduces=self.may_skim(state)), choices)

    def is_won(self, state: State) -> bool:
        """Whether the seat to move is so far ahead that it has only to finish the game."""
        return False

    def book_moves(self, state: State, thinking: Thinking) -> Sequence[str]:
        """Known good openings, to pick from at random with no search."""
        return ()

    def suggest(self, view: State, thinking: Thinking) -> str:
        if known := self.book_moves(view, thinking):
            return thinking.chance.choice(known)
        strength = thinking.pick(self.strengths)
        if self.is_won(view):
            strength = Strength(
                depth=max(self.finishing.depth, strength.depth),
                nodes=max(self.finishing.nodes, strength.nodes),
                noise=min(self.finishing.noise, strength.noise),
            )
        tree, choices, history = self.lookahead(view)
        return best_move(tree, choices, strength, thinking, history)

    def judge_moves(
        self, view: State, moves: Collection[str] = (), effort: Effort | None = None
    ) -> Judgement | None:
        tree, choices, history = self.lookahead(view)
        try:
            hash(tuple(map(tree.key, choices.values())))
        except TypeError:  # It plays by a `suggest` of its own, and the search cannot.
            return None
        effort = effort or Effort()
        if plies := self.plies_to_solve(view):
            effort = effort._replace(nodes=UNLIMITED, depth=plies)
        # A player may repeat a position once, and lose nothing by it.
        keys = [tree.key(position) for position in history]
        drawn = [old for old in history if keys.count(tree.key(old)) > 1] + [*history[-1:]]
        search = Search(tree, effort.nodes or self.most_nodes, effort.out_of_time, drawn)
        judged = search.judge(choices, effort.depth, moves)
        if effort.with_lines:
            lines = {
                move: (move, *self._moves_through(self.apply(view, move), positions[1:]))
                for move, positions in search.lines.items()
            }
            judged = judged._replace(lines=lines)
        return judged._replace(
            is_exact=bool(plies) and not effort.out_of_time(),
            clear_lead=self.clear_lead,
            piece_score=self.piece_score,
            sure_gain=self.sure_gain,
        )

    @property
    def most_nodes(self) -> int:
        """The most positions that the top level may search for one move."""
        return max(strength.nodes for strength in self.strengths.values())

    def _moves_through(self, state: State, positions: Sequence[Any]) -> list[str]:
        """The real moves that lead from `state` through these positions of the search's."""
        moves = []
        for position in positions:
            if self.outcome(state):
                break
            tree, choices, _ = self.lookahead(state)
            # No move matches where the search had a seat wait.
            for move, reached in choices.items():
                if tree.key(reached) == tree.key(position):
                    moves.append(move)
                    state = self.apply(state, move)
                    break
        return moves


class _RulesTree(Tree[tuple[State, int], str]):
    """A `Tree` made from a game's own methods, for a game that has no quicker one.

    A position is a state and the seat whose turn the search takes it to be. The search needs the
    sides to alternate, so where a seat moves twice running, the other makes the move `WAIT`.
    """

    def __init__(self, game: OpenGame[State], *, reduces: bool) -> None:
        self.game = game
        self.reduces = reduces

    def moves(self, position: tuple[State, int]) -> list[str]:
        state, seat = position
        if self.game.outcome(state):
            return []
        return self.game.candidates(state) if state.turn == seat else [WAIT]

    def after(self, position: tuple[State, int], move: str) -> tuple[State, int]:
        state, seat = position
        if move != WAIT:
            state = self.game.apply(state, move)
        return state, 1 - seat

    def evaluate(self, position: tuple[State, int]) -> int:
        state, seat = position
        if outcome := self.game.outcome(state):
            if outcome.winner is None:
                return 0
            return WIN if outcome.winner == seat else -WIN
        score = self.game.evaluate(state)
        return score if state.turn == seat else -score

    def glance(self, position: tuple[State, int]) -> int:
        state, seat = position
        score = self.game.first_impression(state)
        return score if state.turn == seat else -score

    def final_score(self, position: tuple[State, int]) -> int:
        return self.evaluate(position)

    def key(self, position: tuple[State, int]) -> Hashable:
        return cast(Hashable, position)
