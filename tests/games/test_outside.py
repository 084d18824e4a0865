"""Games from other packages, in a checkout. The guide's Nim stands for a sound one."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, clean_environment

GUIDE = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
NIM, _, NIM_ENTRY, *_ = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
[NIM_PROJECT] = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)

IMPORT = "from parlour.games.catalogue import Entry\n"
BROKEN_ENTRIES = {
    "raises": ("1 / 0", "ZeroDivisionError"),
    "exits": ("raise SystemExit(3)", "SystemExit"),
    "asks": ("input('name > ')", "EOFError"),
    "wrong": ("ENTRY = 'wrong'", "not a str"),
    "escapes": (IMPORT + "ENTRY = Entry('escapes', '\\x1b[2J', '', 'x')", "one line of text"),
    "spaced": (IMPORT + "ENTRY = Entry('A b', 'Spaced', '', 'x')", "small letters"),
    "rival": (IMPORT + "ENTRY = Entry('rival', 'Connect four', '', 'x')", "taken by Connect Four"),
    "second": (IMPORT + "ENTRY = Entry('nim', 'Second', '', 'x')", "taken by Nim"),
}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Where pip has put the guide's package."""
    project, site = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("site")
    (project / "parlour_nim").mkdir()
    (project / "pyproject.toml").write_text(NIM_PROJECT)
    (project / "parlour_nim/__init__.py").write_text(NIM_ENTRY)
    (project / "parlour_nim/game.py").write_text(NIM.replace("from ..", "from parlour."))
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, project], check=True, capture_output=True)
    return site


@pytest.fixture
def site(installed, tmp_path):
    return shutil.copytree(installed, tmp_path / "site")


def add_package(site, name, source):
    (site / f"{name}.py").write_text(source)
    metadata = site / f"{name}-1.0.dist-info"
    metadata.mkdir()
    (metadata / "entry_points.txt").write_text(f"[parlour.games]\n{name} = {name}:ENTRY\n")


def python(site, *words, typed="", cwd=ROOT):
    result = subprocess.run(
        [sys.executable, *words],
        cwd=cwd,
        input=typed,
        text=True,
        capture_output=True,
        env=clean_environment(PYTHONPATH=site, PARLOUR_DATA=site.parent / "data"),
    )
    return result.returncode, result.stdout + result.stderr


@pytest.mark.slow
def test_it_is_played_saved_and_checked(site):
    _, output = python(site, "run.py", "nim", "--players", "2", "--defaults", typed="4\n2\n")
    assert "Take from 1 to 3 sticks." in output
    assert "Sticks left: 8" in python(site, "run.py", typed="a\n")[1]
    status, output = python(site, "-m", "app", "check", "nim")
    assert status == 0, output


@pytest.mark.slow
def test_it_is_checked_where_parlour_is_installed(site):
    shutil.copytree(ROOT / "app", site / "parlour")
    status, output = python(site, "-m", "parlour", "check", "nim", cwd=site)
    assert status == 0, output


def test_parlour_is_the_checkout_itself_even_beside_an_installed_copy(site):
    (site / "parlour").mkdir()
    (site / "parlour/__init__.py").write_text("raise RuntimeError")
    program = """import app.games, parlour.arcade.draw.spans as spans, sys
assert sys.modules["parlour"] is app and spans is app.arcade.draw.spans
assert spans.__spec__.name == "app.arcade.draw.spans"
"""
    assert python(site, "-c", program) == (0, "")


def test_the_search_imports_neither_the_game_nor_anything_slow(site):
    program = """import sys, app.games
app.games.find_game("connect4")
print("parlour_nim" in sys.modules, app.games.entries()[-1].name)
print({"importlib.metadata", "parlour_nim.game"} & set(sys.modules))
"""
    assert python(site, "-S", "-c", program) == (0, "False nim\nset()\n")


def test_a_broken_or_clashing_entry_is_left_out_and_explained(site):
    for name, (source, _) in BROKEN_ENTRIES.items():
        add_package(site, name, source)
    program = "from app.games import *; print([e.name for e in entries()[len(CATALOGUE):]])"
    assert python(site, "-S", "-c", program) == (0, "['nim']\n")
    assert "run python -m app check" in python(site, "run.py", "raises")[1]
    status, output = python(site, "-m", "app", "check", *BROKEN_ENTRIES)
    assert status == 1
    for name, (_, cause) in BROKEN_ENTRIES.items():
        assert re.search(f"^{name} is left out of the menu: .*{cause}", output, re.MULTILINE)


@pytest.mark.slow
def test_it_has_a_small_board_on_the_menu_and_one_that_crashes_has_none(site):
    add_package(site, "dies", f"{IMPORT}ENTRY = Entry('dies', 'Dies', '', 'dies_game')")
    (site / "dies_game.py").write_text("import os; os._exit(1)")
    program = """import sys
from app.arcade.screens.parts.miniatures import miniature
from app.games import find_entry
print(miniature(find_entry("dies")), miniature(find_entry("nim"))["across"])
assert "parlour_nim.game" not in sys.modules"""
    assert python(site, "-c", program) == (0, "None 10\n")


def test_a_game_that_exits_as_it_loads_is_a_fault_of_its_own(site):
    (site / "parlour_nim/game.py").write_text("raise SystemExit")
    _, output = python(site, "run.py", typed="nim\nconnect4\n")
    assert "a fault in the code of nim" in output
    assert "PARLOUR - Connect Four" in output


PONDERER = """
import os, time

class Ponderer(Nim):
    def suggest(self, view, thinking):
        while not (thinking.out_of_time() or os.path.exists("enough")):
            time.sleep(0.01)
        return "1"

GAME = Ponderer()
"""


@pytest.mark.parametrize(
    ("answer", "during", "after"),
    [("3", "Sticks left: 7", "Sticks left: 6"), ("hint", "Thinking...", "Hint: try 1")],
)
def test_a_resize_is_followed_while_its_computer_thinks(
    site, arcade, tmp_path, answer, during, after
):
    with (site / "parlour_nim/game.py").open("a") as source:
        source.write(PONDERER)
    terminal = arcade("nim --defaults", PYTHONPATH=site).type(f"{answer}\r").see(during)
    assert terminal.lines[0].startswith("  PARLOUR")
    terminal.screen.resize(24, 40)
    terminal.process.setwinsize(24, 40)
    terminal.wait(lambda: terminal.lines[0].startswith("PARLOUR"), "the narrow screen")
    terminal.see(during)
    (tmp_path / "enough").touch()
    terminal.see(after).await_prompt("move")


def test_friends_play_it_from_a_warm_start_whatever_else_is_installed(site, serve):
    add_package(site, "crashes", "import os; os._exit(1)")
    unfit = "import random, threading, warnings\nrandom.seed(1)\nwarnings.warn('old')\n"
    unfit += "threading.Timer(99, print).start()\n"
    add_package(site, "unfit", f"{IMPORT}{unfit}ENTRY = Entry('unfit', 'Unfit', '', 'unfit')")
    server = serve(PYTHONPATH=site, warm=True)
    ann = server.visit(page=True, game="nim").await_prompt().answer("online", "")
    bob = server.visit(join=ann.control("invitation")["code"]).await_prompt()
    ann.await_prompt("move").answer("3")
    bob.see("Sticks left: 7")
    assert "started (warm" in server.log
    assert "started (cold" not in server.log
