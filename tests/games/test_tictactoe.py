import pytest

from app import IllegalMove, new_match
from tests.support import played


def test_a_win_on_the_last_cell_is_not_a_draw():
    match = played("tictactoe", "1 1", "1 2", "2 1", "1 3", "2 3", "2 2", "3 2", "3 3", "3 1")
    assert match.outcome.winner == 0


@pytest.mark.parametrize("text", ["2 3", "23", "2,3", " 2, 3 ", "2-3", "(2, 3)"])
def test_spellings(text):
    assert played("tictactoe", text).moves == ["2 3"]
    assert played("tictactoe").read(0, text, chosen="1") == ["2 3"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((bad, "row is a number from 1 to 3") for bad in ("0 1", "-1 1", "1.5 1", "4 1", "a")),
        ("1 4", "column is a number from 1 to 3"),
        ("1", "column is missing"),
        ("2 2", "already taken"),
        ("  ", "Type a row and then a column"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(IllegalMove, match=cause):
        played("tictactoe", "2 2", text)


@pytest.mark.parametrize("seed", range(5))
def test_medium_wins_before_it_blocks_and_blocks_otherwise(seed):
    assert played("tictactoe", "1 1", "2 1", "1 2", "2 2", seed=seed).suggest("medium") == "1 3"
    assert played("tictactoe", "1 1", "2 2", "1 2", seed=seed).suggest("medium") == "1 3"


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.slow
def test_hard_never_loses_whatever_is_played(seat):
    match = new_match("tictactoe", seed=seat)

    def winners():
        if match.outcome:
            return {match.outcome.winner}
        found = set()
        for move in [match.suggest("hard")] if match.turn == seat else match.legal_moves():
            match.play(move)
            found |= winners()
            match.undo()
        return found

    assert winners() == {seat, None}
