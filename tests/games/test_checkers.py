import pytest

from app import IllegalMove, new_match
from app.engine.picture import Look
from app.games.checkers.board import BITS
from app.games.checkers.game import CheckersState
from tests.support import played


def arranged(black, white, kings=()):
    match = new_match("checkers", 1)
    match.start = CheckersState(
        (*(sum(BITS[n] for n in side) for side in (black, white, kings)), 0)
    )
    return match


@pytest.mark.parametrize("text", ["11-15", "11 15", "f6e5", "f6 e5", "F6-E5"])
def test_spellings(text):
    assert played("checkers", text).moves == ["11-15"]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["15-19"], "no piece on e5"),
        (["22-18"], "not your piece"),
        (["11-12"], "does not move that way"),
        (["11-18"], "jump goes over an enemy"),
        (["7-11"], "way is blocked"),
        (["1"], "way is blocked"),
        (["a6 b5"], "dark squares"),
        (["33-1"], "from 1 to 32"),
        (["11-15", "22-18", "9-13"], "capture is compulsory"),
        (["11-15", "21-17", "15-11"], "does not move that way"),
        (["f6"], "can go to e5 or g5"),
    ],
)
def test_refusals_name_the_cause(moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        played("checkers", *moves)


def test_a_chain_must_be_finished_and_can_be_given_by_its_ends():
    match = arranged([1], [6, 15, 32])
    with pytest.raises(IllegalMove, match="must go on"):
        match.play("1x10")
    match.play("1x19")
    assert match.moves == ["1x10x19"]


def test_a_chain_can_be_dragged_to_its_end():
    match = arranged([1], [6, 15, 32])
    [grid] = match.game.picture(match.state, Look(0, chosen="b8")).grids
    assert [mark.cells for mark in grid.marks if mark.kind == "possible"] == [["d6", "f4"]]
    assert match.read(0, grid.named()["f4"].tap, "b8") == ["1x10x19"]


def test_ends_that_fit_two_chains_are_refused():
    match = arranged([2], [6, 7, 14, 15])
    with pytest.raises(IllegalMove, match="More than one"):
        match.play("2x18")
    assert sorted(match.legal_moves()) == ["2x11x18", "2x9x18"]


def test_crowning_ends_the_move_but_a_king_jumps_on():
    assert arranged([22], [26, 27]).legal_moves() == ["22x31"]
    assert arranged([22], [26, 27], kings=[22]).legal_moves() == ["22x31x24"]


def test_a_king_may_jump_round_to_its_own_square():
    match = arranged([2], [6, 7, 14, 15], kings=[2])
    match.play("2x9x18x11x2")
    assert match.outcome == (0, "taking every piece", None)


def test_a_player_with_no_move_loses():
    match = arranged([1, 6], [5])
    match.play("6-10")
    assert match.outcome == (0, "leaving no move", None)


def test_threefold_repetition():
    match = arranged([1], [32], kings=[1, 32])
    for move in ["1-5", "32-28", "5-1", "28-32"] * 2:
        assert match.outcome is None
        match.play(move)
    assert match.outcome == (None, "threefold repetition", None)


def test_forty_quiet_moves_each_are_a_draw():
    match = arranged([1], [32], kings=[1, 32])
    black, white = [1, 5, 9, 14, 10, 7, 2, 6], [32, 28, 24, 19, 23, 27, 31, 26, 23, 27]
    for turn in range(40):
        assert match.outcome is None
        for tour in (black, white):
            match.play(f"{tour[turn % len(tour)]}-{tour[(turn + 1) % len(tour)]}")
    assert "40 moves each" in match.outcome.reason


@pytest.mark.slow
def test_hard_wins_with_two_kings_against_one():
    match = arranged([1, 2], [32], kings=[1, 2, 32])
    while not match.outcome:
        match.play(match.suggest("medium" if match.turn else "hard"))
    assert match.outcome.winner == 0
