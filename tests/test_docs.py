"""The docs' examples run, and their links lead somewhere."""

import doctest
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, clean_environment

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_python_session():
    result = doctest.testfile(str(ROOT / "docs/records.md"), module_relative=False)
    assert (result.failed, result.attempted > 5) == (0, True)


def test_a_game_is_added_from_the_guide_alone(tmp_path):
    guide = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
    module, entry, *_ = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    for name in ("app", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("browser"))
    for name in ("pyproject.toml", "Procfile", "run.py"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "app/games/nim.py").write_text(module)
    catalogue = tmp_path / "app/games/catalogue.py"
    catalogue.write_text(catalogue.read_text().replace("CATALOGUE = (", f"CATALOGUE = ({entry}"))
    suites = [
        "games/test_contract.py",
        "arcade/draw/test_screens.py",
        "arcade/screens/test_playing.py",
    ]
    command = [sys.executable, "-m", "pytest", "-q", "-k", "nim", *(f"tests/{s}" for s in suites)]
    result = subprocess.run(
        command, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            words = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]
            assert anchor in [heading.replace(" ", "-") for heading in words]
