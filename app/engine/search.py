"""The search that plays every `OpenGame`: alpha-beta, one ply deeper each time while it may.

A *ply* is one side's move, and a *node* is a position that the search visits. A budget of nodes
bounds it, so its strength is the same on any machine and its answers repeat. The techniques go by
their usual names, under which the Chess Programming Wiki explains them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from .judgement import DECISIVE as DECISIVE
from .judgement import WIN as WIN
from .judgement import Judgement, from_root
from .terms import Thinking

INFINITY = 2 * WIN
MAX_PLY = 80
MAX_TABLE_ENTRIES = 20_000
NODES_BETWEEN_CHECKS = 256

Position = TypeVar("Position")
Move = TypeVar("Move", bound=Hashable)


class Strength(NamedTuple):
    """How well one level plays: the most plies and nodes that it searches, and how it errs."""

    depth: int
    nodes: int
    noise: int
    """Up to this much is added at random to each move's score: variety, or mistakes."""
    lapses: float = 0.0
    """The share of moves that are careless: picked with no thought for the reply."""
    wary: bool = False
    """Even in a lapse, it notices a move that would lose at once."""


class Tree(ABC, Generic[Position, Move]):
    """A game as the search sees it. Sides alternate, and scores are for the side to move."""

    reduces: bool = False
    """Look less deeply at late quiet moves. Stronger, but no longer exact."""
    margin: int = 0
    """The most that a quiet move is likely to gain, or 0 never to assume so."""

    @abstractmethod
    def moves(self, position: Position) -> list[Move]:
        """The moves that are not captures, likeliest first."""

    @abstractmethod
    def after(self, position: Position, move: Move) -> Position | None:
        """The position after the move, or None if the move turns out to be illegal."""

    @abstractmethod
    def evaluate(self, position: Position) -> int:
        """How well the side to move stands, with no search."""

    @abstractmethod
    def final_score(self, position: Position) -> int:
        """WIN, 0 or -WIN, for a position with no legal move."""

    @abstractmethod
    def key(self, position: Position) -> Hashable:
        """A value that is equal for two positions only if they are the same."""

    def captures(self, position: Position) -> Sequence[Move]:
        """The captures, likeliest first. They are tried before the other moves."""
        return ()

    def captures_worth(self, position: Position, gain: int) -> Sequence[Move]:
        """The captures that might gain this much, which are followed past the depth limit."""
        return ()

    def is_forced(self, position: Position) -> bool:
        """True if the side to move must answer a threat, so `evaluate` would mislead."""
        return False

    def passed(self, position: Position) -> Position | None:
        """The position with the other side to move, where moving is surely better than not."""
        return None

    def glance(self, position: Position) -> int:
        """`evaluate` without looking ahead. A weak level goes by this for a careless move."""
        return self.evaluate(position)


def best_move(
    tree: Tree[Position, Move],
    choices: Mapping[str, Position],
    strength: Strength,
    thinking: Thinking,
    earlier: Iterable[Position] = (),
) -> str:
    """A level's pick from `choices`, which maps each legal move to the position that it leads to.

    A return to an `earlier` position counts as a draw.
    """
    order, chance = list(choices), thinking.chance
    if len(order) == 1:
        return order[0]
    chance.shuffle(order)
    noises = {move: chance.randint(0, strength.noise) for move in order}
    search = Search(tree, strength.nodes, thinking.out_of_time, earlier)
    if strength.lapses and chance.random() < strength.lapses:
        move = max(order, key=lambda move: noises[move] - search.careless_score(choices[move]))
        if not strength.wary:
            return move
        loses_at_once = search.judge({move: choices[move]}, depth=2).scores[move] < -DECISIVE
        if not loses_at_once:
            return move
    return search.judge({move: choices[move] for move in order}, strength.depth, noises=noises).best


class _OutOfBudget(Exception):
    """Ends a search that has used up its nodes or its time."""


class Search(Generic[Position, Move]):
    """The search for one move, with what it learns on the way.

    A return to an `earlier` position counts as a draw.
    """

    def __init__(
        self,
        tree: Tree[Position, Move],
        budget: int,
        out_of_time: Callable[[], bool],
        earlier: Iterable[Position],
    ) -> None:
        self.tree = tree
        self.budget = self.nodes_left = budget
        self.out_of_time = out_of_time
        self.path = {tree.key(position) for position in earlier}
        self.table: dict[Hashable, tuple[int, int, int, Move | None]] = {}
        """The transposition table: a position's depth, lower bound, upper bound and best move."""
        self.killers: list[Move | None] = [None] * (MAX_PLY + 1)
        """For each ply, the last quiet move that was too good to allow. It is tried early."""
        self.history: tuple[dict[Move, int], ...] = ({}, {})
        """For each side, how often each quiet move has been too good to allow."""
        self.best_play: dict[int, tuple[Position, ...]] = {}
        """For each ply of the branch being searched, the positions that best play leads through."""
        self.lines: dict[str, tuple[Position, ...]] = {}
        """The same for each move that `judge` scored, from the position after that move."""

    def judge(
        self,
        choices: Mapping[str, Position],
        depth: int,
        asked: Collection[str] = (),
        noises: Mapping[str, int] | None = None,
    ) -> Judgement:
        """Scores the best of `choices` and those `asked` about, ever deeper while it may.

        `noises` sway which move counts as the best, and are no part of any score.
        """
        order = sorted(choices, key=lambda move: self.tree.evaluate(choices[move]))
        scores = {m: from_root(-self.tree.evaluate(choices[m]), 1) for m in (order[0], *asked)}
        judged = Judgement(order[0], scores)
        with suppress(_OutOfBudget):
            for plies in range(1, depth + 1):
                order[1:] = sorted(order[1:], key=lambda move: move not in asked)
                # The last best move is searched first, so whatever displaces it is better.
                for scores, lines in self.score_in_turn(choices, order, plies, asked, noises or {}):
                    if all(move in scores for move in asked):
                        judged = Judgement(order[0], scores, depth=plies)
                        self.lines = lines
                if all(WIN - abs(score) <= plies for score in judged.scores.values()):
                    break
        return judged._replace(nodes=self.budget - self.nodes_left)

    def score_in_turn(
        self,
        choices: Mapping[str, Position],
        order: list[str],
        depth: int,
        asked: Collection[str],
        noises: Mapping[str, int],
    ) -> Iterator[tuple[dict[str, int], dict[str, tuple[Position, ...]]]]:
        """The scores and lines so far, after each move. It keeps the best first in `order`."""
        best = -INFINITY
        scores, lines = {}, {}
        for move in list(order):
            noise = noises.get(move, 0)
            to_beat = -INFINITY if move in asked else best
            score = self.root_score(choices[move], depth, to_beat, noise)
            if move in asked or score > best:
                scores[move] = score if abs(score) > DECISIVE else score - noise
                lines[move] = (choices[move], *self.best_play[1])
            if score > best:
                best = score
                order.remove(move)
                order.insert(0, move)
            wanted = [known for known in (order[0], *asked) if known in scores]
            yield {m: scores[m] for m in wanted}, {m: lines[m] for m in wanted}

    def careless_score(self, position: Position) -> int:
        """The score with no look ahead, though an end or a repetition is plain to see."""
        tree = self.tree
        if tree.key(position) in self.path:
            return 0
        replies = (tree.after(position, move) for move, _ in self.in_order(position, None, 0))
        is_over = all(reply is None for reply in replies)
        return tree.final_score(position) if is_over else tree.glance(position)

    def root_score(self, position: Position, depth: int, best: int, noise: int) -> int:
        """The move's score with the noise added, or no more than `best` if it is no better."""
        bar = best if abs(best) > DECISIVE else best - noise
        if best >= -WIN and -self.score(position, depth - 1, -bar - 1, -bar, 1) <= bar:
            return best
        score = -self.score(position, depth - 1, -INFINITY, -bar, 1)
        return score if abs(score) > DECISIVE else score + noise

    def count_node(self) -> None:
        self.nodes_left -= 1
        if self.nodes_left % NODES_BETWEEN_CHECKS == 0 and (
            self.nodes_left <= 0 or self.out_of_time()
        ):
            raise _OutOfBudget

    def score(self, position: Position, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The score for the side to move, looking `depth` plies ahead.

        It is exact between `alpha` and `beta`. Outside them it is only a bound, since one side
        would never allow this position. `ply` is the distance from the root.
        """
        tree = self.tree
        self.best_play[ply] = ()
        key = tree.key(position)
        if key in self.path:
            return 0
        forced = tree.is_forced(position)
        if (depth <= 0 and not forced) or ply >= MAX_PLY:
            return self.quiescence_score(position, alpha, beta, ply)
        self.count_node()

        first = None
        if entry := self.table.get(key):
            known_depth, lower, upper, first = entry
            if known_depth >= depth:
                lower, upper = from_root(lower, ply), from_root(upper, ply)
                if lower >= beta:
                    return lower
                if upper <= alpha:
                    return upper

        is_futile = False
        if tree.margin and not forced and beta - alpha == 1 and abs(beta) < DECISIVE:
            static_score = tree.evaluate(position)
            if static_score >= beta and self.is_good_without_moving(
                position, static_score, depth, beta, ply
            ):
                return beta
            # So far behind, and so near the horizon, that no quiet move could help.
            is_futile = depth <= 2 and static_score + tree.margin * depth <= alpha

        self.path.add(key)
        best, best_found = self.try_moves(
            position, first, depth, alpha, beta, ply, forced, is_futile
        )
        self.path.remove(key)
        if len(self.table) >= MAX_TABLE_ENTRIES:
            self.forget_shallowest()
        stored = from_root(best, -ply)
        lower = stored if best > alpha else -INFINITY
        upper = stored if best < beta else INFINITY
        self.table[key] = (depth, lower, upper, best_found if best > alpha else first)
        return best

    def forget_shallowest(self) -> None:
        """Makes room in the table by dropping the half that is cheapest to work out again."""
        depths = sorted(entry[0] for entry in self.table.values())
        middle = depths[len(depths) // 2]
        self.table = {key: entry for key, entry in self.table.items() if entry[0] > middle}

    def is_good_without_moving(
        self, position: Position, static_score: int, depth: int, beta: int, ply: int
    ) -> bool:
        """Null-move pruning: whether the position would reach beta even if its side passed."""
        passed = self.tree.passed(position)
        if passed is None:
            return False
        if depth <= 3 and static_score - self.tree.margin * depth >= beta:
            return True
        shallower = depth - 3 - depth // 5
        return depth >= 2 and -self.score(passed, shallower, -beta, 1 - beta, ply + 1) >= beta

    def try_moves(
        self,
        position: Position,
        first: Move | None,
        depth: int,
        alpha: int,
        beta: int,
        ply: int,
        forced: bool,
        is_futile: bool,
    ) -> tuple[int, Move | None]:
        """The best score and its move. Each move after the first gets a cheap test of whether it is
        better at all, and a full search only if it is."""
        tree, score_of = self.tree, self.score
        best, best_found, tried = -INFINITY, None, 0
        # Near the horizon, a forced reply costs no depth.
        deeper = depth if forced and 0 < depth < 3 else depth - 1
        for move, is_quiet in self.in_order(position, first, ply):
            child = tree.after(position, move)
            if child is None:
                continue
            tried += 1
            reduction = 0
            if is_quiet and tree.reduces and tried > 1 and not forced and not tree.is_forced(child):
                if is_futile:
                    best = max(best, alpha)
                    continue
                if depth >= 3 and tried > 3:  # Late move reductions
                    reduction = 2 if tried > 9 and depth > 3 else 1
            if tried == 1:
                score = -score_of(child, deeper, -beta, -alpha, ply + 1)
            else:
                score = -score_of(child, deeper - reduction, -alpha - 1, -alpha, ply + 1)
                if score > alpha and (reduction or score < beta):
                    score = -score_of(child, deeper, -beta, -alpha, ply + 1)
            if score > best:
                best, best_found = score, move
                if score >= beta:
                    if is_quiet:
                        self.killers[ply] = move
                        history = self.history[ply % 2]
                        history[move] = history.get(move, 0) + depth * depth
                    break
                if score > alpha:
                    alpha = score
                    self.best_play[ply] = (child, *self.best_play[ply + 1])
        if not tried:
            return from_root(tree.final_score(position), ply), None
        return best, best_found

    def in_order(
        self, position: Position, first: Move | None, ply: int
    ) -> Iterator[tuple[Move, bool]]:
        """Each move and whether it is quiet. Lazy, since an early move often settles the matter."""
        if first is not None:
            yield first, False
        for move in self.tree.captures(position):
            if move != first:
                yield move, False
        quiet = self.tree.moves(position)
        if self.tree.reduces:
            history, killer = self.history[ply % 2], self.killers[ply]
            quiet.sort(key=lambda move: -WIN if move == killer else -history.get(move, 0))
        for move in quiet:
            if move != first:
                yield move, True

    def quiescence_score(self, position: Position, alpha: int, beta: int, ply: int) -> int:
        """The score once the captures have been played out, so that no exchange is cut in half."""
        self.count_node()
        self.best_play[ply] = ()
        tree = self.tree
        best = static_score = tree.evaluate(position)
        if not -DECISIVE < best < DECISIVE:
            return from_root(best, ply)
        if best >= beta:
            return best
        for move in tree.captures_worth(position, alpha - static_score):
            child = tree.after(position, move)
            if child is not None:
                score = -self.quiescence_score(child, -beta, -max(alpha, best), ply + 1)
                if score >= beta:
                    return score
                if score > best:
                    best = score
                    self.best_play[ply] = (child, *self.best_play[ply + 1])
        return best
