"""Builds a virtual environment for a project that the server's own does not suit."""

import fcntl
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from .needs import SERVER_PYTHON, CannotInstall, Needs, Version, spell
from .project import Project
from .pythons import allowed_pythons, likely_pythons
from .uv import Uv, UvFailed

SETUPTOOLS = "setuptools==67.4.0"
"""The last whose pkg_resources gives no warning. It works on every Python that is hosted."""
FALLBACK_PYTHONS = ((3, 11), (3, 9))
"""Tried if packages fail on a newer Python: 3.12 and 3.10 removed much that old packages use."""
RESULT_FILE = "parlour.json"


class Environment:
    """A project's own Python and packages.

    Its folder is named after what the project needs. So when that changes, a new one is built
    beside it, and runs in progress keep their packages.
    """

    def __init__(self, project: Project, needs: Needs) -> None:
        self._project = project
        self._needs = needs
        self._folder = project.environments_folder / needs.digest()
        self.python = str(self._folder / "bin" / "python")

    @property
    def is_built(self) -> bool:
        return self._saved_result().get("failure") == "" and os.path.exists(self.python)

    @property
    def failure(self) -> str:
        """Why it could not be built, if that was saved."""
        return self._saved_result().get("failure", "")

    def build(
        self, uv: Uv, report: Callable[[str], None], imports_work: Callable[[], bool]
    ) -> None:
        """Raises CannotInstall. `imports_work` tells whether the packages suit their Python."""
        try:
            with self._lock():
                if self.is_built:  # By another process, while this one waited for the lock.
                    return
                self._remove_others()
                shutil.rmtree(self._folder, ignore_errors=True)
                self._install_on_best_python(uv, report, imports_work)
                self._make_movable()
                self.save_result(failure="")
        except UvFailed as error:
            raise CannotInstall(f"Its packages cannot be installed. {error}") from None
        except OSError as error:
            raise CannotInstall(f"Its environment cannot be written: {error.strerror}.") from None

    def save_result(self, failure: str) -> None:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / RESULT_FILE).write_text(json.dumps({"failure": failure}))

    def _saved_result(self) -> dict[str, str]:
        try:
            return dict(json.loads((self._folder / RESULT_FILE).read_bytes()))
        except (OSError, ValueError):
            return {}

    @contextmanager
    def _lock(self) -> Iterator[None]:
        """Keeps `parlour prepare` and a running server from building at the same time."""
        make_in_store(self._project, self._folder.parent)
        with open(self._folder.parent / "lock", "w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield

    def _remove_others(self) -> None:
        """Deletes the project's earlier environments, unless a program is running on one."""
        all_environments = self._folder.parent
        for process in psutil.process_iter(["cmdline"]):
            words = process.info["cmdline"] or []
            if any(word.startswith(f"{all_environments}{os.sep}") for word in words):
                return
        for other in all_environments.iterdir():
            shutil.rmtree(other, ignore_errors=True)

    def _install_on_best_python(
        self, uv: Uv, report: Callable[[str], None], imports_work: Callable[[], bool]
    ) -> None:
        def install_on(version: Version) -> None:
            report(f"installing on Python {spell(version)}...")
            uv.create_environment(self._folder, uv.python(version))
            uv.install(self._folder, self._needs)
            uv.install(self._folder, Needs(self._needs.folder, text=SETUPTOOLS))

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
                continue
            if self._needs.python or imports_work():
                return
            installed.append(version)
        if installed:
            install_on(installed[0])  # No older Python helped, so the survey can say what is wrong.
        elif failures:
            raise failures[0]
        elif unavailable:
            raise _no_such_python(unavailable)
        else:  # No Python has wheels for it all. uv builds what it must, or says why it cannot.
            install_on(self._any_allowed_python(uv))

    def _any_allowed_python(self, uv: Uv) -> Version:
        allowed = allowed_pythons(self._needs)
        for version in [SERVER_PYTHON, *allowed]:
            if version in allowed and uv.python(version):
                return version
        raise _no_such_python(allowed)

    def _make_movable(self) -> None:
        """Lets the environment find its Python after Heroku has moved the build to /app.

        The link to the Python is made relative if that Python moves too, and absolute if not.
        """
        link = Path(self.python)
        real = link.resolve()
        store = self._project.store.resolve()
        moving_folders = [store]
        if Path.cwd() in store.parents and Path.cwd() != Path("/"):
            moving_folders.append(Path.cwd())
        link.unlink()
        if not any(real.is_relative_to(folder) for folder in moving_folders):
            link.symlink_to(real)
            return
        link.symlink_to(os.path.relpath(real, link.parent.resolve()))
        # With no `home`, Python finds its library by following the link.
        settings = self._folder / "pyvenv.cfg"
        lines = settings.read_text().splitlines(keepends=True)
        settings.write_text("".join(line for line in lines if not line.startswith("home")))


def make_in_store(project: Project, folder: Path) -> None:
    """Makes a folder in the project's store, and keeps the store out of git."""
    folder.mkdir(parents=True, exist_ok=True)
    (project.store / ".gitignore").write_text("*\n")


def _no_such_python(versions: list[Version]) -> CannotInstall:
    names = " or ".join(spell(version) for version in versions)
    return CannotInstall(
        f"It needs Python {names}, which is not installed here and could not be downloaded."
    )
