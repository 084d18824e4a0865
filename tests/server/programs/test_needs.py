"""The Python and the packages that a project asks for."""

import pytest

from app.server.programs.needs import CannotInstall, read_needs
from app.server.programs.poetry import requirement_lines
from app.server.programs.pythons import allowed_pythons
from tests.support.projects import lone_project, write_files


@pytest.fixture
def needs_of(tmp_path):
    return lambda files: read_needs(lone_project(write_files(tmp_path, {"run.py": "", **files})))


def listed(needs):
    return [str(package) for package in needs.packages]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_needs_are_read_as_any_editor_saves_them(needs_of, encoding):
    files = {
        "requirements.txt": "# Yours go here\r\n\r\na==1 \\\r\n  --hash=x # why\r\n-r more/b.txt",
        "more/b.txt": "b>=2 ; os_name == 'nt'\n-r ../requirements.txt",
        ".python-version": "# Not 3.9\r\n3.10.4\r\n",
    }
    needs = needs_of({name: text.encode(encoding) for name, text in files.items()})
    assert (needs.python, listed(needs)) == ((3, 10), ["a==1", 'b>=2; os_name == "nt"'])


@pytest.mark.parametrize(
    "files",
    [
        {"requirements.txt": "# See C:\\notes\\\nabsent"},
        {"requirements.txt": '-r "my list.txt"', "my list.txt": "absent"},
        {"requirements.txt": "-r a/b.txt", "a/b.txt": "flask\n-c c.txt", "a/c.txt": "flask<1"},
        {"pyproject.toml": "[project]\ndependencies = ['absent']", "requirements.txt": "# None"},
        {"pyproject.toml": "[tool.poetry.dependencies]\nflask = '^0.12'"},
        {"pyproject.toml": "[project]\nrequires-python = '<3.10'"},
    ],
)
def test_the_servers_environment_is_not_taken_for_one_that_suits(needs_of, files):
    assert not needs_of(files).are_met_by_server()


def test_lines_that_suit_only_the_students_machine_are_mended_or_left_out(needs_of, tmp_path):
    here = f"mine @ {tmp_path.as_uri()}"
    lines = ["random", "pywin32==306", "Windows_Curses", "DateTime==5.1", here, "--pre"]
    lines.append("colorama @ file:///C:/b/abs_a9/croot/colorama_1672387194846/work")
    needs = needs_of({"requirements.txt": "\n".join(lines)})
    assert needs.skipped == ("random", "pywin32", "windows-curses")
    assert [package.name for package in needs.packages] == ["DateTime", "mine", "colorama"]
    assert (needs.misplaced, needs.warning) == (["colorama"], "")


def test_no_word_of_notes_for_a_reader_is_taken_for_a_package(needs_of):
    needs = needs_of({"requirements.txt": "Libraries\n\nInstall it with: pip install art"})
    assert (listed(needs), needs.text) == ([], "")
    assert needs.warning.startswith("requirements.txt, line 3 is not a requirement")


def test_notes_that_say_pip_install_name_the_packages_for_the_programs_imports(needs_of):
    notes = "You need:\r\npip install folium\r\n$ python3 -m pip install -U Big-Text==1.0 json\r\n"
    needs = needs_of({"requirements.txt": notes + "pip3 install unused\nor pip install this one"})
    imported = ["folium", "big_text", "json", "rich", "this", "one", "unnamed"]
    assert needs.packages_for(imported) == ["Big-Text", "folium", "rich"]


def test_runtime_txt_comes_first_and_may_be_too_old(needs_of):
    with pytest.raises(CannotInstall, match=r"runtime.txt names Python 3.6, .* 3.8"):
        needs_of({"runtime.txt": "python-3.6.15", ".python-version": "3.12"})


@pytest.mark.parametrize(
    ("toml", "minors"),
    [
        ("[project]\nrequires-python = '>=3.12.3'", [14, 13, 12]),
        ("[project]\nrequires-python = '==3.9.*'", [9]),
        ("[tool.poetry.dependencies]\npython = '~3.10'", [10]),
        ("[tool.poetry.dependencies]\npython = '>=3.9 <3.11'", [10, 9]),
    ],
)
def test_pyproject_toml_narrows_the_choice_of_python(needs_of, toml, minors):
    assert allowed_pythons(needs_of({"pyproject.toml": toml})) == [(3, n) for n in minors]


def test_poetrys_shorthand_is_spelled_out():
    wanted = {"python": "^3.8", "a": "^1.2.3", "b": "^0.4.4", "c": "~1.2", "d": "*", "e": "1.0"}
    wanted |= {"f": {"version": "^2", "extras": ["x"]}, "g": {"version": "1", "optional": True}}
    lines = ["a>=1.2.3,<2", "b>=0.4.4,<0.5", "c>=1.2,<1.3", "d", "e==1.0", "f[x]>=2,<3"]
    assert requirement_lines(wanted) == lines
