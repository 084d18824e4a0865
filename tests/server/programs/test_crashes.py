"""What the owner is told of a crash."""

import subprocess
import sys

import pytest

from app.server.programs.crashes import describe_crash, ends_in_traceback

LEFT_OUT = ". Its message is left out, since it may hold what was typed."


@pytest.mark.parametrize(
    ("code", "kind", "ending"),
    [
        ("int(typed)", "ValueError", LEFT_OUT),
        ("{}[typed]", "KeyError", LEFT_OUT),
        ("open(typed)", "FileNotFoundError", LEFT_OUT),
        ("eval(typed)", "NameError", LEFT_OUT),
        ("getattr(1, typed)", "AttributeError", LEFT_OUT),
        ("raise TypeError(typed)", "TypeError", LEFT_OUT),
        ("raise IndexError(f'no {typed}')", "IndexError", LEFT_OUT),
        ("import json; json.loads(typed)", "json.decoder.JSONDecodeError", LEFT_OUT),
        ("raise RuntimeError('no lives left')", "RuntimeError", ": no lives left"),
        ("score += 1", "NameError", ": name 'score' is not defined"),
        ("{}['lives']", "KeyError", ": 'lives'"),
        ("None.lower()", "AttributeError", ": 'NoneType' object has no attribute 'lower'"),
        ("[][len(typed)]", "IndexError", ": list index out of range"),
        ("open('a.txt')", "FileNotFoundError", ": [Errno 2] No such file or directory: 'a.txt'"),
        ("assert not typed", "AssertionError", "."),
    ],
)
def test_the_message_is_kept_only_where_it_cannot_hold_what_was_typed(tmp_path, code, kind, ending):
    (tmp_path / "run.py").write_text(f"typed = input()\n{code}\n")
    command = [sys.executable, "-S", "run.py"]
    words = subprocess.run(command, cwd=tmp_path, input=b"hunter2", capture_output=True).stderr
    cause = describe_crash(words, tmp_path, has_had_input=True)
    assert cause == f"{kind} in run.py, line 2{ending}"
    assert LEFT_OUT not in describe_crash(words, tmp_path, has_had_input=False)


def test_an_exit_with_no_traceback_has_no_cause(tmp_path):
    assert describe_crash(b"Sorry: hunter2\r\n", tmp_path, has_had_input=True) == ""


@pytest.mark.parametrize(
    ("code", "is_error"),
    [
        ("1 / 0", True),
        ("print(", True),
        ("raise ValueError('one\\ntwo')", True),
        ("raise SystemExit('Thanks for playing')", False),
        ("import traceback; traceback.print_stack(); raise SystemExit('bye\\n' * 30)", False),
    ],
)
def test_only_a_traceback_at_the_end_makes_an_exit_an_error(code, is_error):
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (ended.returncode, ends_in_traceback(ended.stderr)) == (1, is_error)
