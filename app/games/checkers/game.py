"""The rules of English checkers, beyond how the pieces move."""

from typing import NamedTuple

from ...engine.game import Outcome, Thinking
from ...engine.open_game import Lookahead, OpenGame
from ...engine.options import Options
from ...engine.picture import Look, Picture
from ...engine.text import counted
from . import board, computer
from .board import Move, Position
from .notation import NAMES, as_seen, read_move, read_path, standard
from .picture import SIDES, draw
from .tree import CheckersTree

QUIET_PLIES_TO_DRAW = 80


class Play(NamedTuple):
    position: Position
    earlier: tuple[Position, ...] = ()
    """The positions since a capture was made or a man moved."""

    @property
    def turn(self) -> int:
        return self.position[3]

    def find(self, spelling: str) -> Move:
        return next(move for move in board.legal(self.position) if standard(move) == spelling)


class Checkers(OpenGame[Play]):
    rules = (
        "Men move one square diagonally forwards, and capture by jumping. You must capture if "
        "you can. A man that reaches the far row is crowned, and then moves both ways. "
        "Leave the other side with no move to win."
    )
    more_rules = (
        "Black starts. A piece that can jump again must do so, but crowning ends the move. "
        "You may choose any capture, not only the longest. The same position three times is a "
        "draw, and so are 40 moves each with no capture and no man moved. The standard numbers "
        "work too, as in 11-15, and a chain can be given by its two ends."
    )
    how_to_move = "Type the piece's square and then where it goes, or both at once: f6 e5."
    strengths = computer.STRENGTHS
    finishing = computer.FINISHING

    def sides(self, options: Options) -> tuple[str, ...]:
        return SIDES

    def start(self, options: Options, setup: None) -> Play:
        return Play(board.START)

    def legal_moves(self, view: Play) -> list[str]:
        return [standard(move) for move in board.legal(view.position)]

    def parse(self, view: Play, text: str) -> str:
        return standard(read_move(view.position, text))

    def parse_rest(self, view: Play, chosen: str, text: str) -> str:
        path, so_far = read_path(text), read_path(chosen)
        returns_home = len(so_far) > 1 and path == so_far[:1]
        starts_again = path and path[0] & view.position[0] and not returns_home
        return self.parse(view, text if starts_again else f"{chosen} {text}")

    def apply(self, state: Play, move: str) -> Play:
        path, taken = found = state.find(move)
        is_quiet = not taken and path[0] & state.position[2]
        earlier = (*state.earlier, state.position) if is_quiet else ()
        return Play(board.after(state.position, found), earlier)

    def outcome(self, state: Play) -> Outcome | None:
        if not board.legal(state.position):
            reason = "leaving no move" if state.position[0] else "taking every piece"
            return Outcome(1 - state.turn, reason)
        if state.earlier.count(state.position) >= 2:
            return Outcome(None, "threefold repetition")
        if len(state.earlier) >= QUIET_PLIES_TO_DRAW:
            return Outcome(None, "40 moves each with no capture and no man moved")
        return None

    def spell(self, view: Play, move: str) -> str:
        return as_seen(view.find(move))

    def describe(self, before: Play, move: str, after: Play) -> str:
        path, taken = before.find(move)
        words = f"moved {NAMES[path[0]]} to {NAMES[path[-1]]}"
        if taken:
            words += f", taking {counted(taken.bit_count(), 'piece')}"
        is_crowned = path[-1] & after.position[2] and not path[0] & before.position[2]
        return f"{words}, and made a king" if is_crowned else words

    def lookahead(self, state: Play) -> Lookahead:
        position = state.position
        choices = {standard(move): board.after(position, move) for move in board.legal(position)}
        return Lookahead(CheckersTree(), choices, (*state.earlier, position))

    def book_moves(self, state: Play, thinking: Thinking) -> list[str]:
        return computer.book_moves(state.position)

    def is_won(self, state: Play) -> bool:
        return computer.is_won(state.position)

    def material(self, view: Play, seat: int) -> list[tuple[str, int]]:
        return [("piece", 1)] * view.position[seat != view.turn].bit_count()

    def picture(self, view: Play, look: Look) -> Picture:
        return draw(view.position, look)
