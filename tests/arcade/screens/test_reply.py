"""The computer's reply comes after a beat, so that it can be told from the player's own move."""

import time

from app import read_matches
from app.arcade.screens.play.screen import REPLY_SECONDS

GAME = "tictactoe --players 1 --mark x --level easy --clock 1 --defaults"


def test_the_beat_is_on_nobodys_clock(arcade, tmp_path):
    terminal = arcade(GAME)
    began = time.monotonic()
    terminal.answer("2 2").see("Computer")
    assert time.monotonic() - began >= REPLY_SECONDS
    terminal.answer("save")
    [match] = read_matches(next(tmp_path.glob("*.json")))
    assert (len(match.moves), match.clocks[1] > 60_000 - 1000 * REPLY_SECONDS) == (2, True)
