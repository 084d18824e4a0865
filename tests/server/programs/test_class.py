"""A folder of projects on one server."""

import json
import re
import signal
from contextlib import closing

import pytest
import websocket

from app.server.programs.variables import share_out
from tests.support import ROOT, wait_until
from tests.support.projects import write_files
from tests.support.servers import Server

ODD_NAME = "Zoë's <b>quiz #1?"
REPORTER = """import json, os
creds = open("creds.json").read() if os.path.exists("creds.json") else None
print("<<" + json.dumps([dict(os.environ), creds, os.get_terminal_size()]) + ">>")
int(input("> "))
"""
FILES = {
    "class/ann-quiz/run.py": REPORTER,
    "class/ann-quiz/controllers/default.js": "cols: 120, rows: 30",
    f"class/{ODD_NAME}/run.py": REPORTER,
    "class/arcade/README.md": "",
    "class/banner/__MACOSX/._banner-main": "",
    "class/banner/banner-main/run.py": "print(1 is 1)\ninput('> ')",
    "class/bad-size/run.py": "",
    "class/typo/run.py": "import nowhere",
    "class/notes/a.py": "print()",
    "class/notes/b.py": "print()",
    "class/banner/banner-main/parlour.toml": 'title = "<i>Flags"\ndescription = "<b>All of them"\n'
    'source = "https://example.org/?a=\\"b"',
    "class/.hidden/run.py": "",
    "outside/run.py": "",
}
SETTINGS = {
    "ANN_QUIZ__KEY": "anns",
    "ANN_QUIZ__CREDS": '{"ann": 1}',
    "ZOE_S__B_QUIZ__1___KEY": "zoes",
    "BAD_SIZE__PARLOUR_SIZE": "big",
    "ANNQUIZ__KEY": "mistyped",
    "CREDS": '{"teacher": 1}',
    "API_TOKEN": "the teacher's",
}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    root = write_files(tmp_path_factory.mktemp("school"), FILES)
    with closing(Server(root, PARLOUR_PROGRAM=root / "class", **SETTINGS)) as running:
        wait_until(lambda: b"Installing" not in running.get("/").body)
        yield running


def report(server, name):
    return json.loads(re.search(rb"<<(.*)>>", server.visit_project(name).await_prompt().raw)[1])


def test_the_home_page_lists_them_as_text_and_each_link_leads_to_a_page(school):
    page = school.get("/").body.decode()
    names = [
        "ann-quiz",
        "arcade",
        "bad-size",
        "&lt;i&gt;Flags",
        "typo",
        "Zoë&#39;s &lt;b&gt;quiz #1?",
    ]
    assert re.findall(r"<bdi>(.*?)</bdi>", page) == names
    statuses = [school.get(url).status for url in re.findall(r'href="\.(/p/.*?)"', page)]
    assert statuses == [200, 200, 503, 200, 200, 200]
    assert school.get("/p/typo").getheader("Location") == "./typo/"


def test_the_list_gives_a_description_and_a_source_as_text_and_each_page_leads_back(school):
    page = school.get("/").body.decode()
    assert "&lt;b&gt;All of them" in page
    assert 'href="https://example.org/?a=&#34;b"' in page
    for name in ("banner", "arcade", "bad-size"):
        assert re.search(rb'href="../../"[^>]*>.*All projects', school.get(f"/p/{name}/").body)


def test_the_log_says_how_to_mend_a_folder_or_a_var_that_is_left_out(school):
    assert re.search('notes is left out.* parlour.toml: program = "a.py"', school.log)
    strays = re.findall(r"(\w+) reaches no project. For ann-quiz, it would be (\w+)", school.log)
    assert {("ANNQUIZ__KEY", "ANN_QUIZ__KEY"), ("CREDS", "ANN_QUIZ__CREDS")} <= set(strays)
    assert not re.search("(ANN_QUIZ__KEY|ZOE.*) reaches|mistyped", school.log)


def test_a_mistyped_address_offers_the_list(school):
    page = school.get("/p/Ann-Quiz/")
    assert (page.status, b'href="../../p/ann-quiz/"' in page.body) == (404, True)


@pytest.mark.parametrize("name", ["notes", ".hidden", "..%2Foutside", "%2E%2E", "ann-quiz/run.py"])
def test_no_url_reaches_past_the_list(school, name):
    assert school.get(f"/p/{name}/").status == 404
    for path in (f"/p/{name}/ws", "/ws"):
        with pytest.raises(websocket.WebSocketBadStatusException, match="404"):
            school.connect({}, path=path)


def test_each_has_its_own_variables_creds_and_size_and_nothing_of_the_servers(school):
    anns, zoes = report(school, "ann-quiz"), report(school, ODD_NAME)
    assert (anns[0]["KEY"], *anns[1:]) == ("anns", '{"ann": 1}', [120, 30])
    assert (zoes[0]["KEY"], *zoes[1:]) == ("zoes", None, [80, 24])
    assert not re.search("teacher's|CREDS|anns|PARLOUR_|CHANNEL|ANN_QUIZ", json.dumps(zoes[0]))


def test_a_variable_never_reaches_two_projects():
    environ = {"ANN__QUIZ__KEY": "1", "A_B__KEY": "2", "DATABASE_URL": "3", "PARLOUR_PASSWORD": "4"}
    shares, clashes = share_out(environ, ["ann", "ann--quiz", "a-b", "a_b"])
    assert shares == {"ann": {}, "ann--quiz": {"KEY": "1"}, "a-b": {}, "a_b": {}}
    assert [name for name, clash in clashes.items() if clash] == ["a-b", "a_b"]


def test_a_fault_is_told_at_start_and_on_its_page(school):
    fix = "run.py, line 1 imports nowhere, which is missing. Add nowhere to requirements.txt"
    assert fix in school.log
    assert fix in school.get("/p/typo/").body.decode()
    assert b"PARLOUR_SIZE must be" in school.get("/p/bad-size/").body


def test_a_crash_is_logged_without_what_was_typed(school):
    school.visit_project("ann-quiz").await_prompt().type("hunter2\r").await_end()
    wait_until(lambda: re.search("ann-quiz: .* ValueError in run.py, line 4", school.log))
    assert "hunter2" not in school.log


def test_a_newer_pythons_warnings_stay_off_the_screen(school):
    assert school.visit_project("banner").await_prompt().words == "True >"


def test_the_arcade_is_one_of_them_and_saves_its_games(school):
    cookie = school.get("/p/arcade/").getheader("Set-Cookie").partition(";")[0]
    school.visit_project("arcade", cookie, game="connect4").await_prompt().answer("", "4").close()
    school.visit_project("arcade", cookie).see("Continue")


def test_a_popular_project_leaves_room_for_the_others(serve, tmp_path):
    folder = write_files(tmp_path / "class", {f"{n}/run.py": "input('> ')" for n in "ab"})
    server = serve(folder, PARLOUR_MAX_SESSIONS=4)
    for _ in range(3):
        server.visit_project("a").await_prompt()
    assert server.visit_project("a").control("ended")["reason"] == "full"
    server.visit_project("b").await_prompt()


def test_a_project_that_nobody_uses_costs_no_process(serve, tmp_path):
    server = serve(write_files(tmp_path / "class", {f"{n}/run.py": "input('> ')" for n in "ab"}))
    idle = 2  # The worker and the watchdog
    wait_until(lambda: server.log.count(": ready") == 2 and len(server.descendants()) == idle)
    server.visit_project("a").await_prompt().close()
    wait_until(lambda: len(server.descendants()) == idle, "the warm parent to end")
    server.visit_project("a").await_prompt()
    assert server.log.count("started (warm") == 2


def test_only_what_is_safe_is_preloaded_and_the_program_behaves_as_it_does_cold(serve, tmp_path):
    files = {
        "lib/quiet.py": "import os; PID = os.getpid()",
        "lib/noisy.py": "import os; PID = os.getpid(); print('Hello from noisy')",
        "lib/nosy.py": "import os, secrets; PID = os.getpid()",
        "lib/tuned.py": "import os; PID = os.getpid(); MODE = os.environ.get('MODE')",
        "mine/secrets.py": "import os; PID = os.getpid()",
        "mine/run.py": "import os, noisy, quiet, nosy, secrets\nos.environ['MODE'] = 'loud'\n"
        "import tuned\nmodules = noisy, quiet, nosy, secrets, tuned\n"
        "print([m.__name__ for m in modules if m.PID != os.getpid()], tuned.MODE)\ninput('> ')",
    }
    write_files(tmp_path, files)
    server = serve(tmp_path / "mine", PYTHONPATH=tmp_path / "lib").await_warm()
    assert server.visit().await_prompt().words == "Hello from noisy ['quiet'] loud >"
    assert "noisy is not preloaded, because it prints" in server.log
    assert "nosy is not preloaded, because it would import the program's own secrets" in server.log


def test_on_heroku_a_projects_modules_neither_replace_the_servers_nor_lose_to_them(serve, tmp_path):
    names = ("secrets", "inspect", "click", "math", "select", "json")
    files = {f"{name}.py": "raise SystemExit('the wrong one')" for name in names}
    files |= {"app/title.py": "TITLE = 'mine'", "run.py": "from app.title import *; input(TITLE)"}
    project = write_files(tmp_path / "project", files)
    command = "python -P -m app serve"
    server = serve(command=command, cwd=project, PYTHONPATH=f"{project}:{ROOT}", DYNO="web.1")
    server.visit().see("mine")


def test_a_sigterm_to_every_process_is_not_blamed_on_the_warm_parent(serve):
    server = serve("run.py").await_warm()
    client = server.visit().await_prompt()
    worker, *others = server.descendants()
    for process in others:
        process.send_signal(signal.SIGTERM)
    client.await_end()
    worker.terminate()
    server.stop()
    assert ("started (warm" in server.log, "warm parent" in server.log) == (True, False)
