"""What is on the chess board, and what has been taken from it."""

from typing import cast

import chess

from ...engine.picture import Cell, Kind, Look, Mark, Note, Picture, Tally, Thing
from ..chequered import chequered_board
from .notation import SQUARE, targets

BY_VALUE = "qrbnp"


def _cell(piece: chess.Piece) -> Cell:
    kind = cast(Kind, chess.piece_name(piece.piece_type))
    thing = Thing(kind, "white" if piece.color else "black")
    return Cell(piece.symbol(), "black", thing=thing)


PIECES = {symbol: _cell(chess.Piece.from_symbol(symbol)) for symbol in "KQRBNPkqrbnp"}


def draw(board: chess.Board, taken: str, look: Look) -> Picture:
    marks = [Mark(kind, SQUARE.findall(move)) for kind, move in look.moves()]
    chosen = look.chosen.split()
    if chosen:
        marks.append(Mark("chosen", chosen))
    if len(chosen) == 1:
        onward = targets(board, chess.parse_square(chosen[0]))
        marks.append(Mark("possible", [chess.square_name(square) for square in onward]))
    status = []
    if board.is_check():
        marks.append(Mark("check", [chess.square_name(board.king(board.turn) or 0)]))
        status = [] if board.is_checkmate() else [Note("Check!", "bad")]
    grid = chequered_board(
        {square: PIECES[piece.symbol()] for square, piece in board.piece_map().items()},
        turned=look.seat == 1,
        movable=set(chess.SquareSet(board.occupied_co[board.turn])),
        marks=marks,
    )
    tallies = [
        Tally(seat, "took", _captured(taken, symbols))
        for seat, symbols in enumerate((BY_VALUE, BY_VALUE.upper()))
    ]
    return Picture([grid], status, tallies=tallies)


def _captured(taken: str, symbols: str) -> list[Thing]:
    cells = (PIECES[symbol] for symbol in symbols for _ in range(taken.count(symbol)))
    return [cell.thing for cell in cells if cell.thing]
