"""Moves as older books give them: P-K4, Kt-KB3, QRxP, and a pawn's capture by files, as in ed."""

import re

import chess

BACK_RANK = "rnbqkbnr"


def moves_called(board: chess.Board, text: str) -> list[tuple[int, int]]:
    """The start and end of each legal move that `text`, in lower case, could describe."""
    steps = {(move.from_square, move.to_square) for move in board.legal_moves}
    text = re.sub(r"\((\w+)\)", r"/\1", text).replace("sq", "1")
    return sorted(step for step in steps if text in _names(board, *step))


def _names(board: chess.Board, start: int, end: int) -> set[str]:
    movers, move = _piece_names(board, start), chess.Move(start, end)
    if not board.is_capture(move):
        return {f"{mover}-{place}" for mover in movers for place in _square_names(board, end)}
    passed = chess.square(chess.square_file(end), chess.square_rank(start))
    victims = _piece_names(board, passed if board.is_en_passant(move) else end)
    names = {f"{mover}x{victim}" for mover in movers for victim in victims}
    if "p" in movers:
        own, other = chess.square_name(start)[0], chess.square_name(end)[0]
        names |= {own + other, f"{own}x{other}"}
    return names


def _piece_names(board: chess.Board, square: int) -> set[str]:
    kind, file = board.piece_type_at(square) or 0, chess.square_file(square)
    letter = chess.piece_symbol(kind)
    if kind == chess.PAWN:
        prefixes = _file_names(file)
    else:
        # Of a pair, the queen's is the one on her side of the other.
        files = list(map(chess.square_file, board.pieces(kind, bool(board.color_at(square)))))
        prefixes = {wing for wing, edge in (("q", min(files)), ("k", max(files))) if file == edge}
    places = {*_square_names(board, square), str(_rank(board, square))}
    return {letter, *(prefix + letter for prefix in prefixes), *(f"{letter}/{p}" for p in places)}


def _file_names(file: int) -> set[str]:
    return {BACK_RANK[file], ("q" if file < 4 else "k") + BACK_RANK[file]} - {"qq", "kk"}


def _square_names(board: chess.Board, square: int) -> set[str]:
    return {f"{name}{_rank(board, square)}" for name in _file_names(chess.square_file(square))}


def _rank(board: chess.Board, square: int) -> int:
    """Each side counts from its own end."""
    return chess.square_rank(square if board.turn else chess.square_mirror(square)) + 1
