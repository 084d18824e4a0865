"""One iterative-deepening alpha-beta search for every open-board game.

A node budget bounds it, so its strength is the same on any machine and its answers repeat.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from .game import Thinking

WIN = 1_000_000
DECISIVE = WIN - 1000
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


def best_move(
    tree: Tree[Position, Move],
    choices: Mapping[str, Position],
    strength: Strength,
    thinking: Thinking,
    earlier: Iterable[Position] = (),
) -> str:
    """The best of `choices`, which maps each legal move to the position that it leads to.

    A return to an `earlier` position counts as a draw.
    """
    order = list(choices)
    if len(order) == 1:
        return order[0]
    thinking.chance.shuffle(order)
    order.sort(key=lambda move: tree.evaluate(choices[move]))
    bonus = {move: thinking.chance.randint(0, strength.noise) for move in order}
    search = _Search(tree, strength.nodes, thinking, earlier)
    try:
        for depth in range(1, strength.depth + 1):
            best = -2 * WIN
            for move in list(order):
                score = search.root_score(choices[move], depth, best, bonus[move])
                if score > best:
                    best = score
                    order.remove(move)
                    order.insert(0, move)
            if WIN - abs(best) <= depth:
                break
    except _Exhausted:
        pass  # The last best move is searched first, so whatever displaced it is better.
    return order[0]


class _Exhausted(Exception):
    pass


class _Search(Generic[Position, Move]):
    def __init__(
        self,
        tree: Tree[Position, Move],
        budget: int,
        thinking: Thinking,
        earlier: Iterable[Position],
    ) -> None:
        self.tree = tree
        self.nodes_left = budget
        self.out_of_time = thinking.out_of_time
        self.path = {tree.key(position) for position in earlier}
        self.table: dict[Hashable, tuple[int, int, int, Move | None]] = {}
        """Depth, lower bound, upper bound and best move."""
        self.killers: list[Move | None] = [None] * (MAX_PLY + 1)
        self.history: tuple[dict[Move, int], ...] = ({}, {})

    def root_score(self, position: Position, depth: int, best: int, bonus: int) -> int:
        """The move's score with its bonus, or no more than `best` if it is no better."""
        bar = best if abs(best) > DECISIVE else best - bonus
        if best >= -WIN and -self.score(position, depth - 1, -bar - 1, -bar, 1) <= bar:
            return best
        score = -self.score(position, depth - 1, -2 * WIN, -bar, 1)
        return score if abs(score) > DECISIVE else score + bonus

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
