"""Finds what `parlour serve` is to host: one project, or a class with a folder for each."""

import logging
import os
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path

from .files import (
    MADE_BY_TOOLS,
    is_package,
    is_readable,
    is_virtual_environment,
    python_files,
    read_text,
    subfolders,
)
from .guessing import NOT_THE_PROGRAM, USUAL_NAMES
from .project import BadConfig, Project
from .reading import LeftOut, ProjectFolder, read_project
from .settings import SETTINGS_FILE, variable_for
from .template import SERVER_FILE
from .variables import prefix_of, share_out, unclaimed

IGNORE_FILE = ".parlourignore"
PROGRAM_VARIABLE = variable_for("program")
CODE_FOLDERS = ("src", "source", "app", "project", "game", "code")
"""Usual names for the folder that holds a project's code, as opposed to a student's folder."""

log = logging.getLogger("parlour")


class LoneProject:
    """A program that is hosted alone."""

    is_class = False

    def __init__(self, place: ProjectFolder) -> None:
        self._place = place

    def folders(self) -> list[ProjectFolder]:
        return [self._place]

    def ignored(self) -> list[str]:
        return []


class ClassFolder:
    """A folder with a project in each folder inside it. It is looked at afresh at each call."""

    is_class = True

    def __init__(self, path: Path, environ: Mapping[str, str]) -> None:
        self._path = path
        self._environ = dict(environ)

    def folders(self) -> list[ProjectFolder]:
        shares, clashes = share_out(self._environ, self._names())
        ignored = self.ignored()
        return [
            ProjectFolder(
                name=name,
                path=_unwrap(self._path / name, variables),
                variables=variables,
                class_variables=self._environ,
                class_folder=self._path,
                problem=clashes[name],
            )
            for name, variables in shares.items()
            if name not in ignored
        ]

    def ignored(self) -> list[str]:
        """The names of the folders that the teacher has chosen to leave out."""
        lines = read_text(self._path / IGNORE_FILE).casefold().splitlines()
        patterns = [line.strip().removeprefix("./").strip("/\\") for line in lines]
        return [
            name
            for name in self._names()
            if any(name.casefold() == p or fnmatchcase(name.casefold(), p) for p in patterns)
        ]

    def warn_of_unclaimed_variables(self, example: str) -> None:
        for key in unclaimed(self._environ, self._names()):
            own = prefix_of(example) + key.rpartition("__")[2]
            log.warning("%s reaches no project. For %s, it would be %s.", key, example, own)

    def _names(self) -> list[str]:
        return [folder.name for folder in _possible_projects(self._path)]


Location = LoneProject | ClassFolder


def locate(named: str, environ: Mapping[str, str]) -> Location:
    """Finds what to host. `named` is the path that was asked for, if any. Raises BadConfig."""
    path = Path(os.path.abspath(named or "."))
    variables = {key: value for key, value in environ.items() if key != PROGRAM_VARIABLE}
    if is_readable(path):
        return _checked(ProjectFolder("", path.parent, variables | {PROGRAM_VARIABLE: path.name}))
    if not os.path.isdir(path):
        raise BadConfig(f"The program {named} was not found, or cannot be read: looked at {path}.")
    if is_readable(path / "run.py") or os.path.isfile(path / SETTINGS_FILE):
        return _checked(ProjectFolder("", path, variables))
    if not named:
        return _checked(ProjectFolder("", path, variables, is_arcade=True))
    class_folder = ClassFolder(path, environ)
    if not any(map(_needs_no_guess, class_folder.folders())) and _is_one_project(path):
        return _checked(ProjectFolder("", _unwrap(path, variables), variables))
    reasons = []
    for place in class_folder.folders():
        try:
            read_project(place)
            class_folder.warn_of_unclaimed_variables(example=place.name)
            return class_folder
        except LeftOut as reason:
            if reason.needs_mending:
                reasons.append(f"\n{place.name!a}: {reason}")
    raise BadConfig(f"There is no program in {path}, nor in a folder inside it." + "".join(reasons))


def read_and_report(place: ProjectFolder) -> Project:
    """Reads a project, and logs a guessed command or why it is left out. Raises LeftOut."""
    try:
        project = read_project(place)
    except LeftOut as reason:
        name = place.name if place.name.isprintable() else ascii(place.name)
        log.warning("%s is left out. %s", name or place.path, reason)
        raise
    if project.is_guessed:
        command = project.command
        inside = command.folder.relative_to(project.folder)
        where = f" in {inside}/" if inside.parts else ""
        guess = f"`{command.shown}`{where}, going by {project.origins['command']}"
        log.info("%s: found by guessing. It runs %s.", project.label, guess)
    return project


def _checked(place: ProjectFolder) -> LoneProject:
    """A mistake in a lone program's settings stops the server, as it has nothing else to serve."""
    try:
        problem = read_project(place).problem
    except LeftOut as reason:
        problem = f"There is no run.py in {place.path}. {reason}"
    if problem:
        raise BadConfig(problem)
    return LoneProject(place)


def _needs_no_guess(place: ProjectFolder) -> bool:
    """Whether the folder is plainly a project, which makes the folder around it a class."""
    return (
        is_readable(place.path / _program_name(place.variables))
        or os.path.isfile(place.path / SETTINGS_FILE)
        or (place.name.casefold() == "arcade" and not any(place.path.glob("*.py")))
    )


def _is_one_project(folder: Path) -> bool:
    """Tells a project with no run.py from a class in which nobody has one."""
    signs = ["pyproject.toml", SERVER_FILE, *(f"{name}.py" for name in USUAL_NAMES)]
    if any(os.path.isfile(folder / name) for name in signs):
        return True
    others = [
        inner
        for inner in _folders_with_code(folder)
        if inner.name.lower() not in CODE_FOLDERS
        and not is_package(inner)
        and not is_readable(inner / "__main__.py")
    ]
    if not others:
        return bool(python_files(folder))
    # Python at the top is the program, unless it is a teacher's script beside the students' work.
    with_a_start = [o for o in others if any(is_readable(o / f"{n}.py") for n in USUAL_NAMES)]
    return any(folder.glob("*.py")) and len(with_a_start) < 2


def _unwrap(folder: Path, variables: Mapping[str, str]) -> Path:
    """The inner folder, if this one only wraps it, as when Windows unzips into quiz/quiz/."""
    inside = [path for path in folder.glob("[!.]*") if path.name != "__MACOSX"]
    if len(inside) != 1 or not os.path.isdir(inside[0]):
        return folder
    inner = inside[0]
    if is_readable(inner / _program_name(variables)):
        return inner
    is_the_code = inner.name == "src" or is_package(inner) or is_readable(inner / "__main__.py")
    return folder if is_the_code or is_readable(folder / _program_name(variables)) else inner


def _program_name(variables: Mapping[str, str]) -> str:
    return variables.get(PROGRAM_VARIABLE, "").strip() or "run.py"


def _possible_projects(folder: Path) -> list[Path]:
    """The folders inside this one, without those that a tool made, unless they have a run.py."""
    return [
        inner
        for inner in subfolders(folder)
        if is_readable(inner / "run.py")
        or not (inner.name in MADE_BY_TOOLS or is_virtual_environment(inner))
    ]


def _folders_with_code(folder: Path) -> list[Path]:
    named = [f for f in _possible_projects(folder) if not NOT_THE_PROGRAM.fullmatch(f.name)]
    return [inner for inner in named if python_files(inner)]
