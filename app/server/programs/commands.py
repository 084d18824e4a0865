"""Makes the command that runs a file, a module, or a script of pyproject.toml."""

import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from .files import is_package, is_readable, pyproject_table, python_files
from .outline import outline
from .project import PYTHON, Command

PYTHON_NAME = re.compile(r"python[\d.]*|py")
OPTIONS_WITH_A_VALUE = ("-W", "-X")
SCRIPT_TARGET = re.compile(r"\s*([\w.]+)\s*:\s*([\w.]+)\s*(\[.*\])?\s*")
LOOKS_LIKE_A_PATH = re.compile(r"[\w ./-]{1,200}")
MAX_FILES_READ = 60


class NotFound(Exception):
    """A command names a file or a module that the project does not have."""


def script_command(file: Path, folder: Path) -> Command:
    """`python FILE`, run in `folder`."""
    name = os.path.relpath(file, folder)
    return Command((PYTHON, name), folder, f"python3 {shlex.quote(name)}", file)


def command_for_file(file: Path, project_folder: Path, folder: Path | None = None) -> Command:
    """The command that runs a file as its imports need. With no `folder`, one is chosen."""
    if file.parent == project_folder:
        return script_command(file, folder or project_folder)
    if root := _import_root(file, project_folder):
        parts = file.relative_to(root).with_suffix("").parts
        module = ".".join(parts).removesuffix(".__main__")
        folder = folder or _expected_folder(root, project_folder)
        return _as_module(("-m", module), f"python3 -m {module}", file, root, folder)
    return script_command(file, folder or _expected_folder(file.parent, project_folder))


def pyproject_scripts(project_folder: Path, folder: Path) -> dict[str, Command]:
    """The scripts of pyproject.toml whose functions exist, by name."""
    targets = pyproject_table(project_folder, "tool", "poetry", "scripts")
    targets |= pyproject_table(project_folder, "project", "scripts")
    commands = {}
    for name, target in targets.items():
        if not (parts := SCRIPT_TARGET.fullmatch(str(target))):
            continue
        module, function = parts[1], parts[2]
        imported = function.partition(".")[0]
        # In `quiz:cli.main`, cli is a module of the package. In `quiz.cli:main`, main is a name.
        found = _find_module(f"{module}.{imported}", project_folder) if "." in function else None
        if not found:
            found = _find_module(module, project_folder)
            if not found or not outline(found[0]).names & {imported, "*"}:
                continue
        code = (
            f"import sys; sys.argv[0] = {name!r}; "
            f"from {module} import {imported}; sys.exit({function}())"
        )
        commands[name] = _as_module(("-c", code), name, *found, folder)
    return commands


def command_from_words(words: Sequence[str], project_folder: Path, folder: Path) -> Command:
    """Makes a Command from a command line that is split into words. Raises NotFound."""
    first, *rest = words
    if PYTHON_NAME.fullmatch(first):
        return _python_command(rest, project_folder, folder)
    if first.endswith(".py"):
        return _python_command(words, project_folder, folder)
    if script := pyproject_scripts(project_folder, folder).get(first):
        return replace(script, words=(*script.words, *rest), shown=shlex.join(words))
    return Command(tuple(words), folder, shlex.join(words))


def split_python_options(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """Splits Python's arguments into its own options, such as -u, and what it is to run."""
    options, rest = list[str](), list(arguments)
    while rest and rest[0].startswith("-") and not rest[0].startswith(("-m", "-c")):
        options.append(rest.pop(0))
        if options[-1] in OPTIONS_WITH_A_VALUE and rest:
            options.append(rest.pop(0))
    if rest and rest[0].startswith("-") and len(rest[0]) > len("-m"):
        rest[:1] = [rest[0][:2], rest[0][2:]]  # -mquiz is the same as -m quiz.
    return options, rest


def _python_command(arguments: Sequence[str], project_folder: Path, folder: Path) -> Command:
    shown = shlex.join(["python3", *arguments])
    _, rest = split_python_options(arguments)
    if rest in ([], ["-m"], ["-c"]):
        raise NotFound
    if rest[0] == "-m":
        found = _find_module(f"{rest[1]}.__main__", folder) or _find_module(rest[1], folder)
        if found:
            return _as_module(arguments, shown, *found, folder)
    if rest[0] in ("-m", "-c"):  # The module may be one that is installed.
        return Command((PYTHON, *arguments), folder, shown)
    file = folder / rest[0]
    if os.path.isdir(file):
        file = file / "__main__.py"
    if not is_readable(file) or not is_inside(file, project_folder):
        raise NotFound
    return Command((PYTHON, *arguments), folder, shown, file)


def is_inside(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _as_module(
    arguments: Sequence[str], shown: str, file: Path, root: Path, folder: Path
) -> Command:
    """`root` is the folder from which `file` is imported."""
    module = ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    import_folder = None if root == folder else root
    return Command((PYTHON, *arguments), folder, shown, file, module, import_folder)


def _find_module(module: str, folder: Path) -> tuple[Path, Path] | None:
    """The module's file, and the folder from which it is imported: this one, or its src/."""
    path = module.replace(".", "/").strip("/")
    for root in (folder, folder / "src"):
        for file in (root / path / "__init__.py", root / f"{path}.py"):
            if is_readable(file):
                return file, root
    return None


def _import_root(file: Path, project_folder: Path) -> Path | None:
    """The folder from which the file has to be run with -m. None if it works as a script."""
    imports = outline(file).imports
    first_names = {name.partition(".")[0] for name in imports}
    folders = [path for path in file.parents if project_folder in path.parents]
    for package in folders:
        if package.name in first_names and not is_readable(file.with_name(f"{package.name}.py")):
            return package.parent
    has_relative_import = any(name.startswith(".") for name in imports)
    imports_a_sibling = any(is_readable(file.with_name(f"{name}.py")) for name in first_names)
    if has_relative_import or (file.name == "__main__.py" and not imports_a_sibling):
        package = file.parent
        while package.parent in folders and is_package(package.parent):
            package = package.parent
        return package.parent
    return None


def _expected_folder(code_folder: Path, project_folder: Path) -> Path:
    """Where the program expects to run: where more of the file names in its code lead to files."""
    strings = set()
    for file in python_files(code_folder)[:MAX_FILES_READ]:
        strings |= outline(file).strings
    names = [text for text in strings if LOOKS_LIKE_A_PATH.fullmatch(text) and text.strip("./ ")]

    def fit(folder: Path) -> int:
        outside = sum(not is_inside(folder / name, project_folder) for name in names)
        found = sum(os.path.exists(folder / name) for name in names)
        return found - outside

    # max() takes the first in a tie. People run src/main.py from the top, and others from inside.
    if code_folder.name == "src":
        return max(project_folder, code_folder, key=fit)
    return max(code_folder, project_folder, key=fit)
