"""What things are worth in chess, in about hundredths of a pawn. See Tuning in docs/opponents.md.

A *pair* packs a middlegame and an endgame value into one integer, so one addition sums both.
"""

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

FULL_PHASE = 24
HALF = 1 << 19


def pair(middlegame: int, endgame: int) -> int:
    return (endgame << 20) + middlegame


def blend(score: int, phase: int) -> int:
    """One value from a pair: the middlegame's at full phase, and the endgame's at 0."""
    endgame = (score + HALF) >> 20
    middlegame = score - (endgame << 20)
    return endgame + (middlegame - endgame) * min(phase, FULL_PHASE) // FULL_PHASE


def _pairs(middlegames: list[int], endgames: list[int]) -> list[int]:
    return [pair(*both) for both in zip(middlegames, endgames, strict=True)]


def _mirrored(half: list[int]) -> list[int]:
    return half + half[::-1]


MATERIAL = _pairs([0, 82, 287, 276, 332, 722, 0], [0, 79, 252, 285, 501, 883, 0])
BY_RANK = {
    PAWN: _pairs([0, -9, -13, -12, -2, 14, 23, 0], [0, -1, -10, -13, -1, 2, 24, 0]),
    KNIGHT: _pairs([-18, -7, -4, 12, 22, 27, 6, -37], [-16, 3, 9, 17, 15, 8, -8, -26]),
    BISHOP: _pairs([-3, 11, 9, 13, 8, 7, -19, -25], [2, -11, 11, 4, -1, -1, -1, -3]),
    ROOK: _pairs([-10, -16, -23, -8, 7, 9, 13, 29], [-24, -10, 6, 8, 8, 7, 9, -2]),
    QUEEN: _pairs([10, 12, 0, -9, 1, -1, -6, -4], [-51, -30, 2, 17, 30, 27, 17, -6]),
    KING: _pairs([46, 27, -23, -32, -32, -32, -32, -32], [-44, -17, -5, 1, 17, 26, 27, -4]),
}
BY_FILE = {
    PAWN: _pairs([-10, -12, -1, 10, 2, 13, 12, -13], [3, 3, -3, -5, 4, 0, -2, 1]),
    KNIGHT: _mirrored(_pairs([-10, 3, 4, 5], [-9, 4, -2, 8])),
    BISHOP: _mirrored(_pairs([-4, 7, -1, -1], [-2, 3, 2, -1])),
    ROOK: _mirrored(_pairs([-7, -2, 3, 8], [-4, 4, 4, -1])),
    QUEEN: _mirrored(_pairs([12, 2, -5, -5], [-12, 1, 6, 10])),
    KING: _pairs([20, 38, 9, -50, -26, -36, 40, 15], [-33, -7, 6, 17, 13, 14, 0, -11]),
}
CENTRE_PAWN = _pairs([0, -23, -18, 6, 8, 23, 24, 0], [0, 14, 12, -4, -9, -10, 10, 0])
PASSED = _pairs([0, -5, -10, -1, 2, 5, 35, 0], [0, 5, 19, 42, 54, 118, 158, 0])
ISOLATED, DOUBLED = pair(-7, -5), pair(-18, -2)
CONNECTED, BLOCKED = pair(4, 5), pair(-4, -26)
"""For each rank of a pawn's advance, as are the next two."""
OWN_KING_STEP, ENEMY_KING_STEP = pair(1, -5), pair(-2, 9)
"""For each step from a king to the square before a passed pawn."""

KNIGHT_REACH, BISHOP_REACH = pair(6, 6), pair(4, 6)
ROOK_REACH, QUEEN_REACH = pair(5, 5), pair(4, 1)
BISHOP_PAIR, CASTLING_RIGHT = pair(58, 12), pair(21, -10)
OPEN_FILE, HALF_OPEN_FILE = pair(32, -10), pair(13, 13)
PAWN_THREAT, MINOR_THREAT = pair(55, 42), pair(44, 32)

SHIELD = _pairs([-18, -6, 4, 19, 19, 19, 19], [0, 5, 0, -5, -5, -5, -5])
"""By the pawns before the king."""
BARE_KING_FILE = pair(-20, -5)
KING_DANGER = _pairs([0, 0, 4, 23, 46, 62, 76, 90], [0, 12, 26, 41, 44, 45, 46, 46])
"""By the attacks on the squares round the enemy king, for a side with a queen."""
TEMPO = 20
