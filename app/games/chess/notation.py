"""Reads a typed move, and names the cause where it is refused."""

import re
from contextlib import suppress

import chess

from ...engine.game import IllegalMove, Incomplete
from ...engine.text import listed, quoted
from .old_notation import moves_called

MAX_SQUARES_LISTED = 8
PROMOTIONS = ("queen", "rook", "bishop", "knight")
PROMOTION = r"(?:[=/]?\(?(queen|rook|bishop|knight|[qrbnk])\)?)?"
SQUARE = re.compile(r"[a-h][1-8]")
BY_SQUARES = re.compile(rf"([a-h][1-8])(?:[-x]|to)?([a-h][1-8]){PROMOTION}")
ALGEBRAIC = re.compile(rf"([kqrbnp]?)([a-h]?)([1-8]?)[-x]?([a-h][1-8]){PROMOTION}")
UNDOTTED_NUMBER = re.compile(r"^[1-9]\d*(?: |(?=[A-Za-z][\w-]))")
MARKS = re.compile(
    r"(?<=.)(?:\(?e\.?p\.?\)?|(?:dis|dbl)?\.?ch(?:eck)?|(?:check)?mate|\$\d+|[-+#!?†‡±∓⩲⩱∞□=/:])+$",
    re.IGNORECASE,
)
FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNP" * 2)
HOME_RANKS = (chess.BB_RANK_8, chess.BB_RANK_1)
CASTLES = {"oo": True, "castleskr": True, "castlesk": True, "castleskingside": True}
CASTLES |= {"ooo": False, "castlesqr": False, "castlesq": False, "castlesqueenside": False}
FOREIGN_PIECES = {"A": chess.BISHOP, "C": chess.KNIGHT, "D": chess.QUEEN, "F": chess.BISHOP}
"""Letters of other languages that are also files."""
LETTERS = "The pieces are K (king), Q (queen), R (rook), B (bishop) and N (knight)."


def read_move(board: chess.Board, typed: str) -> chess.Move:
    """The legal move that `typed` means, in any notation. Raises IllegalMove with the cause."""
    squeezed = _squeezed(typed)
    text = squeezed.lower()
    if (kingside := CASTLES.get(text.replace("0", "o").replace("-", ""))) is not None:
        return _castle(board, kingside)
    if text == "castles":
        return _castle_either_way(board)
    if SQUARE.fullmatch(text) and board.color_at(chess.parse_square(text)) == board.turn:
        raise _ask_destination(board, chess.parse_square(text))
    if _may_be_foreign(board, squeezed):
        raise IllegalMove(f"{quoted(squeezed[0])} is not a piece. {LETTERS} A file is lower case.")
    if "-B" in squeezed:
        _check_which_b(board, text)
    readings = (_as_piece, _as_pawn) if squeezed[:1] == "B" else (_as_pawn, _as_piece)
    refusals = []
    for read in (*readings, _as_in_old_books):
        try:
            if move := read(board, text):
                return move
        except Incomplete:
            raise
        except IllegalMove as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    raise IllegalMove(
        f"{quoted(typed)} is not a move. Squares are a1 to h8: try e4, Nf3 or O-O. {LETTERS}"
    )


def read_rest(board: chess.Board, chosen: str, typed: str) -> chess.Move:
    """Reads what follows a piece's square, or a promotion's two. A whole move starts afresh."""
    text = _squeezed(typed).lower()
    if " " in chosen:
        if text and re.fullmatch(PROMOTION, text):
            return read_move(board, f"{chosen} {text}")
        if not SQUARE.search(text):
            raise IllegalMove(f"A pawn is promoted to a {listed(PROMOTIONS)}.")
    elif found := re.fullmatch(rf"[-x]?([a-h][1-8]){PROMOTION}", text):
        start, end = chess.parse_square(chosen), chess.parse_square(found[1])
        if board.color_at(end) != board.turn or end in targets(board, start):
            return _between(board, start, end, found[2])
    return read_move(board, typed)


def _squeezed(typed: str) -> str:
    """The move without its number, spaces or marks, and with today's letters for the pieces."""
    text = UNDOTTED_NUMBER.sub("", typed.translate(FIGURINES))
    text = MARKS.sub("", "".join(text.replace(",", " ").split()))
    return re.sub("(?i)kt", "N", text).replace(":", "x")


def _may_be_foreign(board: chess.Board, squeezed: str) -> bool:
    """Whether the first letter may be a piece in another language, and not a pawn's file.

    Cxd4 is a knight's move in French, unless only the pawn on c can make it.
    """
    found = re.fullmatch(r"([ACDF])[-x]?([a-h][1-8])", squeezed)
    if not found:
        return False
    able = list(board.generate_legal_moves(to_mask=1 << chess.parse_square(found[2])))
    movers = {board.piece_type_at(move.from_square) for move in able}
    takes = any(board.san(move).startswith(f"{found[1].lower()}x") for move in able)
    return FOREIGN_PIECES[found[1]] in movers or not takes


def _check_which_b(board: chess.Board, text: str) -> None:
    """Refuses a move such as N-B3 where the b-file and an old book's bishop's file both fit."""
    steps = moves_called(board, text)
    with suppress(IllegalMove):
        if move := _as_piece(board, text):
            steps.append((move.from_square, move.to_square))
    _check_only_one(steps)


def _check_only_one(steps: list[tuple[int, int]]) -> None:
    if len(steps) > 1:
        ways = listed([chess.Move(*step).uci() for step in steps[:3]])
        cause = "one piece can do that" if len(dict(steps)) > 1 else "one move fits that"
        raise IllegalMove(f"More than {cause}: type {ways}.")


def _as_in_old_books(board: chess.Board, text: str) -> chess.Move | None:
    # The B of PxB is no promotion, so the whole text is tried first.
    for cut in range(len(text), 1, -1):
        promotion = re.fullmatch(PROMOTION, text[cut:])
        if promotion and (steps := moves_called(board, text[:cut])):
            _check_only_one(steps)
            return _between(board, *steps[0], promotion[1])
    return None


def destinations(board: chess.Board, start: int) -> list[int]:
    return sorted({move.to_square for move in board.legal_moves if move.from_square == start})


def targets(board: chess.Board, start: int) -> list[int]:
    """The squares that a piece may be put on: its destinations, and a rook to castle with."""
    squares = set(destinations(board, start))
    if start == board.king(board.turn):
        for rook in chess.SquareSet(board.clean_castling_rights() & HOME_RANKS[board.turn]):
            if board.is_legal(chess.Move(start, rook)):
                squares.add(rook)
    return sorted(squares)


def _as_pawn(board: chess.Board, text: str) -> chess.Move | None:
    """Reads text that starts with a square or a file, where `b` is no bishop."""
    if found := BY_SQUARES.fullmatch(text):
        start, end = map(chess.parse_square, found.group(1, 2))
        return _between(board, start, end, found[3])
    # The k fills the pattern's place for a piece, so that a leading b is read as a file.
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
    """The move to `end` of a piece of this kind. `origin` is its file or rank, if one was given."""
    name = chess.piece_name(kind)
    starts = [s for s in board.pieces(kind, board.turn) if origin in chess.square_name(s)]
    able = [start for start in starts if end in destinations(board, start)]
    _check_only_one([(start, end) for start in able])
    if not starts:
        where = f" on {origin}" if origin else ""
        raise IllegalMove(f"There is no piece for that: you have no {name}{where}.")

    def nearness(start: int) -> tuple[bool, bool]:
        """If no piece can go there, the refusal is about the one that comes closest."""
        return board.is_pseudo_legal(chess.Move(start, end)), _has_the_shape(board, start, end)

    return _between(board, able[0] if able else max(starts, key=nearness), end, promotion)


def _between(board: chess.Board, start: int, end: int, promotion: str | None) -> chess.Move:
    """The legal move from `start` to `end`. Raises IllegalMove with the cause if there is none."""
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
    file = chess.square_name(end)[0]
    return is_own_rook or (end - king > 1 and file == "g") or (king - end > 1 and file == "c")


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


def _castle_either_way(board: chess.Board) -> chess.Move:
    moves = list(board.generate_castling_moves())
    if len(moves) > 1:
        raise IllegalMove("You can castle on either side: type O-O or O-O-O.")
    return moves[0] if moves else _castle(board, kingside=True)


def _ask_destination(board: chess.Board, start: int) -> IllegalMove:
    square = chess.square_name(start)
    piece = f"{chess.piece_name(board.piece_type_at(start) or 0)} on {square}"
    if places := [chess.square_name(end) for end in destinations(board, start)]:
        where = listed(places) if len(places) <= MAX_SQUARES_LISTED else "any marked square"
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
