"""With `files = "fresh"`, each visitor runs in a copy of the project's folder."""

import errno
import os
import sys
from contextlib import closing

import pytest

from app.server.programs import copies
from app.server.programs.copies import MAX_MEGABYTES, MEGABYTE, command_in_copy
from app.server.programs.project import BadConfig
from tests.support import wait_until
from tests.support.projects import lone_project, run_python, write_files
from tests.support.servers import Server

TO_DO = """import os, pathlib
import saving
beside_script = pathlib.Path(__file__).with_name("list.txt")
while True:
    item = input(f"{open(saving.PATH).read()}|{beside_script.read_text()}|{os.listdir('made')} > ")
    if item == "crash":
        1 / 0
    if item == "grow":
        os.truncate(saving.PATH, 200 * 1024 * 1024)
        input()
    open(saving.PATH, "a").write(item)
    open("made/" + item, "w").close()
"""
SAVING = "import os\nPATH = os.path.join(os.path.dirname(__file__), 'list.txt')"
STARTS = {
    "script": "program = 'src/todo.py'\nfolder = '.'",
    "module": "command = 'python -m todo'",
    "function": "command = 'todo'",
    "other": "command = 'env python src/todo.py'",
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("fresh") / "class"
    for name, start in STARTS.items():
        files = {
            "parlour.toml": f"files = 'fresh'\n{start}",
            "pyproject.toml": "[project.scripts]\ntodo = 'cli:main'",
            "src/cli.py": "def main():\n    import todo",
            "src/todo.py": TO_DO,
            "src/saving.py": SAVING,
            "src/list.txt": "milk",
        }
        (write_files(root / name, files) / "made").mkdir()
    write_files(root / "large", {"run.py": "", "film.mp4": ""})
    os.truncate(root / "large/film.mp4", MAX_MEGABYTES * MEGABYTE + 1)
    return root


@pytest.fixture(scope="module")
def school(root):
    with closing(Server(root.parent, PARLOUR_PROGRAM=root, LARGE__PARLOUR_FILES="fresh")) as server:
        yield server


@pytest.mark.parametrize("name", STARTS)
def test_what_one_visitor_saves_is_theirs_alone_and_goes_with_their_run(school, root, name):
    ann = school.visit_project(name).await_prompt().answer("tea").see("milktea|milktea|['tea']")
    bo = school.visit_project(name).await_prompt()
    assert bo.words == "milk|milk|[] >"
    assert (root / name / "src/list.txt").read_text() == "milk"
    folder = root / ".parlour/copies" / name
    assert len(os.listdir(folder)) == 2
    ann.close()
    bo.close()
    wait_until(lambda: not os.listdir(folder), "the copies to go")
    assert f"{name}: Session" in school.log
    if name != "other":
        assert "(cold" not in "".join(x for x in school.log.splitlines() if x.startswith(name))


def test_a_traceback_holds_only_the_programs_own_steps(school):
    visitor = school.visit_project("script").await_prompt().type("crash\r").await_end()
    assert visitor.text.count('File "') == 1
    wait_until(lambda: "crashed: ZeroDivisionError in src/todo.py, line 7" in school.log)


def test_a_folder_past_the_limit_is_not_copied(school):
    wait_until(lambda: b"at most 50 MB" in school.get("/p/large/").body)


def test_a_run_whose_copy_outgrows_the_limit_is_ended(school):
    school.visit_project("script").await_prompt().type("grow\r").see("past 100 MB").await_end()


def test_stopping_the_server_deletes_the_copy_of_a_run_whose_page_has_gone(serve, tmp_path):
    code = "import signal, time\nsignal.signal(signal.SIGHUP, signal.SIG_IGN)\n"
    code += "print('ready')\ntime.sleep(60)"
    project = write_files(tmp_path / "project", {"run.py": code})
    server = serve(project, PARLOUR_FILES="fresh")
    server.visit(page=True).see("ready").close()
    assert os.listdir(project / ".parlour/copies/own")
    server.stop()
    assert not os.listdir(project / ".parlour/copies/own")


@pytest.mark.parametrize("place", [".venv", ".parlour/environments/own", ".heroku/python"])
def test_packages_that_are_kept_inside_the_project_are_found_and_not_copied(tmp_path, place):
    files = {"run.py": "import colours, own\nprint(colours.__file__, own.__file__)"}
    files |= {f"{place}/lib/colours.py": "", ".venv/pyvenv.cfg": "", "lib/own.py": ""}
    project = lone_project(write_files(tmp_path, files), PARLOUR_FILES="fresh")
    project.copies_folder.mkdir(parents=True)
    path = os.pathsep.join([f"{tmp_path}/{place}/lib", f"{tmp_path}/lib"])
    _, *arguments = command_in_copy(project, sys.executable)
    package, own = run_python(*arguments, cwd=tmp_path, PYTHONPATH=path).split()
    (copy,) = project.copies_folder.iterdir()
    assert (package, own) == (f"{tmp_path}/{place}/lib/colours.py", f"{copy}/lib/own.py")
    assert sorted(os.listdir(copy)) == ["lib", "run.py"]


def write_large_file(path):
    write_files(path.parent, {path.name: ""})
    os.truncate(path, copies.GROWTH * MAX_MEGABYTES * MEGABYTE + 1)


def fail_to_list(monkeypatch, name, code):
    """Permissions do not stop root, who may be running the tests."""
    scandir = os.scandir

    def failing_scandir(path):
        if os.path.basename(path) == name:
            raise OSError(code, os.strerror(code), str(path))
        return scandir(path)

    monkeypatch.setattr(os, "scandir", failing_scandir)


@pytest.mark.parametrize(("gone", "large"), [("a", "b"), ("b", "a")])
def test_a_folder_that_vanishes_does_not_stop_the_count(tmp_path, monkeypatch, gone, large):
    write_large_file(tmp_path / large / "film.mp4")
    (tmp_path / gone).mkdir()
    fail_to_list(monkeypatch, gone, errno.ENOENT)
    assert "grown past 100 MB" in copies.reason_to_end(tmp_path)
    (tmp_path / large / "film.mp4").unlink()
    assert copies.reason_to_end(tmp_path) == ""


@pytest.mark.parametrize("code", [errno.EACCES, errno.ENAMETOOLONG])
def test_a_folder_that_cannot_be_measured_is_not_taken_to_be_small(tmp_path, monkeypatch, code):
    project = lone_project(write_files(tmp_path, {"run.py": "", "hidden/a": ""}))
    fail_to_list(monkeypatch, "hidden", code)
    assert "cannot be measured" in copies.reason_to_end(tmp_path)
    with pytest.raises(BadConfig, match="cannot be copied"):
        copies.prepare_for_copies(project)


def test_a_folder_that_is_never_copied_still_counts_if_the_program_makes_it(tmp_path):
    project = lone_project(write_files(tmp_path, {"run.py": ""}))
    write_large_file(tmp_path / "node_modules/film.mp4")
    copies.prepare_for_copies(project)
    assert "grown past" in copies.reason_to_end(tmp_path)
