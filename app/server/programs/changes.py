"""Notices when a project has changed. Only code and settings count, since programs write data."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ...sheets.settings import STARTING_FOLDER
from .environment import RESULT_FILE
from .files import python_files
from .needs import PYPROJECT, REQUIREMENTS, VERSION_FILES
from .project import Project
from .requirements import included_files
from .settings import SETTINGS_FILE
from .surroundings import creds_path
from .template import PAGE_FILE, SERVER_FILE

Fingerprint = dict[str, tuple[int, int, int]]
"""For each watched file: its size, when it last changed, and its inode number."""


def fingerprint(folder: Path) -> Fingerprint:
    code = python_files(folder)
    files = [*code, folder / SETTINGS_FILE, folder / SERVER_FILE, folder / PAGE_FILE]
    for place in {folder, *(file.parent for file in code)}:
        files += [place / name for name in (PYPROJECT, *VERSION_FILES)]
        files += included_files(place / REQUIREMENTS)
    return _fingerprint_of(files)


def repair_fingerprint(project: Project) -> Fingerprint:
    """Watches what can fix a project apart from its code: creds.json, sheets/ and its builds."""
    files = list(project.environments_folder.glob(f"*/{RESULT_FILE}"))
    if project.has_local_sheets:
        files += project.folder.glob(f"{STARTING_FOLDER}/*")
    if project.variables.get("CREDS"):  # Then we write the file ourselves.
        return _fingerprint_of(files)
    return _fingerprint_of([creds_path(project), *files])


def is_replaced(files: Fingerprint) -> bool:
    """Whether every file has changed or gone, as when their folder is deleted and made again."""
    if not files:
        return False
    for file, before in files.items():
        now = _fingerprint_of([Path(file)]).get(file)
        if now == before:
            return False
    return True


def _fingerprint_of(files: Iterable[Path]) -> Fingerprint:
    found = {}
    for file in files:
        with suppress(OSError, ValueError):
            status = os.stat(file)
            found[str(file)] = (status.st_size, status.st_ctime_ns, status.st_ino)
    return found
