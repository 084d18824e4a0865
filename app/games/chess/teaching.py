"""What a chess move does, in a teacher's words. Each claim can be seen on the board."""

import chess

from ...engine.judgement import Line
from ...engine.text import listed
from .notation import HOME_RANKS

WORTHS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
MINOR_PIECES = (chess.KNIGHT, chess.BISHOP)
LAST_OPENING_MOVE = 15
LEAST_SQUARES_GAINED = 3
MOST_PIECES_IN_AN_ENDING = 4
"""On the whole board, besides kings and pawns."""


def merit(line: Line) -> str:
    """The most telling of the things that the first move does."""
    before, after = line.states[0].board, line.states[1].board
    move = chess.Move.from_uci(line.moves[0])
    if line.is_forced:
        return ""
    if line.gain is not None and line.gain > 0:
        words = _pin(line, 0) if _wins_by_pin(line, 0) else _fork(line, 0)
        if words or line.is_gain_sure or before.is_capture(move):
            return words
    if _mates_at_once(_passed(before)) and not _mates_at_once(after):
        return "stops a mate"
    if line.gain == 0 and (words := _trade(line) or _rescue(before, after)):
        return words
    if before.is_check():
        return _answer_to_check(before, move)
    loses_material = line.gain is not None and line.gain < 0
    # During captures, do not praise a move for something quiet, such as development.
    if loses_material or before.is_capture(move) or _is_taken_at_once(line):
        return _check(after)
    if words := _pin(line, 0) or _threat(before, move, after):
        return words
    if any(after.piece_type_at(square) != chess.PAWN for square in _threatened(after)):
        return _check(after)  # Nor while one of the mover's pieces can be taken.
    return _development(before, move, after) or _check(after) or _progress(before, move, after)


def fault(line: Line) -> str:
    """What the first move leaves open to the reply."""
    before, after = line.states[0].board, line.states[1].board
    if line.is_forced:
        return ""
    if line.gain is not None and line.gain < 0:
        if _fork(line, 1):
            return "allows a fork"
        return "allows a pin" if _wins_by_pin(line, 1) else _hanging(line)
    move = chess.Move.from_uci(line.moves[0])
    could_castle = before.has_castling_rights(before.turn) and not before.is_check()
    if could_castle and not (before.is_castling(move) or after.has_castling_rights(before.turn)):
        return "gives up castling"
    return ""


def _is_taken_at_once(line: Line) -> bool:
    """Whether the reply takes the piece that moved. With no reply in the line, it may."""
    if len(line.moves) < 2:
        return True
    move, reply = (chess.Move.from_uci(text) for text in line.moves[:2])
    return reply.to_square == move.to_square


def _name(board: chess.Board, square: int) -> str:
    return chess.piece_name(board.piece_type_at(square) or 0)


def _worth(board: chess.Board, square: int) -> int:
    """The worth of the piece on `square`, in pawns. A king counts as more than any other."""
    return WORTHS.get(board.piece_type_at(square) or 0, sum(WORTHS.values()))


def _passed(board: chess.Board) -> chess.Board | None:
    """The board with the other side to move, which shows its threats. None in check."""
    if board.is_check():
        return None
    passed = board.copy(stack=False)
    passed.push(chess.Move.null())
    return passed


def _mates_at_once(board: chess.Board | None) -> bool:
    if board is None:
        return False
    board = board.copy(stack=False)
    for move in list(board.legal_moves):
        board.push(move)
        if board.is_checkmate():
            return True
        board.pop()
    return False


def _is_target(board: chess.Board, attacker: int, square: int) -> bool:
    """Whether the piece on `square` is worth more than its attacker, or has no defender."""
    is_defended = board.is_attacked_by(bool(board.color_at(square)), square)
    return _worth(board, square) > _worth(board, attacker) or not is_defended


def _threatened(board: chess.Board | None) -> set[int]:
    """The squares of the pieces that the side to move could take at a profit."""
    if board is None:
        return set()
    captures = (move for move in board.legal_moves if board.piece_at(move.to_square))
    return {m.to_square for m in captures if _is_target(board, m.from_square, m.to_square)}


def _next_move_takes_more(line: Line, ply: int) -> bool:
    """Whether the same side's next move captures more than the move at `ply` does.

    A fork or a pin explains a gain only then. Otherwise the first capture explains it.
    """
    return _worth_taken(line, ply + 2) > _worth_taken(line, ply)


def _worth_taken(line: Line, ply: int) -> int:
    """The worth of the enemy piece that the move at `ply` lands on, or 0."""
    board = line.states[ply].board
    square = chess.Move.from_uci(line.moves[ply]).to_square
    enemy = not board.turn
    return _worth(board, square) if board.color_at(square) == enemy else 0


def _fork(line: Line, ply: int) -> str:
    """The piece that moves at `ply` attacks two targets, and on its next move takes one."""
    if len(line.moves) < ply + 3:
        return ""
    board, square = line.states[ply + 1].board, chess.Move.from_uci(line.moves[ply]).to_square
    attacked = board.attacks(square) & board.occupied_co[board.turn]
    targets = [target for target in attacked if _is_target(board, square, target)]
    follow_up = chess.Move.from_uci(line.moves[ply + 2])
    takes_one = follow_up.from_square == square and follow_up.to_square in targets
    if len(targets) < 2 or not (takes_one and _next_move_takes_more(line, ply)):
        return ""
    targets.sort(key=lambda target: _worth(board, target), reverse=True)
    first, second = (_name(board, target) for target in targets[:2])
    return f"forks two {first}s" if first == second else f"forks the {first} and the {second}"


def _pinned(line: Line, ply: int) -> tuple[int, int] | None:
    """The squares of a piece that the move at `ply` pins, and of the king or queen behind it."""
    if len(line.moves) < ply + 2:
        return None
    move, reply = (chess.Move.from_uci(text) for text in line.moves[ply : ply + 2])
    board, pinner = line.states[ply + 1].board, move.to_square
    enemies = board.occupied_co[board.turn]
    if reply.to_square == pinner:  # It is simply taken.
        return None
    for front in board.attacks(pinner) & enemies & ~board.pawns:
        without = board.copy(stack=False)
        without.remove_piece_at(front)
        uncovered = without.attacks(pinner) - board.attacks(pinner)
        for back in uncovered & enemies & (board.kings | board.queens):
            is_worth_most = _worth(board, back) > max(_worth(board, front), _worth(board, pinner))
            is_new = move.from_square not in chess.SquareSet.ray(front, back)
            if is_worth_most and is_new and pinner not in board.attacks(front):
                return front, back
    return None


def _pin(line: Line, ply: int) -> str:
    if pinned := _pinned(line, ply):
        front, back = (_name(line.states[ply + 1].board, square) for square in pinned)
        return f"pins the {front} to the {back}"
    return ""


def _wins_by_pin(line: Line, ply: int) -> bool:
    """The move at `ply` pins a piece, and that side's next move takes it or the one behind it."""
    pinned = _pinned(line, ply)
    if pinned is None or len(line.moves) < ply + 3:
        return False
    follow_up = chess.Move.from_uci(line.moves[ply + 2])
    return follow_up.to_square in pinned and _next_move_takes_more(line, ply)


def _hanging(line: Line) -> str:
    """The reply takes a piece that has no defender, and that piece is most of what is lost."""
    board, square = line.states[1].board, chess.Move.from_uci(line.moves[1]).to_square
    was_capture = line.states[0].board.is_capture(chess.Move.from_uci(line.moves[0]))
    if was_capture or board.color_at(square) != (not board.turn):
        return ""
    if line.states[2].board.is_attacked_by(not board.turn, square):
        return ""
    kind, last = board.piece_type_at(square) or 0, line.states[-1].board
    is_traded = len(last.pieces(kind, board.turn)) < len(board.pieces(kind, board.turn))
    if is_traded or 2 * _worth(board, square) < -(line.gain or 0):
        return ""
    return f"leaves the {_name(board, square)} on {chess.square_name(square)} hanging"


def _trade(line: Line) -> str:
    """The first move takes a piece, and the reply takes back one of the same worth."""
    move, reply = (chess.Move.from_uci(text) for text in line.moves[:2])
    board = line.states[0].board
    if reply.to_square != move.to_square or not board.piece_at(move.to_square):
        return ""
    if _worth(board, move.from_square) != _worth(board, move.to_square):
        return ""
    own, other = _name(board, move.from_square), _name(board, move.to_square)
    return f"trades {own}s" if own == other else f"trades a {own} for a {other}"


def _rescue(before: chess.Board, after: chess.Board) -> str:
    """A piece could have been taken at a profit, and now none can."""
    threatened = _threatened(_passed(before))
    if not threatened or after.is_check() or _threatened(after):
        return ""
    square = max(sorted(threatened), key=lambda square: _worth(before, square))
    return f"meets the threat to the {_name(before, square)} on {chess.square_name(square)}"


def _threat(before: chess.Board, move: chess.Move, after: chess.Board) -> str:
    new = _threatened(_passed(after)) - _threatened(before)
    targets = sorted(square for square in new if square in after.attacks(move.to_square))
    names = [f"the {_name(after, square)} on {chess.square_name(square)}" for square in targets]
    return f"attacks {listed(names[:2], 'and')}" if names else ""


def _development(before: chess.Board, move: chess.Move, after: chess.Board) -> str:
    if before.is_castling(move):
        return "castles, and tucks the king away"
    if before.fullmove_number > LAST_OPENING_MOVE:
        return ""
    kind, home = before.piece_type_at(move.from_square), chess.SquareSet(HOME_RANKS[before.turn])
    if kind in MINOR_PIECES and move.from_square in home and move.to_square not in home:
        return f"develops a {_name(before, move.from_square)}"
    if kind == chess.PAWN and move.to_square in chess.SquareSet(chess.BB_CENTER):
        return "puts a pawn in the centre"
    if kind == chess.PAWN:
        for bishop in before.pieces(chess.BISHOP, before.turn) & home:
            if len(after.attacks(bishop)) > len(before.attacks(bishop)):
                return "opens a diagonal for a bishop"
    return ""


def _answer_to_check(before: chess.Board, move: chess.Move) -> str:
    if move.to_square in before.checkers():
        return "takes the checking piece"
    if before.piece_type_at(move.from_square) == chess.KING:
        return "steps out of check"
    return "" if before.is_en_passant(move) else "blocks the check"


def _check(after: chess.Board) -> str:
    return "gives check" if after.is_check() else ""


def _progress(before: chess.Board, move: chess.Move, after: chess.Board) -> str:
    """The quiet aims of the middlegame and the ending."""
    kind, file = before.piece_type_at(move.from_square), chess.square_file(move.to_square)
    if kind == chess.PAWN and _is_passed_pawn(after, move.to_square):
        return "pushes a passed pawn"
    is_new_file = file != chess.square_file(move.from_square)
    if kind == chess.ROOK and is_new_file and not after.pawns & chess.BB_FILES[file]:
        return "puts a rook on an open file"
    pieces = (before.occupied & ~before.pawns & ~before.kings).bit_count()
    is_inwards = _steps_from_centre(move.to_square) < _steps_from_centre(move.from_square)
    if kind == chess.KING and pieces <= MOST_PIECES_IN_AN_ENDING and is_inwards:
        return "brings the king towards the centre"
    if kind == chess.KNIGHT and is_inwards:
        return "brings the knight towards the centre"
    gained = _reach(after, move.to_square) - _reach(before, move.from_square)
    if kind in (chess.BISHOP, chess.ROOK, chess.QUEEN) and gained >= LEAST_SQUARES_GAINED:
        return f"gives the {_name(after, move.to_square)} more squares"
    return ""


def _reach(board: chess.Board, square: int) -> int:
    """How many squares the piece could move to."""
    return len(board.attacks(square) & ~board.occupied_co[bool(board.color_at(square))])


def _is_passed_pawn(board: chess.Board, square: int) -> bool:
    """No enemy pawn stands ahead of it, on its own file or the next."""
    colour = board.color_at(square)
    for enemy in board.pieces(chess.PAWN, not colour):
        ranks_ahead = chess.square_rank(enemy) - chess.square_rank(square)
        is_ahead = ranks_ahead > 0 if colour == chess.WHITE else ranks_ahead < 0
        if is_ahead and abs(chess.square_file(enemy) - chess.square_file(square)) <= 1:
            return False
    return True


def _steps_from_centre(square: int) -> int:
    return min(chess.square_distance(square, mid) for mid in chess.SquareSet(chess.BB_CENTER))
