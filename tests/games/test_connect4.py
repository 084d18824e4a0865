from functools import cache
from random import Random

import pytest

from app import IllegalMove, new_match
from app.games.connect4 import GAME
from tests.support import played


def test_only_a_full_column_is_refused():
    match = played("connect4", *"444444")
    with pytest.raises(IllegalMove, match="Column 4 is full"):
        match.play("4")
    assert match.legal_moves() == list("123567")


@pytest.mark.parametrize("moves", ["1212121", "1122334", "12233434474", "76655454414"])
def test_four_in_a_column_a_row_or_either_diagonal_wins(moves):
    assert played("connect4", *moves).outcome.winner == 0


@pytest.mark.parametrize("text", ["0", "8", "-1", "1.5", "12", "a"])
def test_other_columns_are_refused_with_the_range(text):
    with pytest.raises(IllegalMove, match="from 1 to 7"):
        played("connect4", text)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_computer_moves_even_when_every_move_loses(level):
    match = played("connect4", *"33445")
    assert match.suggest(level) in match.legal_moves()


@cache
def true_value(state):
    if outcome := GAME.outcome(state):
        return 0 if outcome.winner is None else -1
    best = -1
    for move in GAME.legal_moves(state):
        if (best := max(best, -true_value(GAME.apply(state, move)))) == 1:
            break
    return best


def test_hard_is_perfect_with_fourteen_cells_free():
    chance, contested = Random(1), 0
    while contested < 25:
        match = new_match("connect4", chance.randrange(1000))
        while len(match.steps) < 28 and not match.outcome:
            match.play(chance.choice(GAME.candidates(match.state)))
        if not match.outcome:
            values = {m: -true_value(GAME.apply(match.state, m)) for m in match.legal_moves()}
            assert values[match.suggest("hard")] == max(values.values())
            contested += len(set(values.values())) > 1
