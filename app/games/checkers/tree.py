"""Checkers as the search sees it."""

from collections.abc import Hashable, Sequence

from ...engine.search import WIN, Tree
from . import board
from .board import BITS, BOARD, ROWS, Move, Position

MAN, KING = 100, 135
CENTRE = sum(BITS[number] for number in (10, 11, 14, 15, 18, 19, 22, 23))
SIDES = sum(BITS[number] for number in (4, 5, 12, 13, 20, 21, 28, 29))
GUARDS = (BITS[1] | BITS[2] | BITS[3], BITS[30] | BITS[31] | BITS[32])
ADVANCE = [
    [sum(row for number, row in enumerate(rows) if number & digit) for digit in (1, 2, 4)]
    for rows in (ROWS, ROWS[::-1])
]
"""For each seat, the rows whose distance from home has each binary digit."""
ENDGAME_PIECES = 12
TRADING = 600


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
        ours = MAN * mine.bit_count() + (KING - MAN) * (mine & kings).bit_count()
        others = MAN * theirs.bit_count() + (KING - MAN) * (theirs & kings).bit_count()
        lead, count = ours - others, (mine | theirs).bit_count()
        empty = BOARD & ~(mine | theirs)
        score = lead + _placement(mine, theirs, kings, empty, turn, count)
        score -= _placement(theirs, mine, kings, empty, 1 - turn, count)
        # A lead in pieces is worth more as the board empties, which makes the leader trade.
        extra = mine.bit_count() - theirs.bit_count()
        score += TRADING * extra // count
        if count <= ENDGAME_PIECES and extra:
            score += -_gap(mine & kings, theirs) if extra > 0 else _gap(theirs & kings, mine)
        return score


def _placement(pieces: int, enemy: int, kings: int, empty: int, seat: int, count: int) -> int:
    men = pieces & ~kings
    up, down = (pieces & kings, pieces) if seat else (pieces, pieces & kings)
    enemy_up, enemy_down = (enemy, enemy & kings) if seat else (enemy & kings, enemy)
    # A step next to an enemy piece that faces it is seldom one that can really be made.
    watched = enemy_up << 4 | enemy_up << 5 | enemy_down >> 4 | enemy_down >> 5
    reach = (up << 4 | up << 5 | down >> 4 | down >> 5) & empty & (SIDES | ~watched)
    score = 4 * reach.bit_count() + 4 * (pieces & CENTRE).bit_count()
    score -= 3 * (pieces & SIDES).bit_count()
    if enemy & ~kings and count > 8:
        score += 11 * (men & GUARDS[seat]).bit_count()
    if count <= ENDGAME_PIECES:
        ones, twos, fours = ADVANCE[seat]
        rows = (men & ones).bit_count() + 2 * (men & twos).bit_count()
        score += 3 * (rows + 4 * (men & fours).bit_count())
    return score


def _gap(hunters: int, prey: int) -> int:
    """Grows with the steps that the leader's kings must take to reach the nearest enemy piece."""
    steps = 0
    while prey and (hunters := hunters & ~prey):
        prey |= (prey << 4 | prey << 5 | prey >> 4 | prey >> 5) & BOARD
        steps += hunters.bit_count()
    return 6 * steps
