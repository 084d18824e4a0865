"""Which folders are projects, and what starts each."""

import subprocess
import sys

import pytest

from app.server.programs.finding import locate
from app.server.programs.preparation import find_executable
from app.server.programs.project import BadConfig
from app.server.programs.reading import LeftOut, read_project
from app.server.programs.surroundings import variables_for
from tests.support.projects import lone_project, write_files

RIGHT = "print('right')"
WRONG = "print('wrong')"
FUNCTION = "def main():\n    print('right')"
SCRIPTS = "[project]\nname = 'quiz'\n[project.scripts]\n"


def output_of(project):
    command = [find_executable(project, sys.executable), *project.command.words[1:]]
    variables = variables_for(project, sys.executable)
    done = subprocess.run(command, cwd=project.command.folder, env=variables, capture_output=True)
    return (done.stdout + done.stderr).decode().strip()


LAYOUTS = {
    "the template's command": {
        "controllers/default.js": "// spawn('python3', ['main.py'])\n"
        'Pty.spawn("python3", ["-u", "quiz.py"], {',
        "quiz.py": RIGHT,
        "main.py": WRONG,
    },
    "a template whose run.py is gone": {
        "controllers/default.js": "Pty.spawn('python3', ['run.py'], {",
        "main.py": RIGHT,
    },
    "a script under src": {
        "pyproject.toml": SCRIPTS + "quiz = 'quiz.cli:main'\nq = 'quiz.cli:main'",
        "src/quiz/cli.py": FUNCTION,
        "main.py": WRONG,
    },
    "a script through a module": {
        "pyproject.toml": SCRIPTS + "quiz = 'quiz:__main__.main'",
        "src/quiz/__init__.py": "",
        "src/quiz/__main__.py": FUNCTION,
    },
    "a script of Poetry's": {
        "pyproject.toml": "[tool.poetry.scripts]\nplay = 'quiz.game:main'",
        "quiz/game.py": FUNCTION,
    },
    "scripts whose targets are gone": {
        "pyproject.toml": SCRIPTS + "a = 'gone:main'\nb = 'words:main'",
        "words.py": "WORDS = []",
        "main.py": RIGHT,
    },
    "a package": {"quiz/__main__.py": "from . import a", "quiz/a.py": RIGHT, "demo.py": WRONG},
    "a package under src": {"src/quiz/__main__.py": "import quiz.a", "src/quiz/a.py": RIGHT},
    "CS50's layout": {"project.py": RIGHT, "test_project.py": WRONG, "other.py": WRONG},
    "one usual name imports the other": {
        "project.py": "from main import *\nmain()",
        "main.py": FUNCTION,
    },
    "data beside the code": {"src/main.py": "print(open('a.txt').read())", "src/a.txt": "right"},
    "data at the top": {"src/main.py": "print(open('a.txt').read())", "a.txt": "right"},
    "data above the code": {"src/main.py": "print(open('../a.txt').read())", "a.txt": "right"},
    "imports from the top": {"src/main.py": "import src.a\nprint(end='')", "src/a.py": RIGHT},
    "a folder named project": {"README.md": "", "project/project.py": RIGHT},
    "the one file that does something": {"quiz.py": RIGHT, "words.py": "A = []", "setup.py": WRONG},
    "the file that imports the rest": {"quiz.py": "import a\nprint(end='')", "a.py": RIGHT},
    "the file at the top": {"todo.py": RIGHT, "snippets/app.py": WRONG},
    "a committed environment": {"quiz.py": RIGHT, "env/bin/activate": "", "env/main.py": WRONG},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_with_no_run_py_the_program_is_found_and_runs_from_the_right_folder(tmp_path, layout):
    alone = lone_project(write_files(tmp_path / "ann", LAYOUTS[layout]))
    assert (output_of(alone), alone.is_guessed) == ("right", True)
    write_files(tmp_path, {"bo/run.py": ""})
    in_class = read_project(locate(str(tmp_path), {}).folders()[0])
    assert (in_class.name, in_class.command) == ("ann", alone.command)


@pytest.mark.parametrize(
    ("files", "choices"),
    [
        ({"snake.py": RIGHT, "tetris.py": WRONG}, "snake.py, tetris.py"),
        ({"main.py": RIGHT, "project.py": WRONG}, "main.py, project.py"),
        (
            {
                "pyproject.toml": SCRIPTS + "a = 'a:main'\nb = 'b:main'",
                "a.py": FUNCTION,
                "b.py": FUNCTION,
            },
            "a, b",
        ),
    ],
)
def test_equally_likely_programs_are_listed_with_a_line_that_works(tmp_path, files, choices):
    with pytest.raises(BadConfig, match=f"could start it: {choices}\\.") as caught:
        lone_project(write_files(tmp_path, files))
    write_files(tmp_path, {"parlour.toml": str(caught.value).partition("parlour.toml: ")[2]})
    assert output_of(lone_project(tmp_path)) == "right"


def test_run_py_is_never_passed_over_for_a_guess(tmp_path):
    project = lone_project(
        write_files(tmp_path, {**LAYOUTS["the template's command"], "run.py": ""})
    )
    assert (project.command.shown, project.is_guessed) == ("python3 run.py", False)


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["main.py", "pyproject.toml", "ann/run.py"], ["ann"]),
        (["src/run.py"], ["src"]),
        (["main.py", "arcade/README.md"], ["arcade"]),
        (["ann/main.py"], ["ann"]),
        (["mark.py", "ann/main.py", "bo/project.py"], ["ann", "bo"]),
        (["main.py", "lib/main.py", "tools/main.py"], [""]),
        (["parlour.toml", "src/run.py"], [""]),
    ],
)
def test_a_class_is_told_from_a_project(tmp_path, files, names):
    write_files(tmp_path, {name: RIGHT if name.endswith(".py") else "" for name in files})
    assert [place.name for place in locate(str(tmp_path), {}).folders()] == names


def test_a_bare_serve_is_the_arcade_until_there_is_a_run_py_or_a_parlour_toml(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(write_files(tmp_path, {"main.py": RIGHT, "ann/run.py": ""}))
    assert lone_project("").is_arcade
    write_files(tmp_path, {"parlour.toml": ""})
    assert lone_project("").command.shown == "python3 main.py"


def test_a_folder_that_only_wraps_a_project_is_looked_into(tmp_path):
    write_files(tmp_path, {"quiz/quiz-main/run.py": "", "term/a/run.py": "", "term/b/run.py": ""})
    quiz, term = locate(str(tmp_path), {}).folders()
    project = read_project(quiz)
    assert (project.name, project.folder) == ("quiz", tmp_path / "quiz/quiz-main")
    assert project.parlour_folder == tmp_path / ".parlour"
    with pytest.raises(LeftOut, match=r"a/run\.py, b/run\.py"):
        read_project(term)


def test_a_teacher_leaves_folders_out_by_name_or_pattern(tmp_path):
    write_files(tmp_path, {f"{name}/run.py": "" for name in ("ann", "answers", "old-a", "x[1]")})
    write_files(
        tmp_path, {".parlourignore": "# Mine\r\nAnswers/ \r\nold-*\r\nx[1]".encode("utf-16")}
    )
    assert [place.name for place in locate(str(tmp_path), {}).folders()] == ["ann"]
