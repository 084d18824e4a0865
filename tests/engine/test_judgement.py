from random import Random

import pytest

from app import new_match
from app.engine.judgement import Effort, Judgement
from benchmarks.endgames import true_value

OPEN = ["tictactoe", "connect4", "checkers", "chess"]


def after(name, *moves, seed=1, **options):
    match = new_match(name, seed, **options)
    for move in moves:
        match.play(move)
    return match


def judged(match, *moves, **effort):
    return match.game.judge_moves(match.view(match.turn), moves, Effort(**effort))


@pytest.mark.parametrize("name", OPEN)
def test_the_same_question_gets_the_same_answer_and_nothing_beats_the_best(name):
    moves = new_match(name).legal_moves()
    first, second = (judged(after(name, seed=seed), *moves, nodes=1500) for seed in (1, 2))
    assert first == second
    assert set(first.scores) == set(moves)
    assert first.scores[first.best] == max(first.scores.values())


def test_a_played_move_is_scored_beside_the_best_within_the_budget():
    match = after("chess", "e4", "e5", "Qh5", "Nc6")
    judgement = judged(match, "h5e5", nodes=2000)
    assert judgement.chance(judgement.best) > 0.35 > 0.1 > judgement.chance("h5e5")
    assert judgement.depth >= 2
    assert 2000 <= judgement.nodes < 2000 + 256
    assert not judgement.is_exact


def test_a_forced_end_is_counted_in_plies():
    match = after("chess", "e4", "e5", "Qh5", "Nc6", "Bc4")
    judgement = judged(match, "g8f6", nodes=3000)
    assert (judgement.ends_in("g8f6"), judgement.ends_in(judgement.best)) == (-2, None)
    match.play("Nf6")
    judgement = judged(match)
    assert (judgement.best, judgement.ends_in("h5f7"), judgement.chance("h5f7")) == ("h5f7", 1, 1)


def test_an_interrupted_search_still_scores_what_it_was_asked():
    judgement = judged(after("chess", "e4", "e5"), "a2a3", out_of_time=lambda: True)
    assert {"a2a3", judgement.best} <= set(judgement.scores)
    assert judgement.nodes <= 256


def test_an_exact_solve_can_be_interrupted_and_is_then_not_exact():
    judgement = judged(after("tictactoe"), out_of_time=lambda: True)
    assert judgement.nodes <= 256
    assert not judgement.is_exact


def test_only_a_third_repetition_is_judged_a_draw():
    shuffle = ("Qb2", "Kf8", "Qb1", "Ke8")
    fen = "4k3/8/8/8/8/8/8/KQ6 w - - 0 1"
    assert judged(after("chess", *shuffle, fen=fen), "b1b2", depth=2).scores["b1b2"] > 500
    match = after("chess", *shuffle, *shuffle[:3], fen=fen)
    assert judged(match, "f8e8", depth=2).scores["f8e8"] == 0


def test_tic_tac_toe_is_judged_exactly_whatever_the_effort():
    match = after("tictactoe", "1 1")
    judgement = judged(match, *match.legal_moves(), nodes=1)
    assert judgement.is_exact
    assert [move for move, score in judgement.scores.items() if score == 0] == ["2 2"]
    assert {judgement.ends_in(move) for move in match.legal_moves()} == {None, -6}


@pytest.mark.parametrize("seed", range(8))
def test_connect_four_is_judged_exactly_from_fourteen_free_cells(seed):
    chance, match = Random(seed), new_match("connect4")
    while len(match.steps) < 28 or match.outcome:
        match = new_match("connect4") if match.outcome else match
        match.play(chance.choice(match.game.candidates(match.state)))
    judgement = judged(match, *match.legal_moves(), nodes=1)
    assert judgement.is_exact
    for move in match.legal_moves():
        assert 2 * judgement.chance(move) - 1 == -true_value(match.game.apply(match.state, move))


def test_no_move_is_judged_better_than_the_books():
    assert judged(after("connect4"), *"1234567", depth=2).best == "4"


def test_battleship_is_judged_by_the_odds_and_never_by_the_hidden_fleet():
    assert judged(after("battleship")) is None
    one, other = (judged(after("battleship", "random", "random", seed=seed)) for seed in (1, 2))
    assert one == other
    assert one.are_odds
    assert sum(one.scores.values()) == pytest.approx(19)
    assert one.chance(one.best) > one.chance("0")


def test_a_solo_game_is_judged_by_the_odds():
    blind = judged(after("twenty-bullets"))
    assert set(blind.scores.values()) == {20 / 64}
    heard = judged(after("twenty-bullets", "D4", sonar="on"))
    assert heard.chance("D5") == pytest.approx(heard.chance("C3"), abs=0.01)
    assert heard.chance("D5") != pytest.approx(heard.chance("H8"), abs=0.01)
    assert "D4" not in heard.scores


def test_a_clear_lead_is_about_three_points_in_four():
    judgement = Judgement("a", {"a": 100, "b": 0}, clear_lead=100)
    assert (round(judgement.chance("a"), 2), judgement.chance("b")) == (0.73, 0.5)
