"""The docs' examples run, and their links lead somewhere."""

import doctest
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, clean_environment

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def copy_project(folder):
    for name in ("app", "tests"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("browser"))
    for name in ("pyproject.toml", "Procfile", "run.py"):
        shutil.copy(ROOT / name, folder)


def run_tests(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", *arguments]
    result = subprocess.run(
        command, cwd=folder, env=clean_environment(), capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout
    return result.stdout


def test_the_python_session():
    result = doctest.testfile(str(ROOT / "docs/records.md"), module_relative=False)
    assert (result.failed, result.attempted > 5) == (0, True)


@pytest.mark.slow
def test_a_game_is_added_from_the_guide_alone(tmp_path):
    guide = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
    module, entry, *_ = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    copy_project(tmp_path)
    (tmp_path / "app/games/nim.py").write_text(module)
    catalogue = tmp_path / "app/games/catalogue.py"
    catalogue.write_text(catalogue.read_text().replace("CATALOGUE = (", f"CATALOGUE = ({entry}"))
    suites = [
        "games/test_contract.py",
        "arcade/draw/test_screens.py",
        "arcade/screens/test_playing.py",
    ]
    run_tests(tmp_path, "-k", "nim", *(f"tests/{suite}" for suite in suites))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            words = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]
            assert anchor in [heading.replace(" ", "-") for heading in words]


@pytest.mark.slow
def test_a_screen_and_a_command_are_added_from_the_guide_alone(tmp_path):
    guide = (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    examples = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    count, turn, screen, route, on_menu, tests = examples
    in_play = f"{count}\n{turn}"
    copy_project(tmp_path)
    screens = tmp_path / "app/arcade/screens"
    for file, text in (("play/commands.py", in_play), ("home/menu.py", on_menu)):
        source = (screens / file).read_text()
        (screens / file).write_text(source.replace("    @command(", f"{text}\n    @command(", 1))
    (screens / "home/dice.py").write_text(screen)
    (screens / "routes.py").write_text(f"{(screens / 'routes.py').read_text()}\n\n{route}")
    (tmp_path / "tests/test_dice.py").write_text(tests)
    assert "3 passed" in run_tests(tmp_path, "tests/test_dice.py")


def test_the_files_that_the_guide_names_exist():
    guide = (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    paths = re.findall(r"`((?:app|static|tests)/[\w/.]+)`", guide)
    assert len(paths) > 10
    assert [path for path in paths if "dice" not in path and not (ROOT / path).exists()] == []
