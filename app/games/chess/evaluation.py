"""What a chess position is worth, in hundredths of a pawn.

A *pair* packs a middlegame and an endgame value into one integer, so one addition sums both.
"""

from functools import lru_cache

import chess

VALUES = (0, 100, 320, 335, 500, 975, 0)
PHASES = (0, 0, 1, 1, 2, 4, 0)
FULL_PHASE = 24
HALF = 1 << 19


def pair(middlegame: int, endgame: int) -> int:
    return (endgame << 20) + middlegame


def blend(score: int, phase: int) -> int:
    endgame = (score + HALF) >> 20
    middlegame = score - (endgame << 20)
    return endgame + (middlegame - endgame) * min(phase, FULL_PHASE) // FULL_PHASE


def _placement(kind: int, square: int) -> int:
    """For a white piece."""
    rank, file = divmod(square, 8)
    inward_file, inward_rank = min(file, 7 - file), min(rank, 7 - rank)
    centre = (-3, 0, 2, 3)[inward_file] + (-3, 0, 2, 3)[inward_rank]
    if kind == chess.PAWN:
        thrust = (0, 0, 3, 8, 10, 14, 20, 0)[rank] * (-1, 0, 1, 3)[inward_file]
        return pair(thrust - 15, 10 + (0, 0, 0, 4, 12, 26, 45, 0)[rank])
    if kind == chess.KNIGHT:
        return pair(6 * centre + (-8, -4, 2, 4, 12, 14, 4, -12)[rank] - 8, 5 * centre - 25)
    if kind == chess.BISHOP:
        on_long_diagonal = file in (rank, 7 - rank)
        return pair(2 * centre + 8 * on_long_diagonal - 12 * (rank == 0), 2 * centre - 15)
    if kind == chess.ROOK:
        return pair(3 * inward_file + 18 * (rank == 6) - 30, 25 + 10 * (rank == 6))
    if kind == chess.QUEEN:
        return pair(centre - 8 * (rank > 1), 4 * centre)
    shelter = (18, 32, 14, -14, -4, -12, 36, 20)[file] if rank < 2 else 0
    return pair(shelter - 24 * min(rank, 4), 7 * centre)


def _worth(code: int, square: int) -> int:
    kind = code & 7
    if not chess.PAWN <= kind <= chess.KING:
        return 0
    material = pair(VALUES[kind], VALUES[kind])
    if code & 8:
        return material + _placement(kind, square)
    return -material - _placement(kind, square ^ 56)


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
PASSED = [pair(bonus // 2, bonus) for bonus in (0, 8, 12, 24, 45, 78, 120, 0)]
ISOLATED, DOUBLED = pair(-10, -12), pair(-10, -18)
BISHOP_PAIR, CASTLING_RIGHT = pair(28, 45), pair(14, 0)
OPEN_FILE, HALF_OPEN_FILE = pair(26, 8), pair(12, 6)
DIAGONAL_REACH, STRAIGHT_REACH = pair(4, 3), pair(2, 3)
SHIELD = [pair(value, 0) for value in (-50, -26, -6, 6, 8, 8, 8)]
KING_DANGER = [pair(value, 0) for value in (0, 4, 12, 26, 46, 72, 100, 130, 160, 190)]
KING_ZONES = [chess.BB_KING_ATTACKS[square] | 1 << square for square in range(64)]
KNIGHT_POSTS = [
    sum(1 << square for square in range(64) if chess.BB_KNIGHT_ATTACKS[square] & zone)
    for zone in KING_ZONES
]
SHIELDS = [
    [
        (zone | (zone << 8 if white else zone >> 8)) & AHEAD[white][s]
        for s, zone in enumerate(KING_ZONES)
    ]
    for white in (False, True)
]


@lru_cache(maxsize=2048)
def pawn_structure(own: int, enemy: int, white: bool) -> int:
    score = 0
    for square in chess.scan_reversed(own):
        ahead = AHEAD[white][square]
        if not BESIDE[square] & own:
            score += ISOLATED
        if FILES[square] & ahead & own:
            score += DOUBLED
        elif not (FILES[square] | BESIDE[square]) & ahead & enemy:
            score += PASSED[square // 8 if white else 7 - square // 8]
    return score


def cornering(hunter: int, prey: int) -> int:
    """Rewards driving a lone king to the edge, and following it with one's own."""
    rank, file = divmod(prey, 8)
    outward = max(3 - file, file - 4) + max(3 - rank, rank - 4)
    apart = abs(hunter // 8 - rank) + abs(hunter % 8 - file)
    return 22 * outward + 10 * (14 - apart)
