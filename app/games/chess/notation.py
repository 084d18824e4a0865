"""Reads a typed move, and names the cause where it is refused."""

import re

import chess

from ...engine.game import IllegalMove, Incomplete
from ...engine.text import listed, quoted

PROMOTIONS = ("queen", "rook", "bishop", "knight")
PROMOTION = r"(?:=?(queen|rook|bishop|knight|[qrbnk]))?"
SQUARE = re.compile(r"[a-h][1-8]")
BY_SQUARES = re.compile(rf"([a-h][1-8])(?:[-x]|to)?([a-h][1-8]){PROMOTION}")
ALGEBRAIC = re.compile(rf"([kqrbn]?)([a-h]?)([1-8]?)[-x]?([a-h][1-8]){PROMOTION}")
HOME_RANKS = (chess.BB_RANK_8, chess.BB_RANK_1)
CASTLES = {"oo": True, "ooo": False}


def read_move(board: chess.Board, typed: str) -> chess.Move:
    squeezed = "".join(typed.replace(",", " ").split()).removesuffix("e.p.").rstrip("+#!?")
    text = squeezed.lower()
    if (kingside := CASTLES.get(text.replace("0", "o").replace("-", ""))) is not None:
        return _castle(board, kingside)
    if SQUARE.fullmatch(text) and board.color_at(chess.parse_square(text)) == board.turn:
        raise _ask_destination(board, chess.parse_square(text))
    refusals = []
    for read in (_as_piece, _as_pawn) if squeezed[:1] == "B" else (_as_pawn, _as_piece):
        try:
            if move := read(board, text):
                return move
        except Incomplete:
            raise
        except IllegalMove as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    raise IllegalMove(f"{quoted(typed)} is not a move. Squares are a1 to h8: try e2e4, Nf3 or O-O.")


def destinations(board: chess.Board, start: int) -> list[int]:
    return sorted({move.to_square for move in board.legal_moves if move.from_square == start})


def _as_pawn(board: chess.Board, text: str) -> chess.Move | None:
    """Reads text that starts with a square or a file, where `b` is no bishop."""
    if found := BY_SQUARES.fullmatch(text):
        start, end = map(chess.parse_square, found.group(1, 2))
        return _between(board, start, end, found[3])
    found = ALGEBRAIC.fullmatch(f"k{text}")
    if not found or found[3]:
        return None
    end = chess.parse_square(found[4])
    file = found[2] or found[4][0]
    if not found[2] and board.color_at(end) is not None:
        raise IllegalMove(f"The way is blocked, and the piece on {found[4]} is not your piece.")
    return _by_kind(board, chess.PAWN, file, end, found[5])


def _as_piece(board: chess.Board, text: str) -> chess.Move | None:
    found = ALGEBRAIC.fullmatch(text)
    if not found or not found[1]:
        return None
    kind = chess.PIECE_SYMBOLS.index(found[1])
    return _by_kind(board, kind, found[2] + found[3], chess.parse_square(found[4]), found[5])


def _by_kind(
    board: chess.Board, kind: int, origin: str, end: int, promotion: str | None
) -> chess.Move:
    name, target = chess.piece_name(kind), chess.square_name(end)
    starts = [s for s in board.pieces(kind, board.turn) if origin in chess.square_name(s)]
    able = [start for start in starts if end in destinations(board, start)]
    if len(able) > 1:
        ways = listed([chess.square_name(start) + target for start in able[:3]])
        raise IllegalMove(f"More than one piece can do that: type {ways}.")
    if not starts:
        where = f" on {origin}" if origin else ""
        raise IllegalMove(f"There is no piece for that: you have no {name}{where}.")

    def nearness(start: int) -> tuple[bool, bool]:
        return board.is_pseudo_legal(chess.Move(start, end)), _has_the_shape(board, start, end)

    return _between(board, able[0] if able else max(starts, key=nearness), end, promotion)


def _between(board: chess.Board, start: int, end: int, promotion: str | None) -> chess.Move:
    squares = chess.square_name(start), chess.square_name(end)
    if board.color_at(start) is None:
        raise IllegalMove(f"There is no piece on {squares[0]}.")
    if board.color_at(start) != board.turn:
        raise IllegalMove(f"The piece on {squares[0]} is not your piece.")
    moves = [m for m in board.legal_moves if (m.from_square, m.to_square) == (start, end)]
    if not moves:
        if start == board.king(board.turn) and _means_castling(board, start, end):
            return _castle(board, kingside=end > start)
        raise IllegalMove(_why_not(board, start, end))
    if not moves[0].promotion:
        if promotion:
            raise IllegalMove("Only a pawn that reaches the far rank is promoted.")
        return moves[0]
    if not promotion:
        message = f"Promote to a {listed(PROMOTIONS)}?"
        raise Incomplete(message, " ".join(squares), "promote to", PROMOTIONS)
    for move in moves:
        kind = move.promotion or 0
        if promotion in (chess.piece_name(kind), chess.piece_symbol(kind)):
            return move
    raise IllegalMove(f"A pawn is promoted to a {listed(PROMOTIONS)}.")


def _means_castling(board: chess.Board, king: int, end: int) -> bool:
    home = HOME_RANKS[board.turn]
    if not (home >> king & 1 and home >> end & 1):
        return False
    is_own_rook = board.piece_at(end) == chess.Piece(chess.ROOK, board.turn)
    return is_own_rook or (end - king > 1 and end % 8 == 6) or (king - end > 1 and end % 8 == 2)


def _castle(board: chess.Board, kingside: bool) -> chess.Move:
    for move in board.generate_castling_moves():
        if board.is_kingside_castling(move) == kingside:
            return move
    has_right = (
        board.has_kingside_castling_rights if kingside else board.has_queenside_castling_rights
    )
    if not has_right(board.turn):
        raise IllegalMove("You cannot castle on that side: the king or the rook has moved.")
    unopposed = board.copy(stack=False)
    for square in chess.SquareSet(board.occupied_co[not board.turn] & ~HOME_RANKS[board.turn]):
        unopposed.remove_piece_at(square)
    if board.is_check() or any(
        unopposed.is_kingside_castling(move) == kingside
        for move in unopposed.generate_castling_moves()
    ):
        raise IllegalMove("You cannot castle: your king would be in check on the way.")
    raise IllegalMove("You cannot castle: the way is blocked.")


def _ask_destination(board: chess.Board, start: int) -> IllegalMove:
    square = chess.square_name(start)
    piece = f"{chess.piece_name(board.piece_type_at(start) or 0)} on {square}"
    if places := [chess.square_name(end) for end in destinations(board, start)]:
        where = listed(places) if len(places) <= 8 else "any square in brackets"
        return Incomplete(f"The {piece} can go to {where}.", square, "destination")
    if any(board.generate_pseudo_legal_moves(from_mask=1 << start)):
        return IllegalMove(f"The {piece} cannot move: your king would be in check.")
    return IllegalMove(f"The {piece} cannot move: the way is blocked.")


def _has_the_shape(board: chess.Board, start: int, end: int) -> bool:
    """Whether the piece could make the move if nothing stood in its way."""
    piece = board.piece_at(start)
    alone = chess.Board(None)
    alone.turn = board.turn
    alone.set_piece_at(start, piece)
    if piece and piece.piece_type == chess.PAWN and alone.attacks_mask(start) >> end & 1:
        return board.color_at(end) is not None or end == board.ep_square
    return any(move.to_square == end for move in alone.pseudo_legal_moves)


def _why_not(board: chess.Board, start: int, end: int) -> str:
    if any(board.generate_pseudo_legal_moves(1 << start, 1 << end)):
        return "Your king would be in check."
    if not _has_the_shape(board, start, end):
        return f"A {chess.piece_name(board.piece_type_at(start) or 0)} does not move that way."
    in_the_way = chess.SquareSet((chess.between(start, end) | 1 << end) & board.occupied)
    nearest = min(in_the_way, key=lambda square: chess.square_distance(start, square))
    return f"The way is blocked at {chess.square_name(nearest)}."
