import subprocess
import sys

import pexpect
import pytest

from tests.support import ROOT, clean_environment

PROGRAM = """
from app.games import find_game

def spy(name):
    game = find_game(name)
    apply = game.apply
    game.apply = lambda state, move: played.add(name) or apply(state, move)

played = set()
spy("tictactoe"), spy("battleship"), spy("chess")
find_game("connect4").picture = None
from app.arcade.cli.rehearsal import PARLOUR_WARNINGS
print(*sorted(played))
print(*PARLOUR_WARNINGS)
"""


@pytest.mark.slow
def test_a_broken_game_keeps_no_other_from_its_rehearsal():
    command = [sys.executable, "-c", PROGRAM]
    result = subprocess.run(
        command, cwd=ROOT, env=clean_environment(), capture_output=True, text=True
    )
    played, warnings = result.stdout.splitlines()
    assert (result.returncode, played) == (0, "battleship chess tictactoe")
    assert warnings.startswith("The rehearsal of connect4 failed: ")
    assert warnings.count("failed") == 1
    assert not result.stderr


SLOW_ANSWERS = """
import time
from app.engine.match import Match

suggest, begun, ended = Match.suggest, [], []

def slowly(*arguments):
    begun.append(1)
    time.sleep(0.05)
    ended.append(1)
    return suggest(*arguments)

Match.suggest = slowly
import app.arcade.cli.rehearsal
print(len(begun) > 20, len(begun) - len(ended))
"""


@pytest.mark.slow
def test_the_prompts_timer_cuts_no_slow_answer_short():
    """Inside an import that could leave a file open, and every session would start cold."""
    child = pexpect.spawn(sys.executable, ["-c", SLOW_ANSWERS], cwd=ROOT, env=clean_environment())
    assert child.read().split()[-2:] == [b"True", b"0"]
