"""What is read from a project without running it."""

import sys

import pytest

from app.server.programs.survey import survey
from tests.support.projects import lone_project, write_files

pytestmark = pytest.mark.slow


@pytest.fixture
def project(tmp_path):
    return lone_project(write_files(tmp_path, {"run.py": ""}))


@pytest.fixture
def surveyed(project):
    def write_and_survey(files):
        write_files(project.folder, files)
        return survey(project, sys.executable, tries_imports=False)

    return write_and_survey


def test_outside_imports_are_found_through_its_own_modules_which_are_never_run(surveyed, project):
    files = {
        "run.py": "import os, json\nfrom game import board\nprint(os.environ['A'])\n"
        "if __name__ == '__main__':\n    import wave\ndef later():\n    import readline",
        "json.py": "open('ran', 'w')\nfrom email import utils",
        "game/board.py": "from .rules import x\nif __name__ == '__main__':\n    import this",
        "game/rules.py": "try:\n    import colorama, winsound\nexcept ImportError:\n    pass",
    }
    found = surveyed(files)
    assert found.early == ["os", "email", "email.utils", "colorama", "wave"]
    assert (found.faults(project), (project.folder / "ran").exists()) == ([], False)


@pytest.mark.parametrize(
    "before",
    [
        "os.environ['A'] = '1'",
        "from os import environ as e; e.update(A='1')",
        "import env",
        "if os.path.exists('env.py'):\n    import env",
        "def a(): b()\ndef b(): os.putenv('A', '1')\na()",
        "class A:\n    os.chdir('..')",
        "sys.path.insert(0, 'lib')",
        "sys.stdout = sys.stderr",
        "input()",
    ],
)
def test_an_import_that_follows_a_setting_is_left_to_the_program(surveyed, before):
    env = "import os\nos.environ.setdefault('A', '1')"
    found = surveyed({"run.py": f"import os, sys\n{before}\nimport colorama", "env.py": env})
    assert (found.early, list(found.late)) == (["os", "sys"], ["colorama"])


def test_each_fault_comes_with_its_place_and_its_fix(surveyed, project):
    files = {
        "run.py": "import Words\nimport PIL.Image, msvcrt\nimport old\ndef f():\n import tabulate",
        "words.py": "",
        "old.py": "\nprint 'hello'",
    }
    found = surveyed(files)
    syntax, capitals, package, windows = found.faults(project)
    assert syntax.startswith("old.py, line 2 has a syntax error (Missing parentheses")
    assert "the file is words.py" in capitals
    assert "run.py, line 2 imports PIL, which is missing. Add pillow to requirements" in package
    assert "Only Windows" in windows
    assert "line 5 imports tabulate" in found.doubts(project)[0]


@pytest.mark.parametrize(
    ("code", "is_needed"),
    [
        ("KEY = Credentials.from_service_account_file('creds.json')", True),
        ("book = gspread.service_account(filename='creds.json').open('quiz')", True),
        ("is_online = os.path.exists('creds.json')", False),
        ("def connect():\n    open('creds.json')", False),
        ("with open('creds.json', 'w') as file:\n    pass\nopen('creds.json')", False),
        ("try:\n    import online\nexcept OSError:\n    pass", False),
    ],
)
def test_creds_are_needed_only_if_nothing_could_get_round_them(surveyed, code, is_needed):
    found = surveyed({"run.py": code, "online.py": "open('creds.json')"})
    assert (bool(found.uses_creds_at), found.needs_creds) == (True, is_needed)


def test_a_draw_from_a_set_is_told_from_a_pop_of_a_list(surveyed):
    code = "words = {'a', 'b'}\nstack = [1]\nstack.pop()\n"
    assert surveyed({"run.py": code}).pops_set_at == ""
    assert surveyed({"run.py": code + "words.pop()"}).pops_set_at == "run.py, line 4"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("code", ["print('café')", "# café", "\n\n\n# café"])
def test_a_program_in_another_encoding_is_told_to_be_saved_again(surveyed, project, code, encoding):
    fix = "run.py is not in UTF-8. Save it again in that encoding."
    assert surveyed({"run.py": code.encode(encoding)}).faults(project) == [fix]


def test_a_program_that_declares_its_encoding_has_no_fault(surveyed, project):
    code = "# coding: cp1252\nprint('café')".encode("cp1252")
    assert surveyed({"run.py": code}).faults(project) == []


@pytest.mark.parametrize(
    "files", [{"src/quiz/game.py": ""}, {"pyproject.toml": "[project]\nname = 'Quiz'"}]
)
def test_a_projects_own_package_is_never_to_be_installed_from_the_index(surveyed, project, files):
    (fault,) = surveyed({"run.py": "import quiz.game", **files}).faults(project)
    assert ("the project's own" in fault, "requirements.txt" in fault) == (True, False)


@pytest.mark.parametrize("code", ["print(f'{dict(a=1)['a']}')", "type A = int", "def f[T](): 1"])
def test_the_syntax_of_a_newer_python_is_told_from_a_plain_mistake(surveyed, code):
    assert not surveyed({"run.py": "print('a'"}).wants_newer_python
    found = surveyed({"run.py": code})
    assert found.wants_newer_python == (sys.version_info < (3, 12))


def test_a_module_is_followed_through_its_package(tmp_path):
    files = {"src/q/__init__.py": "import wave", "src/q/__main__.py": "from . import a\nimport q.b"}
    write_files(
        tmp_path, {**files, "src/q/a.py": "import colorama", "src/q/b.py": "import nowhere"}
    )
    found = survey(lone_project(tmp_path), sys.executable, tries_imports=False)
    assert (found.early, found.missing) == (["wave", "colorama"], {"nowhere": "src/q/b.py, line 1"})


@pytest.mark.parametrize("code", ["def f():\n import draft", "try:\n import draft\nexcept: pass"])
def test_a_syntax_error_that_may_never_be_met_is_only_a_doubt(surveyed, project, code):
    found = surveyed({"run.py": code, "draft.py": "def x(:"})
    assert found.faults(project) == []
    assert found.doubts(project)[0].startswith("draft.py, line 1 has a syntax error")


@pytest.mark.parametrize("code", ["import sys; sys.path", "from sys import exit, path; path"])
def test_a_program_that_adds_to_its_path_lacks_only_what_is_nowhere(surveyed, project, code):
    found = surveyed({"run.py": f"{code}.append('lib')\nimport words, nowhere", "lib/words.py": ""})
    (doubt,) = found.doubts(project)
    assert (found.faults(project), "imports nowhere" in doubt) == ([], True)


def test_a_program_that_may_open_a_window_is_in_doubt(surveyed, project):
    assert "no window" in surveyed({"run.py": "import turtle"}).doubts(project)[0]
