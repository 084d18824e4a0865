"""Reads a program without running it, and prints what it found as JSON.

This script is run by the project's own Python, 3.8 or later, since only that Python knows which
syntax it takes and which modules it has. So it imports nothing of Parlour's. The class `Survey`,
in survey.py, says what each finding means.

Its main job is to find the imports that are safe to do early, in the warm parent: the process from
which each visitor's own is forked. It follows the program's statements in the order that they run,
until one of them changes the "state". That is anything that a module could notice as it loads, such
as `os.environ`. Imports before that point are early, and the rest are late.
"""

from __future__ import annotations

import ast
import json
import os
import re
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source, find_spec
from typing import Iterator, Sequence

STATE_CHANGERS = {
    *("environ", "environb", "putenv", "unsetenv", "load_dotenv", "read_env", "chdir", "umask"),
    *("setlocale", "tzset", "addsitedir", "meta_path", "reconfigure", "basicConfig"),
    *("filterwarnings", "simplefilter", "catch_warnings", "redirect_stdout", "redirect_stderr"),
    *("patch_all", "monkey_patch", "exec", "setattr", "input", "seed"),
    *("import_module", "__import__", "run_path"),
}
"""Names that change what a later import would do. Even `input` does: if the program imports
readline only afterwards, that first answer cannot be edited."""
SYS_STATE = {"path", "modules", "argv"}
"""The parts of `sys` that count as state."""
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
NEW_IN_3_12 = re.compile(r"f-string|^\s*type \w+.*=|^\s*(def|class) \w+\[", re.MULTILINE)
"""Matches the message or the line of a syntax error that Python 3.12 may not have."""
MOVES_THE_PATH = re.compile(rb"sys\.path|from sys import .*\bpath\b|addsitedir")
MAIN_GUARDS = [
    ast.dump(ast.parse(test, mode="eval").body)
    for test in ("__name__ == '__main__'", "'__main__' == __name__")
]
"""The test in `if __name__ == "__main__":`, either way round. Trees are compared as text."""
CREDS_NAMES = ("creds.json", "./creds.json")
OPENS_A_KEY = {"open", "from_service_account_file", "service_account", "from_json_keyfile_name"}
MAX_ERROR_LENGTH = 200


class ImportTracer:
    """Follows a program's imports through its own files, and notes what it finds.

    `is_required`, in its methods, says whether the program is bound to fail if an import does.
    It is false inside `try`, `if` and the like.
    """

    def __init__(self, first_file: str, module: str, folders: list[str]) -> None:
        """`folders` are those from which the program imports its own modules."""
        self.imported: set[str] = set()
        self.early: list[str] = []
        self.late: dict[str, str] = {}
        self.missing: dict[str, str] = {}
        self.required: set[str] = set()
        """The outside modules without which it cannot start."""
        self.in_functions: list[str] = []
        self.missing_later: dict[str, str] = {}
        self.absent: set[str] = set()
        self.syntax_errors: dict[str, str] = {}
        self.syntax_errors_later: dict[str, str] = {}
        self.wants_newer_python = False
        self.unreadable: list[str] = []
        self.has_syntax_warnings = False
        self.pops_set_at = ""
        self.uses_creds_at = ""
        self.needs_creds = False
        self.moves_the_path = False
        self._first_file = first_file
        self._module = module
        self._folders = folders
        self._read_already: set[str] = set()
        self._changers = set(STATE_CHANGERS)
        """The names that change the state, with the program's functions and classes that do."""
        self._names_used: dict[str, set[str]] = {}
        """The names that each function and class uses."""
        self._package_of = {"sys": "sys"}
        """The package that each imported name came from."""
        self._state_changed_at = ""
        self._called_at: dict[str, str] = {}
        """Where the program first calls each package."""
        self._bodies_to_follow: list[tuple[Sequence[ast.stmt], str, str, bool]] = []
        self._is_in_function = False

    def run(self) -> None:
        if self._module:
            self._read_own(self._module, is_required=True)
        elif self._first_file:
            self._read(self._first_file, "", is_required=True)
        self._is_in_function = True
        while self._bodies_to_follow:
            self._follow(*self._bodies_to_follow.pop())

    def _read(self, path: str, package: str, is_required: bool) -> None:
        if path in self._read_already:
            return
        self._read_already.add(path)
        is_needed_to_start = is_required and not self._is_in_function
        try:
            with open(path, "rb") as file:
                source = file.read()
        except PermissionError:
            if is_needed_to_start:
                self.unreadable.append(path)
            return
        try:
            if path == self._first_file:  # Only in a script must the comments decode too.
                decode_source(source)
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", SyntaxWarning)
                compile(source, path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            place = _place(path, getattr(error, "lineno", None) or 1)
            errors = self.syntax_errors if is_needed_to_start else self.syntax_errors_later
            errors[place] = str(getattr(error, "msg", error))
            if sys.version_info < (3, 12):
                line_and_message = f"{getattr(error, 'text', '')}\n{error}"
                self.wants_newer_python |= bool(NEW_IN_3_12.search(line_and_message))
            return
        self.has_syntax_warnings |= bool(caught)
        tree = ast.parse(source)
        if line := _line_that_pops_a_set(tree):
            self.pops_set_at = _place(path, line)
        if not self.needs_creds and (mentions := _mentions_of_creds(tree)):
            self.uses_creds_at = _place(path, mentions[0].lineno)
            self.needs_creds = is_needed_to_start and set(mentions) <= _opened_at_once(tree)
        self.moves_the_path |= bool(MOVES_THE_PATH.search(source))
        self._follow(tree.body, path, package, is_required)

    def _follow(
        self, block: Sequence[ast.stmt], path: str, package: str, is_required: bool
    ) -> None:
        for node in block:
            place = _place(path, node.lineno)
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                self._note_import(node, place, package, is_required)
            elif isinstance(node, ast.Try):
                self._follow(node.body, path, package, is_required=False)
                for rest in (*node.handlers, *node.orelse, *node.finalbody):
                    self._note_changes(rest, place, package)
                    self._bodies_to_follow.append((_imports_in(rest), path, package, False))
            elif isinstance(node, ast.If) and ast.dump(node.test) in MAIN_GUARDS:
                is_main = os.path.realpath(path) == self._first_file
                self._follow(node.body if is_main else node.orelse, path, package, is_required)
            elif isinstance(node, (*FUNCTIONS, ast.ClassDef)):
                self._note_definition(node.name, node, place, package)
                self._bodies_to_follow.append((node.body, path, package, True))
            else:
                self._note_changes(node, place, package)
                self._bodies_to_follow.append((_imports_in(node), path, package, False))

    def _note_import(
        self, node: ast.Import | ast.ImportFrom, place: str, package: str, is_required: bool
    ) -> None:
        for name, alias in _imported_modules(node, package):
            top = _top_level(name)
            bound = alias.asname or _top_level(alias.name)  # The name that the program gets.
            part = f"{name}.{alias.name}" if isinstance(node, ast.ImportFrom) else ""
            if self._is_own(top):
                self._read_own(part or name, is_required)
            elif top and not _exists(top):
                self.imported.add(top)
                self.absent.add(top)
                if is_required and top not in self.missing:
                    is_unsure = self._is_in_function or self.moves_the_path
                    missing = self.missing_later if is_unsure else self.missing
                    missing.setdefault(top, place)
            elif top not in ("", "__main__", "__future__"):
                self.imported.add(top)
                self._package_of[bound] = top
                self._note_outside_import(name, part, is_required)
            if alias.name in self._changers or (top == "sys" and alias.name in SYS_STATE):
                self._changers.add(bound)

    def _note_outside_import(self, name: str, part: str, is_required: bool) -> None:
        """In `from email import utils`, `name` is `email` and `part` is `email.utils`."""
        if self._is_in_function:
            self.in_functions.append(name)
            return
        if is_required:
            self.required.add(name)
        if obstacle := self._state_changed_at or self._called_at.get(_top_level(name)):
            self.late.setdefault(name, obstacle)
        else:
            self.early.append(name)
            if part and part in dict(_specs(part, sys.path)):  # It is a module too.
                self.early.append(part)

    def _note_definition(self, name: str, node: ast.AST, place: str, package: str) -> None:
        """Notes whether calling a function or a class would change the state."""
        self._names_used.setdefault(name, set()).update(_names_in(node) - STATE_CHANGERS)
        if self._may_change_state(node, package):
            self._add_changer(name)
        if self._changes_state(_outside_functions(node)):
            self._state_changed_at = self._state_changed_at or place

    def _add_changer(self, name: str) -> None:
        """Notes that `name` changes the state. So does whatever uses it, even if defined first."""
        self._changers.add(name)
        for user, used in self._names_used.items():
            if name in used and user not in self._changers:
                self._add_changer(user)

    def _note_changes(self, node: ast.AST, place: str, package: str) -> None:
        if self._may_change_state(node, package):
            self._state_changed_at = self._state_changed_at or place
        # As matplotlib.use() does, a call may choose how the rest of its package loads.
        for call in ast.walk(node):
            if isinstance(call, ast.Call) and _first_name(call.func) in self._package_of:
                self._called_at.setdefault(self._package_of[_first_name(call.func)], place)

    def _may_change_state(self, node: ast.AST, package: str) -> bool:
        """Whether it changes the state, or imports one of the program's modules, which might."""
        names = (name for n in _imports_in(node) for name, _ in _imported_modules(n, package))
        imports_own = any(self._is_own(_top_level(name)) for name in names)
        return imports_own or self._changes_state(ast.walk(node))

    def _changes_state(self, nodes: Iterator[ast.AST]) -> bool:
        only_read = set()  # As `os.environ` is, in `os.environ["A"]` and `os.environ.get("A")`.
        for node in nodes:
            if isinstance(node, (ast.Attribute, ast.Subscript)):
                if not isinstance(node.ctx, ast.Load):
                    if _first_name(node) in self._package_of:
                        return True
                elif isinstance(node, ast.Subscript) or node.attr == "get":
                    only_read.add(node.value)
            if node in only_read:
                continue
            if isinstance(node, ast.Name) and node.id in self._changers:
                return True
            if isinstance(node, ast.Attribute) and (
                node.attr in self._changers
                or (node.attr in SYS_STATE and self._package_of.get(_first_name(node)) == "sys")
            ):
                return True
        return False

    def _is_own(self, top: str) -> bool:
        """Whether importing this name gives one of the program's own modules."""
        if not top or top in sys.builtin_module_names or top in ("os", "site", "encodings"):
            return False
        spec = PathFinder.find_spec(top, self._folders)
        # A folder with no __init__.py loses to a module of that name anywhere on the path.
        return spec is not None and (spec.has_location or not _exists(top))

    def _read_own(self, name: str, is_required: bool) -> None:
        for known, spec in _specs(name, self._folders):
            if spec.origin and spec.origin.endswith(".py"):
                is_package = spec.submodule_search_locations is not None
                self._read(
                    spec.origin, known if is_package else known.rpartition(".")[0], is_required
                )


def _mentions_of_creds(tree: ast.AST) -> list[ast.Constant]:
    return [n for n in ast.walk(tree) if isinstance(n, ast.Constant) and n.value in CREDS_NAMES]


def _opened_at_once(tree: ast.Module) -> set[ast.expr]:
    """What is given to `open` and the like, outside any function, `try` or `if`."""
    opened: set[ast.expr] = set()
    for statement in tree.body:
        if not isinstance(statement, (ast.Assign, ast.Expr)):
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.Call) and _last_name(node.func) in OPENS_A_KEY:
                opened.update(node.args)
                opened.update(keyword.value for keyword in node.keywords)
    return opened


def _line_that_pops_a_set(tree: ast.AST) -> int:
    """The line where a set's `pop()` is used, as it often is to pick at random, or 0."""

    def is_set(node: ast.AST) -> bool:
        is_made = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "set"
        return is_made or isinstance(node, (ast.Set, ast.SetComp))

    nodes = list(ast.walk(tree))
    made = (node for node in nodes if isinstance(node, ast.Assign) and is_set(node.value))
    # A name's text says Store where it is assigned, and Load where it is used.
    sets = {ast.dump(target).replace("Store", "Load") for node in made for target in node.targets}
    pops = (node for node in nodes if isinstance(node, ast.Attribute) and node.attr == "pop")
    for pop in pops:
        if is_set(pop.value) or ast.dump(pop.value) in sets:
            return pop.lineno
    return 0


def _place(path: str, line: int) -> str:
    return f"{os.path.relpath(path)}, line {line}"


def _imports_in(node: ast.AST) -> list[ast.Import | ast.ImportFrom]:
    return [part for part in ast.walk(node) if isinstance(part, (ast.Import, ast.ImportFrom))]


def _imported_modules(
    node: ast.Import | ast.ImportFrom, package: str
) -> list[tuple[str, ast.alias]]:
    """The full name of the module for each thing imported. `package` is where `.` starts."""
    if isinstance(node, ast.Import):
        return [(alias.name, alias) for alias in node.names]
    above = package.rsplit(".", node.level - 1)[0] if node.level else ""
    module = ".".join(part for part in (above, node.module) if part)
    return [(module, alias) for alias in node.names]


def _top_level(module: str) -> str:
    """The `os` of `os.path`."""
    return module.partition(".")[0]


def _names_in(node: ast.AST) -> set[str]:
    """Every variable and attribute that the code mentions."""
    names = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            names.add(part.id)
        elif isinstance(part, ast.Attribute):
            names.add(part.attr)
    return names


def _first_name(node: ast.AST) -> str:
    """The `os` of `os.environ["A"]`."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _last_name(node: ast.AST) -> str:
    """The `open` of `io.open`."""
    return node.attr if isinstance(node, ast.Attribute) else _first_name(node)


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a definition that run as it is defined: all but the bodies of functions."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, FUNCTIONS) and child in node.body):
            yield from _outside_functions(child)


def _exists(top: str) -> bool:
    return top in sys.modules or find_spec(top) is not None


def _specs(name: str, places: list[str]) -> Iterator[tuple[str, ModuleSpec]]:
    """Finds `a`, `a.b` and `a.b.c` for the name `a.b.c`, as far as they exist, importing none."""
    parts = name.split(".")
    for depth, part in enumerate(parts, 1):
        if not (spec := PathFinder.find_spec(part, places)):
            return
        yield ".".join(parts[:depth]), spec
        if spec.has_location:
            places = list(spec.submodule_search_locations or ())
        else:
            places = [os.path.join(place, part) for place in places]


def _is_installed(name: str) -> bool:
    """Whether it comes from an installed package, and not with Python itself."""
    spec = PathFinder.find_spec(_top_level(name))
    if spec is None:
        return False
    # Packages go in site-packages or dist-packages. One with no __init__.py has no origin.
    return not spec.origin or "-packages" in spec.origin


def _can_find(name: str, folders: list[str]) -> bool:
    if name in dict(_specs(name, [*folders, *sys.path])):
        return True
    try:
        return find_spec(name) is not None
    except (ImportError, ValueError):
        return False


def _try_imports(tracer: ImportTracer) -> dict[str, str]:
    """Imports each package, notes what is missing, and returns those too old for this Python."""
    outdated = {}
    warnings.filterwarnings("error", "pkg_resources is deprecated")
    each_once = dict.fromkeys([*tracer.early, *tracer.late, *tracer.in_functions])
    for name in filter(_is_installed, each_once):
        is_required = name in tracer.required and name in tracer.early
        missing = tracer.missing if is_required else tracer.missing_later
        try:
            import_module(name)
        except Warning:
            tracer.missing_later.setdefault("pkg_resources", name)
        except (ImportError, AttributeError, SyntaxError) as error:
            absent = error.name if isinstance(error, ModuleNotFoundError) else None
            if absent and f"{name}.".startswith(f"{absent}."):
                missing.setdefault(absent, "The program")
            elif absent and "." not in absent:
                missing.setdefault(absent, name)
            elif is_required:
                outdated[name] = f"{type(error).__name__}: {error}"[:MAX_ERROR_LENGTH]
        except BaseException:
            pass  # It may want a terminal, or a variable that the program sets.
    return outdated


def main(
    first_file: str, module: str, import_folder: str, tries_imports: bool, preloads: list[str]
) -> None:
    # Whatever a package prints as it is imported must not get into the report.
    report = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    warnings.simplefilter("ignore")
    first_file = os.path.realpath(first_file) if first_file else ""
    folders = [os.path.dirname(first_file) if first_file and not module else os.getcwd()]
    if import_folder:
        folders.append(os.path.realpath(import_folder))
    python_path = [place for place in os.environ.get("PYTHONPATH", "").split(os.pathsep) if place]
    sys.path[:0] = [place for place in python_path if os.path.realpath(place) not in folders]
    tracer = ImportTracer(first_file, module, folders)
    with suppress(RecursionError, MemoryError, OSError):  # What was found until then still holds.
        tracer.run()
    loaded = {_top_level(name) for name in tracer.early}
    late = [name for name in tracer.late if _top_level(name) not in loaded]
    found = {
        "version": sys.version_info[:2],
        "imported": sorted(tracer.imported),
        "early": list(dict.fromkeys(tracer.early)),
        "late": {name: tracer.late[name] for name in late if _is_installed(name)},
        "outdated": _try_imports(tracer) if tries_imports else {},
        "missing": tracer.missing,
        "missing_later": tracer.missing_later,
        "absent": sorted(tracer.absent),
        "syntax_errors": tracer.syntax_errors,
        "syntax_errors_later": tracer.syntax_errors_later,
        "moves_the_path": tracer.moves_the_path,
        "unreadable": tracer.unreadable,
        "wants_newer_python": tracer.wants_newer_python,
        "has_syntax_warnings": tracer.has_syntax_warnings,
        "pops_set_at": tracer.pops_set_at,
        "uses_creds_at": tracer.uses_creds_at,
        "needs_creds": tracer.needs_creds,
        "unknown_preloads": [name for name in preloads if not _can_find(name, folders)],
    }
    json.dump(found, report)
    report.flush()
    os._exit(0)  # A module may have started a thread.


if __name__ == "__main__":
    main(**json.loads(sys.argv[-1]))
