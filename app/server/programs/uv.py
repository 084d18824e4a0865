"""Everything that is asked of uv: which Pythons there are, what resolves, and installing."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from uv import find_uv_bin

from .needs import PYPROJECT, SERVER_PYTHON, CannotInstall, Needs, Version, spell
from .project import Project
from .running import Finished, run, run_for
from .sandboxed_preparer import outside_sandbox
from .sandboxing import installer_variables, pyenv_folder
from .variables import MACHINE_VARIABLES

STEP_SECONDS = 300
INSTALLER_VARIABLES = re.compile(
    r"UV_\w+|XDG_\w+|(HTTPS?|ALL|NO)_PROXY|(C_INCLUDE|LIBRARY)_PATH", re.IGNORECASE
)
NO_WHEEL = re.compile(r"Wheels are required for `([^`]+)`")
NO_SUCH_PACKAGE = "was not found in the"
MAX_CAUSE_LENGTH = 400
OLD_BUILD_TOOLS = ["setuptools==62.6.0"]
"""Some packages, such as playsound 1.3, have a setup.py that later versions cannot run."""


class UvFailed(Exception):
    """uv reported an error. The message is its cause, in one line."""

    def __init__(self, report: str) -> None:
        found = NO_WHEEL.search(report)
        self.package_without_wheel = found[1] if found else ""
        self.is_build_failure = "Failed to build" in report or "build backend" in report
        cause = report[max(report.find("error:"), 0) :].removeprefix("error:")
        # After the cause come hints about uv's own flags, or a compiler's whole output.
        cause = re.split(r"\n\s*(?:hint:|\[std)", cause)[0]
        cause = re.sub(r"(?<=//)[^/\s]+@", "", cause)  # A URL may hold a password.
        cause = " ".join(re.sub(r"\n\s*cause:", ":", cause).split())
        super().__init__(cause[:MAX_CAUSE_LENGTH].rstrip(".") + ".")


class Uv:
    """The installer uv, set up for one project. Its methods raise UvFailed or CannotInstall."""

    def __init__(self, project: Project, environ: Mapping[str, str]) -> None:
        self._project = project
        self._variables = _variables_for_uv(project, environ)
        self._pythons: dict[Version, str] = {}

    def python(self, version: Version) -> str:
        """The path of that Python, downloaded if need be. Empty if it cannot be had."""
        if version == SERVER_PYTHON:
            return sys.executable
        if not self._pythons:
            self._pythons = self._installed_pythons(self._variables)
        if version not in self._pythons:
            self._pythons[version] = self._download(version)
        return self._pythons[version]

    def check_wheels(self, needs: Needs, version: Version, *flags: str) -> None:
        """Raises UvFailed unless there are wheels for that Python, which need not be here."""
        target = ["--python", sys.executable, "--python-version", f"{spell(version)}.99"]
        self._run_on(needs, "pip", "compile", "--only-binary", ":all:", *target, *flags)

    def create_environment(self, folder: Path, python: str) -> None:
        words = ["venv", "--clear", "--relocatable", "--no-project", "-p", python, str(folder)]
        self._run(words, Path("/"))

    def install(self, environment: Path, needs: Needs) -> None:
        # An editable install holds its folder's full path, and Heroku moves the folder.
        words = ["pip", "install", "--python", str(environment), "--no-editable"]
        if needs.requirements.local_folders(needs.folder):
            words.append("--refresh")  # Or uv would use what it built before the code changed.
        try:
            self._run_on(needs, *words, "--requirements")
        except UvFailed as error:
            if not error.is_build_failure:
                raise
            old_tools = self._as_file("build-constraints", OLD_BUILD_TOOLS)
            try:
                self._run_on(needs, *words, *old_tools, "--requirements")
            except UvFailed:
                raise error from None

    def _run_on(self, needs: Needs, *words: str) -> None:
        """Runs a command whose next word is a list of packages."""
        command = [*words, PYPROJECT if needs.is_read_by_uv else "-"]
        command += self._as_file("excludes", needs.skipped)
        command += self._as_file("overrides", needs.misplaced)
        self._run(command, needs.folder, needs.text, needs.listed_in)

    def _as_file(self, option: str, lines: Sequence[str]) -> list[str]:
        """The words for an option that takes its lines only from a file."""
        if not lines:
            return []
        path = self._project.environments_folder / f"{option}.txt"
        path.write_text("\n".join(lines))
        return [f"--{option}", str(path)]

    def _run(self, words: list[str], folder: Path, given: str = "", given_name: str = "") -> None:
        try:
            finished = run_for(
                self._project,
                _command(*words),
                folder=folder,
                variables=self._variables,
                seconds=STEP_SECONDS,
                given=given,
            )
        except subprocess.TimeoutExpired:
            # This is no UvFailed, since another Python would most likely take as long.
            raise CannotInstall(
                f"Installing its packages was stopped after {STEP_SECONDS} seconds."
            ) from None
        if finished.returncode:
            raise UvFailed(finished.stderr.replace("`-`", given_name))

    def _download(self, version: Version) -> str:
        """Downloads a Python into .parlour/, as Heroku keeps only the app's folder from a build."""
        project = self._project
        variables = self._variables | {"UV_PYTHON_INSTALL_DIR": str(project.pythons_folder)}
        if version not in self._installed_pythons(variables):
            words = ["install", "--no-bin", spell(version)]
            if project.class_folder:
                # A class shares its Pythons, so no project's sandbox may write to them.
                outside_sandbox(partial(_manage_pythons, run, variables, *words))
            else:
                _manage_pythons(partial(run_for, project), variables, *words)
        return self._installed_pythons(variables).get(version, "")

    def _installed_pythons(self, variables: Mapping[str, str]) -> dict[Version, str]:
        words = ["list", "--only-installed", "--output-format=json"]
        listing = _manage_pythons(partial(run_for, self._project), variables, *words)
        if not listing or listing.returncode:
            return {}
        return {
            (python["version_parts"]["major"], python["version_parts"]["minor"]): python["path"]
            for python in reversed(json.loads(listing.stdout))
            if (python["implementation"], python["variant"]) == ("cpython", "default")
        }


def _command(*words: str) -> list[str]:
    return [find_uv_bin(), "--quiet", "--color=never", *words]


def _manage_pythons(
    run_command: Callable[..., Finished], variables: Mapping[str, str], *words: str
) -> Finished | None:
    """Runs `uv python`, which reads none of the project's files. None if it takes too long."""
    command = _command("python", *words)
    try:
        return run_command(command, folder=Path("/"), variables=variables, seconds=STEP_SECONDS)
    except subprocess.TimeoutExpired:
        return None


def _variables_for_uv(project: Project, environ: Mapping[str, str]) -> dict[str, str]:
    # Building a package runs its code, which in a class must not see the server's secrets.
    variables = {
        name: value
        for name, value in environ.items()
        if not project.name
        or MACHINE_VARIABLES.fullmatch(name)
        or INSTALLER_VARIABLES.fullmatch(name)
    }
    variables.pop("PYTHONHOME", None)
    if project.sandbox:
        variables |= installer_variables(environ)
    for option in ("INDEX_URL", "EXTRA_INDEX_URL"):  # uv reads none of pip's settings.
        if url := environ.get(f"PIP_{option}"):
            variables.setdefault(f"UV_{option}", url)
    # uv looks for Pythons on the PATH, where pyenv shows only the version that is in use.
    places = os.get_exec_path(environ)
    places += [str(path) for path in pyenv_folder(environ).glob("versions/*/bin")]
    if environ.get("STACK", "").startswith("heroku"):
        # A Python that only the build's image has would be gone from the dyno.
        places = [place for place in places if not place.startswith(("/usr/", "/bin"))]
    variables.setdefault("UV_PYTHON_SEARCH_PATH", os.pathsep.join(places))
    return variables
