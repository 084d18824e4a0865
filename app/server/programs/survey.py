"""Asks a project's own Python what the program imports, and what would stop it from starting."""

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

from . import advice
from .files import python_files
from .known_modules import LAST_PYTHON_WITH, OPEN_WINDOWS
from .needs import REQUIREMENTS, CannotInstall, Version
from .project import Project
from .running import run_for
from .surroundings import variables_for

SURVEYOR = Path(__file__).with_name("surveyor.py")
# Neither the project's folder nor ours may stand in for the modules that the surveyor uses.
RUN_SURVEYOR = (
    "import sys; del sys.path[0]; import runpy; runpy.run_path(sys.argv[1], {}, '__main__')"
)
SURVEY_SECONDS = 60


class Survey(NamedTuple):
    """What surveyor.py found. A place is a file and a line, such as `run.py, line 3`."""

    version: Version
    imported: list[str]
    """The top-level names of all the modules that it imports and does not have itself."""
    early: list[str]
    """Outside modules that it imports before anything could change how they load."""
    late: dict[str, str]
    """Packages imported after code that may affect how they load, each with that code's place."""
    outdated: dict[str, str]
    """Packages that seem to be made for an older Python, each with the error that it gives."""
    missing: dict[str, str]
    """Modules that it needs to start and that are not there, each with what imports it."""
    missing_later: dict[str, str]
    """Missing modules whose import may never be reached, as inside a function, or may work."""
    absent: list[str]
    """Every module that it imports and that is not there, even one that it may do without."""
    moves_the_path: bool
    """Whether it adds to `sys.path`, and so may find a module in any folder of the project."""
    syntax_errors: dict[str, str]
    """Each error in a file that it needs to start, by its place."""
    syntax_errors_later: dict[str, str]
    """The same, for files that it imports only inside a function or `try`."""
    wants_newer_python: bool
    """Whether one of those errors looks like syntax that came with Python 3.12."""
    unreadable: list[str]
    """The paths of the project's own modules that it needs to start, and may not read."""
    has_syntax_warnings: bool
    """Whether this Python warns of something in its source, such as a backslash in a banner."""
    pops_set_at: str
    """Where it pops from a set. All the visitors of one warm parent would get the same item."""
    uses_creds_at: str
    """Where it names creds.json."""
    needs_creds: bool
    """Whether it opens that file as it starts, with no other way to go on."""
    unknown_preloads: list[str]
    """The modules in PARLOUR_PRELOAD that are not there."""

    @property
    def wants_older_python(self) -> bool:
        return bool(self.outdated) or any(name in LAST_PYTHON_WITH for name in self.missing)

    def from_outside(self, modules: list[str], project: Project) -> list[str]:
        """Leaves out each module that may be a file of the project's own, such as its art.py."""
        return [name for name in modules if name in self.missing or not _has_module(project, name)]

    def faults(self, project: Project, listed_in: str = REQUIREMENTS) -> list[str]:
        """What will stop the program as it starts, each with its fix."""
        faults = [advice.explain_unreadable(Path(path), project) for path in self.unreadable]
        for place, error in self.syntax_errors.items():
            faults.append(advice.explain_syntax_error(place, error))
        for name, error in self.outdated.items():
            faults.append(advice.explain_outdated_package(name, error))
        for module, place in self.missing.items():
            faults.append(advice.explain_missing_module(module, place, project, listed_in))
        return faults

    def doubts(self, project: Project, listed_in: str = REQUIREMENTS) -> list[str]:
        """What may stop the program later, each with its fix."""
        doubts = []
        for place, error in self.syntax_errors_later.items():
            doubts.append(advice.explain_syntax_error(place, error))
        for module, place in self.missing_later.items():
            if not (self.moves_the_path and _has_module(project, module)):
                doubts.append(advice.explain_missing_module(module, place, project, listed_in))
        for module in self.imported:
            if module in OPEN_WINDOWS:
                doubts.append(f"It imports {module}. Visitors get a terminal, and see no window.")
        return doubts


def _has_module(project: Project, module: str) -> bool:
    """Whether a Python file or a package of that name is anywhere in the project."""
    paths = [file.relative_to(project.folder) for file in python_files(project.folder)]
    return any(module in path.with_suffix("").parts for path in paths)


def survey(project: Project, python: str, *, tries_imports: bool) -> Survey:
    """Runs surveyor.py on a project. With `tries_imports`, its packages are really imported.

    The project's own code is never run.
    """
    command = project.command
    request = {
        "first_file": str(command.first_file or ""),
        "module": command.module,
        "import_folder": str(command.import_folder or ""),
        "tries_imports": tries_imports,
        "preloads": project.preload,
    }
    try:
        finished = run_for(
            project,
            [python, "-E", "-c", RUN_SURVEYOR, str(SURVEYOR), json.dumps(request)],
            folder=command.folder,
            variables=variables_for(project, python),
            seconds=SURVEY_SECONDS,
        )
        return Survey(**json.loads(finished.stdout))
    except (OSError, ValueError, subprocess.TimeoutExpired):
        if tries_imports:
            return survey(project, python, tries_imports=False)
        raise CannotInstall("Its Python could not start, or could not read the program.") from None
