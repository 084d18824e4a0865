import subprocess
import sys

import pytest

from app import IllegalMove, load_match, new_match
from app.engine.clock import clock_face
from app.engine.options import Option
from app.engine.text import clean_name, width
from tests.support import ROOT, played


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("ludo", {}, "no game called 'ludo'"),
        ("chess", {"colour": "red"}, "no option 'colour'"),
        ("twenty-bullets", {"players": 2}, "no option 'players'"),
        ("chess", {"level": "brutal"}, "medium, easy or hard"),
        ("tictactoe", {"players": 3}, "incorrect number of players"),
        ("tictactoe", {"mark": "o"}, "wrong input"),
        ("chess", {"seed": "x"}, "whole number"),
        ("chess", {"names": "a,b,c"}, "two names"),
        *(("chess", {"clock": c}, "clock") for c in ("0", "-1", "nan", "inf", "1e9", "3+", "601")),
    ],
)
def test_a_bad_name_or_option_names_its_cause(name, options, cause):
    with pytest.raises(ValueError, match=cause):
        new_match(name, **options)


def test_importing_the_package_loads_no_game_and_no_library():
    code = "import sys; from app import new_match; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    of_games = {name.removeprefix("app.games.") for name in loaded if name.startswith("app.games.")}
    assert of_games == {"alias", "catalogue", "outside"}
    assert not {"chess", "flask", "gevent", "psycopg", "sqlite3"} & set(loaded)


def test_a_move_earns_its_increment_and_undo_restores_the_clocks():
    match = new_match("connect4", clock="3+2")
    match.spend(10_000)
    match.play("4")
    match.spend(500)
    assert match.clocks == (172_000, 179_500)
    match.undo()
    assert match.clocks == (180_000, 180_000)


@pytest.mark.parametrize(("name", "winner"), [("connect4", 1), ("twenty-bullets", None)])
def test_a_flag_falls_at_zero_and_stays_fallen_in_the_record(name, winner):
    match = new_match(name, clock="0.5")
    match.spend(29_999)
    assert (match.outcome, clock_face(match.clocks[0])) == (None, "0:01")
    match.spend(5000)
    assert load_match(match.record()).outcome[:2] == (winner, "on time")
    assert match.legal_moves() == []


def test_taking_back_returns_to_that_seats_last_move_and_counts_as_an_aid():
    match = played("connect4", *"1234")
    match.take_back(0)
    assert (match.moves, match.turn, match.aids) == (["1", "2"], 0, {"undo"})


def test_taking_back_a_random_fleet_removes_all_of_it_but_no_ship_placed_by_hand():
    match = load_match(played("battleship", "0-4", "random").record())
    match.take_back(0)
    assert (match.moves, match.aids) == (["0-4"], set())


def test_taking_back_a_fleet_before_any_shot_is_no_aid():
    match = played("battleship", "random", "random")
    match.take_back(0)
    assert (match.moves, match.aids) == ([], set())


def test_taking_back_a_resignation_keeps_every_move():
    match = played("connect4", "1", "2")
    match.resign(0)
    assert match.outcome.winner == 1
    match.take_back(0)
    assert (match.outcome, match.moves) == (None, ["1", "2"])


@pytest.mark.parametrize("move", [None, 4, "4" * 100_000])
def test_a_move_is_short_text(move):
    with pytest.raises(IllegalMove):
        new_match("connect4").play(move)


@pytest.mark.parametrize(
    ("name", "columns"),
    [("Zoë", 3), ("Zoe\u0308", 3), ("李小龙", 6), ("민수", 4), ("🦊", 2), ("<b>", 3)],
)
def test_names_are_as_wide_as_a_terminal_draws_them(name, columns):
    assert width(clean_name(name)) == columns


@pytest.mark.parametrize(
    "name", ["\x1b[2J", "a\x07", "a\u202eb", "a\x9b", "x" * 17, "李" * 9, "\u0308"]
)
def test_names_that_could_harm_a_screen_are_refused(name):
    with pytest.raises(ValueError, match="name"):
        clean_name(name)


def test_a_choice_is_read_in_any_case():
    assert Option("size", "Size", ("Small", "Big")).read("bIG") == "Big"


def test_a_branch_and_a_past_position_are_matches_of_their_own():
    match = played("connect4", *"123")
    match.resign(1)
    record = match.record()
    whole, middle, onward = match.as_it_was(3), match.branch(1), match.branch()
    assert (whole.outcome.winner, middle.moves, onward.outcome) == (0, ["1"], None)
    whole.undo()
    whole.rename(["Ann"])
    middle.play("7")
    onward.play("7")
    onward.note_aid("hint", 0)
    assert (match.record(), middle.moves, onward.moves[2:]) == (record, ["1", "7"], ["3", "7"])


def test_a_hint_helps_only_its_seat_unless_the_record_does_not_say_which():
    match = new_match("connect4")
    match.note_aid("hint", 1)
    record = match.record()
    assert [load_match(record).aids_of(seat) for seat in (0, 1)] == [set(), {"hint"}]
    del record["hinted"]
    assert load_match(record).aids_of(0) == {"hint"}
