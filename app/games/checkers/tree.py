"""Checkers as the search sees it."""

from collections.abc import Hashable, Sequence

from ...engine.search import WIN, Tree
from . import board
from .board import BITS, BOARD, ROWS, Move, Position

MAN, KING = 100, 135
CENTRE = sum(BITS[number] for number in (10, 11, 14, 15, 18, 19, 22, 23))
EDGES = sum(BITS[number] for number in (4, 5, 12, 13, 20, 21, 28, 29))
GUARDS = (BITS[1] | BITS[2] | BITS[3], BITS[30] | BITS[31] | BITS[32])
FAR_HALF = (sum(ROWS[4:]), sum(ROWS[:4]))
NEARLY_CROWNED = (ROWS[5] | ROWS[6], ROWS[1] | ROWS[2])
PLACES = {bit: ((n - 1) // 4, 2 * ((n - 1) % 4) + (n + 3) // 4 % 2) for n, bit in BITS.items()}
ENDGAME_PIECES = 10


class CheckersTree(Tree[Position, Move]):
    reduces = True

    def moves(self, position: Position) -> list[Move]:
        return [] if board.jumpers(position) else board.slides(position)

    def captures(self, position: Position) -> Sequence[Move]:
        return board.jumps(position)

    def after(self, position: Position, move: Move) -> Position:
        return board.after(position, move)

    def is_forced(self, position: Position) -> bool:
        return not position[0] or board.jumpers(position) != 0

    def final_score(self, position: Position) -> int:
        return -WIN

    def key(self, position: Position) -> Hashable:
        return position

    def evaluate(self, position: Position) -> int:
        mine, theirs, kings, turn = position
        count = (mine | theirs).bit_count()
        lead = MAN * (mine.bit_count() - theirs.bit_count()) + (KING - MAN) * (
            (mine & kings).bit_count() - (theirs & kings).bit_count()
        )
        # A lead is worth more as the board empties, which makes the leader trade.
        score = lead + lead * (24 - count) // 40
        empty = BOARD & ~(mine | theirs)
        score += _placement(mine, kings, empty, turn, count)
        score -= _placement(theirs, kings, empty, 1 - turn, count)
        if count <= ENDGAME_PIECES and abs(lead) >= MAN // 2:
            score += -_gap(mine & kings, theirs) if lead > 0 else _gap(theirs & kings, mine)
        return score


def _placement(pieces: int, kings: int, empty: int, seat: int, count: int) -> int:
    men = pieces & ~kings
    up, down = (pieces & kings, pieces) if seat else (pieces, pieces & kings)
    reach = (up << 4 | up << 5 | down >> 4 | down >> 5) & empty
    score = 2 * reach.bit_count() + 4 * (pieces & CENTRE).bit_count()
    score += 5 * (men & NEARLY_CROWNED[seat]).bit_count() - 3 * (pieces & EDGES).bit_count()
    if count > ENDGAME_PIECES:
        return score + 9 * (men & GUARDS[seat]).bit_count()
    return score + 6 * (men & FAR_HALF[seat]).bit_count()


def _gap(hunters: int, prey: int) -> int:
    """How far the leader's kings are from what they must catch."""
    if not prey:
        return 0
    prey_row, prey_column = PLACES[prey & -prey]
    total = 0
    while hunters:
        king = hunters & -hunters
        hunters ^= king
        row, column = PLACES[king]
        total += max(abs(row - prey_row), abs(column - prey_column))
    return 3 * total
