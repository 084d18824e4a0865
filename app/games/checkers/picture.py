"""What is on the checkers board, and what has been taken from it."""

from ...engine.picture import Cell, Look, Mark, Note, Picture, Tally, Thing
from ..chequered import chequered_board
from . import board
from .board import Position
from .notation import NAMES, SQUARES, continuations, read_path

SIDES = ("Black", "White")
MEN_EACH = 12
MAN = (Thing("man", "black"), Thing("man", "white"))
MEN = (Cell("b", "black", thing=MAN[0]), Cell("w", "black", thing=MAN[1]))
KINGS = (
    Cell("B", "black", thing=Thing("crowned man", "black")),
    Cell("W", "black", thing=Thing("crowned man", "white")),
)


def draw(position: Position, look: Look) -> Picture:
    mine, theirs, kings, turn = position
    sides = (theirs, mine) if turn else (mine, theirs)
    pieces = {
        square: (KINGS if bit & kings else MEN)[seat]
        for seat, side in enumerate(sides)
        for bit, square in SQUARES.items()
        if bit & side
    }
    marks = [Mark(kind, [NAMES[bit] for bit in read_path(move)]) for kind, move in look.moves()]
    movable = [square for bit, square in SQUARES.items() if bit & mine]
    path = read_path(look.chosen)
    if len(path) > 1:
        # In the middle of a multiple jump, the piece stands where it has got to.
        start, reached = SQUARES[path[0]], SQUARES[path[-1]]
        pieces[reached] = pieces.pop(start)
        movable.remove(start)
    if path:
        routes = [route for route, _ in continuations(position, path)]
        ends = [route[-1] for route in routes if route[-1] not in path]
        next_steps = [route[len(path)] for route in routes]
        onward = [NAMES[bit] for bit in dict.fromkeys(next_steps + ends)]
        marks += [Mark("chosen", [NAMES[bit] for bit in path]), Mark("possible", onward)]
    grid = chequered_board(pieces, turned=look.seat == 0, movable=movable, marks=marks)
    must_capture = board.jumpers(position) and not look.is_over
    status = [Note(f"{SIDES[turn]} must capture.", "second")] if must_capture else []
    tallies = [
        Tally(seat, "took", [MAN[1 - seat]] * (MEN_EACH - sides[1 - seat].bit_count()))
        for seat in (0, 1)
    ]
    return Picture([grid], status, tallies=tallies)
