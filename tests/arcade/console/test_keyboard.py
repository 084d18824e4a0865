"""Line editing, under each library that calls itself readline."""

import glob
import signal

import pytest

from tests.support import missing

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("keys", ["\x1b" * 6, "\x1b?", "\x1b*", "\x1b=", "\t\t", "~\x1b&"])
def test_no_key_shows_the_servers_files(arcade, tmp_path, keys):
    (tmp_path / "private-notes").touch()
    terminal = arcade(HOME=tmp_path / "private-home").type(f"{keys}\x15\x15help\r").see("Help")
    assert b"private" not in terminal.raw


@pytest.mark.parametrize("library", ["readline", "libedit"])
def test_a_redraw_keeps_what_was_typed(arcade, library):
    settings = {}
    if library == "libedit":
        found = glob.glob("/usr/lib/*/libedit.so.2") or missing("This test needs libedit2.")
        settings["LD_PRELOAD"] = found[0]
    terminal = arcade("chess --players 2 --defaults", **settings).type("Nx").see("> Nx")
    seen = len(terminal.raw)
    terminal.process.setwinsize(24, 70)
    terminal.wait(
        lambda: b"PARLOUR" in terminal.raw[seen:] and terminal.prompt.endswith("> Nx"), "it"
    )
    terminal.type("\x7ff3\r").see("knight g1")


def test_a_partial_readline_as_on_windows(arcade, tmp_path):
    (tmp_path / "readline.py").write_text("def parse_and_bind(text): pass")
    terminal = arcade("connect4 --defaults", PYTHONPATH=tmp_path)
    assert "You dropped a disc in column 4" in terminal.answer("4").words


def test_no_store_call_is_made_in_a_signal_handler(arcade, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sqlite3, sys, traceback\n"
        "def trace(sql):\n"
        "    if any(frame.name == '_check' for frame in traceback.extract_stack()): os._exit(9)\n"
        "def connect(*a, real=sqlite3.connect, **k):\n"
        "    (connection := real(*a, **k)).set_trace_callback(trace); return connection\n"
        "sqlite3.connect = connect\n"
    )
    terminal = arcade("connect4 --clock 0.02 --defaults", PYTHONPATH=tmp_path).see("on time")
    terminal.answer("menu", "5", "online", "").see("Waiting for a friend")
    arcade(f"join {terminal.words.split('run.py join ')[1].split()[0]}")
    terminal.see("is here").process.kill(signal.SIGINT)
    assert terminal.status() == 0


def test_keys_typed_while_the_computer_thinks_wait_for_the_next_prompt(arcade):
    terminal = arcade("reversi --level hard --defaults")
    terminal.type("d3\r").see("You played d3")
    terminal.type("ab\x7fc").wait(lambda: terminal.prompt.endswith("> ac"), "the typed text")
    assert b"^?" not in terminal.raw
