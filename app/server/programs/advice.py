"""Words the advice for each fault that survey.py finds in a project."""

import os
import re
from pathlib import Path

from ...sheets.settings import STARTING_FOLDER
from .files import about_project, python_files, subfolders
from .google_keys import uses_gspread
from .known_modules import LAST_PYTHON_WITH, WELL_KNOWN_PACKAGES, WINDOWS_ONLY
from .project import Project
from .surroundings import creds_path
from .variables import prefix_of

NOT_UTF_8 = re.compile(r"'utf-8' codec|Non-UTF-8|encoding declaration|null bytes")
OR_NAME_A_PYTHON = "or name the Python that it was made for in .python-version."
OR_USE_THE_STAND_IN = "Or, to run it with no Google, set PARLOUR_SHEETS to fresh or shared."


def explain_syntax_error(place: str, error: str) -> str:
    if NOT_UTF_8.search(error):
        return f"{place.rpartition(', line')[0]} is not in UTF-8. Save it again in that encoding."
    return f"{place} has a syntax error ({error}). Mend it, {OR_NAME_A_PYTHON}"


def explain_outdated_package(name: str, error: str) -> str:
    return f"{name} fails ({error}). Update it, {OR_NAME_A_PYTHON}"


def explain_unreadable(path: Path, project: Project) -> str:
    name = "Its folder" if path == project.folder else os.path.relpath(path, project.folder)
    if project.sandbox and os.path.realpath(path) != os.path.abspath(path):
        return f"{name} is linked to a place outside its sandbox. Put a copy in the link's place."
    return f"{name} cannot be read. Check its permissions."


def explain_missing_creds(place: str, project: Project) -> str:
    variable = f"{prefix_of(project.name)}CREDS" if project.name else "CREDS"
    advice = (
        f"{place} uses creds.json, which is missing. Put its contents in the config var {variable}."
    )
    if uses_gspread(project):
        advice += f" {OR_USE_THE_STAND_IN}"
    return advice


def explain_missing_key() -> str:
    return f"It imports gspread, and no key for Google was found. Add one. {OR_USE_THE_STAND_IN}"


def explain_sheets(project: Project) -> str:
    """Says where a project's spreadsheet is kept, if it asks for the Google Sheets stand-in."""
    if project.real_key:
        return f"{project.real_key} holds a real key, so it uses Google, and never the stand-in."
    news = "Google Sheets is answered locally, with a fresh book for each visitor."
    if project.sheets == "shared":
        news = f"Google Sheets is answered locally, from {project.shared_books_file}."
        if project.shared_books_file.exists():
            news += " That has been started, so changes to sheets/ count only once it is deleted."
    if project.variables.get("CREDS") or creds_path(project).exists():
        news += " Its CREDS or creds.json is not a key."
    if misplaced := _misplaced_sheets(project):
        news += f" {misplaced}/ is not read: starting files go in sheets/, at the project's top."
    return news


def _misplaced_sheets(project: Project) -> str:
    """A folder that seems meant as sheets/, but has capitals or is beside a program lower down."""
    if (project.folder / STARTING_FOLDER).is_dir():
        return ""
    places = [project.folder]
    if first_file := project.command.first_file:
        places.append(first_file.parent)
    for place in places:
        for folder in subfolders(place):
            if folder.name.lower() == STARTING_FOLDER and not python_files(folder):
                return os.path.relpath(folder, project.folder)
    return ""


def explain_missing_module(module: str, place: str, project: Project, listed_in: str) -> str:
    """`listed_in` is the file that lists the project's packages."""
    return f"{place} imports {module}, which is missing. {_fix(module, project, listed_in)}"


def _fix(module: str, project: Project, listed_in: str) -> str:
    if module in WINDOWS_ONLY:
        return "Only Windows has it: take that import out."
    if last := LAST_PYTHON_WITH.get(module):
        return f"Python has dropped it: take that import out, or put {last} in .python-version."
    for file in python_files(project.folder):
        path = file.relative_to(project.folder)
        if file.stem != module and file.stem.lower() == module.lower():
            return f"Capitals count here, and the file is {file.name}: spell both alike."
        if module in path.with_suffix("").parts:
            return (
                f"It is the project's own (see {path}), but Python does not look there. "
                "Change the import, or set command and folder in parlour.toml."
            )
    if module.lower() in _own_names(project) and module not in WELL_KNOWN_PACKAGES:
        return "That is the project's own name. Add the missing folder, or change the import."
    return f"Add {WELL_KNOWN_PACKAGES.get(module, module)} to {listed_in}, or add its file."


def _own_names(project: Project) -> list[str]:
    names = [project.name, project.folder.name, str(about_project(project.folder).get("name", ""))]
    return [name.lower().replace("-", "_") for name in names]
