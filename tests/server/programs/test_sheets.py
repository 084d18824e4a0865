"""Projects that use gspread, hosted with the stand-in for Google Sheets."""

import json
import os
import shutil
import signal
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from app.server.programs.advice import explain_sheets
from app.sheets.book import Book
from app.sheets.storage import opened_drive
from app.sheets.tab import Tab
from tests.support import wait_until
from tests.support.projects import lone_project, prepare, run_python, write_files
from tests.support.servers import Server

PROGRAM = """
import gspread, os, sys
from google.oauth2.service_account import Credentials

client = gspread.authorize(Credentials.from_service_account_file("creds.json"))
tab = client.open("quiz").worksheet("scores")
while True:
    answer = input(f"{[record['name'] for record in tab.get_all_records()]} > ")
    if answer == "again":
        os.system("python3 run.py")
    else:
        tab.append_row([answer])
"""
QUIZ = {"run.py": PROGRAM, "sheets/scores.csv": "name\nAnn"}
# It has a key's shape, and no key in it. Google's library refuses it before any request.
KEY = json.dumps(
    {
        "private_key": "-----BEGIN PRIVATE KEY-----",
        "client_email": "nobody@example.org",
        "token_uri": "http://127.0.0.1:1",
    }
)
PROJECTS = {
    "fresh": QUIZ,
    "cold": QUIZ,
    "copied": {**QUIZ, "parlour.toml": 'files = "fresh"'},
    "shared": {**QUIZ, "parlour.toml": 'sheets = "shared"'},
    "off": {**QUIZ, "parlour.toml": 'sheets = "off"'},
    "keyed": {**QUIZ, "creds.json": KEY},
    "keyed-later": QUIZ,
    "bare": {"run.py": PROGRAM},
    "garbled": {**QUIZ, "sheets/scores.csv": "name\nZoë".encode("cp1252")},
    "plain": {"run.py": "input('> ')"},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("sheets") / "class"
    for name, files in PROJECTS.items():
        write_files(root / name, files)
    return root


@pytest.fixture(scope="module")
def school(folder):
    settings = {"PARLOUR_SHEETS": "fresh", "COLD__PARLOUR_PRELOAD": "off"}
    settings["PARLOUR_SANDBOX"] = "on"
    with closing(Server(folder.parent, PARLOUR_PROGRAM=folder, **settings)) as running:
        yield running


def visit(server, name):
    return server.visit_project(name).await_prompt()


def has_notice(server, name):
    return b"stand-in for Google Sheets" in server.get(f"/p/{name}/").body


@pytest.mark.parametrize("name", ["fresh", "cold", "copied"])
def test_a_fresh_book_is_one_visitors_own_in_every_python_and_goes_with_them(school, folder, name):
    first = visit(school, name).answer("Bob", "again", "Cy")
    assert first.prompt == "['Ann', 'Bob', 'Cy'] >"
    second = visit(school, name)
    assert second.prompt == "['Ann'] >"
    data = folder / ".parlour/data" / name
    assert len(list(data.glob("*/*.json"))) == 2
    first.close()
    second.close()
    wait_until(lambda: [path.name for path in data.glob("*/*")] == ["log"])
    assert not (folder / name / "creds.json").exists()


def test_gspread_is_preloaded_with_the_stand_in(school):
    visit(school, "fresh").close()
    wait_until(lambda: "fresh: Sessions start warm." in school.log)
    assert "is not preloaded" not in school.log


def test_a_shared_book_is_everybodys_and_its_owner_gets_it_back(school, folder, tmp_path):
    first, second = visit(school, "shared"), visit(school, "shared")
    first.answer("=Bob")
    assert second.answer("Cy").prompt == "['Ann', '=Bob', 'Cy'] >"
    said = run_python("-m", "app", "sheets", folder, "--to", tmp_path)
    assert said == f"shared: saved {tmp_path}/shared/quiz.xlsx.\n"
    with pytest.raises(AssertionError, match="is there already"):
        run_python("-m", "app", "sheets", folder, "--to", tmp_path)

    later = write_files(tmp_path / "later", {"other/run.py": ""})
    shutil.copytree(folder / ".parlour/data/shared/sheets", later / ".parlour/data/removed/sheets")
    said = run_python("-m", "app", "sheets", later, "--to", tmp_path)
    assert said == f"removed: saved {tmp_path}/removed/quiz.xlsx.\n"


def test_only_the_page_of_a_project_on_the_stand_in_says_so(school):
    names = ("fresh", "shared", "off", "keyed", "plain")
    assert [has_notice(school, name) for name in names] == [True, True, False, False, False]


def test_the_message_for_missing_credentials_names_the_setting(school):
    wait_until(lambda: b"set PARLOUR_SHEETS to fresh or shared" in school.get("/p/off/").body)


def test_a_real_key_wins_even_if_it_is_refused_and_even_if_it_comes_later(school, folder):
    assert "Traceback" in school.visit_project("keyed").await_end().raw.decode()
    assert "keyed: creds.json holds a real key, so it uses Google" in school.log
    visit(school, "keyed-later").close()
    (folder / "keyed-later/creds.json").write_text(KEY)
    wait_until(lambda: not has_notice(school, "keyed-later"))
    assert "Traceback" in school.visit_project("keyed-later").await_end().raw.decode()


def test_a_crash_for_want_of_a_header_row_says_which_file_to_add(school):
    visit(school, "bare").answer("first").type("second\r").await_end()
    advice = "needs its header row or its data, add sheets/scores.csv"
    wait_until(lambda: advice in school.log.partition("crashed: KeyError")[2])
    assert "first" not in school.log


def test_a_starting_file_that_cannot_be_read_is_told_ahead_until_it_is_mended(school, folder):
    fault = "sheets/scores.csv cannot be read: it is not in UTF-8"
    wait_until(lambda: fault in school.get("/p/garbled/").body.decode())
    write_files(folder / "garbled", {"sheets/scores.csv": "name\nZoë"})
    wait_until(lambda: fault not in school.get("/p/garbled/").body.decode())
    assert visit(school, "garbled").prompt == "['Zoë'] >"


def test_a_shared_book_outlasts_a_killed_server(serve, tmp_path):
    project = write_files(tmp_path / "quiz", QUIZ)
    server = serve(project, PARLOUR_SHEETS="shared", PARLOUR_PRELOAD="off")
    server.visit().await_prompt().answer("Bob")
    server.stop(signal.SIGKILL)
    server.start()
    assert server.visit().await_prompt().prompt == "['Ann', 'Bob'] >"
    assert len(list(project.glob(".parlour/data/*/sheets-scratch-*"))) == 1


@pytest.mark.parametrize(
    ("files", "settings", "real_key"),
    [
        ({}, {"CREDS": KEY}, "CREDS"),
        ({"creds.json": KEY.encode("utf-8-sig")}, {}, "creds.json"),
        ({"my-key.json": KEY}, {}, "my-key.json"),
        ({"creds.json": '{"private_key": "YOUR KEY HERE"}'}, {}, ""),
        ({"creds.json": ""}, {"CREDS": "[]"}, ""),
    ],
)
def test_only_what_parses_as_a_key_is_one(tmp_path, files, settings, real_key):
    project = lone_project(write_files(tmp_path, QUIZ | files), PARLOUR_SHEETS="Fresh", **settings)
    assert (project.real_key, project.has_local_sheets) == (real_key, not real_key)


def test_prepare_says_where_each_projects_spreadsheet_is(tmp_path):
    for name in ("ann", "bob"):
        write_files(tmp_path / name, QUIZ)
    result = prepare(tmp_path, PARLOUR_SHEETS="fresh", BOB__CREDS=KEY)
    assert "ann: Google Sheets is answered locally" in result.stdout
    assert "bob: CREDS holds a real key" in result.stdout
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    ("file", "is_misplaced"),
    [
        ("Sheets/scores.csv", True),
        ("src/sheets/scores.csv", True),
        ("sheets/scores.csv", False),
        ("src/sheets/__init__.py", False),
    ],
)
def test_a_sheets_folder_that_will_not_be_read_is_named(tmp_path, file, is_misplaced):
    files = {"src/main.py": PROGRAM, "parlour.toml": 'sheets = "fresh"', file: ""}
    news = explain_sheets(lone_project(write_files(tmp_path, files)))
    folder = file.rpartition("/")[0]
    assert (f" {folder}/ is not read" in news) == is_misplaced


def test_a_replaced_or_removed_project_leaves_nothing_open(school, folder):
    def open_files():
        links = [link for pid in server_pids for link in Path(f"/proc/{pid}/fd").iterdir()]
        return [link for link in links if "/passing/" in os.path.realpath(link)]

    server = psutil.Process(school.process.pid)
    server_pids = [server.pid, *(worker.pid for worker in server.children())]
    write_files(folder / "passing", QUIZ)
    wait_until(lambda: len(open_files()) == 2)
    shutil.rmtree(folder / ".parlour/data/passing")
    write_files(folder / "passing", {"parlour.toml": "title = 'Again'"})
    wait_until(lambda: list(folder.glob(".parlour/data/passing/*/log")))
    wait_until(lambda: len(open_files()) == 2)
    shutil.rmtree(folder / "passing")
    wait_until(lambda: not open_files())


@pytest.mark.slow
def test_the_export_says_which_files_would_not_start_their_book_again(tmp_path):
    project = lone_project(write_files(tmp_path / "quiz", QUIZ), PARLOUR_SHEETS="shared")
    with opened_drive(project.shared_books_file) as drive:
        drive.books += [Book(title, [Tab("a")]) for title in ("1/2", ".dot", "A b", "a_B")]
        drive.books.append(Book("twins", [Tab("a"), Tab("A")]))
    said = run_python("-m", "app", "sheets", project.folder, "--to", tmp_path / "saved")
    assert ["not start" in line for line in said.splitlines()] == [False, True, True, True, True]
