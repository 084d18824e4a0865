"""What every ladder promises. `benchmarks/` measures the same things over many more games."""

import os
from random import Random

import pytest

from app import new_match
from app.engine.levels import level_names, thinking_at
from app.games.connect4 import GAME
from app.games.connect4_computer import BOOK, book_columns
from benchmarks import habits
from benchmarks.duel import Terms, play


@pytest.mark.parametrize(
    ("name", "given", "level"),
    [
        ("chess", 1, "easy"),
        ("chess", "5", "medium"),
        ("battleship", "8", "hard"),
        ("reversi", "3", "3"),
        ("tictactoe", "2", "medium"),
        ("tictactoe", 3, "hard"),
    ],
)
def test_a_level_with_a_name_is_kept_under_it(name, given, level):
    assert new_match(name, level=given).record()["options"]["level"] == level


@pytest.mark.parametrize(("name", "level"), [("chess", "9"), ("chess", "0"), ("tictactoe", "4")])
def test_a_level_off_the_ladder_is_refused_with_the_range(name, level):
    with pytest.raises(ValueError, match=f"from 1 to {3 if name == 'tictactoe' else 8}"):
        new_match(name).suggest(level)


def test_a_game_that_knows_three_levels_gets_eight_by_mixing_them():
    worth, chance = {"easy": 0, "medium": 1, "hard": 2}, Random(1)
    totals = [
        sum(worth[thinking_at(rank, 8, chance).level] for _ in range(200)) for rank in range(1, 9)
    ]
    assert totals == sorted(set(totals))
    assert (totals[0], totals[4], totals[7]) == (0, 200, 400)


@pytest.mark.parametrize("name", ["connect4", "reversi"])
@pytest.mark.slow
def test_level_four_beats_level_two(name):
    assert sum(play(Terms(name, ("4", "2"), from_start=True), n).score for n in range(10)) >= 7


@pytest.mark.parametrize("level", level_names(8))
@pytest.mark.parametrize(("name", "first"), habits.FIRST_MOVES)
def test_every_level_varies_its_first_reply(name, first, level):
    replies = habits.replies(name, first, level)
    assert len(replies) >= 4
    assert max(replies.values()) <= 20


@pytest.mark.parametrize("name", ["chess", "connect4"])
@pytest.mark.slow
def test_level_three_is_not_beaten_by_rote(name):
    assert sum(habits.falls_for(name, "3", seed) for seed in range(40)) < 4


def test_the_lowest_level_can_be_beaten_by_rote():
    assert any(habits.falls_for("connect4", "easy", seed) for seed in range(10))


def test_the_lowest_level_finishes_a_won_game():
    assert habits.finishes(habits.lone_king("Q", 1), "easy")
    assert habits.finishes(habits.three_kings_to_one(1), "easy")


@pytest.mark.slow
def test_a_level_that_lapses_does_not_once_the_game_is_won():
    fen = "8/8/8/4k3/8/8/3Q4/K7 w - - 0 1"
    for seed in range(30):
        match = new_match("chess", seed, fen=fen)
        match.play(match.suggest("4"))
        assert not any(reply[2:] == match.moves[0][2:] for reply in match.legal_moves())


@pytest.mark.slow
def test_the_book_has_a_move_against_every_defence_for_twelve_plies():
    racks = {new_match("connect4").state}
    for _ in range(6):
        known = {rack: book_columns(rack.mine, rack.theirs) for rack in racks}
        assert racks
        assert all(known.values())
        after = {GAME.apply(rack, column) for rack in racks for column in known[rack]}
        going = [rack for rack in after if not GAME.outcome(rack)]
        racks = {GAME.apply(rack, reply) for rack in going for reply in GAME.legal_moves(rack)}
    assert os.path.getsize(BOOK) < 300_000
