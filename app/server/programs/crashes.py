"""Reads the cause of a crash from the program's last words, leaving out what a visitor typed."""

import builtins
import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

ESCAPE_CODES = re.compile(r"\x1b[\[(][?\d;]*[a-zA-Z]|\r")
FRAME = re.compile(r'^  File "(.+)", line (\d{1,9})', re.MULTILINE)
HEADLINE = re.compile(r"^([\w.<>]+)(?:: (.*))?$", re.MULTILINE)
VALUES = re.compile(r"'(.*?)'|\"(.*?)\"|\b(\d+)\b")
ABOUT_THE_CODE = {
    *("AttributeError", "EOFError", "ImportError", "IndexError", "ModuleNotFoundError"),
    *("NameError", "RecursionError", "TypeError", "UnboundLocalError", "ZeroDivisionError"),
    *("FileNotFoundError", "KeyError"),
}
"""Python's own messages for these are fixed but for the names and numbers in them."""
MAX_MESSAGE_LENGTH = 300


def describe_crash(last_words: bytes, folder: Path, *, has_had_input: bool) -> str:
    """Empty if they hold no traceback."""
    text = ESCAPE_CODES.sub("", last_words.decode(errors="replace"))
    text = text.rpartition("Traceback (most recent call last):")[2]
    frames = list(FRAME.finditer(text))
    # A frame of code that was made from a string has no file, and that string may have been typed.
    places = [(folder / f[1], int(f[2])) for f in frames if os.path.isfile(folder / f[1])]
    if not places or not (headline := HEADLINE.search(text, frames[-1].end())):
        return ""
    kind, message = headline[1], headline[2] or ""
    own = [(path, line) for path, line in places if "-packages" not in str(path)]
    path, line = ([place for place in own if place[0].is_relative_to(folder)] or places)[-1]
    cause = f"{kind} in {path.relative_to(folder) if path.is_relative_to(folder) else path}"
    cause += f", line {line}"
    if not message:
        return f"{cause}."
    source = _source(folder / frames[-1][1], int(frames[-1][2]))
    if has_had_input and not _is_from_the_code(kind, message, source):
        return f"{cause}. Its message is left out, since it may hold what was typed."
    return f"{cause}: " + "".join(filter(str.isprintable, message[:MAX_MESSAGE_LENGTH]))


def _is_from_the_code(kind: str, message: str, source: str) -> bool:
    if not source or re.search(r"\b(raise|assert)\b", source):
        return bool(re.search(rf"[(,]\s*([\"']){re.escape(message)}\1\s*\)?\s*$", source))
    # What follows "Did you mean" is one of the program's names.
    values = ("".join(found) for found in VALUES.findall(message.partition(". Did you")[0]))
    if kind == "KeyError":  # A key may be anything, and one that is typed may be in the line too.
        return f"[{message}]" in source.replace('"', "'")
    if kind == "FileNotFoundError":
        values = (value for value in values if value != "2")
    return kind in ABOUT_THE_CODE and all(_is_in(source, value) for value in values)


def _is_in(source: str, value: str) -> bool:
    is_type = value == "NoneType" or isinstance(getattr(builtins, value, None), type)
    return is_type or bool(re.search(rf"(?<!\w){re.escape(value)}(?!\w)", source))


def _source(path: Path, line: int) -> str:
    with suppress(OSError, ValueError), path.open(encoding="utf-8", errors="replace") as file:
        return next(islice(file, line - 1, None), "")
    return ""
