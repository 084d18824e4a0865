import pytest

from app import IllegalMove
from benchmarks.endgames import connect4_mistakes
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


@pytest.mark.slow
def test_hard_is_perfect_with_fourteen_cells_free():
    assert connect4_mistakes(25) == 0
