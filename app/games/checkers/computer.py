"""The computer's levels at checkers, and its openings."""

from ...engine.levels import ladder
from ...engine.search import Strength
from . import board
from .board import Position
from .notation import by_numbers

STRENGTHS = ladder(
    Strength(depth=1, nodes=1_000, noise=100, lapses=0.22),
    Strength(depth=2, nodes=2_000, noise=80, lapses=0.145),
    Strength(depth=2, nodes=2_000, noise=50, lapses=0.065),
    Strength(depth=3, nodes=3_000, noise=35, lapses=0.035),
    Strength(depth=40, nodes=900, noise=20, lapses=0.015),
    Strength(depth=40, nodes=3_000, noise=12, lapses=0.006),
    Strength(depth=40, nodes=9_000, noise=6),
    Strength(depth=40, nodes=70_000, noise=3),
)
FINISHING = Strength(depth=8, nodes=2_500, noise=3)
FIRST_MOVES = {
    "11-15": "23-19 22-18 22-17 23-18 24-20",
    "9-14": "22-18 22-17 24-19",
    "11-16": "22-18 24-20 23-18",
    "10-15": "21-17 22-18 23-18",
}
"""Sound first moves, and sound replies to each."""


def book_moves(position: Position) -> list[str]:
    if position == board.START:
        return list(FIRST_MOVES)
    for move in board.legal(board.START):
        if board.after(board.START, move) == position:
            return FIRST_MOVES.get(by_numbers(move), "").split()
    return []


def is_won(position: Position) -> bool:
    """The side to move has at least twice the other's pieces, and those are few."""
    own, other = position[0].bit_count(), position[1].bit_count()
    return other <= 3 and own >= 2 * other
