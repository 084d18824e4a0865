"""The server's side of `files = "fresh"`: limits on visitors' copies, and deleting them.

copier.py makes each copy, in the visitor's own process.
"""

import errno
import os
import shutil
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from . import copier
from .commands import split_python_options
from .files import subfolders
from .project import PYTHON, BadConfig, Project

MAX_MEGABYTES, MAX_FILES = 50, 5000
GROWTH = 2
"""While its program runs, a copy may grow to this many times MAX_MEGABYTES and MAX_FILES."""
MEGABYTE = 1024 * 1024
UNMEASURABLE = (errno.EACCES, errno.ENAMETOOLONG)
"""Errors that leave part of a folder there, but hidden: no permission, or nested too deep."""
RUN_COPIER = "import io, sys; exec(io.FileIO(sys.argv[1]).readall())"
OWNERS_FOLDER = 0o700

Entry = tuple[str, os.stat_result]
"""The path of a file or a folder, with its size and kind."""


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
    try:
        if _is_too_large(_entries(project.folder, is_left_out=copier.is_left_out)):
            raise BadConfig(
                f'With files = "fresh", the folder may hold at most {MAX_MEGABYTES} MB and '
                f"{MAX_FILES} files. Take out what the program does not use, such as screenshots."
            )
        project.make_folder(project.copies_folder)
    except OSError as error:
        raise BadConfig(f"Its folder cannot be copied for visitors: {error.strerror}.") from None
    # A server that was killed outright had no chance to delete its visitors' copies.
    for copy in subfolders(project.copies_folder):
        if copy.name.isdigit() and not psutil.pid_exists(int(copy.name)):
            delete_copy(copy)


def copy_of(project: Project, session_id: int) -> Path:
    return project.copies_folder.resolve() / str(session_id)


def reason_to_end(copy: Path) -> str:
    """What to tell a visitor whose run must end for the size of its copy. Empty if all is well."""
    try:
        if not _is_too_large(_entries(copy), GROWTH):
            return ""
    except OSError as error:
        return f"The program's folder cannot be measured: {error.strerror}."
    limit = f"{GROWTH * MAX_MEGABYTES} MB or {GROWTH * MAX_FILES} files"
    return f"The program's folder has grown past {limit}."


def delete_copy(copy: Path) -> None:
    with suppress(OSError, RecursionError):  # Before Python 3.13, rmtree fails on deep nesting.
        shutil.rmtree(copy, ignore_errors=True)
        if copy.is_dir() and not copy.is_symlink():  # The program has made a folder read-only.
            copy.chmod(OWNERS_FOLDER)
            for path, status in _entries(copy):
                if stat.S_ISDIR(status.st_mode):
                    os.chmod(path, OWNERS_FOLDER)
            shutil.rmtree(copy, ignore_errors=True)


def _is_too_large(entries: Iterator[Entry], growth: int = 1) -> bool:
    size = 0
    for count, (_, status) in enumerate(entries, start=1):
        size += status.st_size
        if size > growth * MAX_MEGABYTES * MEGABYTE or count > growth * MAX_FILES:
            return True
    return False


def _entries(folder: Path, is_left_out: Callable[[str], bool] | None = None) -> Iterator[Entry]:
    """All that is in a folder, at any depth. Raises OSError if a part is UNMEASURABLE."""
    waiting = [str(folder)]
    while waiting:
        with _skipping_what_has_gone(), os.scandir(waiting.pop()) as listing:
            for entry in listing:
                if is_left_out and is_left_out(entry.path):
                    continue
                with _skipping_what_has_gone():
                    yield entry.path, entry.stat(follow_symlinks=False)
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)


@contextmanager
def _skipping_what_has_gone() -> Iterator[None]:
    """A running program may delete or replace any of its files while they are being counted."""
    try:
        yield
    except OSError as error:
        if error.errno in UNMEASURABLE:
            raise
