"""A class whose folders come, change and go while the server runs."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from app.server.programs.changes import fingerprint
from app.server.programs.running import run
from app.server.programs.settings import MIN_COLUMNS
from tests.support import clean_environment, wait_until
from tests.support.projects import prepare, write_files, write_wheel
from tests.support.servers import Server, is_running

ECHO = "while True:\n    print('{}', input('say > '))"
# An install that starts a detached process, and then waits until its folder has a file named `go`.
SLOW_BACKEND = """import os, shutil, subprocess, time
def build_wheel(folder, config_settings=None, metadata_directory=None):
    start = "setsid sleep 600 > /dev/null 2>&1 & echo $PPID $! > pids.new; mv pids.new pids"
    subprocess.run(start, shell=True)
    while not os.path.exists("go"):
        time.sleep(0.05)
    return os.path.basename(shutil.copy("slow-1.0-py3-none-any.whl", folder))
build_editable = build_wheel
"""


def write_slow_project(folder):
    files = {
        "run.py": "import slow\ninput(slow.WORD + ' > ')",
        "requirements.txt": "./lib",
        ".python-version": "{}.{}".format(*sys.version_info),
        "lib/backend.py": SLOW_BACKEND,
        "lib/pyproject.toml": "[project]\nname = 'slow'\nversion = '1.0'\n[build-system]\n"
        "requires = []\nbuild-backend = 'backend'\nbackend-path = ['.']",
    }
    write_wheel(write_files(folder, files) / "lib", "slow", "WORD = 'installed'")
    return folder


def await_install(folder):
    """Returns the pids of the install, and of the process that it detached."""
    wait_until((folder / "lib/pids").exists, "the install to begin", seconds=60)
    return [int(pid) for pid in (folder / "lib/pids").read_text().split()]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return write_files(
        tmp_path_factory.mktemp("term") / "class", {"first/run.py": ECHO.format("a")}
    )


@pytest.fixture(scope="module")
def school(root):
    with closing(Server(root.parent, PARLOUR_PROGRAM=root, LATE__KEY="secret")) as server:
        yield server


def card(server, name):
    """What the list says of a project. Empty if it is not listed."""
    cards = re.findall(r"<li\b.*?</li>", server.get("/").body.decode(), re.DOTALL)
    return next((text for text in cards if f"/p/{name}/" in text), "")


def test_a_folder_is_added_changed_and_removed_while_a_run_carries_on(school, root):
    saves = "import os\ndata = os.environ['XDG_DATA_HOME']\nos.makedirs(data, exist_ok=True)\n"
    saves += "open(data + '/score', 'w').write(os.environ['KEY'])\n"
    write_files(root / "late", {"main.py": saves + ECHO.format("old")})
    wait_until(lambda: card(school, "late"))
    early = school.visit_project("late", page=True).await_prompt()

    write_files(root / "late", {"main.py": ECHO.format("new"), "parlour.toml": "title = 'Second'"})
    wait_until(lambda: "Second" in card(school, "late"))
    school.visit_project("late").await_prompt().answer("hello").see("new hello").close()
    early.answer("still").see("old still")

    shutil.rmtree(root / "late")
    wait_until(lambda: not card(school, "late"))
    school.visit_project("late").see("has been removed").await_end()
    back = school.visit_project("late", page=True, session=early.control("attached")["session"])
    back.type("again\r").see("old again").type("\x04").await_end()
    wait_until(lambda: school.get("/p/late/").status == 404)
    assert (root / ".parlour/data/late/score").read_text() == "secret"


def test_not_working_goes_once_the_code_is_mended_or_creds_json_comes(school, root):
    write_files(root / "keys", {"run.py": "import nowhere\nopen('creds.json')"})
    wait_until(lambda: "Not working" in card(school, "keys"))
    write_files(root / "keys", {"run.py": "open('creds.json')"})
    wait_until(lambda: "keys: not ready" in school.log and "Not working" in card(school, "keys"))
    write_files(root / "keys", {"creds.json": "{}"})
    wait_until(lambda: "keys: ready" in school.log and "<small" not in card(school, "keys"))


def test_not_working_goes_once_a_run_shows_that_it_works(school, root):
    write_files(root / "maker", {"run.py": "import sys\nsys.modules['made'] = sys\nimport made"})
    wait_until(lambda: "Not working" in card(school, "maker"))
    school.visit_project("maker").await_end()
    wait_until(lambda: "Not working" not in card(school, "maker"))


def test_a_crash_before_any_input_is_not_working_until_a_run_starts(school, root):
    write_files(root / "words", {"run.py": "open('words.txt')\nwhile True: int(input('Go > '))"})
    wait_until(lambda: "words: ready" in school.log and card(school, "words"))
    school.visit_project("words").see("FileNotFoundError").await_end()
    wait_until(lambda: "Not working" in card(school, "words"))
    assert b"crashed before anything was typed" in school.get("/p/words/").body

    write_files(root / "words", {"words.txt": ""})
    run = school.visit_project("words").await_prompt().answer("1")
    assert "Not working" not in card(school, "words")
    run.type("one\r").see("ValueError").await_end()
    wait_until(lambda: "ValueError in run.py" in school.log)
    assert "Not working" not in card(school, "words")


def test_a_doubt_is_on_the_page_only_once_a_run_has_crashed(school, root):
    write_files(root / "unsure", {"run.py": "def main():\n    open('creds.json')\nmain()"})
    wait_until(lambda: "unsure: installed" in school.log)
    assert b"UNSURE__CREDS" not in school.get("/p/unsure/").body
    school.visit_project("unsure").await_end()
    wait_until(lambda: b"UNSURE__CREDS" in school.get("/p/unsure/").body)


def test_a_visitor_waits_for_an_install_which_then_leaves_no_process(school, root):
    pids = await_install(write_slow_project(root / "slow"))
    assert "Installing" in card(school, "slow")
    assert school.get("/p/slow/").status == 200
    socket = school.visit_project("slow")
    page = school.visit_project("slow", page=True).see("Installing").type("impatient\r")
    page.see("then start")
    assert max(len(line.rstrip()) for line in page.lines) <= MIN_COLUMNS, "a phone shows few"
    school.visit_project("first").await_prompt().close()
    write_files(root / "slow", {"lib/go": ""})
    assert socket.await_prompt().words == page.await_prompt().words == "installed >"
    assert not any(map(is_running, pids))
    assert school.log.count("slow: installing") == 1


def test_removing_a_folder_stops_its_install_and_tells_those_who_wait(school, root):
    pids = await_install(write_slow_project(root / "dropped"))
    visitor = school.visit_project("dropped", page=True).see("Installing")
    (root / "dropped").rename(root / ".dropped")
    assert visitor.see("has been removed").control("ended")["retry"] is False
    wait_until(lambda: not any(map(is_running, pids)))


def test_what_parlour_made_is_made_again_if_it_is_deleted(serve, tmp_path):
    code = "import a, tempfile\ntempfile.mkdtemp()\ninput(a.WORD + ' > ')"
    files = {"run.py": code, "requirements.txt": "--no-index\n-f wheels\na"}
    files[".python-version"] = "{}.{}".format(*sys.version_info)
    folder = write_files(tmp_path / "quiz", files)
    write_wheel(folder / "wheels", "a", "WORD = 'installed'")
    server = serve(folder, PARLOUR_SANDBOX="on", PARLOUR_FILES="fresh")
    server.visit().await_prompt("installed").close()
    (folder / ".parlour").rename(tmp_path / "deleted")
    wait_until(lambda: server.log.count(": ready") == 2)
    server.visit().await_prompt("installed")
    folder.rename(tmp_path / "moved")
    wait_until(lambda: "removed." in server.log)
    assert "data is kept" not in server.log, "it went with the folder"


def test_a_visitor_who_comes_just_after_a_folder_is_replaced_gets_the_new_one(serve, tmp_path):
    folder = write_files(tmp_path / "quiz", {"run.py": "import json\ninput('old > ')"})
    server = serve(folder, PARLOUR_SANDBOX="on").await_warm()
    new = write_files(tmp_path / "new", {"run.py": "import json\ninput('new > ')"})
    folder.rename(tmp_path / "old")
    new.rename(folder)
    assert server.visit().await_prompt_or_end().words == "new >"


def test_a_visitor_who_was_in_line_as_a_folder_was_replaced_gets_the_new_one(serve, tmp_path):
    folder = write_files(tmp_path / "quiz", {"run.py": "import json\ninput('old > ')"})
    server = serve(folder, PARLOUR_SANDBOX="on", PARLOUR_MAX_SESSIONS=1).await_warm()
    first = server.visit(page=True).await_prompt()
    second = server.visit(page=True)
    second.control("line", place=1)
    new = write_files(tmp_path / "new", {"run.py": "import json\ninput('new > ')"})
    folder.rename(tmp_path / "old")
    new.rename(folder)
    first.type("\r")
    assert second.await_prompt_or_end().words == "new >"


def test_a_python_that_will_not_start_is_logged_with_no_traceback(serve, tmp_path):
    files = {"run.py": "import a", "requirements.txt": "--no-index\n-f wheels\na"}
    files[".python-version"] = "{}.{}".format(*sys.version_info)
    write_wheel(write_files(tmp_path / "class/quiz", files) / "wheels", "a", "")
    server = serve(tmp_path / "class")
    wait_until(lambda: "quiz: ready" in server.log and b"Installing" not in server.get("/").body)
    (python,) = tmp_path.glob("class/.parlour/environments/quiz/*/bin/python")
    write_files(tmp_path, {"damaged": ""}).joinpath("damaged").replace(python)
    server.visit_project("quiz").await_end()
    assert "The warm parent could not run" in server.log
    assert "Traceback" not in server.log


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_hanging_installs_hold_up_nobody_and_end_with_the_server(serve, tmp_path, ending):
    folders = [write_slow_project(tmp_path / "class" / name) for name in "abc"]
    server = serve(write_files(tmp_path / "class", {"z/run.py": "input('> ')"}))
    pids = [pid for folder in folders for pid in await_install(folder)]
    assert "Installing" in card(server, "z"), "only a few are prepared at a time"
    server.visit_project("z").await_prompt()
    server.stop(ending)
    wait_until(lambda: not any(map(is_running, pids)))


@pytest.mark.slow
def test_a_step_past_its_time_is_killed_with_what_it_started(tmp_path):
    command = ["sh", "-c", "sleep 600 & echo $! > pid; wait"]
    with pytest.raises(subprocess.TimeoutExpired):
        run(command, folder=tmp_path, variables=clean_environment(), seconds=1)
    wait_until(lambda: not is_running(int((tmp_path / "pid").read_text())))


def test_only_code_dependency_files_and_settings_count_as_a_change(tmp_path):
    write_files(tmp_path, {"run.py": "", "requirements.txt": "-r more/base.txt"})
    for name in ["scores.txt", "creds.json", "__pycache__/run.pyc", "lib/build/a.py", ".git/a.py"]:
        before = fingerprint(tmp_path)
        assert fingerprint(write_files(tmp_path, {name: "1"})) == before, name
    for name in [
        "run.py",
        "a/b.py",
        "more/base.txt",
        "parlour.toml",
        "pyproject.toml",
        "runtime.txt",
    ]:
        before = fingerprint(tmp_path)
        assert fingerprint(write_files(tmp_path, {name: "1"})) != before, name


@pytest.mark.slow
def test_prepare_says_what_it_guessed_what_it_left_out_and_what_lacks_its_creds(tmp_path):
    files = {
        "ann/main.py": "print()",
        "ann/parlour.toml": "size = '100x30'",
        "bo/run.py": "open('creds.json')",
        "cy/run.py": "open('creds.json')",
        "two/a.py": "print()",
        "two/b.py": "print()",
        "answers/run.py": "",
        ".parlourignore": "answers",
    }
    result = prepare(write_files(tmp_path, files), CY__CREDS="{}")
    assert "ann: found by guessing. It runs `python3 main.py`" in result.stdout
    assert "ann: size from parlour.toml, line 1." in result.stdout
    assert re.search("bo: not ready.* uses creds.json, which is missing.* BO__CREDS", result.stdout)
    assert result.stdout.endswith("2 of 3 projects are ready to try. 2 folders were left out.\n")
    assert (result.returncode, (tmp_path / "cy/creds.json").exists()) == (1, False)
