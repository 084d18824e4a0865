"""Reads a program's code, to tell whether it needs command-line arguments. Nothing is run."""

import ast
import json
import operator
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .commands import MAX_FILES_READ, split_python_options
from .files import python_files, read_text
from .guessing import is_test_or_example
from .outline import DEFINITIONS, outline, parse
from .project import Project

ARGV = r"(sys\.)?argv"
ONE_ARGUMENT = re.compile(rf"{ARGV}\[[1-9]\]")
COUNTS_ARGUMENTS = re.compile(rf"len\({ARGV}\) (<|<=|==|!=) (\d+)")
CHANGES_ARGUMENTS = re.compile(r"argv(\.\w|\S* \+?= )")
COMPARISONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne}
EXITS = {"exit", "quit", "sys.exit", "SystemExit", "ValueError"}
READS_ARGUMENTS = re.compile(
    r"sys\.argv(?!\[0\])|from sys import .*argv|\.parse_(known_)?args\("
    r"|docopt\(|Fire\(|click\.(argument|group)|typer\.run\(|Typer\("
)
"""A use of sys.argv for more than the program's own name, or of a library that reads it."""
MAIN_GUARD = "__name__ == '__main__'"
CHOICES = (ast.IfExp, ast.BoolOp, ast.Lambda)


def argument_faults(project: Project) -> list[str]:
    """Says so, if the program is bound to stop for want of arguments."""
    file = project.command.first_file
    if not file or _is_given_arguments(project):
        return []
    with suppress(RecursionError):  # ast.unparse gives up on a very long expression.
        line = _line_that_needs_them(file)
        if line and not any(CHANGES_ARGUMENTS.search(read_text(f)) for f in _files_in_use(project)):
            news = f"{_place(project, file, line)} needs command-line arguments."
            return [f"{news} Give them in {_line_to_write(project)}"]
    return []


def argument_hints(project: Project) -> list[str]:
    """Says so, if the program is given no arguments but looks for some. Most need none."""
    if not project.command.first_file or _is_given_arguments(project):
        return []
    for file in _files_in_use(project):
        for line, text in enumerate(read_text(file).split("\n"), start=1):
            if READS_ARGUMENTS.search(text.partition("#")[0]):
                news = f"{_place(project, file, line)} reads command-line arguments."
                return [f"{news} If it needs some, give them in {_line_to_write(project)}"]
    return []


def _is_given_arguments(project: Project) -> bool:
    _, (first_word, *rest) = split_python_options(project.command.words[1:])
    return bool(rest[1:] if first_word in ("-m", "-c") else rest)


def _place(project: Project, file: Path, line: int) -> str:
    return f"{os.path.relpath(file, project.folder)}, line {line}"


def _line_to_write(project: Project) -> str:
    command = project.command
    text = "parlour.toml: command = " + json.dumps(f"{command.shown} ARGUMENTS", ensure_ascii=False)
    if command.folder != project.folder:
        text += f' and folder = "{os.path.relpath(command.folder, project.folder)}"'
    if "program" in project.origins:
        text += f", in place of the program that {project.origins['program']} names"
    return text


def _files_in_use(project: Project) -> list[Path]:
    """The file that starts the program, and those that some file of the project imports."""
    files = [f for f in python_files(project.folder) if not is_test_or_example(f, project.folder)]
    files = files[:MAX_FILES_READ]
    names = {part for file in files for name in outline(file).imports for part in name.split(".")}
    return [file for file in files if file == project.command.first_file or file.stem in names]


def _line_that_needs_them(file: Path) -> int:
    """The line at which every run with no arguments stops. 0 if that is not certain."""
    tree = parse(file)
    if not tree or CHANGES_ARGUMENTS.search(ast.unparse(tree)):
        return 0
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    parsers = set()  # The names of argparse's parsers.
    parsers_with_needs = set()
    for statement in _in_running_order(tree.body, functions):
        if _is_usage_check(statement):
            return statement.lineno
        if _makes_a_choice(statement):
            return 0  # From here on, what runs depends on something that we do not know.
        if isinstance(statement, ast.Assign) and "ArgumentParser(" in ast.unparse(statement):
            parsers.add(ast.unparse(statement.targets[0]))
        subscripts = [node for node in ast.walk(statement) if isinstance(node, ast.Subscript)]
        if any(ONE_ARGUMENT.fullmatch(ast.unparse(node)) for node in subscripts):
            return statement.lineno
        for call in _calls_in(statement):
            owner, _, method = ast.unparse(call.func).rpartition(".")
            if owner in parsers and _adds_required_argument(method, call):
                parsers_with_needs.add(owner)
            if owner in parsers_with_needs and ast.unparse(call).endswith(".parse_args()"):
                return call.lineno
    return 0


def _in_running_order(
    block: list[ast.stmt], functions: dict[str, ast.FunctionDef]
) -> Iterator[ast.stmt]:
    """The statements, with those of each function that they call. A function is entered once."""
    for statement in block:
        if isinstance(statement, ast.If) and ast.unparse(statement.test) == MAIN_GUARD:
            yield from _in_running_order(statement.body, functions)
        elif isinstance(statement, DEFINITIONS):
            continue
        elif _makes_a_choice(statement):
            yield statement
        else:
            for call in _calls_in(statement):
                if function := functions.pop(ast.unparse(call.func), None):
                    yield from _in_running_order(function.body, functions)
            yield statement


def _makes_a_choice(statement: ast.stmt) -> bool:
    """Whether some part of it may not run, as in an `if`, a loop or `a or b`."""
    parts = [node for node in ast.walk(statement) if node is not statement]
    return any(isinstance(part, (ast.stmt, *CHOICES)) for part in parts)


def _is_usage_check(statement: ast.stmt) -> bool:
    """Whether it is like `if len(sys.argv) < 2: sys.exit("Usage")`."""
    if not isinstance(statement, ast.If):
        return False
    found = COUNTS_ARGUMENTS.fullmatch(ast.unparse(statement.test))
    if not found or not COMPARISONS[found[2]](1, int(found[3])):  # argv holds the program's name.
        return False
    if any(_makes_a_choice(step) for step in statement.body):
        return False
    called = {ast.unparse(call.func) for step in statement.body for call in _calls_in(step)}
    return bool(called & EXITS) and called <= {"print", *EXITS}


def _adds_required_argument(method: str, call: ast.Call) -> bool:
    options = {option.arg: ast.unparse(option.value) for option in call.keywords}
    if method in ("add_argument", "add_subparsers") and options.get("required") == "True":
        return True
    is_positional = bool(call.args) and bool(re.fullmatch(r"'\w+'", ast.unparse(call.args[0])))
    return method == "add_argument" and is_positional and "nargs" not in options


def _calls_in(statement: ast.stmt) -> list[ast.Call]:
    return [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
