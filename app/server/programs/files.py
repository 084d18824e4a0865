"""Lists and reads a project's files, with limits, since a folder may hold anything."""

import json
import os
import tomllib
from collections import deque
from pathlib import Path
from typing import Any

MAX_ENTRIES = 3000
MAX_READ_BYTES = 1024 * 1024
MADE_BY_TOOLS = {"__pycache__", "__MACOSX", "node_modules", "site-packages", "build", "dist"}


def is_readable(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)


def is_forbidden(path: str | Path) -> bool:
    """Whether opening it is refused. Only trying shows that, since os.access ignores a sandbox."""
    try:
        os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY))
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def read_text(path: Path) -> str:
    """The file's text, or an empty string if it cannot be read."""
    if not is_readable(path):
        return ""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_READ_BYTES)
    except OSError:  # It has just been deleted.
        return ""
    # PowerShell's `>` writes UTF-16, and Notepad may add a byte-order mark.
    return data.decode(json.detect_encoding(data), errors="replace")


def python_files(folder: Path) -> list[Path]:
    """The project's own .py files, from the top folder down, and not those that tools made."""
    return [Path(path) for path in own_files(folder) if path.endswith(".py")]


def own_files(folder: Path) -> list[str]:
    """The paths of the project's own files and links, from the top folder down."""
    found: list[str] = []
    waiting = deque([folder])
    entries_seen = 0
    while waiting and entries_seen < MAX_ENTRIES:
        for entry in _visible_entries(waiting.popleft()):
            entries_seen += 1
            if entry.is_dir(follow_symlinks=False):
                if entry.name not in MADE_BY_TOOLS and not is_virtual_environment(entry.path):
                    waiting.append(Path(entry.path))
            else:
                found.append(entry.path)
    return found


def subfolders(folder: Path) -> list[Path]:
    """The folders inside this one, in alphabetical order, without the hidden ones."""
    return [Path(entry.path) for entry in _visible_entries(folder) if os.path.isdir(entry.path)]


def is_virtual_environment(folder: str | Path) -> bool:
    signs = ("pyvenv.cfg", "bin/activate", "Scripts/activate")
    return any(os.path.exists(os.path.join(folder, sign)) for sign in signs)


def is_package(folder: Path) -> bool:
    return os.path.isfile(folder / "__init__.py")


def pyproject_table(folder: Path, *names: str) -> dict[str, Any]:
    """A table of pyproject.toml, such as `"tool", "poetry"`. Empty if there is no such table."""
    try:
        table = tomllib.loads(read_text(folder / "pyproject.toml"))
    except (tomllib.TOMLDecodeError, RecursionError):
        return {}  # `needs` reports the mistake.
    for name in names:
        if not isinstance(table.get(name), dict):
            return {}
        table = table[name]
    return table


def about_project(folder: Path) -> dict[str, Any]:
    """The name, description and links in pyproject.toml, from the standard table or Poetry's."""
    return pyproject_table(folder, "tool", "poetry") | pyproject_table(folder, "project")


def _visible_entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            visible = [entry for entry in entries if not entry.name.startswith(".")]
    except OSError:
        return []
    return sorted(visible, key=lambda entry: entry.name.casefold())
