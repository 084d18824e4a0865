"""What holds at every prompt, on every kind of terminal."""

import re
import signal
import sys
from contextlib import suppress

import pexpect
import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.games import entries
from tests.support import PATIENCE, wait_until
from tests.support.terminals import ESCAPE_CODES, piped

pytestmark = pytest.mark.slow

EVERY_PROMPT = [
    ("", []),
    ("", ["join"]),
    ("tictactoe", []),
    ("tictactoe", ["1"]),
    ("tictactoe", ["1", "x"]),
    ("tictactoe", ["1", "x", ""]),
    ("tictactoe", ["1", "x", "", "2"]),
    ("battleship", ["4"]),
    ("battleship", [""]),
    ("battleship", ["", "12"]),
    ("battleship", ["", "random"]),
    ("battleship", ["1", "", "random"]),
    ("fleet-command --fast", []),
    ("fleet-command --fast", ["", ""]),
    ("twenty-bullets", ["", "3"]),
    ("checkers", ["", "f6"]),
    ("chess", ["", "e2"]),
    ("connect4", ["1", "", "draw"]),
    ("connect4", ["", "resign"]),
    ("connect4", ["online", "", "4"]),
]


@pytest.mark.parametrize("columns", [80, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("line", "answers"), EVERY_PROMPT)
def test_help_rules_menu_and_quit_work_everywhere(arcade, line, answers, columns):
    terminal = arcade(line, columns=columns).answer(*answers)
    before, prompt = terminal.lines[:12], terminal.prompt
    assert re.search(r"help .*quit", terminal.words)
    assert "Help" in terminal.answer("help").text
    assert ("The rules of" in terminal.answer("RULES").text) == bool(line)
    while re.search("Enter: (more|back)", terminal.text):
        assert terminal.prompt == prompt
        assert "PARLOUR" in terminal.lines[0]
        terminal.answer("")
    assert (terminal.lines[:12], terminal.prompt) == (before, prompt)
    assert terminal.answer("menu").prompt == "game >"
    assert terminal.type("quit\r").status() == 0


@pytest.mark.parametrize("key", ["\x03", "\x04"])
def test_ctrl_c_and_the_end_of_input_leave_quietly(arcade, key):
    terminal = arcade("connect4 --defaults --clock 5").type(key)
    assert terminal.status() == 0
    assert b"Traceback" not in terminal.raw


AWKWARD_MOMENTS = {
    "importing": "sys.addaudithook(lambda _, a: a[:1] == ('app.arcade.draw',) and press())",
    "in readline's hook": "readline.insert_text = press",
    "in a check in readline's hook": (
        "def check(): os.get_terminal_size = press; signal.raise_signal(signal.SIGIO)\n"
        "readline.insert_text = lambda text: check()"
    ),
}


@pytest.mark.parametrize("moment", AWKWARD_MOMENTS)
def test_ctrl_c_at_an_awkward_moment_leaves_quietly_too(arcade, tmp_path, moment):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, readline, signal, sys\n"
        "def press(*_): signal.raise_signal(signal.SIGINT); return os.terminal_size((80, 24))\n"
        + AWKWARD_MOMENTS[moment]
    )
    terminal = arcade(waits=False, PYTHONPATH=tmp_path)
    assert terminal.status() == 0
    assert b"Traceback" not in terminal.raw


def test_prompts_have_line_editing(arcade):
    terminal = arcade("twenty-bullets --defaults")
    assert "fired at B8" in terminal.answer("7é\x7f\x7f8\x1b[Db").words


def test_an_empty_line_gets_a_hint_and_the_same_prompt(arcade):
    terminal = arcade()
    assert f"Type a number from 1 to {len(entries())}" in terminal.answer("   ").words
    assert terminal.answer("5", "", "").words.count("Type a column, from 1 to 7.") == 2
    assert terminal.prompt == "column (1-7) >"


def test_a_resized_terminal_is_laid_out_again_with_the_typed_text(arcade):
    terminal = arcade("battleship --defaults").answer("random").type("4").see("> 4")
    terminal.screen.resize(24, 40)
    terminal.process.setwinsize(24, 40)
    terminal.wait(
        lambda: terminal.text.count("·" * 3) > 3 and terminal.prompt.endswith("> 4"), "40"
    )
    assert "You fired at 44" in terminal.answer("4").words


def test_no_color_leaves_no_colour(arcade):
    terminal = arcade("chess --defaults", NO_COLOR=1).answer("e4")
    assert not re.search(rb"\x1b\[[\d;]*m", terminal.raw)
    assert "R N B Q K B N R" in terminal.words


def test_plain_output_is_ascii_with_no_escape_codes_and_says_each_move(arcade):
    terminal = arcade("chess --defaults --plain --clock 5").answer("e4", "help", "junk")
    assert terminal.raw.isascii()
    assert b"\x1b" not in terminal.raw
    assert b"You moved pawn e2 to e4." in terminal.raw


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "cp437"])
def test_a_terminal_that_is_not_utf8(arcade, encoding):
    terminal = arcade("chess --defaults --players 2 --names 李", PYTHONIOENCODING=encoding)
    assert "r n b q k b n r" in terminal.words
    assert terminal.raw.isascii()
    assert "is not a move" in terminal.type(b"\xe9\xff\r").await_prompt().words


def test_piped_input_plays_a_game_with_python_alone(tmp_path):
    answers = ["tic-tac-toe", "2", "x", "", "1 1", "2", "1", "1 2", "2 2", "1 3", "menu", "chess"]
    result = piped([], answers, tmp_path, python=(sys.executable, "-S"))
    assert (result.returncode, result.stderr) == (0, "")
    assert "Player 1 wins" in result.stdout
    assert "pip install chess" in result.stdout
    assert result.stdout.count("> ") == len(answers) + 1
    assert not ESCAPE_CODES.search(result.stdout)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ludo", "no game called 'ludo'"),
        ("chess --level", "needs a value"),
        ("chess --level brutal", "medium, easy or hard"),
        ("chess --colour=red", "no option 'colour'"),
        ("chess checkers", "not expected"),
        ("--level hard", "needs a game"),
        ("battleship --fleet 11", "cannot fit"),
        ("--seed x", "whole number"),
        ("replay", "needs a FILE"),
        ("join 12345", "No game has that code"),
        ("join 1234567890", "No game has that code"),
    ],
)
def test_a_bad_command_line_gets_one_line(tmp_path, line, cause):
    result = piped(line.split(), [], tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr


def test_help_lists_a_games_options(tmp_path):
    assert "standard | chess960" in piped(["chess", "--help"], [], tmp_path).stdout


# No move, option or command holds one of these marks, so each line must be refused.
JUNK = st.lists(
    st.builds(
        # One line each, and nothing that would pass for a prompt when it is quoted back.
        lambda text, mark, tail: (text.encode() + mark + tail).translate(None, b"\n\r>"),
        st.text(max_size=8) | st.sampled_from(["1", "e2", "B3", "12-", "9" * 5000, "-"]),
        st.sampled_from([b"\x1b[2J", b"\x00", b"\xff", b"%s", b"{0}", "☃".encode()]),
        st.binary(max_size=3),
    ),
    min_size=8,
    max_size=8,
)


@settings(max_examples=3)
@given(junk=JUNK)
@pytest.mark.parametrize(("line", "answers"), EVERY_PROMPT)
def test_junk_at_every_prompt_brings_no_traceback_and_loses_no_turn(tmp_path, line, answers, junk):
    typed = b"\n".join([*map(str.encode, answers), *junk, b""])
    result = piped(line.split(), typed, tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.replace("\n", "").isprintable()
    prompts = re.findall(r"^([^>\n]*) > ", result.stdout, re.MULTILINE)[len(answers) :]
    assert len(prompts) == len(junk) + 1
    if "continue" not in prompts[0]:  # Anything at all continues a story.
        assert len(set(prompts)) == 1
        # Plain output draws a screen again only if something on it has changed.
        assert "\n= PARLOUR" in result.stdout
        assert "\n= PARLOUR" not in result.stdout.split(" > ", len(answers) + 1)[-1]


@pytest.mark.parametrize("interrupts", [False, True])
def test_signals_that_arrive_together_are_no_fault(arcade, interrupts):
    terminal = arcade("connect4 --defaults").type("4").see("> 4")
    terminal.process.kill(signal.SIGSTOP)
    terminal.process.setwinsize(24, 40)
    for number in [signal.SIGINT] * interrupts + [signal.SIGALRM, signal.SIGIO, signal.SIGCONT]:
        terminal.process.kill(number)
    if interrupts:
        assert terminal.status() == 0
    else:
        terminal.wait(lambda: terminal.lines[0].startswith("PARLOUR"), "the narrow screen")
        terminal.see("> 4").answer("").see("You dropped a disc in column 4")


def test_a_signal_drops_no_echo_that_is_waiting_to_be_written(arcade):
    terminal = arcade()
    program = psutil.Process(terminal.process.pid)
    terminal.type("\x13chess")  # Ctrl-S holds output back, and Ctrl-Q lets it go.
    wakings = program.num_ctx_switches().voluntary
    wait_until(lambda: program.num_ctx_switches().voluntary > wakings + 3, "the prompt's timer")
    terminal.type("\x11").see("game > chess")


def test_a_signal_cuts_no_screen_short_when_output_is_unbuffered_as_on_heroku(arcade):
    terminal = arcade("chess --players 2 --defaults", PYTHONUNBUFFERED=1)
    terminal.type("junk\r" * 200 + "quit\r")
    with suppress(pexpect.EOF):
        while True:
            # Reading slowly keeps it waiting in the middle of a write.
            terminal.raw += terminal.process.read_nonblocking(500, timeout=PATIENCE)
            terminal.process.kill(signal.SIGIO)
    assert terminal.raw.count(b"is not a move") == terminal.raw.count(b"resign") - 1 == 200
