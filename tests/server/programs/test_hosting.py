"""A student's program, unchanged, started cold and warm."""

import json
import re
import signal
import sys

import psutil
import pytest

from tests.support import PROGRAMS, wait_until
from tests.support.servers import is_running


@pytest.fixture
def visitor(hosted):
    client = hosted.visit().await_prompt("trick")
    yield client
    client.close()


def facts(client):
    client.await_prompt().answer("facts")
    return json.loads(re.search(rb"<<(.*)>>", client.raw)[1])


def test_it_runs_as_python_run_py_would_in_its_own_folder(visitor):
    known = facts(visitor)
    assert known["argv"][:4] == [["run.py"], ["run.py"], "__main__", str(PROGRAMS / "run.py")]
    assert known["path"][0] == known["folder"] == str(PROGRAMS)
    assert known["files"] == ["a line of data\n", "hello from a sibling"]
    assert known["environment"]["COLOUR"] == "teal"
    assert not [name for name in known["environment"] if name.startswith("PARLOUR_")]
    assert (known["leads"], known["descriptors"]) == ([True, True], [0, 1, 2, 3])
    assert known["niceness"] > psutil.Process().nice()


def test_a_program_that_ignores_the_channel_keeps_80_by_24(hosted):
    assert facts(hosted.visit(cols=40, rows=30))["size"] == [80, 24]


@pytest.mark.parametrize("customised", [False, True])
def test_nothing_tells_a_warm_start_from_a_cold_one(serve, tmp_path, customised):
    (tmp_path / "sitecustomize.py").write_text("")
    settings = {"PYTHONPATH": tmp_path} if customised else {}
    accounts = []
    for preload, how in (("off", "cold"), ("colorama,sibling", "warm")):
        server = serve("run.py", PARLOUR_PRELOAD=preload, **settings)
        if how == "warm":
            server.await_warm()
        server.visit().await_prompt()
        known = facts(client := server.visit())
        del known["environment"]["PORT"]
        seen = len(client.raw)
        client.type("crash\r").await_end()
        accounts.append((known, client.raw[seen:]))
        assert f"Session 2 started ({how}" in server.log
    assert accounts[0] == accounts[1]


def test_chance_is_fresh_unless_the_program_seeded_it(hosted):
    rolls = [
        hosted.visit().await_prompt().answer("dice").words.split("rolled")[1].split() for _ in "ab"
    ]
    assert [one == other for one, other in zip(*rolls, strict=True)][:3] == [False, False, True]


def test_a_crash_shows_its_traceback(visitor):
    visitor.type("crash\r").see("RuntimeError: a student's bug")
    assert "Traceback (most recent call last)" in visitor.text
    assert visitor.control("ended")["reason"] == "crashed"


def test_an_exit_with_a_message_is_no_error_and_its_status_is_told(visitor):
    ended = visitor.type("thank\r").see("Thanks for playing").control("ended")
    assert ended["reason"] == "exited"
    assert ended["message"].startswith("The program has ended, with status 1.")


def test_atexit_runs_and_the_status_is_logged(hosted, visitor):
    visitor.type("leave\r").see("goodbye from atexit").await_end()
    wait_until(lambda: "(exited, status 3," in hosted.log)


@pytest.mark.parametrize(("key", "error"), [("\x03", "KeyboardInterrupt"), ("\x04", "EOFError")])
def test_ctrl_c_and_ctrl_d_reach_the_program(hosted, visitor, key, error):
    hosted.await_reading()
    assert "ended" in visitor.type(key).see(error).control("ended")["message"]


@pytest.mark.parametrize("trick", ["name", "editing"])
def test_ctrl_s_ctrl_z_and_ctrl_backslash_do_nothing(visitor, trick):
    visitor.type(f"{trick}\r").see("Name:")
    visitor.type("A\x13n\x1a\x1cé\x7fn\r").see("Hello, 'Ann'")


def test_readline_edits_the_line(visitor):
    visitor.type("editing\r").see("Name:").type("nn\x01A\r").see("Hello, 'Ann'")


def test_curses_hides_the_cursor_has_256_colours_and_reads_arrows(visitor):
    visitor.type("menu\r").see("choice 0 of 256 colours")
    assert visitor.screen.cursor.hidden
    visitor.type("\x1bOB\x1bOB\x1bOA\r").see("chose 1")


def test_getpass_echoes_nothing(visitor):
    visitor.type("secret\r").see("Password:").type("hunter2\r").see("kept 7")
    assert b"hunter2" not in visitor.raw


def test_a_paste_of_3_kb_arrives_whole(visitor):
    visitor.type("length\r").see("Paste:").type("x" * 3000 + "\r").see("got 3000")


def test_a_spinning_program_with_100_kb_unread_disturbs_nobody_and_ctrl_c_ends_it(hosted, visitor):
    visitor.type("spin\r").see("spinning").type("a line\r" * 15_000)
    hosted.visit().await_prompt().type("name\rBob\r").see("Hello, 'Bob'")
    visitor.type("\x03").wait(lambda: b"KeyboardInterrupt" in visitor.raw, "the interrupt")


def test_a_nested_program_finds_the_same_python_and_ends_with_the_session(visitor):
    pid = int(visitor.type("nested\r").see(sys.prefix).words.split("inner")[1].split()[0])
    visitor.close()
    wait_until(lambda: not psutil.pid_exists(pid))


@pytest.mark.parametrize("preload", ["off", "sibling"])
@pytest.mark.parametrize("end", ["leave", "term", "kill", "kill the master"])
def test_even_stubborn_processes_end_with_their_session_or_server(serve, preload, end):
    server = serve("run.py", PARLOUR_PRELOAD=preload)
    client = server.visit().await_prompt().type("stubborn\r").see("ready")
    pids = list(map(int, re.search(r"stubborn (\d+) (\d+)", client.text).groups()))
    if end == "leave":
        client.close()
    elif end == "term":
        server.process.terminate()
        assert "restarting" in client.control("ended")["message"]
        assert (client.await_end().close_code, server.process.wait(10)) == (1012, 0)
    elif end == "kill":
        server.stop(signal.SIGKILL)
    else:
        server.process.kill()
    wait_until(lambda: not any(map(is_running, pids)))


def test_a_sigterm_to_every_process_is_told_as_a_restart(serve):
    server = serve("run.py")
    client = server.visit().await_prompt()
    for process in [*reversed(server.descendants()), server.process]:
        process.terminate()
    assert client.control("ended")["reason"] == "restart"


def test_if_the_warm_parent_dies_games_go_on_and_it_comes_back(serve):
    server = serve("run.py", PARLOUR_PRELOAD="sibling").await_warm()
    client = server.visit().await_prompt()
    psutil.Process(server.programs()[0]).parent().kill()
    server.visit().await_prompt()
    client.type("leave\r").see("goodbye from atexit")
    assert "with status 3" in client.control("ended", reason="exited")["message"]

    def starts_warm():
        server.visit().await_prompt().close()
        return server.log.count("started (warm") > 1

    wait_until(starts_warm)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("print('Welcome')", "prints"),
        ("import random; SECRET = random.random()", "random numbers"),
        ("log = open('run.py')", "file or a connection"),
        ("import threading, time; threading.Timer(99, print).start()", "thread"),
        ("raise SystemExit", "fails"),
    ],
)
def test_a_preload_that_a_fork_would_betray_starts_cold_and_says_why(serve, tmp_path, code, cause):
    (tmp_path / "run.py").write_text("input('ready > ')")
    (tmp_path / "eager.py").write_text(code)
    server = serve(tmp_path / "run.py", PARLOUR_PRELOAD="eager")
    server.visit().await_prompt("ready")
    wait_until(lambda: re.search(f"start cold, because the preload of eager .*{cause}", server.log))
    assert "started (cold" in server.log
