"""Tic-tac-toe."""

import re
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from ..engine.game import IllegalMove, Incomplete, Outcome, Taken, Thinking
from ..engine.judgement import Line
from ..engine.open_game import OpenGame
from ..engine.options import PLAYERS, Option, Options
from ..engine.picture import Cell, Grid, Look, Mark, Picture, Thing
from ..engine.search import Strength
from ..engine.text import quoted
from .threats import threat_fault, threat_merit

LABELS = ("1", "2", "3")
MOVES = tuple(f"{row} {column}" for row in LABELS for column in LABELS)
NAMES = tuple(f"row {row} column {column}" for row in LABELS for column in LABELS)
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
FREE = " "
BOTH_AT_ONCE = re.compile(r"\(?([1-3]) ?[-,;:/x]? ?([1-3])\)?")


class Board(NamedTuple):
    """A game of tic-tac-toe: nine characters, row by row; each seat's mark; and the seat to
    move."""

    cells: str
    marks: tuple[str, ...]
    turn: int

    def winning_line(self) -> tuple[int, ...]:
        """The indexes of three in a row, or nothing."""
        for a, b, c in LINES:
            if self.cells[a] != FREE and self.cells[a] == self.cells[b] == self.cells[c]:
                return (a, b, c)
        return ()

    def passed(self) -> "Board":
        """The same board with the other side to move."""
        return self._replace(turn=1 - self.turn)


def _parts(text: str) -> list[str]:
    """The row and the column, or as many of them as were typed."""
    both = BOTH_AT_ONCE.fullmatch(text)
    return list(both.groups()) if both else text.replace(",", " ").split()


class TicTacToe(OpenGame[Board]):
    """The rules of tic-tac-toe, and its three levels."""

    rules = (
        "Take turns to mark a free cell. Three in a row, a column or a diagonal wins. "
        "A full board is a draw."
    )
    more_rules = (
        "Player 1 picks x or y, and the other side takes the one left. The easy computer "
        "plays at random, medium takes wins and blocks yours, and hard never loses."
    )
    how_to_move = "Type a row and then a column, from 1 to 3, or both at once: 2 3."
    own_options = (
        PLAYERS._replace(place="question"),
        Option(
            "mark",
            "Mark",
            ("x", "y"),
            place="question",
            about="Player 1, pick your character.",
            refusal="wrong input",
        ),
    )
    top_rank = 3
    level_notes = ("moves at random", "sees a win and blocks yours", "never loses")
    strengths: ClassVar[Mapping[str, Strength]] = {"hard": Strength(depth=9, nodes=10**6, noise=0)}

    def sides(self, options: Options) -> tuple[str, ...]:
        x_starts = (options["mark"] == "x") == (options["first"] == "me")
        return ("x", "y") if x_starts else ("y", "x")

    def start(self, options: Options, setup: None) -> Board:
        return Board(FREE * 9, self.sides(options), turn=0)

    def legal_moves(self, view: Board) -> list[str]:
        return [move for move, cell in zip(MOVES, view.cells, strict=True) if cell == FREE]

    def prompt(self, view: Board) -> str:
        return "row (1-3)"

    def parse(self, view: Board, text: str) -> str:
        parts = _parts(text)
        if not 1 <= len(parts) <= 2:
            raise IllegalMove(self.how_to_move)
        for part, axis in zip(parts, ("row", "column"), strict=False):
            if part not in LABELS:
                raise IllegalMove(f"The {axis} is a number from 1 to 3, not {quoted(part)}.")
        if len(parts) == 1:
            raise Incomplete(f"Row {parts[0]}: the column is missing.", parts[0], "column (1-3)")
        move = " ".join(parts)
        if view.cells[MOVES.index(move)] != FREE:
            raise Taken(f"Row {parts[0]}, column {parts[1]} is already taken.")
        return move

    def parse_rest(self, view: Board, chosen: str, text: str) -> str:
        is_whole_move = len(_parts(text)) > 1
        return self.parse(view, text if is_whole_move else f"{chosen} {text}")

    def apply(self, state: Board, move: str) -> Board:
        index = MOVES.index(move)
        cells = state.cells[:index] + state.marks[state.turn] + state.cells[index + 1 :]
        return Board(cells, state.marks, 1 - state.turn)

    def outcome(self, state: Board) -> Outcome | None:
        if state.winning_line():
            return Outcome(1 - state.turn, "three in a row")
        return None if FREE in state.cells else Outcome(None, "a full board")

    def describe(self, before: Board, move: str, after: Board) -> str:
        return f"marked row {move[0]}, column {move[2]}"

    def plies_to_solve(self, state: Board) -> int:
        return state.cells.count(FREE)

    def suggest(self, view: Board, thinking: Thinking) -> str:
        if thinking.level == "hard":
            return super().suggest(view, thinking._replace(out_of_time=lambda: False))
        moves = self.legal_moves(view)
        if thinking.level == "medium":
            # Its own win if it has one, and else the cell where the other side would win.
            for board in (view, view.passed()):
                if wins := [move for move in moves if self.apply(board, move).winning_line()]:
                    return thinking.chance.choice(wins)
        return thinking.chance.choice(moves)

    def merit(self, line: Line) -> str:
        return threat_merit(self, line)

    def fault(self, line: Line) -> str:
        return threat_fault(self, line)

    def picture(self, view: Board, look: Look) -> Picture:
        cells = [
            Cell(FREE, tap=move) if mark == FREE else _marked_cell(mark)
            for move, mark in zip(MOVES, view.cells, strict=True)
        ]
        marks = [Mark(kind, [NAMES[MOVES.index(move)]]) for kind, move in look.moves()]
        if line := view.winning_line():
            marks.append(Mark("win", [NAMES[index] for index in line]))
        rows = [cells[:3], cells[3:6], cells[6:]]
        places = _marked_cell(view.marks[view.turn])
        return Picture([Grid(rows, LABELS, LABELS, lined=True, marks=marks, places=places)])


def _marked_cell(mark: str) -> Cell:
    return Cell(mark, "first" if mark == "x" else "second", thing=Thing("letter"))


GAME = TicTacToe()
