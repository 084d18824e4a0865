"""Builds a virtual environment for a project that the server's own does not suit."""

import fcntl
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from .files import subfolders
from .needs import CannotInstall, Needs, Version, spell
from .project import Project
from .pythons import FALLBACK_PYTHONS, likely_pythons
from .uv import Uv, UvFailed

SETUPTOOLS = "setuptools==67.4.0"
"""The last setuptools whose pkg_resources gives no warning. It works on every hosted Python."""
RESULT_FILE = "parlour.json"


class Environment:
    """A project's own Python and packages.

    Its folder is named after what the project needs. So when that changes, a new one is built
    beside it, and runs in progress keep their packages.
    """

    def __init__(self, project: Project, needs: Needs) -> None:
        self._project = project
        self._needs = needs
        self.folder = project.environments_folder / needs.digest()
        self.python = str(self.folder / "bin" / "python")

    @property
    def is_built(self) -> bool:
        return self._saved_result().get("failure") == "" and os.path.exists(self.python)

    @property
    def failure(self) -> str:
        """Why the environment could not be built. Empty if no failure was saved."""
        return self._saved_result().get("failure", "")

    def build(
        self, uv: Uv, report: Callable[[str], None], imports_work: Callable[[], bool]
    ) -> None:
        """Raises CannotInstall. `imports_work` tells whether the packages suit their Python."""
        try:
            with self._lock():
                if self.is_built:  # By another process, while this one waited for the lock.
                    return
                shutil.rmtree(self.folder, ignore_errors=True)
                self._install_on_best_python(uv, report, imports_work)
                self._make_movable()
                self.save_result(failure="")
        except UvFailed as error:
            raise CannotInstall(f"Its packages cannot be installed. {error}") from None
        except OSError as error:
            raise CannotInstall(f"Its environment cannot be written: {error.strerror}.") from None

    def save_result(self, failure: str) -> None:
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / RESULT_FILE).write_text(json.dumps({"failure": failure}))

    def _saved_result(self) -> dict[str, str]:
        try:
            return dict(json.loads((self.folder / RESULT_FILE).read_bytes()))
        except (OSError, ValueError):
            return {}

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """Keeps `parlour prepare` and a running server from building at the same time."""
        self._project.make_folder(self.folder.parent)
        with open(self.folder.parent / "lock", "w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def _install_on_best_python(
        self, uv: Uv, report: Callable[[str], None], imports_work: Callable[[], bool]
    ) -> None:
        def install_on(version: Version) -> None:
            report(f"installing on Python {spell(version)}...")
            uv.create_environment(self.folder, uv.python(version))
            uv.install(self.folder, self._needs)
            uv.install(self.folder, Needs(self._needs.folder, text=SETUPTOOLS))

        unavailable: list[Version] = []
        tried: list[Version] = []
        installed: list[Version] = []
        failures: list[UvFailed] = []
        for version in likely_pythons(self._needs, uv):
            if tried and (version not in FALLBACK_PYTHONS or version >= tried[-1]):
                continue
            if not uv.python(version):
                unavailable.append(version)
                continue
            tried.append(version)
            try:
                install_on(version)
            except UvFailed as error:
                failures.append(error)
                if error.is_build_failure:
                    continue
                break  # A wrong name or version is as wrong on any other Python.
            if self._needs.python or imports_work():
                return
            installed.append(version)
        if installed:
            install_on(installed[0])  # No older Python helped, so the survey can say what is wrong.
        elif failures:
            raise failures[0]
        else:
            names = " or ".join(spell(version) for version in unavailable)
            raise CannotInstall(
                f"It needs Python {names}, which is not installed here and could not be downloaded."
            )

    def _make_movable(self) -> None:
        """Lets the environment find its Python after Heroku has moved the build to /app.

        The link to the Python is made relative if that Python moves too, and absolute if not.
        """
        link = Path(self.python)
        real = link.resolve()
        parlour_folder = self._project.parlour_folder.resolve()
        moving_folders = [parlour_folder]
        if Path.cwd() in parlour_folder.parents and Path.cwd() != Path("/"):
            moving_folders.append(Path.cwd())
        link.unlink()
        if not any(real.is_relative_to(folder) for folder in moving_folders):
            link.symlink_to(real)
            return
        link.symlink_to(os.path.relpath(real, link.parent.resolve()))
        # With no `home`, Python finds its library by following the link.
        settings = self.folder / "pyvenv.cfg"
        lines = settings.read_text().splitlines(keepends=True)
        settings.write_text("".join(line for line in lines if not line.startswith("home")))


def remove_old_environments(project: Project, current: set[Path]) -> None:
    """Deletes the environments that the project no longer needs, unless a program runs on one."""
    for folder in set(subfolders(project.environments_folder)) - current:
        if not (folder / RESULT_FILE).exists():
            continue  # It is being built, or is not ours.
        commands = [process.info["cmdline"] or [] for process in psutil.process_iter(["cmdline"])]
        if not any(word.startswith(f"{folder}{os.sep}") for words in commands for word in words):
            shutil.rmtree(folder, ignore_errors=True)
