"""The Python and the packages that a project asks for."""

import hashlib
import os
import re
import sys
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote, urlsplit

from packaging.requirements import Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name

from . import poetry
from .files import is_readable, pyproject_table, python_files, read_text
from .known_modules import WELL_KNOWN_PACKAGES
from .project import Project
from .requirements import COMMENT, Requirements, named_for_pip, text_for_uv

Version = tuple[int, int]

OLDEST_PYTHON, NEWEST_PYTHON = (3, 8), (3, 14)
"""A project gets a Python newer than NEWEST_PYTHON only by naming that version."""
SERVER_PYTHON: Version = sys.version_info[:2]
VERSION_FILES = ("runtime.txt", ".python-version")
REQUIREMENTS, PYPROJECT = "requirements.txt", "pyproject.toml"
WINDOWS_PACKAGES = {"pypiwin32", "pywin32", "pywinpty", "windows-curses"}
"""`pip freeze` on Windows lists them with no marker, whether or not the project uses them."""
REPLACED_PACKAGES = {"setuptools", "pkg-resources"}
"""Never installed as listed: Parlour picks setuptools, and pkg-resources is an Ubuntu mistake."""
READS_ITS_VERSION = re.compile(r"importlib[._]metadata|from importlib import metadata")


class CannotInstall(Exception):
    """A project's Python or packages cannot be had. The message tells its owner why."""


@dataclass(frozen=True)
class Needs:
    """The Python and the packages that a project asks for."""

    folder: Path
    """Where its list of packages is. Paths in the list start from here."""
    python: Version | None = None
    """The version that runtime.txt or .python-version names, if any."""
    python_range: str = ""
    """The Python versions that pyproject.toml allows, such as `>=3.10`."""
    listed_in: str = ""
    """The name of the file that lists its packages. Empty if no file does."""
    text: str = ""
    """The list, in the form of a requirements file."""
    is_read_by_uv: bool = False
    """Whether pyproject.toml says more than `text` can, so that uv has to read that file."""
    requirements: Requirements = field(default_factory=Requirements)
    skipped: tuple[str, ...] = ()
    """Listed packages that are not to be installed."""
    warning: str = ""
    """Why a file was passed over."""
    named_in_notes: tuple[str, ...] = ()
    """The packages in the `pip install` lines of a requirements.txt that was passed over."""

    @property
    def packages(self) -> list[Requirement]:
        return [p for p in self.requirements.packages if name_of(p) not in self.skipped]

    @property
    def misplaced(self) -> list[str]:
        """Packages that are listed by a path on the student's own machine.

        Under Anaconda, `pip freeze` gives the folder in which each package was once built.
        """
        return [
            package.name
            for package in self.packages
            if package.url
            and package.url.startswith("file:///")
            and not os.path.exists(unquote(urlsplit(package.url).path))
        ]

    @property
    def may_bring_more(self) -> bool:
        """Whether installing could add packages that the list does not name."""
        has_extras = any(package.extras for package in self.packages)
        return self.is_read_by_uv or has_extras or bool(self.requirements.other_lines)

    @property
    def come_from_pyproject(self) -> bool:
        """Whether pyproject.toml asks for something, and no other file does."""
        if self.python or self.listed_in == REQUIREMENTS:
            return False
        return self.listed_in == PYPROJECT or bool(self.python_range)

    def allows(self, version: Version) -> bool:
        if self.python:
            return version == self.python
        # Any patch release will do, as it does for a Python that is named.
        allowed = SpecifierSet(self.python_range)
        return any(f"{spell(version)}.{patch}" in allowed for patch in range(40))

    def are_met_by_server(self) -> bool:
        names = {name_of(package) for package in self.packages}
        constraints = [c for c in self.requirements.constraints if name_of(c) in names]
        return self.allows(SERVER_PYTHON) and all(map(_is_installed, self.packages + constraints))

    def packages_for(self, modules: Iterable[str]) -> list[str]:
        """The packages that provide these modules, as far as that can be told with no list.

        Each is well known, or else has its module's name and is in a `pip install` line.
        """
        named = {canonicalize_name(name): name for name in self.named_in_notes}
        packages = [
            WELL_KNOWN_PACKAGES.get(module) or named.get(canonicalize_name(module))
            for module in modules
            if module not in sys.stdlib_module_names
        ]
        return sorted(package for package in packages if package)

    def pin(self, name: str) -> str:
        """The line that asks for a package, or just its name if no line does."""
        return next((str(package) for package in self.packages if name_of(package) == name), name)

    def with_lines(self, lines: Iterable[str], listed_in: str) -> "Needs":
        lines = list(lines)
        requirements = Requirements()
        for line in lines:
            requirements.add_line(line)
        return replace(self, listed_in=listed_in, text="\n".join(lines), requirements=requirements)

    def digest(self) -> str:
        """A short text that changes whenever the needs do, but not when the folder is moved."""
        files = [self.folder / PYPROJECT] if self.is_read_by_uv else list(self.requirements.files)
        for folder in self.requirements.local_folders(self.folder):
            files += [folder / PYPROJECT, *python_files(folder)]
        parts = [self.python, self.python_range, self.text, self.skipped, *map(read_text, files)]
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def read_needs(project: Project) -> Needs:
    """Raises CannotInstall."""
    needs = _from_requirements(Needs(_folder_of_needs(project)))
    python = _named_python(project.folder) or _named_python(needs.folder)
    needs = _from_pyproject(replace(needs, python=python))
    return replace(needs, skipped=_skipped(needs, project))


def spell(version: Version) -> str:
    return f"{version[0]}.{version[1]}"


def name_of(package: Requirement) -> str:
    return canonicalize_name(package.name)


def _folder_of_needs(project: Project) -> Path:
    """The project's top folder, unless its only list of packages is beside its program."""
    first_file = project.command.first_file
    has_a_list = any((project.folder / name).exists() for name in (REQUIREMENTS, PYPROJECT))
    if not has_a_list and first_file and first_file.with_name(REQUIREMENTS).is_file():
        return first_file.parent
    return project.folder


def _named_python(folder: Path) -> Version | None:
    """The Python version that the folder's files name. None if they name none, or say `system`."""
    for name in VERSION_FILES:
        if found := re.search(r"(\d{1,3})\.(\d{1,3})", COMMENT.sub("", read_text(folder / name))):
            version = (int(found[1]), int(found[2]))
            if version < OLDEST_PYTHON:
                raise CannotInstall(
                    f"{name} names Python {spell(version)}, and the oldest that can be "
                    f"hosted is {spell(OLDEST_PYTHON)}. Name a later one, or delete the file."
                )
            return version
    return None


def _from_requirements(needs: Needs) -> Needs:
    path = needs.folder / REQUIREMENTS
    if not path.exists():
        return needs
    if not is_readable(path):
        raise CannotInstall(f"{REQUIREMENTS} cannot be read. Check its permissions.")
    requirements = Requirements()
    requirements.add_file(path)
    if requirements.mistake:
        # It is notes for a reader, in which any word may look like a package.
        warning = f"{requirements.mistake} The file is not used as a list."
        return replace(needs, warning=warning, named_in_notes=tuple(named_for_pip(path)))
    text = text_for_uv(path)
    return replace(needs, listed_in=REQUIREMENTS, text=text, requirements=requirements)


def _from_pyproject(needs: Needs) -> Needs:
    """Adds the Pythons that pyproject.toml allows, and its packages if no others are listed."""
    folder = needs.folder
    try:
        tomllib.loads(read_text(folder / PYPROJECT))
    except tomllib.TOMLDecodeError as error:
        return replace(needs, warning=f"{PYPROJECT} is passed over, for a mistake: {error}.")
    about = pyproject_table(folder, "project")
    in_poetry = pyproject_table(folder, "tool", "poetry", "dependencies")
    allowed = about.get("requires-python") or poetry.version_range(str(in_poetry.get("python", "")))
    try:
        needs = replace(needs, python_range=str(SpecifierSet(str(allowed))))
    except InvalidSpecifier:
        needs = replace(needs, warning=f"In {PYPROJECT}, write the Python's version like >=3.10.")
    if needs.requirements.packages or needs.requirements.other_lines:
        return needs
    lines = about.get("dependencies") or poetry.requirement_lines(in_poetry)
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        return replace(needs, warning=f'In {PYPROJECT}, write dependencies like ["rich", "art"].')
    if about.get("name") and any(
        map(READS_ITS_VERSION.search, map(read_text, python_files(folder)))
    ):
        # The project asks Python for its own version, which only an installed package has.
        return needs.with_lines([*lines, f"{about['name']} @ ./"], PYPROJECT)
    is_dynamic = "dependencies" in about.get("dynamic", []) and not lines
    if is_dynamic or pyproject_table(folder, "tool", "uv", "sources"):
        return replace(needs.with_lines(lines, PYPROJECT), text="", is_read_by_uv=True)
    return needs.with_lines(lines, PYPROJECT) if lines else needs


def _skipped(needs: Needs, project: Project) -> tuple[str, ...]:
    unwanted = WINDOWS_PACKAGES | REPLACED_PACKAGES
    if not any("parlour" in read_text(path) for path in project.folder.glob("*.py")):
        unwanted.add("parlour")  # It is listed only to be the host.
    return tuple(
        name_of(package)
        for package in needs.requirements.packages
        if name_of(package) in unwanted or package.name in sys.stdlib_module_names
    )


def _is_installed(package: Requirement) -> bool:
    if package.marker and not package.marker.evaluate():
        return True
    try:
        return package.specifier.contains(metadata.version(package.name), prereleases=True)
    except metadata.PackageNotFoundError:
        return False
