"""A program or a game that was written against a release works with today's Parlour."""

import doctest
import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from app import new_match
from tests.support import ROOT
from tests.support.projects import run_python, write_files
from tests.support.releases import check_out
from tests.support.terminals import piped

INTERFACE = Path(__file__).with_name("interface.py").read_text("utf-8")
# Only Parlour makes these, so their constructors are not on offer.
MADE_BY_PARLOUR = {"app:Match", "app.engine.game:Thinking"}


def page(release, name):
    return (release / "docs" / name).read_text("utf-8")


def examples(text, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def words_of_code(release):
    """Every word that the release's pages for programmers set as code."""
    text = page(release, "records.md") + page(release, "adding-a-game.md")
    code = examples(text) + re.findall(r"`([^`\n]+)`", text)
    return set(re.findall(r"\w+", " ".join(code)))


@pytest.fixture(scope="module")
def todays_interface():
    return json.loads(run_python("-c", INTERFACE))


def breaks(old, new):
    """Why a caller or a subclass of `old` would not work with `new`."""
    if new is None:
        return ["it is gone"]
    causes = [f"{v} is gone" for v in old.get("values", []) if v not in new.get("values", [])]
    if "parameters" in old:
        causes += [f"{name} is abstract" for name in new["abstract"] if name not in old["abstract"]]
        causes += changed_parameters(old["parameters"], new["parameters"])
    return causes


def changed_parameters(old, new):
    causes = []
    for place, was in enumerate(old):
        may_move = was["kind"] in ("KEYWORD_ONLY", "VAR_KEYWORD")
        candidates = new if may_move else new[place : place + 1]
        if not any((was["name"], was["kind"]) == (c["name"], c["kind"]) for c in candidates):
            causes.append(f"{was['name']} is gone or has moved")
    were_required = [was["name"] for was in old if was["is_required"]]
    for now in new:
        if now["is_required"] and now["name"] not in were_required:
            causes.append(f"{now['name']} is now required")
    return causes


def test_every_name_that_its_docs_offer_takes_the_same_arguments(release, todays_interface):
    documented = words_of_code(release)
    offered = {}
    for path, old in json.loads(run_python("-c", INTERFACE, cwd=release)).items():
        _, is_member, member = path.partition(":")[2].partition(".")
        if not is_member or member in documented:
            offered[path] = {} if path in MADE_BY_PARLOUR else old
    assert {"app:match.suggest", "app.engine.open_game:OpenGame.evaluate"} <= offered.keys()
    found = {path: breaks(old, todays_interface.get(path)) for path, old in offered.items()}
    assert {path: causes for path, causes in found.items() if causes} == {}


def test_its_python_session(release):
    result = doctest.testfile(str(release / "docs/records.md"), module_relative=False)
    assert (result.failed, result.attempted > 5) == (0, True)


LIST_OPTIONS = """
import json
from app.games import find_game
from app.games.catalogue import CATALOGUE
print(json.dumps([
    [entry.name, option.name, choice]
    for entry in CATALOGUE for option in find_game(entry.name).options for choice in option.choices
]))
"""


def test_every_game_takes_the_options_that_it_took(release):
    choices = json.loads(run_python("-c", LIST_OPTIONS, cwd=release))
    assert ["chess", "variant", "chess960"] in choices
    for game, option, choice in choices:
        assert new_match(game, 1, **{option: choice}).options[option] == choice


def test_every_config_var_is_still_read_and_documented(release):
    def names_in(files):
        text = " ".join(file.read_text("utf-8") for file in files)
        return set(
            re.findall(r"\b(?:PARLOUR_[A-Z_]+|CREDS|DATABASE_URL|DYNO_RAM|NO_COLOR)\b", text)
        )

    offered = names_in(release.glob("docs/*.md"))
    assert "PARLOUR_PRELOAD" in offered
    assert offered - names_in(ROOT.glob("app/**/*.py")) == set()
    assert offered - names_in(ROOT.glob("docs/*.md")) == set()


@pytest.mark.slow
def test_its_guides_game_is_played_and_saved_in_a_checkout(release, tmp_path):
    module, entry, *_ = examples(page(release, "adding-a-game.md"))
    shutil.copytree(ROOT / "app", tmp_path / "app")
    shutil.copy(ROOT / "run.py", tmp_path)
    (tmp_path / "app/games/nim.py").write_text(module)
    catalogue = tmp_path / "app/games/catalogue.py"
    catalogue.write_text(catalogue.read_text().replace("CATALOGUE = (", f"CATALOGUE = ({entry}"))

    def play(arguments, typed):
        command = ["-X", "dev", "run.py", *arguments.split()]
        return run_python(*command, typed=typed, cwd=tmp_path, PARLOUR_DATA=tmp_path / "data")

    assert "Sticks left: 8" in play("nim --level hard --first other --defaults", "1\n")
    assert "Computer wins by taking the last stick" in play("", "a\n1\n")


def entry_point(name, target):
    return {f"{name}-1.0.dist-info/entry_points.txt": f"[parlour.games]\n{name} = {target}\n"}


@pytest.mark.slow
def test_the_guides_package_passes_the_guides_test_where_parlour_is_installed(tmp_path):
    module, _, entry, test = examples(page(check_out("5107528"), "adding-a-game.md"))
    shutil.copytree(ROOT / "app", tmp_path / "parlour")
    files = {
        "parlour_nim/__init__.py": entry,
        "parlour_nim/game.py": module.replace("from ..engine", "from parlour.engine"),
        "test_nim.py": test,
    }
    write_files(tmp_path, files | entry_point("nim", "parlour_nim:ENTRY"))
    assert re.search(r"\d+ passed", run_python("-m", "pytest", "-q", cwd=tmp_path))


# The games that each release's guide holds up as examples, by their modules.
EXAMPLE_GAMES = [
    ("2668dbe", "connect4", "connect4"),
    ("2668dbe", "tictactoe", "tictactoe"),
    ("2668dbe", "battleship", "battleship"),
    ("2668dbe", "checkers", "checkers"),
    ("2668dbe", "chess", "chess"),
    ("2668dbe", "solo.twenty_bullets", "twenty-bullets"),
    ("5107528", "reversi", "reversi"),
]
PLAY_A_COPY = """
import json, sys
from app import load_match
record = json.load(open(sys.argv[1])) | {"game": "copy", "ending": None}
match = load_match(record)
assert type(match.game).__module__.startswith("copied.")
for level in ("easy", "medium"):
    match.undo()
    match.play(match.suggest(level))

"""


@pytest.mark.slow
@pytest.mark.parametrize(("commit", "module", "name"), EXAMPLE_GAMES)
def test_a_copy_of_an_example_game_is_played_and_drawn(tmp_path, commit, module, name):
    games = check_out(commit) / "app/games"
    files = entry_point("copy", "copied:ENTRY")
    for file in games.rglob("*.py"):
        source = re.sub(r"from \.+engine", "from parlour.engine", file.read_text("utf-8"))
        files[f"copied/{file.relative_to(games)}"] = source
    files["copied/__init__.py"] = (
        "from parlour.games.catalogue import Entry\n"
        f"ENTRY = Entry('copy', 'Copy', 'As it was', 'copied.{module}')"
    )
    write_files(tmp_path, files)
    sample = check_out(commit) / f"tests/fixtures/format-1/{name}.json"
    run_python("-c", PLAY_A_COPY, sample, PYTHONPATH=tmp_path)
    shown = piped(
        ["copy", "--defaults"],
        ["1", "x", "hint", "board", "resign"],
        tmp_path / "data",
        python=(sys.executable, "-X", "dev"),
        PYTHONPATH=tmp_path,
    )
    assert (shown.returncode, shown.stderr) == (0, "")
    assert "rematch" in shown.stdout
