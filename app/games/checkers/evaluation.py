"""What a checkers position is worth, where a man is about 100.

Each weight has a value for the opening and one for the ending, and the pieces left blend them.
"""

from functools import lru_cache

from .board import BITS, BOARD, CROWNING_ROWS, NUMBERS, ROWS, Position

# fmt: off
MAN_IN_OPENING = (
    142, 144, 146, 105,
    122, 134, 129, 117,
    110, 126, 108, 102,
    113, 101, 112,  86,
     84,  82,  84,  95,
    109,  76,  66,  77,
    118, 117,  95,  72,
)
MAN_IN_ENDING = (
    107, 121, 112,  90,
    103,  82,  89,  90,
     90,  91,  93, 106,
    108,  95, 100, 103,
    100,  98,  98, 100,
    110, 108, 110, 100,
    114, 112, 114, 107,
)
# fmt: on
"""What a black man is worth on each square, in the order of their standard numbers."""
CENTRE = sum(BITS[number] for number in (10, 11, 14, 15, 18, 19, 22, 23))
SIDES = sum(BITS[number] for number in (4, 5, 12, 13, 20, 21, 28, 29))
RIM = SIDES | ROWS[0] | ROWS[7]
BRIDGES = (BITS[1] | BITS[3], BITS[30] | BITS[32])
OPENING_PIECES, ENDING_PIECES, CHASING_PIECES = 20, 6, 12
TRADING = 860


def evaluate(position: Position) -> int:
    """How well the side to move stands."""
    mine, theirs, kings, turn = position
    opening, ending = _side_score(mine, theirs, kings, turn)
    their_opening, their_ending = _side_score(theirs, mine, kings, 1 - turn)
    opening, ending = opening - their_opening, ending - their_ending
    count = (mine | theirs).bit_count()
    if count >= OPENING_PIECES:
        ending = opening
    elif count > ENDING_PIECES:
        ending += (opening - ending) * (count - ENDING_PIECES) // (OPENING_PIECES - ENDING_PIECES)
    extra = mine.bit_count() - theirs.bit_count()
    if extra and kings and count <= CHASING_PIECES:
        if extra > 0:
            ending -= _distance_penalty(mine & kings, theirs)
        else:
            ending += _distance_penalty(theirs & kings, mine)
    # A lead in pieces is worth more as the board empties, which makes the leader trade.
    return ending + TRADING * extra // count


def _side_score(pieces: int, enemy: int, kings: int, seat: int) -> tuple[int, int]:
    """One side's worth in the opening and in the ending: its men, safe steps and kings."""
    own_kings, enemy_kings, empty = pieces & kings, enemy & kings, BOARD ^ (pieces | enemy)
    men = pieces ^ own_kings
    opening, ending = _men_score(men, seat)
    up, down = (own_kings, pieces) if seat else (pieces, own_kings)
    enemy_up, enemy_down = (enemy, enemy_kings) if seat else (enemy_kings, enemy)
    # A step next to an enemy piece that faces it is seldom one that can really be made.
    safe = empty & (SIDES | ~(enemy_up << 4 | enemy_up << 5 | enemy_down >> 4 | enemy_down >> 5))
    opening += 5 * ((up << 4 | up << 5 | down >> 4 | down >> 5) & safe).bit_count()
    # A runaway is a man with three safe steps to an empty square of the far row.
    if lanes := CROWNING_ROWS[seat] & empty:
        for _ in range(3):
            behind = lanes << 4 | lanes << 5 if seat else lanes >> 4 | lanes >> 5
            lanes |= behind & safe
        runaways = (men & behind).bit_count()
        opening, ending = opening + 27 * runaways, ending + 10 * runaways
    # A bridge is two men left on the back row, which keep the other side's men from crowning.
    if enemy != enemy_kings and men & BRIDGES[seat] == BRIDGES[seat]:
        opening, ending = opening - 11, ending + 26
    if own_kings:
        count, central = own_kings.bit_count(), (own_kings & CENTRE).bit_count()
        outlying = (own_kings & RIM).bit_count()
        opening += 4 + 207 * count + 3 * central - 24 * outlying
        ending += 19 + 126 * count + 8 * central - 5 * outlying
    return opening, ending


@lru_cache(maxsize=2048)
def _men_score(men: int, seat: int) -> tuple[int, int]:
    opening = ending = 0
    while men:
        man = men & -men
        men ^= man
        square = 32 - NUMBERS[man] if seat else NUMBERS[man] - 1
        opening += MAN_IN_OPENING[square]
        ending += MAN_IN_ENDING[square]
    return opening, ending


def _distance_penalty(kings: int, enemies: int) -> int:
    """Grows with the steps that the leader's kings must take to reach the nearest enemy piece."""
    steps = 0
    while enemies and (kings := kings & ~enemies):
        enemies |= (enemies << 4 | enemies << 5 | enemies >> 4 | enemies >> 5) & BOARD
        steps += kings.bit_count()
    return 6 * steps
