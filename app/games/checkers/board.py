"""How the pieces move. A set of squares is an integer, with a bit for each.

Standard square n is bit n - 1, plus a spare bit after every eight. Each diagonal step is then
a shift by 4 or 5, and a step off the side lands on a spare bit.
"""

BITS = {number: 1 << (number - 1 + (number - 1) // 8) for number in range(1, 33)}
NUMBERS = {bit: number for number, bit in BITS.items()}
BOARD = sum(BITS.values())
ROWS = [sum(BITS[4 * row + place] for place in range(1, 5)) for row in range(8)]
CROWNING_ROWS = (ROWS[7], ROWS[0])
FORWARD = ((4, 5), (-4, -5))
ANY_WAY = (4, 5, -4, -5)

Position = tuple[int, int, int, int]
"""The mover's pieces, the other side's, the kings of both, and the seat to move."""
Move = tuple[tuple[int, ...], int]
"""The squares that the piece visits, and those whose pieces it captures."""

START: Position = (sum(ROWS[:3]), sum(ROWS[5:]), 0, 0)


def shifted(squares: int, step: int) -> int:
    return squares << step if step > 0 else squares >> -step


def jumpers(position: Position) -> int:
    """The mover's pieces that can capture."""
    mine, theirs, kings, turn = position
    empty = BOARD & ~(mine | theirs)
    up = (empty >> 4 & theirs) >> 4 | (empty >> 5 & theirs) >> 5
    down = (empty << 4 & theirs) << 4 | (empty << 5 & theirs) << 5
    forwards, backwards = (down, up) if turn else (up, down)
    return mine & (forwards | (backwards & kings))


def jumps(position: Position) -> list[Move]:
    """Every capture, each followed to the end of its chain."""
    mine, theirs, kings, turn = position
    moves: list[Move] = []
    pieces = jumpers(position)
    while pieces:
        piece = pieces & -pieces
        pieces ^= piece
        # A man jumps only forwards, so reaching the far row ends its move.
        steps = ANY_WAY if piece & kings else FORWARD[turn]
        _extend((piece,), 0, steps, theirs, (BOARD & ~(mine | theirs)) | piece, moves)
    return moves


def _extend(
    path: tuple[int, ...],
    taken: int,
    steps: tuple[int, ...],
    enemies: int,
    empty: int,
    into: list[Move],
) -> None:
    """Adds to `into` every chain of jumps that begins with `path`."""
    is_finished = True
    for step in steps:
        over = shifted(path[-1], step) & enemies & ~taken
        if over and (landing := shifted(over, step) & empty):
            is_finished = False
            _extend((*path, landing), taken | over, steps, enemies, empty, into)
    if is_finished:
        into.append((path, taken))


def slides(position: Position) -> list[Move]:
    """Every move that is no capture."""
    mine, theirs, kings, turn = position
    empty = BOARD & ~(mine | theirs)
    moves: list[Move] = []
    for step in ANY_WAY if mine & kings else FORWARD[turn]:
        pieces = shifted(empty, -step) & (mine if step in FORWARD[turn] else mine & kings)
        while pieces:
            piece = pieces & -pieces
            pieces ^= piece
            moves.append(((piece, piece << step if step > 0 else piece >> -step), 0))
    return moves


def legal(position: Position) -> list[Move]:
    """A capture is compulsory, so slides count only where there is none."""
    return jumps(position) or slides(position)


def crowns(position: Position, move: Move) -> bool:
    """Whether the move makes a king."""
    _, _, kings, turn = position
    path, _ = move
    return bool(path[-1] & CROWNING_ROWS[turn] and not path[0] & kings)


def after(position: Position, move: Move) -> Position:
    mine, theirs, kings, turn = position
    path, taken = move
    start, end = path[0], path[-1]
    crown = end if kings & start else end & CROWNING_ROWS[turn]
    return theirs ^ taken, (mine ^ start) | end, (kings & ~(start | taken)) | crown, 1 - turn
