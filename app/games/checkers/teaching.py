"""What a checkers move does, in a teacher's words. Each claim can be seen on the board."""

from ...engine.judgement import Line
from . import board
from .board import Position
from .evaluation import CENTRE


def merit(line: Line) -> str:
    """The most telling of the things that the first move does."""
    before, after = line.states[:2]
    path, taken = before.find(line.moves[0])
    if board.crowns(before.position, (path, taken)):
        return "makes a king"
    if line.gain is None or line.gain < 0:
        return ""
    must_capture = board.jumpers(after.position)
    if line.gain > 0:
        is_sacrifice = must_capture and not taken
        return "gives a piece away first" if is_sacrifice and line.is_gain_sure else ""
    if must_capture:
        return "trades pieces"
    if board.jumpers(_passed(before.position)):
        return "saves a piece"
    if board.jumpers(_passed(after.position)):
        return "threatens a capture"
    if path[-1] & CENTRE and not path[0] & CENTRE:
        return "brings a piece to the centre"
    return ""


def fault(line: Line) -> str:
    """What the first move leaves open to the reply."""
    if len(line.moves) < 2:
        return ""
    after = line.states[1]
    path, taken = after.find(line.moves[1])
    if taken.bit_count() > 1:
        return "allows a chain of jumps"
    return "lets the other side make a king" if board.crowns(after.position, (path, taken)) else ""


def _passed(position: Position) -> Position:
    """The position with the other side to move, which shows its threats."""
    mine, theirs, kings, turn = position
    return theirs, mine, kings, 1 - turn
