"""Whether hard is perfect late in Connect Four, and can mate a lone king."""

import argparse
from contextlib import ExitStack
from functools import cache
from random import Random

from app import new_match
from app.games.connect4 import GAME, Rack

from .habits import lone_king
from .players import stockfish

FREE_CELLS = 14


@cache
def true_value(rack: Rack) -> int:
    """By plain minimax, which shares nothing with the search."""
    if outcome := GAME.outcome(rack):
        return 0 if outcome.winner is None else -1
    best = -1
    for move in GAME.legal_moves(rack):
        if (best := max(best, -true_value(GAME.apply(rack, move)))) == 1:
            break
    return best


def connect4_mistakes(positions: int) -> int:
    """Counts only positions in which a mistake is possible."""
    chance, mistakes = Random(1), 0
    while positions:
        match = new_match("connect4", chance.randrange(1000))
        while len(match.steps) < 42 - FREE_CELLS and not match.outcome:
            match.play(chance.choice(GAME.candidates(match.state)))
        values = {move: -true_value(GAME.apply(match.state, move)) for move in match.legal_moves()}
        if len(set(values.values())) > 1:
            positions -= 1
            mistakes += values[match.suggest("hard")] < max(values.values())
        true_value.cache_clear()
    return mistakes


def moves_to_mate(piece: str, seed: int) -> int | None:
    match = lone_king(piece, seed)
    with ExitStack() as stack:
        defend = stockfish(stack, elo=None)
        while not (outcome := match.outcome):
            match.play(defend(match) if match.turn else match.suggest("hard"))
    return (len(match.moves) + 1) // 2 if outcome.winner == 0 else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=300)
    parser.add_argument("--mates", type=int, default=5)
    arguments = parser.parse_args()
    mistakes = connect4_mistakes(arguments.positions)
    print(f"Connect Four, {FREE_CELLS} cells free: {mistakes} mistakes in {arguments.positions}")
    for piece in "QR":
        moves = [moves_to_mate(piece, seed) for seed in range(arguments.mates)]
        print(f"K and {piece} against Stockfish's lone king, moves to mate: {moves}")


if __name__ == "__main__":
    main()
