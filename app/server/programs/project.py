"""Finds what to host: one program, or a class of them, each in a folder of its own."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from .variables import prefix_of, share_out, unclaimed

PACKAGE = Path(__file__).resolve().parents[2]
OUR_ENTRY = PACKAGE.parent / "run.py"
STORE = ".parlour"
STARTS_THE_ARCADE = re.compile(rb"^\s*from (app|parlour)\.arcade\.cli\.main import", re.MULTILINE)

log = logging.getLogger("parlour")


class BadConfig(Exception):
    """Its message names the setting, in one line."""


@dataclass(frozen=True)
class Project:
    name: str
    """Its folder's, in a class. A program that is hosted alone has none."""
    folder: Path
    arguments: tuple[str, ...]
    """Python's."""
    variables: Mapping[str, str] = field(repr=False)
    """The config vars that are its own."""
    is_arcade: bool = False
    problem: str = ""
    class_folder: Path | None = None

    @property
    def label(self) -> str:
        return self.name or ("The arcade" if self.is_arcade else self.arguments[0])

    @property
    def store(self) -> Path:
        """Where its environment is built. A class has one such folder for all."""
        return (self.class_folder or self.folder) / STORE

    def setting(self, name: str) -> str:
        return self.variables.get(name, "").strip()


def find_projects(named: str | None, environ: Mapping[str, str]) -> list[Project]:
    path = Path(os.path.abspath(named or "run.py"))
    entry = path / "run.py" if path.is_dir() else path
    if _is_readable(entry):
        is_arcade = entry.resolve() == OUR_ENTRY
        return [Project("", entry.parent, (entry.name,), environ, is_arcade)]
    if not named:
        return [_arcade("", environ)]
    if not path.is_dir():
        raise BadConfig(f"The program {named} was not found, or cannot be read: looked at {entry}.")
    if not (projects := _find_class(path, environ)):
        raise BadConfig(f"There is no run.py in {path}, nor in any folder inside it.")
    return projects


def _find_class(root: Path, environ: Mapping[str, str]) -> list[Project]:
    try:
        folders = [path for path in root.iterdir() if path.is_dir() and path.name[0] != "."]
    except OSError as error:
        raise BadConfig(f"The folder {root} cannot be read: {error.strerror}.") from None
    shares, clashes = share_out(environ, [folder.name for folder in folders])
    projects = []
    for name in sorted(shares, key=str.casefold):
        variables = shares[name]
        file = variables.get("PARLOUR_PROGRAM", "").strip() or "run.py"
        folder = _unwrapped(root / name, file)
        entry = folder / file
        has_python = any(folder.glob("*.py"))
        if not name.isprintable():
            log.warning("%a is left out, because its name cannot be shown. Rename it.", name)
        elif _starts_the_arcade(entry) or (name.casefold() == "arcade" and not has_python):
            projects.append(_arcade(name, variables))
        elif _is_readable(entry):
            arguments = (os.path.relpath(entry, folder),)
            projects.append(
                Project(name, folder, arguments, variables, False, clashes[name], class_folder=root)
            )
        elif has_python or any(folder.glob("*/*.py")):
            fix = f"Set {prefix_of(name)}PARLOUR_PROGRAM to the file that starts it."
            log.warning("%s is left out, because it has no %s of its own. %s", name, file, fix)
    if projects:
        _warn_of_strays(environ, list(shares), example=projects[0].name)
    return projects


def _unwrapped(folder: Path, file: str) -> Path:
    """Windows extracts quiz.zip into quiz/quiz/."""
    inside = [path for path in folder.glob("[!.]*") if path.name != "__MACOSX"]
    return inside[0] if len(inside) == 1 and _is_readable(inside[0] / file) else folder


def _warn_of_strays(environ: Mapping[str, str], names: list[str], example: str) -> None:
    for key in unclaimed(environ, names):
        own = prefix_of(example) + key.rpartition("__")[2]
        log.warning("%s reaches no project. For %s, it would be %s.", key, example, own)


def _arcade(name: str, variables: Mapping[str, str]) -> Project:
    if PACKAGE.name == "app":
        return Project(name, OUR_ENTRY.parent, (OUR_ENTRY.name,), variables, is_arcade=True)
    return Project(name, Path.cwd(), ("-m", PACKAGE.name), variables, is_arcade=True)


def _starts_the_arcade(entry: Path) -> bool:
    """A link to our run.py or a copy of it. With an app/ of its own, it is somebody's fork."""
    if not _is_readable(entry):
        return False
    is_copy = STARTS_THE_ARCADE.search(entry.read_bytes()) and not (entry.parent / "app").exists()
    return bool(is_copy) or entry.resolve() == OUR_ENTRY


def _is_readable(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)
