import subprocess
import sys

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
