"""What a project's own Python makes of it, and how to mend what is wrong."""

import json
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from .needs import CannotInstall, Version
from .project import PACKAGE, Project
from .surroundings import variables_for

SURVEYOR = Path(__file__).with_name("surveyor.py")
# Neither the project's folder nor ours may stand in for the modules that the surveyor uses.
RUN = "import sys; del sys.path[0]; import runpy; runpy.run_path(sys.argv.pop(1), None, '__main__')"
SECONDS = 60
PACKAGE_NAMES = {
    "PIL": "pillow",
    "bs4": "beautifulsoup4",
    "cv2": "opencv-python-headless",
    "dateutil": "python-dateutil",
    "dotenv": "python-dotenv",
    "google": "google-auth",
    "googleapiclient": "google-api-python-client",
    "sklearn": "scikit-learn",
    "yaml": "PyYAML",
}
WINDOWS_ONLY = {"msvcrt", "winreg", "winsound", "win32api", "win32com", "win32con", "win32gui"}
NOT_UTF_8 = re.compile(r"'utf-8' codec|Non-UTF-8|encoding declaration|null bytes")
OR_ELSE = "or name the Python that it was made for in .python-version."
LAST_PYTHON_WITH = dict.fromkeys(["asynchat", "asyncore", "distutils", "imp", "smtpd"], "3.11")
LAST_PYTHON_WITH |= dict.fromkeys(
    ["aifc", "audioop", "cgi", "cgitb", "chunk", "crypt", "imghdr", "lib2to3", "mailcap"], "3.12"
)
LAST_PYTHON_WITH |= dict.fromkeys(
    ["nis", "nntplib", "ossaudiodev", "pipes", "sndhdr", "sunau", "telnetlib", "uu"], "3.12"
)


class Survey(NamedTuple):
    version: Version
    early: list[str]
    """Outside modules that it imports before anything could change how they load."""
    late: dict[str, str]
    """Other packages that it imports as it starts, each with the place that comes first."""
    outdated: dict[str, str]
    """Packages that fail to load as ones made for an older Python do, each with its error."""
    missing: dict[str, str]
    """Modules that are not there, each with what imports it."""
    missing_later: dict[str, str]
    """The same, where the import may never be reached."""
    syntax: dict[str, str]
    has_warnings: bool
    """This Python warns of something in its source, such as a backslash in a banner."""
    draws_from_set: str
    """Where it pops from a set, whose order all the children of one parent would share."""
    unknown: list[str]
    """Those of PARLOUR_PRELOAD that are not there."""

    @property
    def wants_older_python(self) -> bool:
        return bool(self.outdated or self.missing.keys() & LAST_PYTHON_WITH)

    def faults(self, folder: Path) -> list[str]:
        """What will stop the program as it starts."""
        return [
            *(_explain_syntax(*pair) for pair in self.syntax.items()),
            *(f"{name} fails ({why}). Update it, {OR_ELSE}" for name, why in self.outdated.items()),
            *(_explain(*pair, folder) for pair in self.missing.items()),
        ]

    def doubts(self, folder: Path) -> list[str]:
        """What may stop it later."""
        return [_explain(*pair, folder) for pair in self.missing_later.items()]


def survey(project: Project, python: str, listed: list[str], *, tries_imports: bool) -> Survey:
    """`listed` are the modules of PARLOUR_PRELOAD. The project's own code is never run."""
    entry = str(PACKAGE / "__main__.py") if project.arguments[0] == "-m" else project.arguments[0]
    depth = "deep" if tries_imports else "shallow"
    try:
        done = subprocess.run(
            [python, "-E", "-c", RUN, str(SURVEYOR), entry, depth, *listed],
            cwd=project.folder,
            env=variables_for(project, python),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            start_new_session=True,
            timeout=SECONDS,
        )
        return Survey(**json.loads(done.stdout))
    except (OSError, ValueError, subprocess.TimeoutExpired):
        if tries_imports:
            return survey(project, python, listed, tries_imports=False)
        raise CannotInstall("Its Python could not start, or could not read the program.") from None


def _explain_syntax(place: str, why: str) -> str:
    if NOT_UTF_8.search(why):
        return f"{place.rpartition(', line')[0]} is not in UTF-8. Save it again in that encoding."
    return f"{place} has a syntax error ({why}). Mend it, {OR_ELSE}"


def _explain(module: str, place: str, folder: Path) -> str:
    if module in WINDOWS_ONLY:
        fix = "Only Windows has it: take that import out."
    elif last := LAST_PYTHON_WITH.get(module):
        fix = f"Python has dropped it: take that import out, or put {last} in .python-version."
    elif twins := [p.name for p in folder.glob("*.py") if p.stem.lower() == module.lower()]:
        fix = f"Capitals count here, and the file is {twins[0]}: spell both alike."
    else:
        fix = f"Add {PACKAGE_NAMES.get(module, module)} to requirements.txt, or add its file."
    return f"{place} imports {module}, which is missing. {fix}"
