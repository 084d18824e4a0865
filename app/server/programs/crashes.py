"""Reads the cause of a crash from the end of a program's output, leaving out what was typed."""

import builtins
import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

ESCAPE_CODES = re.compile(r"\x1b[\[(][?\d;]*[a-zA-Z]|\r")
FRAME = re.compile(r'^  File "(.+)", line (\d{1,9})', re.MULTILINE)
EXCEPTION_LINE = re.compile(r"^([\w.<>]+)(?:: (.*))?$", re.MULTILINE)
QUOTED_OR_NUMBER = re.compile(r"'(.*?)'|\"(.*?)\"|\b(\d+)\b")
WITH_FIXED_MESSAGES = {
    "AttributeError",
    "EOFError",
    "FileNotFoundError",
    "ImportError",
    "IndexError",
    "ModuleNotFoundError",
    "NameError",
    "RecursionError",
    "TypeError",
    "UnboundLocalError",
    "ZeroDivisionError",
}
"""Python's own messages for these are always the same, but for the names and numbers in them."""
MAX_MESSAGE_LENGTH = 300
MAX_LINES_AFTER_LAST_FRAME = 20
RICH_HEADING = re.compile(r"─ Traceback \(most recent call last\) ─")
"""The rich library, and so Textual and Typer, draw a traceback in a box with this heading."""


class Frame(NamedTuple):
    """One step of a traceback."""

    path: Path
    line: int


def ends_in_traceback(output: bytes) -> bool:
    """Whether a program's last output is a traceback, and not one that it printed long before."""
    text = ESCAPE_CODES.sub("", output.decode(errors="replace"))
    last_lines = text.splitlines()[-MAX_LINES_AFTER_LAST_FRAME:]
    return bool(RICH_HEADING.search(text)) or any(FRAME.match(line) for line in last_lines)


def describe_crash(output: bytes, folder: Path, *, has_had_input: bool) -> str:
    """The crash's error and place, as one line for the log. Empty if there is no traceback."""
    text = ESCAPE_CODES.sub("", output.decode(errors="replace"))
    text = text.rpartition("Traceback (most recent call last):")[2]
    found = list(FRAME.finditer(text))
    frames = [Frame(folder / match[1], int(match[2])) for match in found]
    # Code that was made from a string has no file, and its name may have been typed.
    in_files = [frame for frame in frames if os.path.isfile(frame.path)]
    if not in_files or not (exception := EXCEPTION_LINE.search(text, found[-1].end())):
        return ""
    kind, message = exception[1], exception[2] or ""
    cause = f"{kind} in {_most_useful_place(in_files, folder)}"
    if not message:
        return f"{cause}."
    if has_had_input and not _comes_from_the_code(kind, message, _source_line(frames[-1])):
        return f"{cause}. Its message is left out, since it may hold what was typed."
    return f"{cause}: " + "".join(filter(str.isprintable, message[:MAX_MESSAGE_LENGTH]))


def _most_useful_place(frames: list[Frame], folder: Path) -> str:
    """The last frame in the program's own code, or else the very last."""
    for path, line in reversed(frames):
        if path.is_relative_to(folder) and "-packages" not in str(path):
            return f"{path.relative_to(folder)}, line {line}"
    return f"{frames[-1].path}, line {frames[-1].line}"


def _comes_from_the_code(kind: str, message: str, source: str) -> bool:
    """Whether all that the message says is in the line of code, so that none of it was typed."""
    if not source or re.search(r"\b(raise|assert)\b", source):
        return bool(re.search(rf"[(,]\s*([\"']){re.escape(message)}\1\s*\)?\s*$", source))
    if kind == "KeyError":  # A typed key could be any word of the line, so look for it in brackets.
        return f"[{message}]" in source.replace('"', "'")
    # What follows "Did you mean" is one of the program's own names.
    message = message.partition(". Did you")[0].removeprefix("[Errno 2]")
    values = ["".join(groups) for groups in QUOTED_OR_NUMBER.findall(message)]
    return kind in WITH_FIXED_MESSAGES and all(_is_type_or_in(source, value) for value in values)


def _is_type_or_in(source: str, value: str) -> bool:
    is_type = value == "NoneType" or isinstance(getattr(builtins, value, None), type)
    return is_type or bool(re.search(rf"(?<!\w){re.escape(value)}(?!\w)", source))


def _source_line(frame: Frame) -> str:
    with suppress(OSError, ValueError), frame.path.open(encoding="utf-8", errors="replace") as file:
        return next(islice(file, frame.line - 1, None), "")
    return ""
