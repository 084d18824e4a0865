"""Finds the games that other packages offer, as entry points in the group `parlour.games`.

importlib.metadata takes as long to import as the whole arcade, so this reads the files itself.
"""

import io
import json
import os
import signal
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, NamedTuple

from .catalogue import BUILT_IN, Entry, folded

SECTION = "[parlour.games]"
MAX_NAME_LENGTH = 32
NAME_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyz0123456789-_")


class Outside(NamedTuple):
    """The games that other installed packages offer."""

    entries: tuple[Entry, ...]
    left_out: tuple[tuple[str, str], ...]
    """Each entry point that cannot be offered: its name, and why not."""


def load_entry(target: str) -> Entry | str:
    """The entry that `module:attribute` names, or what is wrong with it."""
    module, _, attribute = (part.strip() for part in target.partition("[")[0].partition(":"))
    streams = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = io.StringIO(), io.StringIO()  # A stray input() must not hold the menu.
    try:
        entry: object = import_module(module)
        for name in filter(None, attribute.split(".")):
            entry = getattr(entry, name)
    except (Exception, SystemExit) as error:
        return f"importing {target} raised {error!r}"
    finally:
        sys.stdin, sys.stdout = streams
    return _checked(entry)


def run_apart(work: Callable[[], object], seconds: int) -> Any:
    """Runs another package's code in a process of its own, where it can harm nothing here.

    Returns what `work` gives, passed through JSON, or None if it crashes or takes too long.
    """
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(seconds)
            for stream in range(3):  # It must neither read the player's keys nor print.
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            os.write(writing, json.dumps(work()).encode() + b"\n")
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        line = pipe.readline()
    os.waitpid(child, 0)
    return json.loads(line) if line.endswith(b"\n") else None


def _checked(entry: object) -> Entry | str:
    if not isinstance(entry, Entry):
        return f"it must name a parlour.games.catalogue.Entry, not a {type(entry).__name__}"
    if not all(type(field) is str and field.isprintable() for field in entry):
        return "each field of its Entry must be one line of text"
    if not (set(entry.name) <= NAME_CHARACTERS and len(entry.name) <= MAX_NAME_LENGTH):
        return f"its name must be at most {MAX_NAME_LENGTH} small letters, digits and hyphens"
    if not (entry.name[:1].isalnum() and folded(entry.title)):
        return "it needs a title, and a name that starts with a letter or a digit"
    return Entry(*entry)


def search(load: Callable[[str], Entry | str]) -> Outside:
    """Loads every entry point, in order of name. Of two that share a name or title, the first
    stays."""
    entries: list[Entry] = []
    left_out = []
    for name, target in sorted(_entry_points()):
        entry = load(target)
        if isinstance(entry, str):
            left_out.append((name, entry))
        elif rivals := [other for other in (*BUILT_IN, *entries) if other.keys & entry.keys]:
            left_out.append((name, f"its name or title is taken by {rivals[0].title}"))
        else:
            entries.append(entry)
    return Outside(tuple(entries), tuple(left_out))


def _entry_points() -> Iterator[tuple[str, str]]:
    for path in _metadata_folders():
        try:
            with open(f"{path}/entry_points.txt", encoding="utf-8", errors="replace") as file:
                lines = file.read().splitlines()
        except OSError:
            continue
        section = ""
        for line in map(str.strip, lines):
            if line.startswith("["):
                section = line
            elif section == SECTION and "=" in line and not line.startswith(("#", ";")):
                name, _, target = line.partition("=")
                yield name.strip(), target.strip()


def _metadata_folders() -> list[str]:
    """The metadata folder of each installed package. Of two copies, the first on the path
    counts."""
    folders: dict[str, str] = {}
    for place in sys.path:
        try:
            names = os.listdir(place or ".")
        except OSError:
            continue
        for name in names:
            if name.endswith((".dist-info", ".egg-info")):
                package = name.rpartition(".")[0].partition("-")[0].lower().replace(".", "_")
                folders.setdefault(package, os.path.join(place, name))
    return list(folders.values())
