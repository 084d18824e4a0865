"""Judges chess by an engine's analysis of each position, wherever that engine runs."""

from abc import abstractmethod
from typing import Any

import chess

from ...engine.game import AnyGame
from ...engine.judgement import WIN, Judge, Judgement
from ...engine.match import Match
from ...engine.own_judge import with_move
from ...engine.review import CHANCE_LOST

MAX_CENTIPAWNS = 30_000
MAX_MOVES_TO_MATE = 250
MAX_LINE_PLIES = 40


class EngineJudge(Judge):
    """A judge that has a chess engine analyse the position before a move, and the one after it.

    The engine is given no history, since a position may come twice with no harm done.
    """

    def __init__(self, game: AnyGame, name: str) -> None:
        self._game = game
        self.name = name

    @abstractmethod
    def analyse(self, view: Any) -> Judgement:
        """The best move in a game that is not over, with its score and line."""

    def judge(self, view: Any, move: str) -> Judgement:
        judged = self.analyse(view)
        is_last_move = self._game.outcome(self._game.apply(view, move)) is not None
        if move == judged.best and not is_last_move:
            return judged
        return with_move(self._game, view, move, judged, self.analyse)


class BrowserJudge(EngineJudge):
    """A judge that is fed, position by position, by an engine in the visitor's browser.

    Send the page the FENs of `wanted`, and pass each answer to `feed`. Until a position's answer
    has come, a question that needs it raises `Judge.Waiting`.
    """

    def __init__(self, game: AnyGame, name: str) -> None:
        super().__init__(game, name)
        self._asked: dict[str, chess.Board] = {}
        self._answers: dict[str, Judgement] = {}

    def wanted(self, match: Match, start: int = 0) -> list[str]:
        """The FEN of each position, from `start` moves into the match, that has no answer yet."""
        states = match.states[start:]
        boards = {
            state.board.fen(): state.board for state in states if not self._game.outcome(state)
        }
        self._asked.update(boards)
        return [fen for fen in boards if fen not in self._answers]

    def feed(self, fen: object, answer: object) -> None:
        """Takes the page's answer for a position that was `wanted`, or raises ValueError."""
        if not isinstance(fen, str) or fen not in self._asked:
            raise ValueError("That position was not asked about.")
        self._answers[fen] = read_analysis(self._asked[fen], answer)

    def analyse(self, view: Any) -> Judgement:
        fen = view.board.fen()
        if fen not in self._answers:
            self._asked[fen] = view.board
            raise Judge.Waiting(fen)
        return self._answers[fen]


class RecheckingJudge(BrowserJudge):
    """A browser's search is short, so a verdict also needs the position after the better move.

    That position is not among those `wanted`. `Judge.Waiting` names it, by its FEN.
    """

    def judge(self, view: Any, move: str) -> Judgement:
        judged = super().judge(view, move)
        best = judged.best
        if judged.chance(best) - judged.chance(move) < CHANCE_LOST[0]:
            return judged
        again = with_move(self._game, view, best, judged, self.analyse)
        return again if again.scores[best] < judged.scores[best] else judged


def read_analysis(board: chess.Board, answer: object) -> Judgement:
    """Reads an engine's answer, trusting nothing in it. Raises ValueError with the cause.

    It has UCI's own words: `pv`, the best line, and for the side to move either `cp`, a score in
    hundredths of a pawn, or `mate`, the moves to a mate. So {"cp": 31, "pv": ["e2e4", "e7e5"]}.
    """
    if not isinstance(answer, dict):
        raise ValueError("An analysis is an object.")
    line = _read_line(board, answer.get("pv"))
    return Judgement(line[0], {line[0]: _read_score(answer)}, lines={line[0]: line})


def _read_score(answer: dict[str, object]) -> int:
    centipawns, mate = answer.get("cp"), answer.get("mate")
    if type(mate) is int and 0 < abs(mate) <= MAX_MOVES_TO_MATE:
        plies = 2 * mate - 1 if mate > 0 else -2 * mate
        return WIN - plies if mate > 0 else plies - WIN
    if type(centipawns) is int and mate is None:
        return max(-MAX_CENTIPAWNS, min(centipawns, MAX_CENTIPAWNS))
    raise ValueError("An analysis needs a score: a whole number in cp, or in mate.")


def _read_line(board: chess.Board, moves: object) -> tuple[str, ...]:
    if not isinstance(moves, list) or not moves:
        raise ValueError("An analysis needs a list of moves in pv.")
    board = board.copy(stack=False)
    line: list[str] = []
    for text in moves[:MAX_LINE_PLIES]:
        try:
            move = board.parse_uci(text) if isinstance(text, str) else None
        except ValueError:
            move = None
        if not move:  # UCI's null move, 0000, is false too.
            raise ValueError(f"Move {len(line) + 1} of the analysis is not legal.")
        line.append(board.uci(move))
        board.push(move)
    return tuple(line)
