"""What is read from a project without running it."""

import sys

import pytest

from app.server.programs.needs import CannotInstall, read_needs
from app.server.programs.project import BadConfig, find_projects
from app.server.programs.surroundings import terminal_size
from app.server.programs.survey import survey
from tests.support import clean_environment
from tests.support.projects import write_files


@pytest.fixture
def project(tmp_path):
    def write(files, **settings):
        write_files(tmp_path, {"run.py": "", **files})
        return find_projects(str(tmp_path), clean_environment(**settings))[0]

    return write


@pytest.fixture
def surveyed(project):
    return lambda files: survey(project(files), sys.executable, [], tries_imports=False)


def test_outside_imports_are_found_through_its_own_modules_which_are_never_run(surveyed, tmp_path):
    files = {
        "run.py": "import os, json\nfrom game import board\nprint(os.environ['A'])\n"
        "if __name__ == '__main__':\n    import wave\ndef later():\n    import readline",
        "json.py": "open('ran', 'w')\nfrom email import utils",
        "game/board.py": "from .rules import x\nif __name__ == '__main__':\n    import this",
        "game/rules.py": "try:\n    import colorama, winsound\nexcept ImportError:\n    pass",
    }
    found = surveyed(files)
    assert found.early == ["os", "email", "email.utils", "colorama", "wave"]
    assert (found.faults(tmp_path), (tmp_path / "ran").exists()) == ([], False)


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


def test_each_fault_comes_with_its_place_and_its_fix(surveyed, tmp_path):
    files = {
        "run.py": "import Words\nimport PIL.Image, msvcrt\nimport old\ndef f():\n import tabulate",
        "words.py": "",
        "old.py": "\nprint 'hello'",
    }
    found = surveyed(files)
    syntax, capitals, package, windows = found.faults(tmp_path)
    assert syntax.startswith("old.py, line 2 has a syntax error (Missing parentheses")
    assert "the file is words.py" in capitals
    assert "run.py, line 2 imports PIL, which is missing. Add pillow to requirements" in package
    assert "Only Windows" in windows
    assert "line 5 imports tabulate" in found.doubts(tmp_path)[0]


def test_a_draw_from_a_set_is_told_from_a_pop_of_a_list(surveyed):
    code = "words = {'a', 'b'}\nstack = [1]\nstack.pop()\n"
    assert surveyed({"run.py": code}).draws_from_set == ""
    assert surveyed({"run.py": code + "words.pop()"}).draws_from_set == "run.py, line 4"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_needs_are_read_as_any_editor_saves_them(tmp_path, encoding):
    files = {
        "requirements.txt": "# Yours go here\r\n\r\na==1 \\\r\n  --hash=x # why\r\n-r more/b.txt",
        "more/b.txt": "b>=2 ; os_name == 'nt'\n-r ../requirements.txt",
        ".python-version": "# Not 3.9\r\n3.10.4\r\n",
    }
    write_files(tmp_path, {name: text.encode(encoding) for name, text in files.items()})
    assert read_needs(tmp_path) == ((3, 10), ("a==1", "b>=2 ; os_name == 'nt'"))


def test_lines_that_only_the_students_machine_could_install_are_mended_or_left_out(tmp_path):
    here = f"mine @ {tmp_path.as_uri()}"
    lines = ["random", "pywin32==306", "Windows_Curses", "DateTime==5.1", here, "--pre"]
    lines.append("colorama @ file:///C:/b/abs_a9/croot/colorama_1672387194846/work")
    write_files(tmp_path, {"requirements.txt": "\n".join(lines)})
    assert read_needs(tmp_path).lines == ("DateTime==5.1", here, "--pre", "colorama")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("code", ["print('café')", "# café", "\n\n\n# café"])
def test_a_program_in_another_encoding_is_told_to_be_saved_again(
    surveyed, tmp_path, code, encoding
):
    fix = "run.py is not in UTF-8. Save it again in that encoding."
    assert surveyed({"run.py": code.encode(encoding)}).faults(tmp_path) == [fix]


def test_a_program_that_declares_its_encoding_has_no_fault(surveyed, tmp_path):
    code = "# coding: cp1252\nprint('café')".encode("cp1252")
    assert surveyed({"run.py": code}).faults(tmp_path) == []


def test_runtime_txt_comes_first_and_may_be_too_old(tmp_path):
    write_files(tmp_path, {"runtime.txt": "python-3.6.15", ".python-version": "3.12"})
    with pytest.raises(CannotInstall, match=r"runtime.txt names Python 3.6, .* 3.8"):
        read_needs(tmp_path)


@pytest.mark.parametrize(
    ("setting", "script", "size"),
    [
        ("", "// cols: 90,\ncols: 150,\r\n rows : 40 /* rows: 1 */", (150, 40)),
        ("", "cols: process.stdout.columns, rows: 30", (80, 30)),
        ("", "cols: 0, rows: 99999", (80, 24)),
        (" 120 X 30 ", "cols: 150, rows: 40", (120, 30)),
        ("100\N{MULTIPLICATION SIGN}25", "", (100, 25)),
    ],
)
def test_the_terminals_size(project, setting, script, size):
    assert terminal_size(project({"controllers/default.js": script}, PARLOUR_SIZE=setting)) == size


def test_a_size_out_of_range_is_refused(project):
    with pytest.raises(BadConfig, match="to 500x200"):
        terminal_size(project({}, PARLOUR_SIZE="9999x30"))
