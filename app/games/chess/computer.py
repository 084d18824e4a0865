"""The computer's levels at chess, and its openings."""

from collections.abc import Sequence

import chess

from ...engine.levels import ladder
from ...engine.open_game import Lookahead
from ...engine.search import Strength
from .tree import VALUES, ChessTree, position_of

STRENGTHS = ladder(
    Strength(depth=1, nodes=2_000, noise=220, lapses=0.52),
    Strength(depth=1, nodes=2_000, noise=125, lapses=0.27),
    Strength(depth=2, nodes=6_000, noise=90, lapses=0.195, wary=True),
    Strength(depth=40, nodes=1_200, noise=45, lapses=0.125, wary=True),
    Strength(depth=40, nodes=2_000, noise=20, lapses=0.055, wary=True),
    Strength(depth=40, nodes=6_000, noise=12, lapses=0.018, wary=True),
    Strength(depth=40, nodes=15_000, noise=8, lapses=0.003, wary=True),
    Strength(depth=40, nodes=28_000, noise=6),
)
OPENINGS = {
    "": "e4 e4 e4 d4 d4 c4 Nf3",
    "e4": "e5 e5 c5 c5 e6 c6 d5 d6",
    "d4": "d5 d5 Nf6 Nf6 e6 d6 c6",
    "c4": "e5 Nf6 c5 e6",
    "Nf3": "d5 Nf6 c5",
    "e4 e5": "Nf3 Nf3 Nf3 Nc3 Bc4",
    "e4 c5": "Nf3 Nf3 Nc3 c3",
    "d4 d5": "c4 c4 Nf3 Bf4",
    "d4 Nf6": "c4 Nf3",
}
"""Sound moves after each start. One that is listed twice is played twice as often."""


def lookahead(board: chess.Board, earlier: Sequence[chess.Board]) -> Lookahead:
    scratch, choices = board.copy(stack=False), {}
    for move in board.legal_moves:
        scratch.push(move)
        choices[move.uci()] = position_of(scratch)
        scratch.pop()
    return Lookahead(ChessTree(), choices, [position_of(old) for old in (*earlier, board)])


def book_moves(board: chess.Board) -> list[str]:
    if board.fullmove_number <= 2:
        for start, replies in OPENINGS.items():
            known = chess.Board()
            for move in start.split():
                known.push_san(move)
            if known.epd() == board.epd():
                return [board.parse_san(reply).uci() for reply in replies.split()]
    return []


def is_won(board: chess.Board) -> bool:
    """The side to move is a rook up, against little more than a king."""
    own, other = (
        sum(VALUES[piece.piece_type] for piece in board.piece_map().values() if piece.color == side)
        for side in (board.turn, not board.turn)
    )
    return own - other >= VALUES[chess.ROOK] >= other
