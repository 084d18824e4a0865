"""Puts the preparer, the process that prepares a project, inside that project's sandbox.

The preparer runs only Parlour's code. But it reads and writes the project's files, and any of those
could be a link to somebody else's. Each step that runs the project's code enters the sandbox once
more, which keeps it from reaching the preparer.
"""

import os
import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .project import Project

_outside = ThreadPoolExecutor(max_workers=1)
"""A sandbox holds only the thread that enters it. This one is started first, and stays outside."""


def enter_sandbox(project: Project) -> None:
    """The project's folders must have been made already. Raises OSError."""
    assert project.sandbox
    outside_sandbox(lambda: None)
    # It must still be able to kill a download, which runs outside.
    project.sandbox.enter(may_signal_others=True)
    tempfile.tempdir = str(project.temporary_folder)
    _stop_sharing_files(project.environments_folder)


def outside_sandbox(task: Callable[[], object]) -> None:
    """Runs a task outside the sandbox, and waits. The project must have no control over it."""
    _outside.submit(task).result()


def _stop_sharing_files(folder: Path) -> None:
    """Gives an environment that was built with no sandbox its own copy of each file.

    uv links one file into every environment that has it, so a change to one would change them all.
    """
    for parent, _, names in os.walk(folder):
        for name in names:
            path = os.path.join(parent, name)
            if not os.path.islink(path) and os.stat(path).st_nlink > 1:
                os.replace(shutil.copy2(path, f"{path}.copy"), path)
