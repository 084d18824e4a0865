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
from importlib.util import find_spec
from typing import Iterator

SETTERS = {
    *("environ", "environb", "putenv", "unsetenv", "load_dotenv", "read_env", "chdir", "umask"),
    *("setlocale", "tzset", "addsitedir", "meta_path", "reconfigure", "basicConfig"),
    *("filterwarnings", "simplefilter", "catch_warnings", "redirect_stdout", "redirect_stderr"),
    *("patch_all", "monkey_patch", "exec", "setattr", "input", "seed"),
}
"""After one of these, an import may not do what it would have done before. After `input`, for
one, it is too late for readline to have edited the answer."""
SYSTEM_STATE = {"path", "modules", "argv"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
MAIN_GUARDS = [
    ast.dump(ast.parse(test, mode="eval").body)
    for test in ("__name__ == '__main__'", "'__main__' == __name__")
]


class Survey:
    def __init__(self, entry: str) -> None:
        self.early: list[str] = []
        """Outside modules that are imported before anything could change how they load."""
        self.late: dict[str, str] = {}
        """The others, each with the place that stands in its way."""
        self.missing: dict[str, str] = {}
        """Modules that are not there, each with the place that imports it."""
        self.required: set[str] = set()
        """The outside modules without which it cannot start."""
        self.syntax: list[str] = []
        self._entry = entry
        self._folder = os.path.dirname(entry)
        self._read_already: set[str] = set()
        self._setters = set(SETTERS)
        self._origins: dict[str, str] = {}
        """The package that each imported name came from."""
        self._unsettled_at = ""
        self._called_at: dict[str, str] = {}
        self._deferred: list[tuple[list[ast.stmt], str, str]] = []
        self._read(self._entry, "", is_sure=True)
        self.missing_later = self._follow_functions()
        """The same, for imports in functions, which may never be called."""

    def _follow_functions(self) -> dict[str, str]:
        at_start = self.early, self.late, self.missing
        self.early, self.late, self.missing = [], {}, {}
        while self._deferred:
            self._follow(*self._deferred.pop(), is_sure=True)
        later = {name: place for name, place in self.missing.items() if name not in at_start[2]}
        self.early, self.late, self.missing = at_start
        return later

    def _read(self, path: str, package: str, is_sure: bool) -> None:
        if path in self._read_already:
            return
        self._read_already.add(path)
        try:
            with open(path, "rb") as file:
                source = file.read()
            compile(source, path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            place = _place(path, getattr(error, "lineno", None) or 1)
            self.syntax.append(f"{place}: {getattr(error, 'msg', error)}")
        else:
            self._follow(ast.parse(source).body, path, package, is_sure)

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
                self._follow(node.body if path == self._entry else [], path, package, is_sure)
            elif isinstance(node, (*FUNCTIONS, ast.ClassDef)):
                if self._unsettles(node, package):
                    self._setters.add(node.name)
                if self._sets_anything(_run_at_once(node)):
                    self._unsettled_at = self._unsettled_at or place
                self._deferred.append((node.body, path, package))
            else:
                self._take_effects(node, place, package)

    def _take_import(
        self, node: ast.Import | ast.ImportFrom, place: str, package: str, is_sure: bool
    ) -> None:
        for name, alias in _modules(node, package):
            top = name.partition(".")[0]
            bound = alias.asname or alias.name.partition(".")[0]
            is_part = isinstance(node, ast.ImportFrom)
            if alias.name in self._setters or (top == "sys" and alias.name in SYSTEM_STATE):
                self._setters.add(bound)
            if self._is_own(top):
                self._read_own(f"{name}.{alias.name}" if is_part else name, is_sure)
            elif top and not _exists(top):
                if is_sure and not self._may_have_moved_the_path():
                    self.missing.setdefault(top, place)
            elif top not in ("", "__main__", "__future__"):
                self._origins[bound] = top
                self.required.update([name] if is_sure else [])
                if obstacle := self._unsettled_at or self._called_at.get(top):
                    self.late.setdefault(name, obstacle)
                else:
                    self.early.append(name)
                    if is_part and _is_submodule(name, alias.name):
                        self.early.append(f"{name}.{alias.name}")

    def _take_effects(self, node: ast.AST, place: str, package: str) -> None:
        """Of a statement whose imports may or may not happen."""
        if self._unsettles(node, package):
            self._unsettled_at = self._unsettled_at or place
        # As matplotlib.use() does, a call may choose how the rest of its package loads.
        for call in ast.walk(node):
            if isinstance(call, ast.Call) and _root(call.func) in self._origins:
                self._called_at.setdefault(self._origins[_root(call.func)], place)

    def _unsettles(self, node: ast.AST, package: str) -> bool:
        """It sets something, or imports one of the program's modules, which might."""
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

    def _may_have_moved_the_path(self) -> bool:
        for path in self._read_already:
            with open(path, "rb") as file:
                if b"sys.path" in file.read():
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


def _is_submodule(package: str, name: str) -> bool:
    return f"{package}.{name}" in dict(_specs(f"{package}.{name}", sys.path))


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


def _try_imports(names: list[str]) -> dict[str, str]:
    """The modules that these need and lack. A pkg_resources that warns counts as lacking."""
    lacking = {}
    warnings.filterwarnings("error", "pkg_resources is deprecated")
    for name in names:
        with suppress(BaseException):
            try:
                import_module(name)
            except ModuleNotFoundError as error:
                lacking[error.name or name] = "The program" if error.name == name else name
            except Warning:
                lacking["pkg_resources"] = name
    return lacking


def main(entry: str, depth: str, *listed: str) -> None:
    report = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    warnings.simplefilter("ignore")
    entry = os.path.realpath(entry)
    folder = os.path.dirname(entry)
    given = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    sys.path[:0] = [place for place in given if os.path.realpath(place) != folder]
    survey = Survey(entry)
    early = list(dict.fromkeys(survey.early))
    late = {n: place for n, place in survey.late.items() if n not in early and _is_installed(n)}
    lacking = _try_imports([*filter(_is_installed, early), *late]) if depth == "deep" else {}
    for name, importer in lacking.items():
        is_sure = importer in survey.required or name in survey.required
        (survey.missing if is_sure else survey.missing_later).setdefault(name, importer)
    found = {
        "version": sys.version_info[:2],
        "early": early,
        "late": late,
        "missing": survey.missing,
        "missing_later": survey.missing_later,
        "syntax": survey.syntax,
        "unknown": [name for name in listed if not _can_find(name, folder)],
    }
    json.dump(found, report)
    report.flush()
    os._exit(0)  # A module may have started a thread.


if __name__ == "__main__":
    main(*sys.argv[1:])
