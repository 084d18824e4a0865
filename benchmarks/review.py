"""How far the review of chess agrees with Stockfish, what it costs, and whether odds are fair.

python -m benchmarks.review GAMES.pgn [--skip N] [--games N] [--cache FILE]
python -m benchmarks.review --luck 200
"""

import argparse
import json
import shutil
import time
from contextlib import closing
from itertools import islice, pairwise
from math import exp
from pathlib import Path

import chess.engine

from app import Match, new_match, read_matches
from app.engine.review import findings, luck

from .figures import with_error

STOCKFISH_NODES = 60_000
MATE = 100_000
PLIES = 80
PLIES_BETWEEN_HARD_MOVES = 16


def stockfish_losses(matches: list[Match], cache: Path | None) -> list[float]:
    """The points of winning chance that each move lost, by lichess's curve."""
    known = json.loads(cache.read_text()) if cache and cache.exists() else {}
    games = [[s.board.fen() for s in (m.start, *(step.state for step in m.steps))] for m in matches]
    if unknown := {fen for fens in games for fen in fens} - set(known):
        path = shutil.which("stockfish") or "/usr/games/stockfish"
        with closing(chess.engine.SimpleEngine.popen_uci(path)) as engine:
            for fen in unknown:
                limit = chess.engine.Limit(nodes=STOCKFISH_NODES)
                info = engine.analyse(chess.Board(fen, chess960=True), limit, game=object())
                known[fen] = info["score"].relative.score(mate_score=MATE)
        if cache:
            cache.write_text(json.dumps(known))

    def chance(fen: str) -> float:
        return 100 / (1 + exp(-0.00368208 * known[fen]))

    return [
        chance(before) - (100 - chance(after)) for fens in games for before, after in pairwise(fens)
    ]


def compare(matches: list[Match], cache: Path | None) -> None:
    losses = stockfish_losses(matches, cache)
    verdicts, reviewing, hard_moves = [], 0.0, []
    for match in matches:
        start = time.process_time()
        verdicts += [finding.verdict for finding in findings(match)]
        reviewing += time.process_time() - start
        for ply in range(PLIES_BETWEEN_HARD_MOVES // 2, len(match.steps), PLIES_BETWEEN_HARD_MOVES):
            start = time.process_time()
            match.branch(ply).suggest("hard")
            hard_moves.append(time.process_time() - start)
    pairs = list(zip(verdicts, losses, strict=True))
    ours = [loss >= 5 for verdict, loss in pairs if verdict == "blunder"]
    theirs = [verdict in ("mistake", "blunder") for verdict, loss in pairs if loss >= 15]
    print(f"{len(matches)} games, {len(pairs)} plies")
    print(f"Our blunders that lose 5 points or more: {_share(ours)}")
    print(f"Stockfish's blunders that we call a mistake or worse: {_share(theirs)}")
    review, hard = PLIES * reviewing / len(pairs), sum(hard_moves) / len(hard_moves)
    print(f"{PLIES} plies take {review:.1f} s, which is {review / hard:.1f} hard moves")


def _share(truths: list[bool]) -> str:
    return f"{sum(truths)} of {len(truths)} ({sum(truths) / max(len(truths), 1):.0%})"


def check_luck(games: int) -> None:
    """If the odds are true, hits made less hits expected is 0 in the long run."""
    for name, options in (("battleship", {}), ("twenty-bullets", {"sonar": "on"})):
        surplus = []
        for seed in range(games):
            match = new_match(name, seed, **options)
            while not match.outcome:
                match.play("random" if match.preparing else match.suggest("medium"))
            shots = luck(list(findings(match)), 0)
            assert shots
            surplus.append(shots.hits - shots.expected)
        print(f"{name}: hits made less hits expected, {with_error(surplus, 2)} a game")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--games", type=int)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--cache", type=Path, help="keeps Stockfish's scores")
    parser.add_argument("--luck", type=int, metavar="GAMES")
    arguments = parser.parse_args()
    if arguments.luck:
        check_luck(arguments.luck)
    elif arguments.file:
        matches = islice(read_matches(arguments.file), arguments.skip, None)
        compare(list(islice(matches, arguments.games)), arguments.cache)
    else:
        parser.error("give a PGN file, or --luck")


if __name__ == "__main__":
    main()
