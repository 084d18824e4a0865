"""Reads one folder, and makes a Project of it."""

import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from .commands import NotFound, command_for_file, command_from_words, is_inside, script_command
from .files import is_readable, python_files, read_text
from .google_keys import find_real_key, uses_gspread
from .guessing import CannotGuess, guess_command
from .project import PACKAGE, PYTHON, BadConfig, Command, Project
from .sandboxing import sandbox_for
from .settings import Setting, Settings, one_of, read_settings, terminal_size, web_address
from .variables import is_preload_off

OUR_RUN_FILE = PACKAGE.parent / "run.py"
IMPORTS_THE_ARCADE = re.compile(r"^\s*from (app|parlour)\.arcade\.cli\.main import", re.MULTILINE)


@dataclass(frozen=True)
class ProjectFolder:
    """A folder that may hold a project, and the config vars that are meant for it."""

    name: str
    """Empty for a program that is hosted alone."""
    path: Path
    variables: Mapping[str, str] = field(repr=False)
    class_variables: Mapping[str, str] = field(default_factory=dict, repr=False)
    class_folder: Path | None = None
    problem: str = ""
    is_arcade: bool = False
    """Whether it is known to be the arcade without looking inside."""


class LeftOut(Exception):
    """A folder holds nothing that can be hosted. The message says why, and what to do."""

    def __init__(self, reason: str, *, needs_mending: bool = True) -> None:
        super().__init__(reason)
        self.needs_mending = needs_mending


def read_project(place: ProjectFolder) -> Project:
    """Makes a Project of a folder, or raises LeftOut. A bad setting becomes its `problem`."""
    project = _read_folder(place)
    environ = place.class_variables if place.class_folder else place.variables
    return replace(project, sandbox=sandbox_for(project, environ))


def _read_folder(place: ProjectFolder) -> Project:
    if not place.name.isprintable():
        raise LeftOut("Its name cannot be shown. Rename it.")
    project = Project(
        name=place.name,
        folder=place.path,
        command=script_command(place.path / "run.py", place.path),
        variables=place.variables,
        title=place.name or "Parlour",
        problem=place.problem,
        class_folder=place.class_folder,
    )
    try:
        settings = read_settings(place.path, place.variables, place.class_variables)
        project = _with_description(project, settings)
        project = _with_options(project, settings)
        if place.is_arcade:
            return _as_arcade(project)
        return _with_sheets(_with_command(project, settings), settings)
    except BadConfig as error:
        return replace(project, problem=str(error))
    except OSError as error:
        raise LeftOut(f"It cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:  # One odd file must not stop a whole class.
        return replace(project, problem=f"Its files cannot be understood: {error!r}")


def _with_description(project: Project, settings: Settings) -> Project:
    return replace(
        project,
        title=settings["title"].value if "title" in settings else project.title,
        description=settings["description"].value if "description" in settings else "",
        source=web_address(settings["source"]) if "source" in settings else "",
        origins={key: setting.origin for key, setting in settings.items()},
    )


def _with_options(project: Project, settings: Settings) -> Project:
    if "size" in settings:
        project = replace(project, size=terminal_size(settings["size"]))
    if "files" in settings:
        is_fresh = one_of(settings["files"], "shared", "fresh") == "fresh"
        project = replace(project, has_fresh_files=is_fresh)
    if is_preload_off(project.variables):
        return replace(project, starts_cold=True)
    modules = project.variables.get("PARLOUR_PRELOAD", "").replace(",", " ").split()
    for name in modules:
        if not all(part.isidentifier() for part in name.split(".")):
            raise BadConfig(f"PARLOUR_PRELOAD must list module names, not {name[:40]!r}.")
    return replace(project, preload=tuple(modules))


def _with_sheets(project: Project, settings: Settings) -> Project:
    """Applies the `sheets` setting, which may be class-wide, only if the project uses gspread."""
    mode = one_of(settings["sheets"], "off", "fresh", "shared") if "sheets" in settings else "off"
    if mode == "off" or project.is_arcade or not uses_gspread(project):
        return project
    return replace(project, sheets=mode, real_key=find_real_key(project))


def _with_command(project: Project, settings: Settings) -> Project:
    top = project.folder
    folder = _working_folder(settings["folder"], top) if "folder" in settings else None
    if "command" in settings:
        command = _written_command(settings["command"], top, folder or top)
    elif "program" in settings:
        command = _named_program(settings["program"], top, folder)
    elif is_readable(top / "run.py"):
        command = script_command(top / "run.py", folder or top)
    elif project.name.casefold() == "arcade" and not any(top.glob("*.py")):
        return _as_arcade(project)
    else:
        return _with_guessed_command(project, folder)
    if command.first_file and _starts_the_arcade(command.first_file, project):
        return _as_arcade(project)
    return replace(project, command=command)


def _with_guessed_command(project: Project, folder: Path | None) -> Project:
    if not python_files(project.folder):
        raise LeftOut("It has no Python files.", needs_mending=False)
    try:
        command, reason = guess_command(project.folder, folder)
    except CannotGuess as error:
        raise LeftOut(str(error)) from None
    origins = {**project.origins, "command": reason}
    return replace(project, command=command, origins=origins, is_guessed=True)


def _working_folder(setting: Setting, project_folder: Path) -> Path:
    folder = _path_in(project_folder, setting)
    if not os.path.isdir(folder) or not is_inside(folder, project_folder):
        raise setting.mistake("must name a folder inside the project")
    return folder


def _named_program(setting: Setting, project_folder: Path, folder: Path | None) -> Command:
    file = _path_in(project_folder, setting)
    # A config var is set by the server's owner, and may name any file. It is run just as named.
    if is_readable(file) and setting.is_config_var:
        return script_command(file, folder or project_folder)
    if not is_readable(file) or not is_inside(file, project_folder):
        raise setting.mistake("must name one of the project's files, from its top folder")
    return command_for_file(file, project_folder, folder)


def _written_command(setting: Setting, project_folder: Path, folder: Path) -> Command:
    try:
        words = shlex.split(setting.value)
    except ValueError:
        raise setting.mistake("must close each of its quotes") from None
    if {"&&", "||", "|", ";", "<", ">"}.intersection(words) or "=" in words[0] or words[0] == "cd":
        raise setting.mistake("must be one program and its arguments, as there is no shell")
    try:
        return command_from_words(words, project_folder, folder)
    except NotFound:
        raise setting.mistake("must name a file that is in the folder where it runs") from None


def _path_in(project_folder: Path, setting: Setting) -> Path:
    """The path that a setting names inside the project. Windows' backslashes are accepted."""
    return Path(os.path.normpath(project_folder / setting.value.replace("\\", "/")))


def _starts_the_arcade(file: Path, project: Project) -> bool:
    """Whether the file is our run.py or, in a class, a copy of it."""
    if file.resolve() == OUR_RUN_FILE:
        return True
    is_a_fork = (file.parent / "app").exists()
    return bool(project.name and not is_a_fork and IMPORTS_THE_ARCADE.search(read_text(file)))


def _as_arcade(project: Project) -> Project:
    if PACKAGE.name == "app":
        command = script_command(OUR_RUN_FILE, OUR_RUN_FILE.parent)
    else:  # It is installed, and has no run.py.
        shown = PACKAGE.name  # Anything much longer would wrap the page's first line on a phone.
        command = Command((PYTHON, "-m", PACKAGE.name), Path.cwd(), shown, PACKAGE / "__main__.py")
    return replace(
        project, folder=command.folder, command=command, has_fresh_files=False, is_arcade=True
    )
