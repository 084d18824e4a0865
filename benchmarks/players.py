"""Who can sit in a duel: our levels, now or at an earlier commit, and outside engines."""

import math
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from importlib import import_module
from io import BytesIO
from random import Random
from typing import Any

from app import Match

from . import ROOT

SIMULATIONS = 1000
STOCKFISH_SECONDS = 0.1

Player = Callable[[Match], str]


def computer(level: str, seconds: float = math.inf) -> Player:
    """It stops at its node budget, or sooner once it has had `seconds` of processor time."""

    def choose(match: Match) -> str:
        deadline = time.process_time() + seconds
        return match.suggest(level, out_of_time=lambda: time.process_time() > deadline)

    return choose


def at_revision(stack: ExitStack, revision: str, player: Player, opening: Match) -> Player:
    """`player` with the code of a git revision."""
    package = f"app_at_{revision.encode().hex()}"
    folder = stack.enter_context(tempfile.TemporaryDirectory())
    command = ["git", "archive", f"--prefix={package}/", f"{revision}:app"]
    with tarfile.open(fileobj=BytesIO(subprocess.check_output(command, cwd=ROOT))) as archive:
        archive.extractall(folder, filter="data")
    sys.path.append(folder)
    stack.callback(sys.path.remove, folder)
    twin: Match = import_module(package).load_match(opening.record())

    def choose(match: Match) -> str:
        for move in match.moves[len(twin.moves) :]:
            twin.play(move)
        return player(twin)

    return choose


def mcts(name: str, seed: int) -> Player:
    import pyspiel

    from .spiel import Mirror

    def choose(match: Match) -> str:
        mirror = Mirror(name)
        for move in match.moves:
            mirror.play(move)
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(mirror.game, rollouts, 2**0.5, SIMULATIONS, 1000, True, seed, False)
        state, actions = mirror.state.clone(), []
        while state.current_player() == mirror.state.current_player():
            actions.append(bot.step(state))
            state.apply_action(actions[-1])
        return mirror.spelled(actions)

    return choose


def perfect(chance: Random) -> Player:
    """Connect Four by an exact solver: any move that wins soonest, or else loses latest."""

    def choose(match: Match) -> str:
        board = import_module("bitbully").Board.from_moves([int(move) - 1 for move in match.moves])
        scores = _solver().score_all_moves(board)
        best = max(scores.values())
        return str(1 + chance.choice(sorted(c for c in scores if scores[c] == best)))

    return choose


@cache
def _solver() -> Any:
    return import_module("bitbully").BitBully(opening_book="12-ply-dist")


def stockfish(stack: ExitStack, elo: int | None) -> Player:
    import chess.engine

    path = shutil.which("stockfish", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if not path:
        raise RuntimeError("This needs Stockfish: apt install stockfish")
    engine = stack.enter_context(chess.engine.SimpleEngine.popen_uci(path))
    if elo:
        engine.configure({"UCI_LimitStrength": True, "UCI_Elo": elo})

    def choose(match: Match) -> str:
        board = chess.Board(match.setup)
        for move in match.moves:
            board.push_uci(move)
        return str(engine.play(board, chess.engine.Limit(time=STOCKFISH_SECONDS)).move)

    return choose
