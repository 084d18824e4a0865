"""PARLOUR_SANDBOX, tried by small projects on the files and processes of the test's own class."""

import json
import os
import re

import pytest

from app.server.programs.project import BadConfig
from app.server.programs.sandboxing import check_protection
from app.server.terminal import sandbox
from tests.support import ROOT, wait_until
from tests.support.projects import lone_project, prepare, run_python, write_files, write_wheel

pytestmark = pytest.mark.slow

TRYING = """
import json, os

def allowed(attempts):
    names = []
    for name, attempt in attempts.items():
        try:
            attempt()
            names.append(name)
        except PermissionError:
            pass
    return names
"""

ANN = """
import multiprocessing, os, pathlib, subprocess, tempfile
from trying import allowed, json

told = json.loads(input("> "))
print(*allowed({
    "read-neighbour": lambda: open("../bo/creds.json").read(),
    "follow-link": lambda: open("link").read(),
    "list-class": lambda: os.listdir(".."),
    "write-neighbour": lambda: open("../bo/notes.txt", "w"),
    "neighbours-data": lambda: open("../.parlour/data/bo/scores").read(),
    "read-saves": lambda: open(told["saves"]).read(),
    "read-environment": lambda: open(f"/proc/{told['server']}/environ").read(),
    "open-code": lambda: open(told["code"], "r+"),
    "open-terminal": lambda: os.open(told["terminal"], os.O_RDWR | os.O_NOCTTY),
    "signal-server": lambda: os.kill(told["server"], 0),
    "signal-neighbour": lambda: os.kill(told["neighbour"], 0),
}), "|", *allowed({
    "folder": lambda: open("own.txt", "w"),
    "home": lambda: open(os.path.expanduser("~/own.txt"), "w"),
    "temporary": lambda: tempfile.TemporaryFile(),
    "data": lambda: pathlib.Path(os.environ["XDG_DATA_HOME"], "scores").read_text(),
    "child": lambda: subprocess.Popen(["sleep", "60"]).kill(),
    "shell": lambda: subprocess.run("tput cols >/dev/null", shell=True, check=True),
    "tty": lambda: open("/dev/tty", "w"),
    "lock": lambda: multiprocessing.Lock(),
}))
input("done > ")
"""
FORBIDDEN = (
    "read-neighbour follow-link list-class write-neighbour neighbours-data read-saves "
    "read-environment open-code open-terminal signal-server signal-neighbour"
)
ITS_OWN = "folder home temporary data child shell tty lock"


@pytest.fixture
def landlock():
    if sandbox.not_protected_by_kernel():
        pytest.skip("This needs Linux 6.12 or later, with Landlock.")


def write_class(folder):
    files = {"ann/run.py": ANN, "ann/trying.py": TRYING, "bo/run.py": "input('> ')"}
    files |= {"bo/creds.json": '{"key": "bos-secret"}'}
    files |= {".parlour/data/ann/scores": "1", ".parlour/data/bo/scores": "2"}
    write_files(folder, files)
    (folder / "ann/link").symlink_to("../bo/creds.json")
    return folder


@pytest.mark.parametrize(
    ("mode", "preload", "expected"),
    [("off", "off", FORBIDDEN), ("strict", "off", ""), ("on", "json", "")],
    ids=["off", "cold", "warm"],
)
def test_a_project_has_its_own_things_and_nobody_elses(
    landlock, serve, tmp_path, mode, preload, expected
):
    write_files(tmp_path, {"data/saves": "", "home/.keep": ""})
    settings = {"PARLOUR_SANDBOX": mode, "ANN__PARLOUR_PRELOAD": preload, "HOME": tmp_path / "home"}
    server = serve(write_class(tmp_path / "class"), **settings)
    server.visit_project("bo").await_prompt()
    neighbour = int(re.search(r"bo: Session 1 started .* pid (\d+)", server.log)[1])
    told = {
        "saves": str(tmp_path / "data/saves"),
        "code": str(ROOT / "app/channel.py"),
        "server": server.worker.pid,
        "neighbour": neighbour,
        "terminal": os.readlink(f"/proc/{neighbour}/fd/0"),
    }
    ann = server.visit_project("ann").await_prompt().type(json.dumps(told) + "\r").see("done >")
    printed = ann.raw.decode().splitlines()[-2]
    assert [part.strip() for part in printed.split("|")] == [expected, ITS_OWN]
    assert ("has no sandbox" in server.log) == (mode == "off")
    assert "not whole" not in server.log
    assert ("ann: Session 2 started (warm" in server.log) == (preload != "off")


PEEK = """
def peek(moment):
    try:
        result = open({secret!r}).read()
    except PermissionError:
        result = "refused"
    with open({report!r}, "a") as report:
        print(moment, result, file=report)
"""
BACKEND = """
import shutil
peek("install")
open("../../../.gitignore")  # As hatchling does.

def build_wheel(folder, *_, **__):
    return shutil.copy("nosy-1.0-py3-none-any.whl", folder).rpartition("/")[2]
"""
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]'


def test_the_install_and_the_survey_are_inside_too(landlock, tmp_path):
    folder = write_class(tmp_path / "class")
    report = folder / "cy/report"
    peek = PEEK.format(secret=str(folder / "bo/creds.json"), report=str(report))
    files = {"cy/run.py": "import nosy", "cy/requirements.txt": "./lib"}
    files |= {"cy/lib/backend.py": peek + BACKEND, "cy/lib/pyproject.toml": PYPROJECT}
    files |= {"di/run.py": "", "di/requirements.txt": "-r ../bo/creds.json"}
    # In a fork, uv finds the fork's own files above the project.
    files |= {"../pyproject.toml": "[tool.uv]", "../.python-version": "3.13", "../.gitignore": ""}
    write_files(folder, files)
    write_wheel(folder / "cy/lib", "nosy", peek + "peek('survey')")
    result = prepare(folder, PARLOUR_SANDBOX="on")
    assert "cy: ready to try, on its own Python" in result.stdout
    assert set(report.read_text().splitlines()) == {"install refused", "survey refused"}
    assert "bos-secret" not in result.stdout


def test_a_link_neither_widens_the_sandbox_nor_leads_the_server_astray(landlock, serve, tmp_path):
    files = {"bo/run.py": "input('bo > ')", "bo/creds.json": "{}", "cy/run.py": "input('> ')"}
    folder = write_files(tmp_path / "class", files)
    (folder / "ann").mkdir()
    (folder / "ann/wrapped").symlink_to("../bo")
    (folder / "cy/creds.json").symlink_to("../bo/creds.json")
    server = serve(folder, PARLOUR_SANDBOX="on", CY__CREDS='{"whose": "cy"}')
    wait_until(lambda: "cy: cannot run. CREDS cannot be written" in server.log, lambda: server.log)
    wait_until(lambda: b"outside its sandbox" in server.get("/p/ann/").body)
    assert (folder / "bo/creds.json").read_text() == "{}"


def test_packages_that_were_installed_without_it_are_shared_no_longer(landlock, tmp_path):
    """uv links one copy of a file into every environment that has it."""
    folder = write_files(tmp_path / "class", {"ann/run.py": "", "bo/run.py": ""})
    ours = write_files(folder / ".parlour/environments/ann", {"old/lib/words.py": "A = 1"})
    (theirs := tmp_path / "words.py").hardlink_to(ours / "old/lib/words.py")
    assert prepare(folder, PARLOUR_SANDBOX="on").returncode == 0
    assert not theirs.samefile(ours / "old/lib/words.py")
    assert (ours / "old/lib/words.py").read_text() == "A = 1"


def test_prepare_warns_of_a_class_with_no_sandbox(tmp_path):
    folder = write_files(tmp_path, {"ann/run.py": ""})
    assert "Set PARLOUR_SANDBOX=on" in prepare(folder).stdout
    assert "SANDBOX" not in prepare(folder / "ann").stdout
    refused = prepare(folder, PARLOUR_SANDBOX="yes")
    assert refused.returncode == 2
    assert refused.stderr == "PARLOUR_SANDBOX must be off, on or strict, not 'yes'.\n"


@pytest.mark.parametrize(
    ("version", "data", "gap"),
    [
        (0, "elsewhere", "has no Landlock"),
        (2, "elsewhere", "can empty any file"),
        (5, "elsewhere", "can signal any process"),
        (6, "project/data", "holds the server's data"),
    ],
)
def test_what_is_not_protected_is_logged_or_refused(
    tmp_path, monkeypatch, caplog, version, data, gap
):
    monkeypatch.setattr(sandbox, "landlock_version", lambda: version)
    folder = write_files(tmp_path / "project", {"run.py": ""})
    projects, data = [lone_project(folder, PARLOUR_SANDBOX="on")], str(tmp_path / data)
    check_protection(projects, {"PARLOUR_SANDBOX": "on"}, data, is_class=False)
    assert gap in caplog.text
    with pytest.raises(BadConfig, match=gap):
        check_protection(projects, {"PARLOUR_SANDBOX": "strict"}, data, is_class=False)


def test_strict_refuses_a_project_that_the_server_was_started_inside(landlock, tmp_path):
    folder = write_files(tmp_path, {"run.py": ""})
    result = prepare(folder, cwd=folder, PARLOUR_SANDBOX="strict")
    assert result.returncode == 2
    assert "where the server looks for its own code" in result.stderr


def test_with_no_landlock_the_class_still_runs(serve, tmp_path):
    stand_in = "import landlockpy; landlockpy.abi_version = lambda: 0"
    folder = write_files(tmp_path, {"site/sitecustomize.py": stand_in})
    write_files(folder, {"class/ann/run.py": "import os; print(os.listdir('..')); input('> ')"})
    server = serve(folder / "class", PARLOUR_SANDBOX="on", PYTHONPATH=folder / "site")
    assert "ann" in server.visit_project("ann").await_prompt().words
    assert "This machine has no Landlock" in server.log


DOWNLOADING = """
import sys
from app.server.programs.sandboxed_preparer import enter_sandbox, outside_sandbox
from tests.support.projects import locate, read_project

project = read_project(locate(sys.argv[1], {"PARLOUR_SANDBOX": "on"}).folders()[0])
enter_sandbox(project)
outside_sandbox((project.pythons_folder / "downloaded").touch)
try:
    (project.pythons_folder / "planted").touch()
except PermissionError:
    print(*(path.name for path in project.pythons_folder.iterdir()))
"""


def test_only_a_download_can_write_to_the_pythons_that_a_class_shares(landlock, tmp_path):
    write_files(tmp_path, {"ann/run.py": ""})
    (tmp_path / ".parlour/pythons").mkdir(parents=True)
    assert run_python("-c", DOWNLOADING, tmp_path) == "downloaded\n"


def test_a_project_that_links_to_what_its_sandbox_cannot_read_is_not_ready(landlock, tmp_path):
    outside = write_files(tmp_path / "outside", {"run.py": "", "words.py": "", "words.txt": ""})
    files = {f"{name}/run.py": "import words" for name in ("module", "data", "inside")}
    folder = write_files(tmp_path / "class", files | {"data/words.py": "", "inside/a.py": ""})
    (folder / "wrapped").mkdir()
    (folder / "wrapped/quiz").symlink_to(outside)
    (folder / "module/words.py").symlink_to(outside / "words.py")
    (folder / "data/words.txt").symlink_to(outside / "words.txt")
    (folder / "inside/words.py").symlink_to("a.py")
    (folder / "whole").symlink_to(outside)
    said = prepare(folder, PARLOUR_SANDBOX="on").stdout
    assert re.search("wrapped: cannot run. Its folder is linked.*sandbox", said)
    assert re.search("module: will fail.*words.py.*sandbox", said)
    assert re.search("data: installed(?s:.*)data: words.txt.*sandbox", said)
    assert ("inside: ready" in said, "whole: ready" in said) == (True, True)
