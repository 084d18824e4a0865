"""Plays each level against the one below it, from the first move, with seats alternated."""

import argparse

from app import new_match
from app.engine.levels import level_names

from .duel import Terms, report

GAMES = ("tictactoe", "connect4", "checkers", "chess", "reversi")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=GAMES, metavar="game")
    parser.add_argument("--levels", nargs="+", type=int, help="only these, by number")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    for name in arguments.names:
        levels = level_names(new_match(name).game.top_rank)
        for rank in arguments.levels or range(2, len(levels) + 1):
            terms = Terms(name, (levels[rank - 1], levels[rank - 2]), from_start=True)
            print(report(terms, arguments.games, arguments.jobs, arguments.seed), flush=True)


if __name__ == "__main__":
    main()
