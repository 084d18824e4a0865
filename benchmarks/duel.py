"""Plays two sides against each other, with colours alternated and varied openings.

A side is a level (easy, medium, hard, or a number), `random`, `mcts`, `stockfish`, or `perfect` in
Connect Four, which needs `pip install bitbully`. `hard@HEAD` is that level at a git revision.
"""

import argparse
import math
import time
from contextlib import ExitStack
from functools import partial
from multiprocessing import Pool
from random import Random
from statistics import fmean
from typing import NamedTuple

from app import Match, new_match
from app.engine.levels import TOP_RANK, rank_of

from .figures import with_error
from .players import Player, at_revision, computer, mcts, perfect, stockfish

OUTSIDERS = ("random", "mcts", "stockfish", "perfect")
OPENING_PLIES = {"tictactoe": 1, "connect4": 2, "checkers": 3, "chess": 4, "reversi": 4}


class Terms(NamedTuple):
    """Who plays which game in a duel."""

    game: str
    sides: tuple[str, str]
    elo: int = 1600
    seconds: float = math.inf
    from_start: bool = False
    """The sides make their own openings."""
    goes_first: bool = False
    """The first side has seat 0 in every game."""


class Played(NamedTuple):
    """How one game of a duel went for the first side."""

    score: float
    seconds: list[float]
    """What each of the first side's moves took, in processor time."""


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


def play(terms: Terms, number: int) -> Played:
    match = new_match(terms.game, number) if terms.from_start else opened(terms.game, number)
    seat, chance = 0 if terms.goes_first else number % 2, Random(number)
    seconds: list[float] = []
    with ExitStack() as stack:

        def player(side: str) -> Player:
            if side == "mcts":
                return mcts(terms.game, number)
            if side == "stockfish":
                return stockfish(stack, terms.elo)
            if side == "perfect":
                return perfect(chance)
            if side == "random":
                return lambda match: chance.choice(match.legal_moves())
            level, _, revision = side.partition("@")
            ours = computer(level, terms.seconds)
            return at_revision(stack, revision, ours, match) if revision else ours

        first, second = map(player, terms.sides)
        while (outcome := match.outcome) is None:
            if "mcts" in terms.sides and is_drawn_in_openspiel(match):
                return Played(0.5, seconds)
            began, is_first = time.process_time(), match.turn == seat
            match.play((first if is_first else second)(match))
            if is_first:
                seconds.append(time.process_time() - began)
    return Played(0.5 if outcome.winner is None else float(outcome.winner == seat), seconds)


def report(terms: Terms, count: int, jobs: int, seed: int = 0) -> str:
    with Pool(jobs) as pool:
        games = pool.map(partial(play, terms), range(seed, seed + count), chunksize=1)
    scores = [game.score for game in games]
    seconds = [taken for game in games for taken in game.seconds]
    return (
        f"{terms.game}, {' against '.join(terms.sides)}: "
        f"{with_error([100 * score for score in scores], 0, '%')} "
        f"(+{scores.count(1)} ={scores.count(0.5)} -{scores.count(0)}); "
        f"{fmean(seconds):.2f} s a move, {max(seconds):.2f} s at most"
    )


def read_side(text: str) -> str:
    if text not in OUTSIDERS and not rank_of(text.partition("@")[0], TOP_RANK):
        raise argparse.ArgumentTypeError(f"a side is a level, or one of {', '.join(OUTSIDERS)}")
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("sides", nargs=2, type=read_side)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--elo", type=int, default=1600, help="Stockfish's UCI_Elo")
    parser.add_argument("--seconds", type=float, default=math.inf, help="the most for our moves")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--from-start", action="store_true", help="with no opening given")
    parser.add_argument("--first", action="store_true", help="the first side always starts")
    given = parser.parse_args()
    sides = tuple(given.sides)
    terms = Terms(given.game, sides, given.elo, given.seconds, given.from_start, given.first)
    print(report(terms, given.games, given.jobs, given.seed))


if __name__ == "__main__":
    main()
