"""The Python and the packages that a project asks for."""

import os
import re
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from .surroundings import read_text

Version = tuple[int, int]

OLDEST, NEWEST = (3, 8), (3, 14)
"""A project may name a later one, but gets it no other way."""
SERVERS: Version = sys.version_info[:2]
VERSION_FILES = ("runtime.txt", ".python-version")
COMMENT = re.compile(r"(^|\s)#.*")
INCLUDE = re.compile(r"(?:-r|--requirement)[\s=]*(.+)")
WINDOWS_PACKAGES = {"pypiwin32", "pywin32", "pywinpty", "windows-curses"}
"""`pip freeze` on Windows lists them with no marker, whether or not the project uses them."""


class CannotInstall(Exception):
    """Its message says why, to the project's owner and on its page."""


class Needs(NamedTuple):
    python: Version | None
    lines: tuple[str, ...]
    """Of requirements.txt, and of the files that it includes."""

    def are_met_by_server(self) -> bool:
        named = filter(None, map(parse, self.lines))
        return self.python in (None, SERVERS) and all(map(_is_installed, named))

    @property
    def may_bring_more(self) -> bool:
        """Whether installing might add what the names alone do not tell of."""
        return any(not (named := parse(line)) or named.extras for line in self.lines)

    def pin(self, package: str) -> str:
        """The line that asks for it, or else its name."""
        return next((line for line in self.lines if name_of(line) == package), package)


def read_needs(folder: Path) -> Needs:
    try:
        path = folder / "requirements.txt"
        return Needs(_named_python(folder), tuple(_lines(path, set())) if path.exists() else ())
    except OSError as error:
        name = Path(error.filename).name
        raise CannotInstall(f"{name} cannot be read: {error.strerror}.") from None


def spell(version: Version) -> str:
    return "{}.{}".format(*version)


def parse(line: str) -> Requirement | None:
    """None for an option, a path or a bare URL."""
    try:
        return Requirement(line)
    except InvalidRequirement:
        return None


def name_of(line: str) -> str:
    return canonicalize_name(requirement.name) if (requirement := parse(line)) else ""


def _named_python(folder: Path) -> Version | None:
    """Any patch release will do. Where no minor version is named, as in `system`, none is."""
    for path in (folder / name for name in VERSION_FILES):
        text = COMMENT.sub("", read_text(path)) if path.is_file() else ""
        if found := re.search(r"(\d{1,3})\.(\d{1,3})", text):
            if (version := (int(found[1]), int(found[2]))) < OLDEST:
                raise CannotInstall(
                    f"{path.name} names Python {spell(version)}, and the oldest that can be "
                    f"hosted is {spell(OLDEST)}. Name a later one, or delete the file."
                )
            return version
    return None


def _lines(path: Path, seen: set[Path]) -> Iterator[str]:
    seen.add(path.resolve())
    for line in re.sub(r"\\\r?\n", " ", read_text(path)).splitlines():
        line = COMMENT.sub("", line).partition(" --hash")[0].strip()
        if included := INCLUDE.fullmatch(line):
            if (other := path.parent / included[1]).resolve() not in seen:
                yield from _lines(other, seen)
        elif line := _for_this_machine(line):
            yield line


def _for_this_machine(line: str) -> str:
    """Empty for a module that comes with Python, or a package that only Windows has."""
    if not (requirement := parse(line)):
        return line
    if requirement.name in sys.stdlib_module_names or name_of(line) in WINDOWS_PACKAGES:
        return ""
    # Under Anaconda, `pip freeze` gives the folder in which each package was once built.
    url = requirement.url or ""
    if url.startswith("file:///") and not os.path.exists(unquote(urlsplit(url).path)):
        requirement.url = None
        return str(requirement)
    return line


def _is_installed(requirement: Requirement) -> bool:
    if requirement.marker and not requirement.marker.evaluate():
        return True
    try:
        return requirement.specifier.contains(metadata.version(requirement.name), prereleases=True)
    except metadata.PackageNotFoundError:
        return False
