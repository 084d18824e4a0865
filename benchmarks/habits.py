"""What a player notices of each level: its openings, its guard against rote tricks, its finish."""

import argparse
from collections import Counter
from random import Random

import chess

from app import Match, new_match
from app.engine.levels import TOP_RANK, level_names
from app.games.checkers import GAME as CHECKERS
from app.games.checkers.board import BITS
from app.games.checkers.game import CheckersState

FIRST_MOVES = (("chess", "e2e4"), ("chess", "d2d4"), ("checkers", "11-15"))
SCHOLARS_MATES = (
    ("e2e4 f1c4 d1h5 h5f7", "e2e4 d1h5 f1c4 h5f7", "e2e4 f1c4 d1f3 f3f7"),
    ("e7e5 f8c5 d8h4 h4f2", "e7e5 d8h4 f8c5 h4f2", "e7e5 f8c5 d8f6 f6f2"),
)
"""For White, and for Black."""


def replies(name: str, first: str, level: str, games: int = 40) -> Counter[str]:
    found: Counter[str] = Counter()
    for seed in range(games):
        match = new_match(name, seed)
        match.play(first)
        found[match.suggest(level)] += 1
    return found


def falls_for(name: str, level: str, seed: int) -> bool:
    """Whether rote wins, from either seat: a scholar's mate, or filling one column."""
    match, seat = new_match(name, seed), seed % 2
    rote = SCHOLARS_MATES[seat][seed % 3].split() if name == "chess" else str(seed % 7 + 1) * 6
    for move in rote:
        if match.turn != seat:
            match.play(match.suggest(level))
        if move not in match.legal_moves():
            return False
        match.play(move)
        if outcome := match.outcome:
            return outcome.winner == seat
    return False


def lone_king(piece: str, seed: int) -> Match:
    """White has a king and `piece`, placed at random, and the move."""
    chance, board = Random(seed), chess.Board(None)
    while not board.is_valid() or board.is_game_over():
        pieces = map(chess.Piece.from_symbol, f"Kk{piece}")
        board.set_piece_map(dict(zip(chance.sample(range(64), 3), pieces, strict=True)))
    return new_match("chess", seed, fen=board.fen())


def three_kings_to_one(seed: int) -> Match:
    match, chance = new_match("checkers", seed), Random(seed)
    while True:
        *own, other = chance.sample(list(BITS.values()), 4)
        match.start = CheckersState((sum(own), other, sum(own) | other, 0))
        if not CHECKERS.outcome(match.start):
            return match


def finishes(match: Match, level: str) -> bool:
    """Whether seat 0 wins against medium."""
    while not (outcome := match.outcome):
        match.play(match.suggest("medium" if match.turn else level))
    return outcome.winner == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", nargs="+", default=level_names(TOP_RANK))
    parser.add_argument("--games", type=int, default=100, help="for each trick")
    parser.add_argument("--endings", type=int, default=20)
    arguments = parser.parse_args()
    games, endings = range(arguments.games), range(arguments.endings)
    for level in arguments.levels:
        print(f"Level {level}")
        for name, first in FIRST_MOVES:
            print(f"  replies to {first}: {sorted(replies(name, first, level).values())}")
        for name in ("chess", "connect4"):
            lost = sum(falls_for(name, level, seed) for seed in games)
            print(f"  {name}: lost {lost} of {len(games)} to rote")
        for label, matches in (
            ("queen against a lone king", [lone_king("Q", seed) for seed in endings]),
            ("rook against a lone king", [lone_king("R", seed) for seed in endings]),
            ("three kings against one", [three_kings_to_one(seed) for seed in endings]),
        ):
            won = sum(finishes(match, level) for match in matches)
            print(f"  {label}: won {won} of {len(matches)}", flush=True)


if __name__ == "__main__":
    main()
