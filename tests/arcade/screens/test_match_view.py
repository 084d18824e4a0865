"""The commands that change how a match is shown, and notices that must not outlast their cause."""

import re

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


def test_a_refusal_goes_when_the_flag_falls(arcade):
    terminal = arcade("connect4 --clock 0.06 --defaults").type("9\r").see("not '9'")
    assert "not '9'" not in terminal.see("Computer wins on time.").words
