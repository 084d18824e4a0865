"""What the program's own source says about the books and tabs that it expects."""

from __future__ import annotations

import ast
import os
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .settings import read_settings
from .tab import Tab

MAX_FILES = 300
NOT_ITS_OWN = ("node_modules", "site-packages")
OPENS_KEY_FILE = re.compile(rb"\bopen\(.*creds\.json")


class Guard(NamedTuple):
    """The lines of a `try`, and the names that its `except` clauses use."""

    file: str
    lines: range
    names: set[str]


class Source(NamedTuple):
    """What is in the project's Python files."""

    strings: set[str]
    names: set[str]
    guards: list[Guard]

    def makes_what_is_missing(self, file: str, line: int, error: str, maker: str) -> bool:
        """Whether that line tests for a book or a tab, so that the program can make it itself.

        `error` is the exception that says that it is missing, and `maker` the method that makes it.
        """
        file = os.path.realpath(file)
        return maker in self.names and any(
            # A visitor's copy of the project is in another folder.
            os.path.basename(file) == guard.file and line in guard.lines
            for guard in self.guards
            if guard.names & {error, maker}
        )


@lru_cache(maxsize=None)
def read_source() -> Source:
    source = Source(set(), set(), [])
    for name, code in _python_files():
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(code)
        except (SyntaxError, ValueError):
            continue
        source.names.update(_names_in(tree))
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                source.strings.add(node.value)
            elif isinstance(node, ast.Try):
                lines = range(node.lineno, (node.body[-1].end_lineno or 0) + 1)
                handled = {name for handler in node.handlers for name in _names_in(handler)}
                source.guards.append(Guard(name, lines, handled))
    return source


def opens_key_file() -> bool:
    return any(OPENS_KEY_FILE.search(code) for _, code in _python_files())


def describe_tab(tab: Tab) -> str:
    """Names a tab for the log, leaving out its title if a visitor may have typed that."""
    is_owners = tab.is_title_a_guess or tab.title in read_source().strings
    return f"the tab {tab.title!r}" if is_owners else "a tab"


def _names_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield node.attr


def _python_files() -> Iterator[tuple[str, bytes]]:
    """Each .py file's name and content, outside hidden folders and virtual environments."""
    paths: list[str] = []
    top = read_settings().project_folder
    for folder, folders, files in os.walk(top):
        # After `python -m venv .`, the project's own folder looks like a virtual environment.
        if ("pyvenv.cfg" in files and folder != top) or len(paths) >= MAX_FILES:
            folders.clear()
            continue
        folders[:] = sorted(n for n in folders if not n.startswith(".") and n not in NOT_ITS_OWN)
        paths += [os.path.join(folder, name) for name in files if name.endswith(".py")]
    for path in paths:
        if os.path.isfile(path) and os.access(path, os.R_OK):
            with open(path, "rb") as file:
                yield os.path.basename(path), file.read()
