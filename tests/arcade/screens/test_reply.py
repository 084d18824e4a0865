"""The computer's reply comes after a beat, so that it can be told from the player's own move."""

import os
import time

import pytest

from app import read_matches
from app.arcade.screens.play.screen import REPLY_SECONDS
from tests.support import ROOT
from tests.support.projects import write_files

GAME = "tictactoe --players 1 --mark x --level easy --clock 1 --defaults"


def test_the_beat_is_on_nobodys_clock(arcade, tmp_path):
    terminal = arcade(GAME)
    began = time.monotonic()
    terminal.answer("2 2").see("Computer")
    assert time.monotonic() - began >= REPLY_SECONDS
    terminal.answer("save")
    [match] = read_matches(next(tmp_path.glob("*.json")))
    assert (len(match.moves), match.clocks[1] > 60_000 - 1000 * REPLY_SECONDS) == (2, True)


NOTE_PAUSES = """
import pathlib, time
from app.arcade.screens.play import screen
screen.REPLY_SECONDS = 1000  # Longer than any search, so that some of it is always left.
time.sleep = lambda seconds: pathlib.Path("paused").touch()
"""


@pytest.mark.parametrize(("switch", "pauses"), [("", True), ("--fast", False)])
def test_fast_skips_the_beat(arcade, tmp_path, switch, pauses):
    write_files(tmp_path, {"sitecustomize.py": NOTE_PAUSES})
    terminal = arcade(f"{GAME} {switch}", PYTHONPATH=os.pathsep.join(map(str, [tmp_path, ROOT])))
    terminal.answer("2 2").see("Computer")
    assert (tmp_path / "paused").exists() == pauses
