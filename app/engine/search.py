"""One iterative-deepening alpha-beta search for every open-board game.

A node budget bounds it, so its strength is the same on any machine and its answers repeat.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from .judgement import DECISIVE as DECISIVE
from .judgement import WIN as WIN
from .judgement import Judgement
from .terms import Thinking

MAX_PLY = 80
MAX_TABLE_ENTRIES = 20_000
NODES_BETWEEN_CHECKS = 256

Position = TypeVar("Position")
Move = TypeVar("Move", bound=Hashable)


class Strength(NamedTuple):
    depth: int
    nodes: int
    noise: int
    """Up to this much is added at random to each move's score: variety, or mistakes."""
    lapses: float = 0.0
    """The share of moves that are picked at a glance, with no thought for the reply."""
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
        """None if the move turns out to be illegal."""

    @abstractmethod
    def evaluate(self, position: Position) -> int: ...

    @abstractmethod
    def final_score(self, position: Position) -> int:
        """WIN, 0 or -WIN, for a position with no legal move."""

    @abstractmethod
    def key(self, position: Position) -> Hashable: ...

    def captures(self, position: Position) -> Sequence[Move]:
        return ()

    def captures_worth(self, position: Position, gain: int) -> Sequence[Move]:
        """The captures that might gain this much, which are followed past the horizon."""
        return ()

    def is_forced(self, position: Position) -> bool:
        """True if the side to move must answer a threat, so `evaluate` would mislead."""
        return False

    def passed(self, position: Position) -> Position | None:
        """The position with the other side to move, where moving is surely better than not."""
        return None

    def glance(self, position: Position) -> int:
        """`evaluate`, as it strikes a player who does not look for the next move."""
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
    whims = {move: chance.randint(0, strength.noise) for move in order}
    search = Search(tree, strength.nodes, thinking.out_of_time, earlier)
    if strength.lapses and chance.random() < strength.lapses:
        move = max(order, key=lambda move: whims[move] - search.at_a_glance(choices[move]))
        if not (strength.wary and search.judge({move: choices[move]}, 2).scores[move] < -DECISIVE):
            return move
    return search.judge({move: choices[move] for move in order}, strength.depth, whims=whims).best


class _Exhausted(Exception):
    pass


class Search(Generic[Position, Move]):
    """Serves one turn. A return to an `earlier` position counts as a draw."""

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
        """Depth, lower bound, upper bound and best move."""
        self.killers: list[Move | None] = [None] * (MAX_PLY + 1)
        self.history: tuple[dict[Move, int], ...] = ({}, {})

    def judge(
        self,
        choices: Mapping[str, Position],
        depth: int,
        asked: Collection[str] = (),
        whims: Mapping[str, int] | None = None,
    ) -> Judgement:
        """Scores the best of `choices` and those `asked` about, ever deeper while it may.

        `whims` sway which move counts as the best, and are no part of any score.
        """
        order = sorted(choices, key=lambda move: self.tree.evaluate(choices[move]))
        scores = {m: _from_root(-self.tree.evaluate(choices[m]), 1) for m in (order[0], *asked)}
        judged = Judgement(order[0], scores)
        with suppress(_Exhausted):
            for plies in range(1, depth + 1):
                order[1:] = sorted(order[1:], key=lambda move: move not in asked)
                # The last best move is searched first, so whatever displaces it is better.
                for scores in self.score_in_turn(choices, order, plies, asked, whims or {}):
                    if all(move in scores for move in asked):
                        judged = Judgement(order[0], scores, depth=plies)
                if all(WIN - abs(score) <= plies for score in judged.scores.values()):
                    break
        return judged._replace(nodes=self.budget - self.nodes_left)

    def score_in_turn(
        self,
        choices: Mapping[str, Position],
        order: list[str],
        depth: int,
        asked: Collection[str],
        whims: Mapping[str, int],
    ) -> Iterator[dict[str, int]]:
        """The scores so far, after each move. It keeps the best at the front of `order`."""
        best, wanted = -2 * WIN, {}
        for move in list(order):
            whim = whims.get(move, 0)
            score = self.root_score(choices[move], depth, -2 * WIN if move in asked else best, whim)
            plain = score if abs(score) > DECISIVE else score - whim
            if move in asked:
                wanted[move] = plain
            if score > best:
                best, leader = score, {move: plain}
                order.remove(move)
                order.insert(0, move)
            yield leader | wanted

    def at_a_glance(self, position: Position) -> int:
        """The score with no look ahead, though an end or a repetition is plain to see."""
        tree = self.tree
        if tree.key(position) in self.path:
            return 0
        replies = (tree.after(position, move) for move, _ in self.in_order(position, None, 0))
        is_over = all(reply is None for reply in replies)
        return tree.final_score(position) if is_over else tree.glance(position)

    def root_score(self, position: Position, depth: int, best: int, whim: int) -> int:
        """The move's score with the whim added, or no more than `best` if it is no better."""
        bar = best if abs(best) > DECISIVE else best - whim
        if best >= -WIN and -self.score(position, depth - 1, -bar - 1, -bar, 1) <= bar:
            return best
        score = -self.score(position, depth - 1, -2 * WIN, -bar, 1)
        return score if abs(score) > DECISIVE else score + whim

    def count_node(self) -> None:
        self.nodes_left -= 1
        if self.nodes_left % NODES_BETWEEN_CHECKS == 0 and (
            self.nodes_left <= 0 or self.out_of_time()
        ):
            raise _Exhausted

    def score(self, position: Position, depth: int, alpha: int, beta: int, ply: int) -> int:
        tree = self.tree
        key = tree.key(position)
        if key in self.path:
            return 0
        forced = tree.is_forced(position)
        if (depth <= 0 and not forced) or ply >= MAX_PLY:
            return self.settled_score(position, alpha, beta, ply)
        self.count_node()

        first = None
        if entry := self.table.get(key):
            known_depth, lower, upper, first = entry
            if known_depth >= depth:
                if (lower := _from_root(lower, ply)) >= beta:
                    return lower
                if (upper := _from_root(upper, ply)) <= alpha:
                    return upper

        hopeless = False
        if tree.margin and not forced and beta - alpha == 1 and abs(beta) < DECISIVE:
            standing = tree.evaluate(position)
            if standing >= beta and self.holds_anyway(position, standing, depth, beta, ply):
                return beta
            hopeless = depth <= 2 and standing + tree.margin * depth <= alpha

        self.path.add(key)
        best, best_found = self.try_moves(
            position, first, depth, alpha, beta, ply, forced, hopeless
        )
        self.path.remove(key)
        if len(self.table) >= MAX_TABLE_ENTRIES:
            self.forget_shallowest()
        stored = _from_root(best, -ply)
        lower = stored if best > alpha else -2 * WIN
        upper = stored if best < beta else 2 * WIN
        self.table[key] = (depth, lower, upper, best_found if best > alpha else first)
        return best

    def forget_shallowest(self) -> None:
        """Makes room in the table by dropping the half that is cheapest to work out again."""
        depths = sorted(entry[0] for entry in self.table.values())
        middle = depths[len(depths) // 2]
        self.table = {key: entry for key, entry in self.table.items() if entry[0] > middle}

    def holds_anyway(
        self, position: Position, standing: int, depth: int, beta: int, ply: int
    ) -> bool:
        """Whether the position is so good that it would reach beta even without a move."""
        passed = self.tree.passed(position)
        if passed is None:
            return False
        if depth <= 3 and standing - self.tree.margin * depth >= beta:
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
        hopeless: bool,
    ) -> tuple[int, Move | None]:
        tree, score_of = self.tree, self.score
        best, best_found, tried = -2 * WIN, None, 0
        deeper = depth if forced and 0 < depth < 3 else depth - 1
        for move, is_quiet in self.in_order(position, first, ply):
            child = tree.after(position, move)
            if child is None:
                continue
            tried += 1
            reduction = 0
            if is_quiet and tree.reduces and tried > 1 and not forced and not tree.is_forced(child):
                if hopeless:
                    best = max(best, alpha)
                    continue
                if depth >= 3 and tried > 3:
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
                        history = self.history[ply & 1]
                        history[move] = history.get(move, 0) + depth * depth
                    break
                alpha = max(alpha, score)
        if not tried:
            return _from_root(tree.final_score(position), ply), None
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
            history, killer = self.history[ply & 1], self.killers[ply]
            quiet.sort(key=lambda move: -WIN if move == killer else -history.get(move, 0))
        for move in quiet:
            if move != first:
                yield move, True

    def settled_score(self, position: Position, alpha: int, beta: int, ply: int) -> int:
        """The score once the captures have been played out."""
        self.count_node()
        tree = self.tree
        best = standing = tree.evaluate(position)
        if not -DECISIVE < best < DECISIVE:
            return _from_root(best, ply)
        if best >= beta:
            return best
        for move in tree.captures_worth(position, alpha - standing):
            child = tree.after(position, move)
            if child is not None:
                score = -self.settled_score(child, -beta, -max(alpha, best), ply + 1)
                if score >= beta:
                    return score
                best = max(best, score)
        return best


def _from_root(score: int, ply: int) -> int:
    """Makes a later win worth less, and a later loss less bad."""
    if score > DECISIVE:
        return score - ply
    return score + ply if score < -DECISIVE else score
