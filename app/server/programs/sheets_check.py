"""Checks a project's starting files for the Sheets stand-in, as the project is prepared."""

import os
import subprocess
import sys

from ...sheets import settings
from .project import PACKAGE, Project
from .running import run_for
from .surroundings import variables_for

RUN_CHECK = "import sys; sys.path.append(sys.argv[1]); from sheets.checking import main; main()"
CHECK_SECONDS = 60


def starting_file_faults(project: Project) -> list[str]:
    """What is wrong with the files in the project's sheets/ folder."""
    if not (project.has_local_sheets and (project.folder / settings.STARTING_FOLDER).is_dir()):
        return []
    told = settings.Settings(str(project.folder), scratch_folder=os.devnull, shared_file="")
    try:
        finished = run_for(
            project,
            [sys.executable, "-I", "-X", "utf8", "-c", RUN_CHECK, str(PACKAGE)],
            folder=project.folder,
            variables=variables_for(project, sys.executable) | told.as_variable(),
            seconds=CHECK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return [f"Its {settings.STARTING_FOLDER}/ folder takes too long to read."]
    return ["".join(filter(str.isprintable, line)) for line in finished.stdout.splitlines()]
