from random import Random

import pytest

from app import IllegalMove, new_match
from app.engine.picture import Look
from app.games.reversi import GAME
from tests.support import played

BLACK_IS_STUCK = "d3 c3 e6 d2 d1 e1 b2 c1"
SHORTEST_GAME = "e6 f4 e3 f6 g5 d6 e7 f5 c5"
DRAWN_GAME = (
    "d3 c3 f5 e3 c2 d6 c4 c5 c7 g5 e6 e7 f6 f4 b5 g7 d7 b1 h5 a6 f7 c6 e2 g8 h8 b8 b7 h7 b6 d2 "
    "g3 f1 f3 d8 f8 g6 c1 h3 a4 g4 d1 e1 b4 a3 b3 a5 g2 c8 e8 h2 h6 b2 a1 h4 g1 a2 a8 a7 f2 h1"
)


def after(moves):
    return played("reversi", *moves.split())


@pytest.mark.parametrize("text", ["d3", "D3", "d 3", "3d", "d,3", "1. d3!"])
def test_a_square_may_be_typed_in_several_ways(text):
    assert played("reversi", text).moves == ["d3"]


@pytest.mark.parametrize(
    ("moves", "text", "cause"),
    [
        ("", "d4", "already a disc on d4"),
        ("", "a1", "would trap no white disc"),
        ("d3", "a1", "would trap no black disc"),
        ("", "i9", "from a1 to h8"),
        ("", "pass", "cannot pass while you have a move"),
        (BLACK_IS_STUCK, "a1", "you must pass"),
    ],
)
def test_a_refusal_names_its_cause(moves, text, cause):
    with pytest.raises(IllegalMove, match=cause):
        after(moves).play(text)


def test_a_side_with_no_move_passes_by_word_or_button():
    match = after(BLACK_IS_STUCK)
    before = match.state
    assert (match.outcome, match.legal_moves(), GAME.shortcuts(before)) == (
        None,
        ["pass"],
        ("pass",),
    )
    match.play("Pass")
    assert (match.turn, match.state.discs(), GAME.shortcuts(match.state)) == (1, before.discs(), ())
    assert GAME.describe(before, "pass", match.state) == "had no move, and passed"


@pytest.mark.parametrize(
    ("moves", "winner", "reason"),
    [(SHORTEST_GAME, 0, "13 discs to 0"), (DRAWN_GAME, None, "32 discs to 32")],
)
def test_the_game_ends_when_neither_side_can_move(moves, winner, reason):
    assert after(moves).outcome == (winner, reason, None)


def test_the_picture_marks_the_moves_and_counts_the_discs():
    before, state = after("").state, after("d3").state
    picture = GAME.picture(state, Look())
    assert picture.grids[0].marks == [("possible", ["c3", "e3", "c5"])]
    assert picture.grids[0].named()["d4"].thing.colour == "black"
    assert picture.status[0].text == "Black 4, White 1"
    assert GAME.describe(before, "d3", state) == "played d3 and flipped 1 disc"


@pytest.mark.slow
def test_hard_is_perfect_with_seven_squares_empty():
    def result(state):
        if outcome := GAME.outcome(state):
            return {0: 1, 1: -1, None: 0}[outcome.winner]
        results = [result(GAME.apply(state, move)) for move in GAME.legal_moves(state)]
        return min(results) if state.turn else max(results)

    could_err = 0
    for seed in range(20):
        match, chance = new_match("reversi", seed), Random(seed)
        while sum(move != "pass" for move in match.moves) < 53:
            match.play(chance.choice(match.legal_moves()))
        results = {move: result(GAME.apply(match.state, move)) for move in match.legal_moves()}
        assert results[match.suggest("hard")] == (min if match.turn else max)(results.values())
        could_err += len(set(results.values())) > 1
    assert could_err >= 3
