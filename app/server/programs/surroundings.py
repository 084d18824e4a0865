"""What a program finds when it starts: its environment variables and its creds.json."""

import json
import os
import sys
from pathlib import Path

from .project import PACKAGE, BadConfig, Project

OWNER_ONLY = 0o600


def variables_for(project: Project, python: str) -> dict[str, str]:
    """The environment variables with which the project runs, on the given Python."""
    variables = {
        name: value
        for name, value in project.variables.items()
        if not name.startswith("PARLOUR_") and name not in ("COLUMNS", "LINES")
    }
    if project.is_arcade:
        variables.pop("DATABASE_URL", None)  # The server makes its store calls.
        if engine := project.variables.get("PARLOUR_ENGINE", "").strip():
            variables["PARLOUR_ENGINE"] = engine
    elif project.name:
        # By default the server's saved games are in the user's data folder.
        variables.setdefault("XDG_DATA_HOME", str(project.data_folder))
    if python != sys.executable:
        variables.pop("PYTHONHOME", None)  # Heroku sets it, for the server's Python.
        variables["VIRTUAL_ENV"] = str(Path(python).parents[1])
    _set_import_path(variables, project)
    _use_utf_8(variables)
    if project.sandbox:
        variables |= project.sandbox.variables
    path = variables.get("PATH", os.defpath)
    if path.split(os.pathsep)[0] != os.path.dirname(python):
        path = os.path.dirname(python) + os.pathsep + path
    return variables | {"PATH": path, "PWD": str(project.command.folder), "TERM": "xterm-256color"}


def _set_import_path(variables: dict[str, str], project: Project) -> None:
    entries = variables["PYTHONPATH"].split(os.pathsep) if "PYTHONPATH" in variables else []
    entries = [entry for entry in entries if not _hides_a_folder(entry, project)]
    if project.command.import_folder:
        entries.insert(0, str(project.command.import_folder))
    if entries or "PYTHONPATH" in variables:
        variables["PYTHONPATH"] = os.pathsep.join(entries)


def _hides_a_folder(entry: str, project: Project) -> bool:
    """Whether this entry of PYTHONPATH would make Python import our app/ for the project's.

    Heroku puts a fork's root on the path, and a package there wins over a folder of the same name
    that has no __init__.py.
    """
    root = Path(entry).resolve()
    if root != PACKAGE.parent or root == project.folder.resolve():
        return False
    return any((project.folder / path.parent.name).is_dir() for path in root.glob("*/__init__.py"))


def _use_utf_8(variables: dict[str, str]) -> None:
    """The page's terminal is UTF-8, whatever the server's is."""
    name = next((name for name in ("LC_ALL", "LC_CTYPE") if variables.get(name)), "LANG")
    if "utf" not in variables.get(name, "").lower():
        variables[name] = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


def creds_path(project: Project) -> Path:
    return project.command.folder / "creds.json"


def write_creds(project: Project) -> None:
    """Writes the config var CREDS, if it is set, to creds.json. Raises BadConfig."""
    if not (creds := project.variables.get("CREDS")):
        return
    path = creds_path(project)
    if not creds.lstrip().startswith(("{", "[")) and _holds_json(path):
        raise BadConfig(f"CREDS must hold the JSON itself. It would have replaced {path.name}.")
    try:
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, OWNER_ONLY)) as file:
            file.write(os.fsencode(creds))
    except OSError as error:
        raise BadConfig(f"CREDS cannot be written to {path.name}: {error.strerror}.") from None


def _holds_json(path: Path) -> bool:
    try:
        return isinstance(json.loads(path.read_bytes()), dict)
    except (OSError, ValueError):
        return False
