"""Checkers as the search sees it."""

from collections.abc import Hashable, Sequence

from ...engine.search import WIN, Tree
from . import board, evaluation
from .board import Move, Position


class CheckersTree(Tree[Position, Move]):
    """Gives the shared search the moves of `board` and the scores of `evaluation`."""

    reduces = True

    def moves(self, position: Position) -> list[Move]:
        return [] if board.jumpers(position) else board.slides(position)

    def captures(self, position: Position) -> Sequence[Move]:
        return board.jumps(position)

    def after(self, position: Position, move: Move) -> Position:
        return board.after(position, move)

    def is_forced(self, position: Position) -> bool:
        return not position[0] or board.jumpers(position) != 0

    def final_score(self, position: Position) -> int:
        return -WIN

    def key(self, position: Position) -> Hashable:
        return position

    def evaluate(self, position: Position) -> int:
        return evaluation.evaluate(position)
