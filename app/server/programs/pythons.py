"""Chooses which Pythons to try for a project, best first."""

from collections.abc import Iterator

from .needs import NEWEST_PYTHON, OLDEST_PYTHON, SERVER_PYTHON, CannotInstall, Needs, Version
from .uv import Uv, UvFailed

VERSIONS = [(3, minor) for minor in range(NEWEST_PYTHON[1], OLDEST_PYTHON[1] - 1, -1)]
"""Newest first."""
FALLBACK_PYTHONS = ((3, 11), (3, 9))
"""Tried if packages fail on a newer Python: 3.12 and 3.10 removed much that old packages use."""


def likely_pythons(needs: Needs, uv: Uv) -> Iterator[Version]:
    """Yields the Python versions to try, one at a time, as each needs a call to the index."""
    if needs.python:
        yield needs.python
        return
    if needs.are_met_by_server():
        yield SERVER_PYTHON  # The packages are known to install on it, and it needs no download.
    wheels = WheelFinder(needs, uv)
    allowed = allowed_pythons(needs)
    any_has_wheels = False
    for version in allowed:
        if wheels.exist_for(version):
            any_has_wheels = True
            yield version
    if not any_has_wheels:  # Then uv builds what it must, or says why it cannot.
        if SERVER_PYTHON in allowed:
            yield SERVER_PYTHON
        yield from allowed


def allowed_pythons(needs: Needs) -> list[Version]:
    """The versions that the project allows, newest first. Raises CannotInstall if none."""
    allowed = [version for version in VERSIONS if needs.allows(version)]
    if not allowed:
        raise CannotInstall(
            f"pyproject.toml asks for Python {needs.python_range}, which cannot be hosted. "
            "Name the one to use in .python-version."
        )
    return allowed


class WheelFinder:
    """Tells whether a project's packages come ready built, as wheels, for a Python.

    A package that has a wheel for no Python at all is not counted. Many old ones are like that,
    and they are plain Python, which builds anywhere.
    """

    def __init__(self, needs: Needs, uv: Uv) -> None:
        self._needs = needs
        self._uv = uv
        self._never_have_wheels: set[str] = set()
        self._sometimes_have_wheels: set[str] = set()

    def exist_for(self, version: Version) -> bool:
        while True:
            flags = [f"--no-binary={package}" for package in self._never_have_wheels]
            try:
                self._uv.check_wheels(self._needs, version, *flags)
                return True
            except UvFailed as error:
                package = error.package_without_wheel
            if not package or package in self._sometimes_have_wheels | self._never_have_wheels:
                return False
            if any(self._has_wheel(package, other) for other in VERSIONS):
                self._sometimes_have_wheels.add(package)
                return False
            self._never_have_wheels.add(package)

    def _has_wheel(self, package: str, version: Version) -> bool:
        # The list's options are kept, since they may say where to find the package.
        options = [line for line in self._needs.requirements.other_lines if _is_index_option(line)]
        alone = Needs(self._needs.folder).with_lines([*options, self._needs.pin(package)], "")
        try:
            self._uv.check_wheels(alone, version, "--no-deps")
        except UvFailed:
            return False
        return True


def _is_index_option(line: str) -> bool:
    return line.startswith(("-i", "-f", "--index-url", "--extra-index-url", "--find-links"))
