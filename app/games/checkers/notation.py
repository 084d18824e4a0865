"""Reads a typed move, in the board's own coordinates or the standard numbers."""

import re

from ...engine.game import IllegalMove, Incomplete
from ...engine.text import listed, quoted, whole_number
from ..chequered import SQUARE_NAMES
from .board import ANY_WAY, BITS, FORWARD, NUMBERS, Move, Position, jumpers, legal, shifted

TOKENS = re.compile(r"[a-wyz]\d*|\d+|[^\sx,:-]")


def _square(number: int) -> int:
    """Standard square 1 is b8, and 32 is g1."""
    row, place = divmod(number - 1, 4)
    return (7 - row) * 8 + 2 * place + (row + 1) % 2


SQUARES = {bit: _square(number) for number, bit in BITS.items()}
NAMES = {bit: SQUARE_NAMES[square] for bit, square in SQUARES.items()}
BITS_BY_NAME = {name: bit for bit, name in NAMES.items()}


def by_numbers(move: Move) -> str:
    """A move as books and records spell it: 11-15, or 26x17x10."""
    path, taken = move
    return ("x" if taken else "-").join(str(NUMBERS[bit]) for bit in path)


def by_coordinates(move: Move) -> str:
    """A move by the labels round the board: f6-e5."""
    path, taken = move
    return ("x" if taken else "-").join(NAMES[bit] for bit in path)


def read_path(text: str) -> tuple[int, ...]:
    return tuple(map(_read_square, TOKENS.findall(text.lower().replace("to", " "))))


def _read_square(token: str) -> int:
    if bit := BITS_BY_NAME.get(token) or BITS.get(whole_number(token) or 0):
        return bit
    if token in SQUARE_NAMES:
        raise IllegalMove(f"No piece can be on {token}: they keep to the dark squares.")
    raise IllegalMove(f"A square is a1 to h8, or a number from 1 to 32, not {quoted(token)}.")


def continuations(position: Position, path: tuple[int, ...]) -> list[Move]:
    """The legal moves that begin with `path`."""
    return [move for move in legal(position) if move[0][: len(path)] == path]


def read_move(position: Position, text: str) -> Move:
    path = read_path(text)
    if not path:
        raise IllegalMove("Type the piece's square and then where it goes, as in c3 d4.")
    onward = continuations(position, path)
    by_ends = [
        move
        for move in legal(position)
        if len(path) > 1 and move[0][: len(path) - 1] == path[:-1] and move[0][-1] == path[-1]
    ]
    matches = [move for move in onward if move[0] == path] or by_ends
    if len(matches) == 1:
        return matches[0]
    if matches:
        chains = listed([by_coordinates(move) for move in matches[:2]])
        raise IllegalMove(f"More than one chain ends there. Type each jump: {chains}.")
    if not onward:
        raise IllegalMove(_why_not(position, path))
    places = sorted({NAMES[move[0][len(path)]] for move in onward})
    opening = "The jump must go on" if len(path) > 1 else f"{NAMES[path[0]]} can go"
    chosen = " ".join(NAMES[bit] for bit in path)
    raise Incomplete(f"{opening} to {listed(places)}.", chosen, "destination")


def _why_not(position: Position, path: tuple[int, ...]) -> str:
    """Why no legal move begins with `path`, in words for the player."""
    mine, theirs, kings, turn = position
    start = path[0]
    if start & theirs:
        return f"The piece on {NAMES[start]} is not your piece."
    if not start & mine:
        return f"There is no piece on {NAMES[start]}."
    steps = ANY_WAY if start & kings else FORWARD[turn]
    good = max((n for n in range(1, len(path)) if continuations(position, path[:n])), default=1)
    if len(path) > 1:
        here, there = path[good - 1], path[good]
        reaches = [
            (step, far) for step in steps for far in (1, 2) if shifted(here, step * far) == there
        ]
        if not reaches:
            return f"A {'king' if start & kings else 'man'} does not move that way."
        if there & (mine | theirs):
            return f"The way is blocked: {NAMES[there]} is taken."
        step, far = reaches[0]
        if far == 2 and not shifted(here, step) & theirs:
            return "It does not move that way: a jump goes over an enemy piece."
        if good > 1 and far == 1:
            return "It does not move that way: only another jump can follow a jump."
    if jumpers(position):
        return (
            f"A capture is compulsory: {listed([by_coordinates(m) for m in legal(position)[:2]])}."
        )
    return f"The way is blocked: the piece on {NAMES[start]} cannot move."
