"""A programmer's mistake is named as one, and costs no player a saved game."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, clean_environment


@pytest.fixture
def checkout(tmp_path):
    shutil.copytree(ROOT / "app", tmp_path / "app")
    shutil.copy(ROOT / "run.py", tmp_path)
    return tmp_path


def run(checkout, words, typed=""):
    return subprocess.run(
        [sys.executable, "-B", *words.split()],
        cwd=checkout,
        input=typed,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=clean_environment(PARLOUR_DATA=checkout / "data"),
    ).stdout.replace("\n", " ")


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ("from engine import game", "No module named 'engine'"),
        ("one, two = 1, 2, 3", "too many values"),
        ("del GAME", "no attribute 'GAME'"),
        ("GAME = ConnectFour", "must be an instance"),
        ("GAME.seats = 3", "1 or 2 seats"),
    ],
)
@pytest.mark.slow
def test_a_game_that_cannot_be_loaded(checkout, mistake, cause):
    with (checkout / "app/games/connect4.py").open("a") as module:
        module.write(mistake)
    for output in (run(checkout, "run.py connect4"), run(checkout, "run.py", "5\n")):
        assert "a fault in the code of connect4" in output
        assert "Traceback" not in output
    assert cause in run(checkout, "-X dev run.py connect4")


def test_a_save_outlasts_a_fault_in_its_game(checkout):
    run(checkout, "run.py connect4 --defaults", "4\n")
    module = checkout / "app/games/connect4.py"
    sound = module.read_text("utf-8")
    module.write_text(f"{sound}GAME.apply = lambda state, move: int('x')", "utf-8")
    assert "a fault in the code of connect4" in run(checkout, "run.py", "a\n")
    module.write_text(sound, "utf-8")
    assert "You dropped a disc in column 4" in run(checkout, "run.py", "a\n")


@pytest.mark.parametrize(
    "mistake",
    [
        "GAME.start = lambda options, setup: int('x')",
        "GAME.start = lambda options, setup: {}['x']",
        "from app.engine.options import FIRST\n"
        "GAME.own_options = (FIRST._replace(choices=('I', 'you')),)",
    ],
)
@pytest.mark.slow
def test_a_sound_save_waits_for_its_game_to_accept_it_again(checkout, mistake):
    run(checkout, "run.py connect4 --defaults", "4\n")
    module = checkout / "app/games/connect4.py"
    sound = module.read_text("utf-8")
    module.write_text(sound + mistake, "utf-8")
    assert "is kept, but cannot be opened yet" in run(checkout, "run.py", "a\n")
    module.write_text(sound, "utf-8")
    assert "You dropped a disc in column 4" in run(checkout, "run.py", "a\n")


@pytest.mark.parametrize("slot", ["apply", "picture", "parse", "suggest", "outcome"])
@pytest.mark.slow
def test_a_fault_in_play_leads_to_the_menu(checkout, slot):
    with (checkout / "app/games/connect4.py").open("a") as module:
        module.write(f"GAME.{slot} = lambda *arguments: {{}}['x']")
    output = run(checkout, "run.py connect4 --defaults", "4\nmenu\ncheckers\n\n11-15\n")
    assert "a fault in the code of connect4 (KeyError)" in output
    assert "You moved" in output


@pytest.mark.parametrize("answer", ["4", "hint"])
@pytest.mark.slow
def test_an_illegal_suggestion_is_a_fault_and_is_never_saved(checkout, answer):
    module = checkout / "app/games/connect4.py"
    sound = module.read_text("utf-8")
    module.write_text(f"{sound}GAME.suggest = lambda view, thinking: '9'", "utf-8")
    assert "a fault in the code" in run(checkout, "run.py connect4 --defaults", f"{answer}\n")
    module.write_text(sound, "utf-8")
    assert "cannot be opened" not in run(checkout, "run.py", "a\n")
