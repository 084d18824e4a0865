"""Judges that are far stronger than the review's, to measure it by. Their answers are cached."""

import json
import shutil
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from math import exp
from pathlib import Path
from typing import NamedTuple

from app import Match
from app.engine.judgement import Effort

STOCKFISH_NODES = 100_000
MATE = 100_000
DEEP_NODES = {"checkers": 300_000, "reversi": 150_000}


class Answer(NamedTuple):
    """The chance of a win for the seat to move, where a draw counts a half, and the best play."""

    chance: float
    line: list[str]


class Oracle:
    """Stockfish for chess, an exact solver for Connect Four, and else a far deeper search."""

    def __init__(self, stack: ExitStack, name: str, cache: Path | None) -> None:
        self._cache = cache
        self._known: dict[str, Answer] = {}
        if cache and cache.exists():
            for row in cache.read_text().splitlines():
                key, chance, line = json.loads(row)
                self._known[key] = Answer(chance, line)
        self._ask: Callable[[Match], Answer] = _deep_search
        if name == "chess":
            self._ask = _stockfish(stack)
        elif name == "connect4":
            self._ask = _solver()

    def ask(self, match: Match) -> Answer:
        if outcome := match.outcome:
            return Answer(0.5 if outcome.winner is None else 0.0, [])
        key = match.game.write_position(match.state) if match.name == "chess" else repr(match.state)
        if key not in self._known:
            self._known[key] = self._ask(match)
            if self._cache:
                with self._cache.open("a") as file:
                    print(json.dumps([key, *self._known[key]]), file=file)
        return self._known[key]

    def after(self, match: Match, move: str) -> Answer:
        """The mover's chance once `move` is played, and the line from that move on."""
        branch = match.branch()
        branch.play(move)
        chance, line = self.ask(branch)
        return Answer(1 - chance, [move, *line])

    def best_play(self, match: Match, move: str, plies: int) -> list[str]:
        """So many plies from `move` on, or to the end. A line that stops short is asked on from."""
        branch, line = match.branch(), [move]
        while line:
            for each in line:
                if branch.outcome or len(branch.steps) == len(match.steps) + plies:
                    return branch.moves[len(match.steps) :]
                branch.play(each)
            line = self.ask(branch).line
        return branch.moves[len(match.steps) :]


def _stockfish(stack: ExitStack) -> Callable[[Match], Answer]:
    import chess.engine

    path = shutil.which("stockfish") or "/usr/games/stockfish"
    engine = stack.enter_context(chess.engine.SimpleEngine.popen_uci(path, timeout=None))

    def ask(match: Match) -> Answer:
        limit = chess.engine.Limit(nodes=STOCKFISH_NODES)
        info = engine.analyse(match.state.board, limit, game=object())
        centipawns = info["score"].relative.score(mate_score=MATE)
        chance = 1 / (1 + exp(-0.00368208 * centipawns))  # lichess's curve
        return Answer(chance, [move.uci() for move in info["pv"]])

    return ask


def _solver() -> Callable[[Match], Answer]:
    bitbully = import_module("bitbully")
    solver = bitbully.BitBully(opening_book="12-ply-dist")

    def ask(match: Match) -> Answer:
        board = bitbully.Board.from_moves([int(move) - 1 for move in match.moves])
        best = max(solver.score_all_moves(board).values())
        if best == 0:
            return Answer(0.5, [])
        return Answer(1.0 if best > 0 else 0.0, [])

    return ask


def _deep_search(match: Match) -> Answer:
    judged = match.game.judge_moves(
        match.state, (), Effort(DEEP_NODES[match.name], with_lines=True)
    )
    assert judged
    return Answer(judged.chance(judged.best), list(judged.line(judged.best)))
