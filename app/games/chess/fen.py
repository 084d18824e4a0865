"""Reads a position in Forsyth-Edwards Notation."""

import re

import chess

from ...engine.spelling import tidied
from ...engine.text import listed

AS_IN_A_URL = {"_": " ", "+": " ", "%20": " ", "%2F": "/", "%2f": "/"}
WITHIN_A_URL = re.compile(r"https?://.*?[/=]((?:[1-8pnbrqk]{1,8}/){7}[^?&#/]+)", re.IGNORECASE)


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
    found = WITHIN_A_URL.match(text.strip())
    fen = tidied(found[1] if found else text)
    board_from(fen, chess960=True)
    return fen
