"""What a chess position is worth. Scores are the pairs of `weights`."""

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


def _worth(code: int, square: int) -> int:
    kind, is_white = code & 7, code & 8
    if not chess.PAWN <= kind <= chess.KING:
        return 0
    rank, file = divmod(square if is_white else square ^ 56, 8)
    worth = weights.MATERIAL[kind] + weights.BY_RANK[kind][rank] + weights.BY_FILE[kind][file]
    if kind == chess.PAWN and file in (3, 4):
        worth += weights.CENTRE_PAWN[rank]
    return worth if is_white else -worth


WORTH = [[_worth(code, square) for square in range(64)] for code in range(15)]
"""For White, by piece and square. A piece's code is its kind, plus 8 if it is white."""

FILES = [chess.BB_FILES[square % 8] for square in range(64)]
BESIDE = [
    (file << 1 & ~chess.BB_FILE_A | file >> 1 & ~chess.BB_FILE_H) & chess.BB_ALL for file in FILES
]
AHEAD = (
    [(1 << square // 8 * 8) - 1 for square in range(64)],
    [chess.BB_ALL & -(1 << square // 8 * 8 + 8) for square in range(64)],
)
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
    """The score; the squares attacked; those fit for a piece; and for each passed pawn that is
    well on its way, the square before it and its advance."""
    score, runners, attacks = 0, [], pawn_attacks(own, white)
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
                runners.append((square + 8 if white else square - 8, rank - 2))
    return score, attacks, chess.BB_ALL ^ (own | pawn_attacks(enemy, not white)), tuple(runners)


def activity(pieces: Pieces, us: int, them: int, white: bool, king: int, other_king: int) -> int:
    """One side's pawn structure, king safety, freedom and threats."""
    pawns, knights, diagonals, straights = pieces
    own_pawns, occupied, zone = pawns & us, us | them, KING_ZONES[other_king]
    score, attacks, room, runners = _pawn_structure(own_pawns, pawns & them, white)
    for stop, advance in runners:
        score += advance * (
            weights.BLOCKED * (occupied >> stop & 1)
            + weights.OWN_KING_STEP * DISTANCES[king][stop]
            + weights.ENEMY_KING_STEP * DISTANCES[other_king][stop]
        )
    score += weights.SHIELD[(SHIELDS[white][king] & own_pawns).bit_count()]
    if not FILES[king] & own_pawns:
        score += weights.BARE_KING_FILE
    if prey := attacks & them & ~pawns:
        score += weights.PAWN_THREAT * prey.bit_count()

    # The tree's _reach is written out below, to save a call for each piece at each leaf.
    pressure = attacks = 0
    bishops = diagonals & us & ~straights
    if bishops & bishops - 1:
        score += weights.BISHOP_PAIR
    minors = bishops | knights & us
    while minors:
        square = minors.bit_length() - 1
        minors ^= (bit := 1 << square)
        if bit & bishops:
            reach = BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied]
            score += weights.BISHOP_REACH * (reach & room).bit_count()
        else:
            reach = BB_KNIGHT_ATTACKS[square]
            score += weights.KNIGHT_REACH * (reach & room).bit_count()
        attacks |= reach
        pressure += (reach & zone).bit_count()
    if prey := attacks & them & straights:
        score += weights.MINOR_THREAT * prey.bit_count()

    majors = straights & us
    while majors:
        square = majors.bit_length() - 1
        majors ^= (bit := 1 << square)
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


def cornering(hunter: int, prey: int) -> int:
    """Rewards driving a lone king to the edge, and following it with one's own."""
    rank, file = divmod(prey, 8)
    outward = max(3 - file, file - 4) + max(3 - rank, rank - 4)
    apart = abs(hunter // 8 - rank) + abs(hunter % 8 - file)
    return 22 * outward + 10 * (14 - apart)
