"""A chess engine on this machine, such as Stockfish, as the judge of a review."""

import logging
import os
import subprocess
from contextlib import suppress
from dataclasses import replace
from typing import Any

import chess
import chess.engine

from ...engine.game import AnyGame
from ...engine.judgement import Judge, Judgement
from ...engine.text import clip, printable
from .engine_judge import EngineJudge, read_analysis

LIMIT = chess.engine.Limit(nodes=100_000, time=2)
PATIENCE_SECONDS = 8
HASH_MEGABYTES = 8
MAX_NAME_WIDTH = 30
CUT_SHORT_PLIES = 2

# Otherwise whatever odd thing an engine prints would land on the player's screen.
logging.getLogger("chess.engine").addHandler(logging.NullHandler())


class UciJudge(EngineJudge):
    """A judge that runs an engine as a process, and speaks UCI to it.

    The process starts at the first question, so a review that was kept needs none.
    """

    def __init__(self, game: AnyGame, command: str) -> None:
        super().__init__(game, clip(printable(os.path.basename(command)), MAX_NAME_WIDTH))
        self._command = command
        self._engine: chess.engine.SimpleEngine | None = None
        self._latest: tuple[str, Judgement] | None = None

    def analyse(self, view: Any) -> Judgement:
        """The position after one move is the position before the next, so the latest is kept."""
        board = view.scratch()
        if self._latest is None or self._latest[0] != board.fen():
            try:
                self._latest = board.fen(), read_analysis(board, self._ask(board))
            except ValueError:
                raise self._failure("it gives no score") from None
        return self._latest[1]

    def close(self) -> None:
        if engine := self._engine:
            self._engine = None
            with suppress(chess.engine.EngineError):
                engine.close()

    def _ask(self, board: chess.Board) -> dict[str, object]:
        try:
            played = self._play(board, LIMIT)
            depth = played.info.get("depth", 0)
            # Stopped half way through a depth, Stockfish gives only the start of its line.
            if depth > 1 and len(played.info.get("pv", [])) <= CUT_SHORT_PLIES:
                played = self._play(board, replace(LIMIT, depth=depth - 1))
        except TimeoutError:
            raise self._failure("it does not answer") from None
        except OSError as error:
            raise self._failure((error.strerror or "it cannot run").lower()) from None
        except chess.engine.EngineTerminatedError:
            raise self._failure("it stopped") from None
        except chess.engine.EngineError:
            raise self._failure("it cannot judge this game") from None
        if not played.move or "score" not in played.info:
            return {}
        score, line = played.info["score"].relative, played.info.get("pv", [])
        if line[:1] != [played.move]:
            line = [played.move]
        return {"cp": score.score(), "mate": score.mate(), "pv": [move.uci() for move in line]}

    def _play(self, board: chess.Board, limit: chess.engine.Limit) -> chess.engine.PlayResult:
        """As a new game each time, so that the answer does not depend on earlier ones."""
        wanted = chess.engine.INFO_SCORE | chess.engine.INFO_PV
        return self._started().play(board, limit, game=object(), info=wanted)

    def _started(self) -> chess.engine.SimpleEngine:
        if self._engine is None:
            self._engine = chess.engine.SimpleEngine.popen_uci(
                self._command, timeout=PATIENCE_SECONDS, stderr=subprocess.DEVNULL
            )
            if "Hash" in self._engine.options:
                self._engine.configure({"Hash": HASH_MEGABYTES})
        return self._engine

    def _failure(self, cause: str) -> Judge.Failed:
        return Judge.Failed(f"The engine {self.name} failed: {cause}. Parlour judged instead.")
