"""The rules against published move counts, and against OpenSpiel."""

from collections import Counter
from random import Random

import pytest

from app import new_match
from app.games.checkers import board
from benchmarks.spiel import Mirror


def perft(game, state, depth):
    moves = [] if game.outcome(state) else game.legal_moves(state)
    if depth == 1:
        return len(moves)
    return sum(perft(game, game.apply(state, move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("checkers", [7, 49, 302, 1469, 7361, 36768]),
        ("connect4", [7, 49, 343, 2401, 16807, 117649, 823536]),
        ("chess", [20, 400, 8902, 197281]),
        ("reversi", [4, 12, 56, 244, 1396, 8200, 55092]),
    ],
)
def test_move_counts_from_the_start(name, counts):
    match = new_match(name)
    assert [perft(match.game, match.state, depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.slow
def test_the_deepest_checkers_move_counts():
    def count(position, depth):
        moves = board.legal(position)
        if depth == 1:
            return len(moves)
        return sum(count(board.after(position, move), depth - 1) for move in moves)

    assert [count(board.START, depth) for depth in (7, 8)] == [179740, 845931]


def test_every_game_of_tictactoe():
    match, results = new_match("tictactoe"), {}

    def endings(state):
        if state not in results:
            outcome, game = match.game.outcome(state), match.game
            later = [] if outcome else [game.apply(state, m) for m in game.legal_moves(state)]
            results[state] = sum(map(endings, later), Counter([outcome.winner] if outcome else []))
        return results[state]

    assert endings(match.state) == {0: 131_184, 1: 77_904, None: 46_080}
    assert len(results) == 5478


@pytest.mark.parametrize("name", ["tictactoe", "connect4", "checkers", "reversi"])
@pytest.mark.slow
def test_random_games_agree_with_openspiel_move_by_move(name):
    decided = 0
    for seed in range(60):
        match, mirror, chance = new_match(name), Mirror(name), Random(seed)
        while not (match.outcome or mirror.state.is_terminal()):
            assert sorted(match.legal_moves()) == sorted(mirror.turns())
            move = chance.choice(match.legal_moves())
            match.play(move)
            mirror.play(move)
        returns = mirror.state.returns()
        winner = returns.index(1) if 1 in returns else None
        # The two have different rules for a drawn game of checkers.
        if name != "checkers" or winner is not None:
            assert mirror.state.is_terminal()
            assert match.outcome.winner == winner
            decided += 1
    assert decided > 40
