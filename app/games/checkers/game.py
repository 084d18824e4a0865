"""The rules of English checkers, beyond how the pieces move."""

from typing import NamedTuple

from ...engine.game import Outcome, Thinking
from ...engine.judgement import Line
from ...engine.open_game import Lookahead, OpenGame
from ...engine.options import Options
from ...engine.picture import Look, Picture
from ...engine.text import counted
from . import board, computer, teaching
from .board import Move, Position
from .notation import NAMES, by_coordinates, by_numbers, read_move, read_path
from .picture import SIDES, draw
from .tree import CheckersTree

QUIET_PLIES_TO_DRAW = 80


class CheckersState(NamedTuple):
    """A game of checkers: where the pieces are, and enough of its past to tell a draw."""

    position: Position
    earlier: tuple[Position, ...] = ()
    """The positions since a capture was made or a man moved."""

    @property
    def own_pieces(self) -> int:
        """Those of the seat to move."""
        return self.position[0]

    @property
    def kings(self) -> int:
        return self.position[2]

    @property
    def turn(self) -> int:
        return self.position[3]

    def find(self, spelling: str) -> Move:
        """The legal move that is spelled so, in standard numbers."""
        return next(move for move in board.legal(self.position) if by_numbers(move) == spelling)


class Checkers(OpenGame[CheckersState]):
    """The rules of English checkers."""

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
    piece_score = 140
    strengths = computer.STRENGTHS
    finishing = computer.FINISHING

    def sides(self, options: Options) -> tuple[str, ...]:
        return SIDES

    def start(self, options: Options, setup: None) -> CheckersState:
        return CheckersState(board.START)

    def legal_moves(self, view: CheckersState) -> list[str]:
        return [by_numbers(move) for move in board.legal(view.position)]

    def parse(self, view: CheckersState, text: str) -> str:
        return by_numbers(read_move(view.position, text))

    def parse_rest(self, view: CheckersState, chosen: str, text: str) -> str:
        path, so_far = read_path(text), read_path(chosen)
        returns_home = len(so_far) > 1 and path == so_far[:1]
        starts_again = path and path[0] & view.own_pieces and not returns_home
        return self.parse(view, text if starts_again else f"{chosen} {text}")

    def apply(self, state: CheckersState, move: str) -> CheckersState:
        found = state.find(move)
        path, taken = found
        is_quiet = not taken and path[0] & state.kings
        earlier = (*state.earlier, state.position) if is_quiet else ()
        return CheckersState(board.after(state.position, found), earlier)

    def outcome(self, state: CheckersState) -> Outcome | None:
        if not board.legal(state.position):
            reason = "leaving no move" if state.own_pieces else "taking every piece"
            return Outcome(1 - state.turn, reason)
        if state.earlier.count(state.position) >= 2:
            return Outcome(None, "threefold repetition")
        if len(state.earlier) >= QUIET_PLIES_TO_DRAW:
            return Outcome(None, "40 moves each with no capture and no man moved")
        return None

    def spell(self, view: CheckersState, move: str) -> str:
        return by_coordinates(view.find(move))

    def describe(self, before: CheckersState, move: str, after: CheckersState) -> str:
        path, taken = before.find(move)
        words = f"moved {NAMES[path[0]]} to {NAMES[path[-1]]}"
        if taken:
            words += f", taking {counted(taken.bit_count(), 'piece')}"
        is_crowned = board.crowns(before.position, (path, taken))
        return f"{words}, and made a king" if is_crowned else words

    def lookahead(self, state: CheckersState) -> Lookahead:
        position = state.position
        choices = {by_numbers(move): board.after(position, move) for move in board.legal(position)}
        return Lookahead(CheckersTree(), choices, (*state.earlier, position))

    def book_moves(self, state: CheckersState, thinking: Thinking) -> list[str]:
        return computer.book_moves(state.position)

    def is_won(self, state: CheckersState) -> bool:
        return computer.is_won(state.position)

    def material(self, view: CheckersState, seat: int) -> list[tuple[str, int]]:
        mine, theirs, _, turn = view.position
        pieces = mine if seat == turn else theirs
        return [("piece", 1)] * pieces.bit_count()

    def merit(self, line: Line) -> str:
        return teaching.merit(line)

    def fault(self, line: Line) -> str:
        return teaching.fault(line)

    def picture(self, view: CheckersState, look: Look) -> Picture:
        return draw(view.position, look)
