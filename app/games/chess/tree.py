"""Chess as the search sees it: a lean copy of the board, several times quicker to play on.

python-chess still decides every move that is really played. The look-ahead leaves out castling
and under-promotion, and values the right to castle in their place.
"""

from collections.abc import Hashable, Sequence

import chess
from chess import (
    BB_DIAG_ATTACKS,
    BB_DIAG_MASKS,
    BB_FILE_ATTACKS,
    BB_FILE_MASKS,
    BB_KING_ATTACKS,
    BB_KNIGHT_ATTACKS,
    BB_PAWN_ATTACKS,
    BB_RANK_ATTACKS,
    BB_RANK_MASKS,
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
)

from ...engine.search import WIN, Tree
from .evaluation import KIND_BITS, WHITE_BIT, WORTH, activity, cornering, pawn_attacks
from .notation import HOME_RANKS
from .weights import CASTLING_RIGHT, TEMPO, blend

Position = tuple[bytes, bool, int, int, int, int, int, int, int, int, int, int, int, int]
"""A plain tuple, which is quicker to make than a named one. Sets of squares are bitboards.

0      the code of the piece on each square
1      whether White is to move
2, 3   the mover's pieces, and the other side's
4-7    pawns, knights, pieces that slide diagonally, and pieces that slide straight
8, 9   the square of the mover's king, and of the other
10     the en passant square
11     the rooks that may castle
12     the worth of all the pieces to White
13     the phase: how much is left on the board besides pawns
"""

SEVENTH = (chess.BB_RANK_2, chess.BB_RANK_7)
VALUES = (0, 100, 320, 335, 500, 975, 0)
"""Rough, for judging captures."""
PHASES = (0, 0, 1, 1, 2, 4, 0)
DELTA_MARGIN = 130
"""The most that a capture is likely to gain beyond the piece that it takes."""


def position_of(board: chess.Board) -> Position:
    codes = bytearray(64)
    worth = phase = 0
    for kind in chess.PIECE_TYPES:
        for colour, code in ((chess.BLACK, kind), (chess.WHITE, kind + WHITE_BIT)):
            for square in chess.scan_reversed(board.pieces_mask(kind, colour)):
                codes[square] = code
                worth += WORTH[code][square]
                phase += PHASES[kind]
    white = board.turn
    return (
        bytes(codes),
        white,
        board.occupied_co[white],
        board.occupied_co[not white],
        board.pawns,
        board.knights,
        board.bishops | board.queens,
        board.rooks | board.queens,
        board.king(white) or 0,
        board.king(not white) or 0,
        1 << board.ep_square if board.ep_square else 0,
        board.clean_castling_rights(),
        worth,
        phase,
    )


def _reach(kind: int, square: int, occupied: int) -> int:
    """The squares that a piece of this kind attacks from `square`."""
    if kind == KNIGHT:
        return BB_KNIGHT_ATTACKS[square]
    if kind == KING:
        return BB_KING_ATTACKS[square]
    reach = 0 if kind == ROOK else BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied]
    if kind != BISHOP:
        reach |= BB_RANK_ATTACKS[square][BB_RANK_MASKS[square] & occupied]
        reach |= BB_FILE_ATTACKS[square][BB_FILE_MASKS[square] & occupied]
    return reach


def _attacked(position: Position, square: int, by_mover: bool) -> bool:
    _, white, us, them, pawns, knights, diagonals, straights, king, other_king = position[:10]
    side, occupied = us if by_mover else them, us | them
    return bool(
        BB_KNIGHT_ATTACKS[square] & knights & side
        or BB_PAWN_ATTACKS[white != by_mover][square] & pawns & side
        or BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied] & diagonals & side
        or BB_FILE_ATTACKS[square][BB_FILE_MASKS[square] & occupied] & straights & side
        or BB_RANK_ATTACKS[square][BB_RANK_MASKS[square] & occupied] & straights & side
        or BB_KING_ATTACKS[square] >> (king if by_mover else other_king) & 1
    )


class ChessTree(Tree[Position, int]):
    """Makes and scores chess moves for the shared search.

    A move is one integer: its start square times 64, plus its end square.
    """

    reduces = True
    margin = 70

    def __init__(self) -> None:
        self._values: dict[int, int] = {}
        """The value of each position so far, by its hash. A search meets a third of them again."""

    def key(self, position: Position) -> Hashable:
        white, en_passant = position[1], position[10]
        if en_passant:  # It makes a difference only if a pawn could take there.
            en_passant &= pawn_attacks(position[2] & position[4], white)
        return position[0], white, en_passant

    def is_forced(self, position: Position) -> bool:
        return _attacked(position, position[8], by_mover=False)

    def final_score(self, position: Position) -> int:
        return -WIN if self.is_forced(position) else 0

    def passed(self, position: Position) -> Position | None:
        codes, white, us, them, pawns, knights, diagonals, straights = position[:8]
        king, other_king = position[8:10]
        pieces = knights | diagonals | straights
        if not (us & pieces and them & pieces):
            return None  # With only pawns or a king to move, a move can be a burden.
        kinds = (pawns, knights, diagonals, straights)
        return (codes, not white, them, us, *kinds, other_king, king, 0, *position[11:])

    def moves(self, position: Position) -> list[int]:
        codes, white, us, them, pawns = position[:5]
        occupied = us | them
        empty = ~occupied
        moves = []
        pieces = us & ~pawns
        while pieces:
            start = pieces.bit_length() - 1
            pieces ^= 1 << start
            ends = _reach(codes[start] & KIND_BITS, start, occupied) & empty
            while ends:
                end = ends.bit_length() - 1
                ends ^= 1 << end
                moves.append(start << 6 | end)
        pushers = us & pawns & ~SEVENTH[white]
        single = (pushers << 8 if white else pushers >> 8) & empty
        double = (single << 8 & chess.BB_RANK_4 if white else single >> 8 & chess.BB_RANK_5) & empty
        step = 8 if white else -8
        for ends, distance in ((double, 2 * step), (single, step)):
            while ends:
                end = ends.bit_length() - 1
                ends ^= 1 << end
                moves.append((end - distance) << 6 | end)
        return moves

    def captures(self, position: Position) -> Sequence[int]:
        return [move for _, _, move in _ranked_captures(position)]

    def captures_worth(self, position: Position, gain: int) -> Sequence[int]:
        return [
            move
            for victim_value, minus_attacker_value, move in _ranked_captures(position)
            if victim_value + DELTA_MARGIN > gain
            and (
                victim_value + minus_attacker_value > -30
                or not _attacked(position, move & 63, by_mover=False)
            )
        ]

    def after(self, position: Position, move: int) -> Position | None:
        (codes, white, us, them, pawns, knights, diagonals, straights,
         king, other_king, en_passant, castling, score, phase) = position  # fmt: skip
        start, end = move >> 6, move & 63
        target = 1 << end
        both = 1 << start | target
        board = bytearray(codes)
        code = placed = codes[start]
        kind = code & KIND_BITS
        if victim := codes[end]:
            keep = ~target
            them ^= target
            pawns, knights = pawns & keep, knights & keep
            diagonals, straights = diagonals & keep, straights & keep
            score -= WORTH[victim][end]
            phase -= PHASES[victim & KIND_BITS]
        new_en_passant = 0
        if kind == PAWN:
            pawns ^= both
            if target == en_passant:
                behind = end - 8 if white else end + 8
                score -= WORTH[codes[behind]][behind]
                board[behind] = 0
                them, pawns = them ^ (1 << behind), pawns ^ (1 << behind)
            elif end - start in (16, -16):
                new_en_passant = 1 << ((start + end) // 2)
            elif not 8 <= end < 56:
                placed += QUEEN - PAWN
                pawns, diagonals, straights = pawns ^ target, diagonals | target, straights | target
                phase += PHASES[QUEEN]
        elif kind == KNIGHT:
            knights ^= both
        elif kind == KING:
            king = end
            castling &= ~HOME_RANKS[white]
        else:
            if kind != ROOK:
                diagonals ^= both
            if kind != BISHOP:
                straights ^= both
        board[start], board[end] = 0, placed
        score += WORTH[placed][end] - WORTH[code][start]
        child = (bytes(board), not white, them, us ^ both, pawns, knights, diagonals, straights,
                 other_king, king, new_en_passant, castling & ~both, score, phase)  # fmt: skip
        return None if _attacked(child, king, by_mover=True) else child

    def evaluate(self, position: Position) -> int:
        key = hash(position)  # Keeping the positions themselves would take several megabytes.
        if key not in self._values:
            self._values[key] = _value(position)
        return self._values[key]


def _value(position: Position) -> int:
    """How well the side to move stands."""
    _, white, us, them, pawns, _, _, _, king, other_king, _, castling, score, phase = position
    score = score if white else -score
    if not pawns and phase <= 1:
        return 0  # A lone minor piece cannot mate.
    if them.bit_count() == 1 and phase:
        return blend(score, 0) + cornering(king, other_king)
    if us.bit_count() == 1 and phase:
        return blend(score, 0) - cornering(other_king, king)
    pieces = position[4:8]
    score += activity(pieces, us, them, white, king, other_king)
    score -= activity(pieces, them, us, not white, other_king, king)
    if castling:
        score += CASTLING_RIGHT * ((castling & us).bit_count() - (castling & them).bit_count())
    value = blend(score, phase)
    if -400 < value < 400 and not pawns & (us if value > 0 else them):
        return value // 4  # Without a pawn, a small lead rarely wins.
    return value + TEMPO


def _ranked_captures(position: Position) -> list[tuple[int, int, int]]:
    """Captures and promotions: the most valuable victim first, and then the cheapest attacker."""
    codes, white, us, them, pawns = position[:5]
    occupied = us | them
    found = []
    pieces = us & ~pawns
    while pieces:
        start = pieces.bit_length() - 1
        pieces ^= 1 << start
        kind = codes[start] & KIND_BITS
        ends = _reach(kind, start, occupied) & them
        while ends:
            end = ends.bit_length() - 1
            ends ^= 1 << end
            found.append((VALUES[codes[end] & KIND_BITS], -VALUES[kind], start << 6 | end))
    own = us & pawns
    left, right, last = own & ~chess.BB_FILE_A, own & ~chess.BB_FILE_H, own & SEVENTH[white]
    targets = them | position[10]
    if white:
        pawn_moves = (
            (left << 7 & targets, 7),
            (right << 9 & targets, 9),
            (last << 8 & ~occupied, 8),
        )
    else:
        pawn_moves = (
            (left >> 9 & targets, -9),
            (right >> 7 & targets, -7),
            (last >> 8 & ~occupied, -8),
        )
    for ends, step in pawn_moves:
        while ends:
            end = ends.bit_length() - 1
            ends ^= 1 << end
            victim_value = VALUES[codes[end] & KIND_BITS] or VALUES[PAWN]
            if not 8 <= end < 56:  # It promotes.
                victim_value += VALUES[QUEEN]
            found.append((victim_value, -VALUES[PAWN], (end - step) << 6 | end))
    found.sort(reverse=True)
    return found
