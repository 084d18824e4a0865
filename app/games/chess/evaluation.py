"""What a chess position is worth.

Each score is a `weights.pair`, and a set of squares is a bitboard, as in python-chess.
"""

from functools import lru_cache

import chess
from chess import (
    BB_DIAG_ATTACKS,
    BB_DIAG_MASKS,
    BB_FILE_ATTACKS,
    BB_FILE_MASKS,
    BB_KNIGHT_ATTACKS,
    BB_RANK_ATTACKS,
    BB_RANK_MASKS,
)

from . import weights

Pieces = tuple[int, int, int, int]
"""Both sides' pawns, knights, diagonal sliders and straight sliders."""


KIND_BITS, WHITE_BIT = 7, 8
"""A piece's code is its python-chess kind, plus WHITE_BIT if it is white."""


def _worth(code: int, square: int) -> int:
    kind, is_white = code & KIND_BITS, code & WHITE_BIT
    if not chess.PAWN <= kind <= chess.KING:
        return 0
    rank, file = divmod(square if is_white else chess.square_mirror(square), 8)
    worth = weights.MATERIAL[kind] + weights.BY_RANK[kind][rank] + weights.BY_FILE[kind][file]
    if kind == chess.PAWN and file in (3, 4):
        worth += weights.CENTRE_PAWN[rank]
    return worth if is_white else -worth


WORTH = [[_worth(code, square) for square in range(64)] for code in range(15)]
"""What a piece is worth to White, by its code and its square."""

FILES = [chess.BB_FILES[square % 8] for square in range(64)]
BESIDE = [
    (file << 1 & ~chess.BB_FILE_A | file >> 1 & ~chess.BB_FILE_H) & chess.BB_ALL for file in FILES
]
AHEAD = (
    [sum(chess.BB_RANKS[: square // 8]) for square in range(64)],
    [sum(chess.BB_RANKS[square // 8 + 1 :]) for square in range(64)],
)
"""The ranks in front of each square, for Black and for White."""
KING_ZONES = [chess.BB_KING_ATTACKS[square] | 1 << square for square in range(64)]
SHIELDS = [
    [
        (zone | (zone << 8 if white else zone >> 8)) & AHEAD[white][s]
        for s, zone in enumerate(KING_ZONES)
    ]
    for white in (False, True)
]
DISTANCES = [bytes(chess.square_distance(one, other) for other in range(64)) for one in range(64)]


def pawn_attacks(pawns: int, white: bool) -> int:
    left, right = pawns & ~chess.BB_FILE_A, pawns & ~chess.BB_FILE_H
    return left << 7 | right << 9 if white else left >> 9 | right >> 7


@lru_cache(maxsize=2048)
def _pawn_structure(
    own: int, enemy: int, white: bool
) -> tuple[int, int, int, tuple[tuple[int, int], ...]]:
    """What follows from one side's pawns alone, so that it can be cached.

    That is their score; the squares that they attack; the squares that are safe for a piece; and
    for each passed pawn that is well on its way, the square before it and how far it has come.
    """
    score, passed_pawns, attacks = 0, [], pawn_attacks(own, white)
    connected = attacks | (attacks >> 8 if white else attacks << 8)
    for square in chess.scan_reversed(own):
        ahead, rank = AHEAD[white][square], square // 8 if white else 7 - square // 8
        if connected >> square & 1:
            score += weights.CONNECTED * rank
        elif not BESIDE[square] & own:
            score += weights.ISOLATED
        if FILES[square] & ahead & own:
            score += weights.DOUBLED
        elif not (FILES[square] | BESIDE[square]) & ahead & enemy:
            score += weights.PASSED[rank]
            if rank > 2:
                passed_pawns.append((square + 8 if white else square - 8, rank - 2))
    return (
        score,
        attacks,
        chess.BB_ALL ^ (own | pawn_attacks(enemy, not white)),
        tuple(passed_pawns),
    )


def activity(pieces: Pieces, us: int, them: int, white: bool, king: int, other_king: int) -> int:
    """One side's pawn structure, king safety, freedom and threats."""
    pawns, knights, diagonals, straights = pieces
    own_pawns, occupied, zone = pawns & us, us | them, KING_ZONES[other_king]
    score, attacks, room, passed_pawns = _pawn_structure(own_pawns, pawns & them, white)
    for stop, advance in passed_pawns:
        score += advance * (
            weights.OWN_KING_STEP * DISTANCES[king][stop]
            + weights.ENEMY_KING_STEP * DISTANCES[other_king][stop]
        )
        if occupied >> stop & 1:
            score += advance * weights.BLOCKED
    score += weights.SHIELD[(SHIELDS[white][king] & own_pawns).bit_count()]
    if not FILES[king] & own_pawns:
        score += weights.BARE_KING_FILE
    if targets := attacks & them & ~pawns:
        score += weights.PAWN_THREAT * targets.bit_count()

    # The tree's _reach is written out below, to save a call for each piece at each leaf.
    pressure = attacks = 0
    bishops = diagonals & us & ~straights
    if bishops.bit_count() > 1:
        score += weights.BISHOP_PAIR
    minors = bishops | knights & us
    while minors:
        square = minors.bit_length() - 1
        bit = 1 << square
        minors ^= bit
        if bit & bishops:
            reach = BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied]
            score += weights.BISHOP_REACH * (reach & room).bit_count()
        else:
            reach = BB_KNIGHT_ATTACKS[square]
            score += weights.KNIGHT_REACH * (reach & room).bit_count()
        attacks |= reach
        pressure += (reach & zone).bit_count()
    if targets := attacks & them & straights:
        score += weights.MINOR_THREAT * targets.bit_count()

    majors = straights & us
    while majors:
        square = majors.bit_length() - 1
        bit = 1 << square
        majors ^= bit
        reach = BB_RANK_ATTACKS[square][BB_RANK_MASKS[square] & occupied]
        reach |= BB_FILE_ATTACKS[square][BB_FILE_MASKS[square] & occupied]
        if bit & diagonals:
            reach |= BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied]
            score += weights.QUEEN_REACH * (reach & room).bit_count()
        else:
            score += weights.ROOK_REACH * (reach & room).bit_count()
            if not FILES[square] & own_pawns:
                score += weights.HALF_OPEN_FILE if FILES[square] & pawns else weights.OPEN_FILE
        pressure += (reach & zone).bit_count()
    if pressure and diagonals & straights & us:
        score += weights.KING_DANGER[min(pressure, 7)]
    return score


def cornering(king: int, lone_king: int) -> int:
    """Rewards driving a lone king to the edge, and following it with one's own."""
    rank, file = divmod(lone_king, 8)
    outward = max(3 - file, file - 4) + max(3 - rank, rank - 4)
    apart = abs(king // 8 - rank) + abs(king % 8 - file)
    return 22 * outward + 10 * (14 - apart)
