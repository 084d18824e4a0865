"""The server's side of `files = "fresh"`: limits on visitors' copies, and deleting them.

copier.py makes each copy, in the visitor's own process.
"""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from . import copier
from .commands import split_python_options
from .environment import make_in_store
from .files import subfolders
from .project import PYTHON, BadConfig, Project

MAX_MEGABYTES, MAX_FILES = 50, 5000
GROWTH = 2
"""While its program runs, a copy may grow to this many times MAX_MEGABYTES and MAX_FILES."""
MEGABYTE = 1024 * 1024
RUN_COPIER = "import io, sys; exec(io.FileIO(sys.argv[1]).readall())"


def command_in_copy(project: Project, python: str) -> tuple[str, ...]:
    """The project's command, changed so that it first copies the folder and moves into the copy."""
    words: Sequence[str] = project.command.words
    options: list[str] = []
    if words[0] == PYTHON:
        options, rest = split_python_options(words[1:])
        words = [PYTHON, *rest]
    folders = [str(project.folder.resolve()), str(project.copies_folder.resolve())]
    return (python, *options, "-c", RUN_COPIER, copier.__file__, *folders, *words)


def prepare_for_copies(project: Project) -> None:
    """Checks that the project can be copied, and clears away old copies. Raises BadConfig."""
    if is_too_large(project.folder):
        raise BadConfig(
            f'With files = "fresh", the folder may hold at most {MAX_MEGABYTES} MB and '
            f"{MAX_FILES} files. Take out what the program does not use, such as screenshots."
        )
    try:
        make_in_store(project, project.copies_folder)
    except OSError as error:
        raise BadConfig(f"Its folder cannot be copied for visitors: {error.strerror}.") from None
    # A server that was killed outright had no chance to delete its visitors' copies.
    for copy in subfolders(project.copies_folder):
        if copy.name.isdigit() and not psutil.pid_exists(int(copy.name)):
            delete_copy(copy)


def copy_of(project: Project, session_id: int) -> Path:
    return project.copies_folder.resolve() / str(session_id)


def is_too_large(folder: Path, growth: int = 1) -> bool:
    size = 0
    with suppress(OSError, RecursionError):  # A running program may delete a file at any time.
        for count, entry in enumerate(copier.entries_to_copy(str(folder)), start=1):
            size += entry.stat(follow_symlinks=False).st_size
            if size > growth * MAX_MEGABYTES * MEGABYTE or count > growth * MAX_FILES:
                return True
    return False


def delete_copy(copy: Path) -> None:
    shutil.rmtree(copy, ignore_errors=True)
    if copy.is_dir() and not copy.is_symlink():  # The program has made a folder read-only.
        with suppress(OSError):
            copy.chmod(0o700)
            for entry in copier.entries_to_copy(str(copy)):
                if entry.is_dir(follow_symlinks=False):
                    os.chmod(entry.path, 0o700)
        shutil.rmtree(copy, ignore_errors=True)
