import pytest

from app import IllegalMove, load_match, new_match
from app.engine.picture import Look
from app.games import find_game
from benchmarks.solo import follow_hints
from tests.support import played


def easy_mission(ships, *shots, **options):
    record = new_match("fleet-command", **options).record()
    return load_match({**record, "setup": ships, "moves": list(shots)})


@pytest.mark.parametrize("text", ["b3", "B 3", "3b", "3,B", " b3 ", "3 B"])
def test_spellings(text):
    assert played("twenty-bullets", text).moves == ["B3"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((bad, "row is a number from 1 to 8") for bad in ("0", "-1", "1.5", "12", "B9", "AB")),
        *((bad, "column is a letter from A to H") for bad in ("3 AB", "I3", "3 0", "3 1.5")),
        ("a", "row is missing"),
        ("3", "column is missing"),
        ("d4", "already guessed D4"),
    ],
)
def test_each_fault_has_its_own_message_and_costs_nothing(text, cause):
    match = played("twenty-bullets", "D4")
    with pytest.raises(IllegalMove, match=cause):
        match.play(text)
    assert match.view(0).shots_left == 19


@pytest.mark.parametrize(("text", "cause"), [("A5", "1 to 4"), ("E1", "A to D")])
def test_a_cell_of_a_bigger_board_is_refused_with_this_boards_range(text, cause):
    with pytest.raises(IllegalMove, match=cause):
        played("fleet-command", text)


@pytest.mark.parametrize(
    ("difficulty", "cells", "ships", "missiles", "odds"),
    [
        ("easy", 16, 2, 12, "55%"),
        ("medium", 36, 4, 20, "8.2%"),
        ("hard", 64, 8, 36, "0.68%"),
        ("insane", 81, 12, 40, "1 in 12,659"),
    ],
)
def test_difficulties(difficulty, cells, ships, missiles, odds):
    match = new_match("fleet-command", difficulty=difficulty)
    assert (len(match.legal_moves()), len(match.setup)) == (cells, ships)
    assert match.view(0).shots_left == missiles
    option = find_game("fleet-command").own_options[0]
    assert option.notes[option.choices.index(difficulty)].endswith(odds)


def test_a_win_with_the_last_missile_is_a_win():
    shots = new_match("fleet-command").legal_moves()[:12]
    assert easy_mission([shots[0], shots[11]], *shots).outcome.winner == 0
    assert easy_mission([shots[0], "D4"], *shots).outcome == (None, "the missiles ran out", 1)


def test_the_warning_starts_at_five_missiles():
    def status(count):
        match = easy_mission(["C4", "D4"], *new_match("fleet-command").legal_moves()[:count])
        return [note.text for note in match.game.picture(match.view(0), Look()).status]

    assert status(6) == ["Ships destroyed: 0", "Ships left: 2", "Missiles left: 6"]
    assert status(7)[3] == "Warning: only 5 missiles left!"


def test_sonar_counts_sunk_ships_too_and_the_board_keeps_the_number():
    match = easy_mission(["A1", "B1"], "A1", "B2", "D4", sonar="on")
    rows = match.game.picture(match.view(0), Look()).grids[0].rows
    assert [rows[0][0].text, rows[1][1].text, rows[3][3].text] == ["#1", "2", "0"]


def test_twenty_bullets_scores_its_hits():
    ships = new_match("twenty-bullets", 1).setup
    water = [cell for cell in new_match("twenty-bullets").legal_moves() if cell not in ships]
    outcome = played("twenty-bullets", *ships[:7], *water[:13]).outcome
    assert outcome == (None, "all 20 bullets are spent", 7)


@pytest.mark.slow
def test_hints_win_insane_games_with_sonar():
    games = [follow_hints("fleet-command", seed, difficulty="insane") for seed in range(6)]
    assert [outcome.winner for outcome in games] == [0] * 6
