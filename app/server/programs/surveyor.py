"""Reads a program without running it, and prints what it found as JSON.

It is a script for the project's own Python, 3.8 or later, since only that one knows which syntax
it takes and which modules it has. It follows the program's imports in the order that they run.
"""

from __future__ import annotations

import ast
import json
import os
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source, find_spec
from typing import Iterator

SETTERS = {
    *("environ", "environb", "putenv", "unsetenv", "load_dotenv", "read_env", "chdir", "umask"),
    *("setlocale", "tzset", "addsitedir", "meta_path", "reconfigure", "basicConfig"),
    *("filterwarnings", "simplefilter", "catch_warnings", "redirect_stdout", "redirect_stderr"),
    *("patch_all", "monkey_patch", "exec", "setattr", "input", "seed"),
    *("import_module", "__import__", "run_path"),
}
"""After one of these, an import may not do what it would have done before. After `input`, for
one, it is too late for readline to have edited the answer."""
SYSTEM_STATE = {"path", "modules", "argv"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
MAIN_GUARDS = [
    ast.dump(ast.parse(test, mode="eval").body)
    for test in ("__name__ == '__main__'", "'__main__' == __name__")
]


class Walk:
    """survey.py says what each of the findings is."""

    def __init__(self, entry: str) -> None:
        self.early: list[str] = []
        self.late: dict[str, str] = {}
        self.missing: dict[str, str] = {}
        self.required: set[str] = set()
        """The outside modules without which it cannot start."""
        self.in_functions: list[str] = []
        self.missing_later: dict[str, str] = {}
        self.syntax: dict[str, str] = {}
        self.has_warnings = False
        self.draws_from_set = ""
        self._entry = entry
        self._folder = os.path.dirname(entry)
        self._read_already: set[str] = set()
        self._setters = set(SETTERS)
        self._mentions: dict[str, set[str]] = {}
        """The names that each function and class uses."""
        self._origins = {"sys": "sys"}
        """The package that each imported name came from."""
        self._unsettled_at = ""
        self._called_at: dict[str, str] = {}
        self._moves_the_path = False
        self._bodies: list[tuple[list[ast.stmt], str, str]] = []
        self._is_in_function = False

    def run(self) -> None:
        self._read(self._entry, "", is_sure=True)
        self._is_in_function = True
        while self._bodies:
            self._follow(*self._bodies.pop(), is_sure=True)

    def _read(self, path: str, package: str, is_sure: bool) -> None:
        if path in self._read_already:
            return
        self._read_already.add(path)
        with open(path, "rb") as file:
            source = file.read()
        try:
            if path == self._entry:  # Only in a script must the comments decode too.
                decode_source(source)
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", SyntaxWarning)
                compile(source, path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            place = _place(path, getattr(error, "lineno", None) or 1)
            self.syntax[place] = str(getattr(error, "msg", error))
            return
        self.has_warnings |= bool(caught)
        tree = ast.parse(source)
        if line := _pops_a_set(tree):
            self.draws_from_set = _place(path, line)
        self._moves_the_path |= b"sys.path" in source or b"addsitedir" in source
        self._follow(tree.body, path, package, is_sure)

    def _follow(self, block: list[ast.stmt], path: str, package: str, is_sure: bool) -> None:
        """`is_sure` is whether the program is bound to fail where an import does."""
        for node in block:
            place = _place(path, node.lineno)
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                self._take_import(node, place, package, is_sure)
            elif isinstance(node, ast.Try):
                self._follow(node.body, path, package, is_sure=False)
                for rest in (*node.handlers, *node.orelse, *node.finalbody):
                    self._take_effects(rest, place, package)
            elif isinstance(node, ast.If) and ast.dump(node.test) in MAIN_GUARDS:
                self._follow(
                    node.body if path == self._entry else node.orelse, path, package, is_sure
                )
            elif isinstance(node, (*FUNCTIONS, ast.ClassDef)):
                self._take_definition(node.name, node, place, package)
                self._bodies.append((node.body, path, package))
            else:
                self._take_effects(node, place, package)

    def _take_import(
        self, node: ast.Import | ast.ImportFrom, place: str, package: str, is_sure: bool
    ) -> None:
        for name, alias in _modules(node, package):
            top = name.partition(".")[0]
            bound = alias.asname or alias.name.partition(".")[0]
            part = f"{name}.{alias.name}" if isinstance(node, ast.ImportFrom) else ""
            if self._is_own(top):
                self._read_own(part or name, is_sure)
            elif top and not _exists(top):
                if is_sure and not self._moves_the_path and top not in self.missing:
                    missing = self.missing_later if self._is_in_function else self.missing
                    missing.setdefault(top, place)
            elif top not in ("", "__main__", "__future__"):
                self._origins[bound] = top
                self._take_outside(name, part, is_sure)
            if alias.name in self._setters or (top == "sys" and alias.name in SYSTEM_STATE):
                self._setters.add(bound)

    def _take_outside(self, name: str, part: str, is_sure: bool) -> None:
        """`part` is what is taken from it, which may be a module too."""
        if self._is_in_function:
            self.in_functions.append(name)
            return
        if is_sure:
            self.required.add(name)
        if obstacle := self._unsettled_at or self._called_at.get(name.partition(".")[0]):
            self.late.setdefault(name, obstacle)
        else:
            self.early += [name, part] if part and part in dict(_specs(part, sys.path)) else [name]

    def _take_definition(self, name: str, node: ast.AST, place: str, package: str) -> None:
        """What uses a setter is one too, whichever of them is defined first."""
        used = (getattr(part, "id", getattr(part, "attr", "")) for part in ast.walk(node))
        self._mentions.setdefault(name, set()).update(set(used) - SETTERS)
        if self._unsettles(node, package):
            self._setters.add(name)
            while (
                more := {n for n, m in self._mentions.items() if m & self._setters} - self._setters
            ):
                self._setters |= more
        if self._sets_anything(_run_at_once(node)):
            self._unsettled_at = self._unsettled_at or place

    def _take_effects(self, node: ast.AST, place: str, package: str) -> None:
        if self._unsettles(node, package):
            self._unsettled_at = self._unsettled_at or place
        # As matplotlib.use() does, a call may choose how the rest of its package loads.
        for call in ast.walk(node):
            if isinstance(call, ast.Call) and _root(call.func) in self._origins:
                self._called_at.setdefault(self._origins[_root(call.func)], place)

    def _unsettles(self, node: ast.AST, package: str) -> bool:
        """It sets something, or may import one of the program's modules, which might."""
        imports = (n for n in ast.walk(node) if isinstance(n, (ast.Import, ast.ImportFrom)))
        names = (name for n in imports for name, _ in _modules(n, package))
        imports_own = any(self._is_own(name.partition(".")[0]) for name in names)
        return imports_own or self._sets_anything(ast.walk(node))

    def _sets_anything(self, nodes: Iterator[ast.AST]) -> bool:
        only_read = set()
        for node in nodes:
            if isinstance(node, (ast.Attribute, ast.Subscript)):
                if not isinstance(node.ctx, ast.Load):
                    if _root(node) in self._origins:
                        return True
                elif isinstance(node, ast.Subscript) or node.attr == "get":
                    only_read.add(node.value)
            if node in only_read:
                continue
            if isinstance(node, ast.Name) and node.id in self._setters:
                return True
            if isinstance(node, ast.Attribute) and (
                node.attr in self._setters
                or (node.attr in SYSTEM_STATE and self._origins.get(_root(node)) == "sys")
            ):
                return True
        return False

    def _is_own(self, top: str) -> bool:
        """A folder with no __init__.py loses to a module of that name anywhere on the path."""
        if not top or top in sys.builtin_module_names or top in ("os", "site", "encodings"):
            return False
        spec = PathFinder.find_spec(top, [self._folder])
        return spec is not None and (spec.has_location or not _exists(top))

    def _read_own(self, name: str, is_sure: bool) -> None:
        for known, spec in _specs(name, [self._folder]):
            if spec.origin and spec.origin.endswith(".py"):
                is_package = spec.submodule_search_locations is not None
                self._read(spec.origin, known if is_package else known.rpartition(".")[0], is_sure)


def _pops_a_set(tree: ast.AST) -> int:
    """The line where it takes one at random by `pop()`, or 0."""

    def is_set(node: ast.AST) -> bool:
        is_made = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "set"
        return is_made or isinstance(node, (ast.Set, ast.SetComp))

    nodes = list(ast.walk(tree))
    made = (node for node in nodes if isinstance(node, ast.Assign) and is_set(node.value))
    sets = {ast.dump(target).replace("Store", "Load") for node in made for target in node.targets}
    pops = (node for node in nodes if isinstance(node, ast.Attribute) and node.attr == "pop")
    return next((pop.lineno for pop in pops if is_set(pop.value) or ast.dump(pop.value) in sets), 0)


def _place(path: str, line: int) -> str:
    return f"{os.path.relpath(path)}, line {line}"


def _modules(node: ast.Import | ast.ImportFrom, package: str) -> list[tuple[str, ast.alias]]:
    if isinstance(node, ast.Import):
        return [(alias.name, alias) for alias in node.names]
    above = package.rsplit(".", node.level - 1)[0] if node.level else ""
    return [(".".join(filter(None, (above, node.module))), alias) for alias in node.names]


def _root(node: ast.AST) -> str:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """All but the bodies of functions."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, FUNCTIONS) and child in node.body):
            yield from _run_at_once(child)


def _exists(top: str) -> bool:
    return top in sys.modules or find_spec(top) is not None


def _specs(name: str, places: list[str]) -> Iterator[tuple[str, ModuleSpec]]:
    """Those of a dotted name, from its top down, as far as they go. Nothing is imported."""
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
    """It is no part of Python itself."""
    spec = PathFinder.find_spec(name.partition(".")[0])
    return spec is not None and "-packages" in (spec.origin or "-packages")


def _can_find(name: str, folder: str) -> bool:
    if name in dict(_specs(name, [folder, *sys.path])):
        return True
    try:
        return find_spec(name) is not None
    except (ImportError, ValueError):
        return False


def _try_imports(walk: Walk) -> dict[str, str]:
    """Notes what its packages lack, and returns those that seem too old for this Python."""
    outdated = {}
    warnings.filterwarnings("error", "pkg_resources is deprecated")
    for name in filter(_is_installed, dict.fromkeys([*walk.early, *walk.late, *walk.in_functions])):
        is_sure = name in walk.required and name in walk.early
        missing = walk.missing if is_sure else walk.missing_later
        try:
            import_module(name)
        except Warning:
            walk.missing_later.setdefault("pkg_resources", name)
        except (ImportError, AttributeError, SyntaxError) as error:
            absent = error.name if isinstance(error, ModuleNotFoundError) else None
            if absent and name.startswith(absent):
                missing.setdefault(absent, "The program")
            elif absent and "." not in absent:
                missing.setdefault(absent, name)
            elif is_sure:
                outdated[name] = f"{type(error).__name__}: {error}"[:200]
        except BaseException:
            pass  # It may want a terminal, or a variable that the program sets.
    return outdated


def main(entry: str, depth: str, *listed: str) -> None:
    report = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    entry = os.path.realpath(entry)
    folder = os.path.dirname(entry)
    given = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    sys.path[:0] = [place for place in given if os.path.realpath(place) != folder]
    walk = Walk(entry)
    with suppress(RecursionError, MemoryError, OSError):  # What was found until then still holds.
        walk.run()
    loaded = {name.partition(".")[0] for name in walk.early}
    late = [name for name in walk.late if name.partition(".")[0] not in loaded]
    found = {
        "version": sys.version_info[:2],
        "early": list(dict.fromkeys(walk.early)),
        "late": {name: walk.late[name] for name in late if _is_installed(name)},
        "outdated": _try_imports(walk) if depth == "deep" else {},
        "missing": walk.missing,
        "missing_later": walk.missing_later,
        "syntax": walk.syntax,
        "has_warnings": walk.has_warnings,
        "draws_from_set": walk.draws_from_set,
        "unknown": [name for name in listed if not _can_find(name, folder)],
    }
    json.dump(found, report)
    report.flush()
    os._exit(0)  # A module may have started a thread.


if __name__ == "__main__":
    main(*sys.argv[1:])
