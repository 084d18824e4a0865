"""Reads a position in Forsyth-Edwards Notation."""

import chess

from ...engine.spelling import tidied
from ...engine.text import listed

AS_IN_A_URL = {"_": " ", "+": " ", "%20": " ", "%2F": "/", "%2f": "/"}


def board_from(fen: str, chess960: bool) -> chess.Board:
    """Drops a right to castle or to take en passant that the position cannot have."""
    try:
        board = chess.Board(fen, chess960=chess960)
    except ValueError:
        raise ValueError(
            f"That FEN cannot be read. One looks like this: {chess.STARTING_FEN}"
        ) from None
    board.castling_rights = board.clean_castling_rights()
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    if faults := [(fault.name or "").lower().replace("_", " ") for fault in board.status()]:
        raise ValueError(f"That FEN is not a legal position: {listed(faults, 'and')}.")
    return board


def check_fen(text: str) -> str:
    for sign, meaning in AS_IN_A_URL.items():
        text = text.replace(sign, meaning)
    fen = tidied(text)
    board_from(fen, chess960=True)
    return fen
