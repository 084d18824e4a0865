"""A quick look at a Python file, to tell whether and how it starts a program. Nothing is run."""

import ast
import warnings
from pathlib import Path
from typing import NamedTuple

from .files import read_text

MAX_PARSED_LENGTH = 200_000
"""A longer file is nearly always data, and parsing it would hold up the server."""
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Outline(NamedTuple):
    """The few facts about a Python file that guessing needs."""

    imports: set[str]
    """Dotted names. Those of relative imports begin with a dot."""
    names: set[str]
    """What it defines or imports."""
    strings: set[str]
    does_something: bool
    """Whether running it does more than define things."""
    has_main_guard: bool
    """Whether it has `if __name__ == "__main__":`."""


def parse(path: Path) -> ast.Module | None:
    """The file's syntax tree. None if it is too long, wrong, or written for a newer Python."""
    text = read_text(path)
    if len(text) > MAX_PARSED_LENGTH:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def outline(path: Path) -> Outline:
    if not (tree := parse(path)):
        text = read_text(path)
        has_main_guard = "__main__" in text
        # If it is just wrong, it should still be chosen, so that the survey can say where.
        may_do_something = has_main_guard or len(text) <= MAX_PARSED_LENGTH
        words = set(text.replace("(", " ").split())
        return Outline(set(), words, set(), may_do_something, has_main_guard)
    imports, names, strings = set(), set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            package = "." * node.level + (node.module or "")
            imports |= {f"{package}.{alias.name}" for alias in node.names}
            names |= {alias.asname or alias.name for alias in node.names}
        elif isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            strings.add(node.value)
    does_something = any(_is_action(statement) for statement in tree.body)
    return Outline(imports, names, strings, does_something, "__main__" in strings)


def _is_action(statement: ast.stmt) -> bool:
    """Whether it is a call or a loop, or holds one, rather than a definition."""
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Call)
    if isinstance(statement, ast.Assign):
        return any(getattr(node, "id", "") == "input" for node in ast.walk(statement))
    if isinstance(statement, ast.If | ast.Try | ast.With | ast.For):
        return any(_is_action(inner) for inner in statement.body)
    return isinstance(statement, ast.While | ast.Raise)
