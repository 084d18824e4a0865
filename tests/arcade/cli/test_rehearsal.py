import subprocess
import sys

import pexpect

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
import app.arcade.cli.rehearsal
print(*sorted(played))
"""


def test_a_broken_game_keeps_no_other_from_its_rehearsal():
    command = [sys.executable, "-c", PROGRAM]
    result = subprocess.run(
        command, cwd=ROOT, env=clean_environment(), capture_output=True, text=True
    )
    assert (result.returncode, result.stdout) == (0, "battleship chess tictactoe\n")
    assert not result.stderr


SLOW_ANSWERS = """
import time
from app.engine.match import Match

suggest, begun, ended = Match.suggest, [], []

def slowly(*arguments):
    begun.append(1)
    time.sleep(0.05 if len(begun) < 30 else 0)
    ended.append(1)
    return suggest(*arguments)

Match.suggest = slowly
import app.arcade.cli.rehearsal
print(len(begun) > 30, len(begun) - len(ended))
"""


def test_the_prompts_timer_cuts_no_slow_answer_short():
    """Inside an import that could leave a file open, and every session would start cold."""
    child = pexpect.spawn(sys.executable, ["-c", SLOW_ANSWERS], cwd=ROOT, env=clean_environment())
    assert child.read().split()[-2:] == [b"True", b"0"]
