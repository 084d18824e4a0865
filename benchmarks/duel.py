"""Plays two sides against each other, with colours alternated and varied openings.

A side is a level (easy, medium, hard), `random`, `mcts` or `stockfish`.
"""

import argparse
import os
import shutil
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from multiprocessing import Pool
from random import Random
from statistics import fmean
from typing import NamedTuple

from app import Match, new_match

from .figures import with_error

SIDES = ("easy", "medium", "hard", "random", "mcts", "stockfish")
OPENING_PLIES = {"tictactoe": 1, "connect4": 2, "checkers": 3, "chess": 4}
SIMULATIONS = 1000
STOCKFISH_SECONDS = 0.1

Player = Callable[[Match], str]


class Played(NamedTuple):
    score: float
    seconds: list[float]
    """What each of the first side's moves took, in processor time."""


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


def opened(name: str, number: int) -> Match:
    """Games come in pairs that share an opening. In chess, medium picks it, so it hangs nothing."""
    opening, chance = new_match(name, number // 2), Random(number // 2)
    match = new_match(name, 1000 + number)
    for _ in range(OPENING_PLIES.get(name, 0)):
        move = opening.suggest("medium") if name == "chess" else chance.choice(match.legal_moves())
        opening.play(move)
        match.play(move)
    return match


def is_drawn_in_openspiel(match: Match) -> bool:
    """Its checkers stops after 40 plies without a capture, and then its bot cannot move."""
    recent = match.moves[-40:]
    return match.name == "checkers" and len(recent) == 40 and "x" not in "".join(recent)


def play(name: str, sides: tuple[str, str], elo: int, number: int) -> Played:
    match, seat, chance = opened(name, number), number % 2, Random(number)
    seconds: list[float] = []
    with ExitStack() as stack:

        def player(side: str) -> Player:
            if side in ("mcts", "stockfish"):
                return mcts(name, number) if side == "mcts" else stockfish(stack, elo)
            if side == "random":
                return lambda match: chance.choice(match.legal_moves())
            return lambda match: match.suggest(side)

        first, second = map(player, sides)
        while (outcome := match.outcome) is None:
            if "mcts" in sides and is_drawn_in_openspiel(match):
                return Played(0.5, seconds)
            began, is_first = time.process_time(), match.turn == seat
            match.play((first if is_first else second)(match))
            seconds += [time.process_time() - began] * is_first
    return Played(0.5 if outcome.winner is None else float(outcome.winner == seat), seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("sides", nargs=2, choices=SIDES)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--elo", type=int, default=1600, help="Stockfish's UCI_Elo")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    one_game = partial(play, arguments.game, tuple(arguments.sides), arguments.elo)
    with Pool(arguments.jobs) as pool:
        games = pool.map(one_game, range(arguments.games), chunksize=1)
    scores = [game.score for game in games]
    seconds = [taken for game in games for taken in game.seconds]
    print(
        f"{arguments.game}, {' against '.join(arguments.sides)}: "
        f"{with_error([100 * score for score in scores], 0, '%')} "
        f"(+{scores.count(1)} ={scores.count(0.5)} -{scores.count(0)}); "
        f"{fmean(seconds):.2f} s a move, {max(seconds):.2f} s at most"
    )


if __name__ == "__main__":
    main()
