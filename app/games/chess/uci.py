"""An outside chess engine, as the judge of a review."""

import logging
import os
import subprocess
from contextlib import suppress
from typing import Any

import chess
import chess.engine

from ...engine.judgement import WIN, Expert, Judgement
from ...engine.text import clip, printable

LIMIT = chess.engine.Limit(nodes=100_000, time=2)
PATIENCE_SECONDS = 8
HASH_MEGABYTES = 8

# Otherwise whatever odd thing an engine prints would land on the player's screen.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


class Engine(Expert):
    """Its process starts at the first question, so a review that was kept needs none."""

    def __init__(self, command: str) -> None:
        self.name = clip(printable(os.path.basename(command)), 30)
        self._command = command
        self._engine: chess.engine.SimpleEngine | None = None
        self._latest: tuple[str, str, int] = ("", "", 0)

    def judge(self, view: Any, move: str) -> Judgement:
        board = view.scratch()
        best, top = self._analyse(board)
        if move == best:
            return Judgement(best, {best: top})
        board.push_uci(move)
        board.clear_stack()
        # The engine is given no history, since a position may come twice with no harm done.
        is_third_time = sum(old.epd() == board.epd() for old in view.earlier) >= 2
        if board.is_game_over() or (is_third_time and view.unclaimed <= 1):
            score = WIN - 1 if board.is_checkmate() else 0
        else:
            score = -self._analyse(board)[1]
            score -= int(score / (WIN // 2))  # A mate is one ply further off from here.
        return Judgement(best, {best: top, move: score})

    def close(self) -> None:
        if engine := self._engine:
            self._engine = None
            with suppress(chess.engine.EngineError):
                engine.close()

    def _analyse(self, board: chess.Board) -> tuple[str, int]:
        """The position after one move is the position before the next, so the latest is kept."""
        if self._latest[0] != board.fen():
            try:
                # As a new game each time, so that the answer does not depend on earlier ones.
                played = self._started().play(
                    board, LIMIT, game=object(), info=chess.engine.INFO_SCORE
                )
            except TimeoutError:
                raise self._failure("it does not answer") from None
            except OSError as error:
                raise self._failure((error.strerror or "it cannot run").lower()) from None
            except chess.engine.EngineTerminatedError:
                raise self._failure("it stopped") from None
            except chess.engine.EngineError:
                raise self._failure("it cannot judge this game") from None
            if not played.move or "score" not in played.info:
                raise self._failure("it gives no score")
            self._latest = board.fen(), played.move.uci(), _points(played.info["score"].relative)
        return self._latest[1:]

    def _started(self) -> chess.engine.SimpleEngine:
        if self._engine is None:
            self._engine = chess.engine.SimpleEngine.popen_uci(
                self._command, timeout=PATIENCE_SECONDS, stderr=subprocess.DEVNULL
            )
            if "Hash" in self._engine.options:
                self._engine.configure({"Hash": HASH_MEGABYTES})
        return self._engine

    def _failure(self, cause: str) -> Expert.Failed:
        return Expert.Failed(f"The engine {self.name} failed: {cause}. Parlour judged instead.")


def _points(score: chess.engine.Score) -> int:
    if (moves := score.mate()) is None:
        return score.score() or 0
    return WIN - (2 * moves - 1) if moves > 0 else -WIN - 2 * moves
