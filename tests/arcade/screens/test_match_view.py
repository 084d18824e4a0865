"""The commands that change how a match is shown, and notices that must not outlast their cause."""

import re

import pytest

FEN = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"


def files(terminal):
    return "".join(re.search(r"\b[a-h]( +[a-h]){7}\b", terminal.text)[0].split())


def test_flip_turns_the_board_and_it_stays_turned(arcade):
    terminal = arcade("chess --players 2 --defaults")
    assert files(terminal.answer("flip", "e4")) == "hgfedcba"
    assert files(terminal.answer("flip")) == "abcdefgh"
    assert "the same from both sides" in arcade("connect4 --defaults").answer("flip").words


def test_the_form_takes_a_pasted_fen_and_fen_gives_the_position(arcade):
    terminal = arcade("chess --players 2")
    assert "missing king" in terminal.answer("8/8/8/8/8/8/8/8 w - - 0 1").words
    terminal.answer(FEN, "", "e4", "fen")
    assert "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1" in terminal.text


@pytest.mark.slow
def test_a_refusal_goes_when_the_flag_falls(arcade):
    terminal = arcade("connect4 --clock 0.06 --defaults").type("9\r").see("not '9'")
    assert "not '9'" not in terminal.see("Computer wins on time.").words


def test_whoever_starts_takes_the_side_to_move_and_the_positions_numbers_hold(arcade):
    terminal = arcade("chess").answer("r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 31", "")
    assert "You (Black)" in terminal.words
    assert "31. ... Ra1#" in terminal.answer("Ra1").words
    assert "Move 31, You: Ra1#" in terminal.answer("review", "moves").words


def test_a_command_that_this_game_lacks_is_refused_as_one(arcade):
    assert "There is no draw in this game." in arcade("daily").answer("draw").words


def test_a_phone_says_which_clock_is_yours_in_either_seat(arcade):
    for first in ("me", "other"):
        host = arcade(f"connect4 --players online --clock 5 --first {first} --defaults", columns=40)
        assert "Player 1 (you) 5:00" in host.words
