"""A project's own Python and packages: choosing, building, and finding them again."""

import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from .needs import NEWEST, OLDEST, SERVERS, CannotInstall, Needs, Version, name_of, spell
from .project import Project
from .uv import Failed, Uv

SETUPTOOLS = "setuptools==67.4.0"
"""The last whose pkg_resources gives no warning. It works on every Python that is hosted."""
VERSIONS = [(3, minor) for minor in range(NEWEST[1], OLDEST[1] - 1, -1)]
BEFORE_REMOVALS = ((3, 11), (3, 9))
"""Where to look next if packages do not build or do not load: 3.12 and 3.10 took much away."""
REPLACED = ("setuptools", "pkg-resources")
"""Ubuntu's `pip freeze` once listed the second, which cannot be installed."""


class Environment:
    def __init__(self, project: Project, needs: Needs) -> None:
        self._project = project
        self._place = project.store / "environments" / (project.name or "own")
        self._note = self._place / "parlour.json"
        lines = [line for line in needs.lines if name_of(line) not in REPLACED]
        if not any(b"parlour" in path.read_bytes() for path in project.folder.glob("*.py")):
            lines = [line for line in lines if name_of(line) != "parlour"]  # It is only the host.
        self._needs = needs._replace(lines=tuple(lines))
        self._key = repr((self._needs, SETUPTOOLS))
        self.python = str(self._place / "bin" / "python")

    @property
    def is_built(self) -> bool:
        return self._noted().get("failure") == "" and os.path.exists(self.python)

    @property
    def failure(self) -> str:
        """Why it could not be built, if that was noted."""
        return self._noted().get("failure", "")

    def build(self, uv: Uv, tell: Callable[[str], None], loads: Callable[[], bool]) -> None:
        """`loads` tells whether what is installed suits its Python. Raises CannotInstall."""
        try:
            self._make_room()
            self._install(uv, tell, loads)
            self._make_movable()
            self.note("")
        except Failed as error:
            raise CannotInstall(f"Its packages cannot be installed. {error}") from None
        except OSError as error:
            raise CannotInstall(f"Its environment cannot be written: {error.strerror}.") from None

    def note(self, failure: str) -> None:
        with suppress(OSError):
            self._place.mkdir(parents=True, exist_ok=True)
            self._note.write_text(json.dumps({"needs": self._key, "failure": failure}))

    def _noted(self) -> dict[str, str]:
        with suppress(OSError, ValueError):
            if (noted := dict(json.loads(self._note.read_bytes()))).get("needs") == self._key:
                return noted
        return {}

    def _make_room(self) -> None:
        self._place.parent.mkdir(parents=True, exist_ok=True)
        (self._project.store / ".gitignore").write_text("*\n")
        shutil.rmtree(self._place, ignore_errors=True)

    def _install(self, uv: Uv, tell: Callable[[str], None], loads: Callable[[], bool]) -> None:
        def install_on(version: Version) -> None:
            tell(f"installing on Python {spell(version)}...")
            uv.create(self._place, uv.python(version))
            uv.install(self._place, self._needs.lines, self._project.folder)
            uv.install(self._place, [SETUPTOOLS], self._project.folder)

        absent, installed, failures = list[str](), list[Version](), list[Failed]()
        tried: Version | None = None
        for version in self._candidates(uv):
            if tried and (version not in BEFORE_REMOVALS or version >= tried):
                continue
            if not uv.python(version):
                absent.append(spell(version))
                continue
            try:
                install_on(tried := version)
            except Failed as error:
                failures.append(error)
                continue
            if self._needs.python or loads():
                return
            installed.append(version)
        if failures and not installed:
            raise failures[0]
        if absent and not installed:
            raise CannotInstall(
                f"It needs Python {' or '.join(absent)}, which is not installed here and could "
                "not be downloaded."
            )
        # Where no Python has wheels for it all, uv builds what it must, or says why it cannot.
        install_on(installed[0] if installed else SERVERS)

    def _candidates(self, uv: Uv) -> Iterator[Version]:
        if self._needs.python:
            yield self._needs.python
            return
        if self._needs.are_met_by_server():
            yield SERVERS  # Its pins install here, and this one costs no download.
        yield from self._versions_with_wheels(uv)

    def _versions_with_wheels(self, uv: Uv) -> Iterator[Version]:
        """Newest first. A package that has a wheel for none, as old pure ones do, is let off."""
        folder, let_off, has_wheels = self._project.folder, list[str](), set[str]()

        def lacking(lines: tuple[str, ...], version: Version, *flags: str) -> str | None:
            """None if they resolve, and otherwise the package to blame, where that is known."""
            try:
                uv.resolve(lines, version, folder, *flags)
            except Failed as error:
                return error.lacks_wheel
            return None

        for version in VERSIONS:
            while package := lacking(self._needs.lines, version, *let_off):
                if package in has_wheels or f"--no-binary={package}" in let_off:
                    break
                alone = (self._needs.pin(package),)
                if any(lacking(alone, other, "--no-deps") is None for other in VERSIONS):
                    has_wheels.add(package)
                else:
                    let_off.append(f"--no-binary={package}")
            if package is None:
                yield version

    def _make_movable(self) -> None:
        """Heroku builds in one folder and runs in another, and a Python may move with the rest."""
        link, real = Path(self.python), Path(self.python).resolve()
        store = self._project.store.resolve()
        moving = [store, *{Path.cwd()}.intersection(store.parents[:-1])]
        link.unlink()
        if not any(map(real.is_relative_to, moving)):
            link.symlink_to(real)
            return
        link.symlink_to(os.path.relpath(real, link.parent.resolve()))
        # With no `home`, Python finds its library by following the link.
        settings = self._place / "pyvenv.cfg"
        lines = settings.read_text().splitlines(keepends=True)
        settings.write_text("".join(line for line in lines if not line.startswith("home")))
