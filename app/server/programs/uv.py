"""Everything that is asked of uv: which Pythons there are, what resolves, and installing."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from threading import Lock

from uv import find_uv_bin

from .needs import SERVERS, CannotInstall, Version, spell
from .variables import MACHINES

SECONDS = 300
FOR_INSTALLERS = re.compile(r"UV_\w+|XDG_\w+|(HTTPS?|ALL|NO)_PROXY|(C_INCLUDE|LIBRARY)_PATH", re.I)
NO_WHEEL = re.compile(r"Wheels are required for `([^`]+)`")
MAX_CAUSE_LENGTH = 400


class Failed(CannotInstall):
    def __init__(self, report: str) -> None:
        found = NO_WHEEL.search(report)
        self.lacks_wheel = found[1] if found else ""
        # After the cause come hints about uv's own flags, or a compiler's whole output.
        cause = re.split(r"\n\s*(?:hint:|\[std)", report[max(report.find("error:"), 0) :])[0]
        cause = re.sub(r"^error:|(?<=//)[^/\s]+@", "", cause)  # A URL may hold a password.
        cause = " ".join(re.sub(r"\n\s*cause:", ":", cause).split())
        super().__init__(cause[:MAX_CAUSE_LENGTH].rstrip(".") + ".")


class Uv:
    def __init__(self, store: Path, environ: Mapping[str, str], *, is_trusted: bool) -> None:
        """Building a package runs its code, and a class's has no business with our secrets."""
        self._variables = {
            name: value
            for name, value in environ.items()
            if is_trusted or MACHINES.fullmatch(name) or FOR_INSTALLERS.fullmatch(name)
        }
        self._variables.pop("PYTHONHOME", None)
        for option in ("INDEX_URL", "EXTRA_INDEX_URL"):  # uv reads none of pip's settings.
            if url := environ.get(f"PIP_{option}"):
                self._variables.setdefault(f"UV_{option}", url)
        # uv looks on the PATH, where pyenv's shims answer only for the version in use.
        pyenv = Path(environ.get("PYENV_ROOT") or os.path.expanduser("~/.pyenv"))
        places = os.get_exec_path(environ) + [str(path) for path in pyenv.glob("versions/*/bin")]
        if environ.get("STACK", "").startswith("heroku"):
            # A Python that only the build's image has would be gone from the dyno.
            places = [place for place in places if not place.startswith(("/usr/", "/bin"))]
        self._variables.setdefault("UV_PYTHON_SEARCH_PATH", os.pathsep.join(places))
        self._downloads = {"UV_PYTHON_INSTALL_DIR": str(store / "pythons")}
        self._pythons: dict[Version, str] = {}
        self._lock = Lock()
        self._program = find_uv_bin()  # Its first call fails if two threads race to make it.

    def python(self, version: Version) -> str:
        """The path of one, downloaded if need be. Empty if none can be had."""
        with self._lock:
            if not self._pythons:
                self._pythons = self._installed() | {SERVERS: sys.executable}
            if version not in self._pythons:
                self._pythons[version] = self._download(version)
            return self._pythons[version]

    def resolve(self, lines: Iterable[str], version: Version, folder: Path, *flags: str) -> None:
        """Raises Failed unless there are wheels for that Python, which need not be here."""
        target = ("--python", sys.executable, "--python-version", f"{spell(version)}.99")
        command = ("pip", "compile", "-", "--only-binary", ":all:", *target, *flags)
        self._run(*command, lines=lines, folder=folder)

    def create(self, place: Path, python: str) -> None:
        self._run("venv", "--clear", "--relocatable", "--no-project", "-p", python, str(place))

    def install(self, place: Path, lines: Iterable[str], folder: Path) -> None:
        self._run("pip", "install", "--python", str(place), "-r", "-", lines=lines, folder=folder)

    def _installed(self, *, in_store: bool = False) -> dict[Version, str]:
        command = ("python", "list", "--only-installed", "--output-format=json")
        listing = self._run(*command, in_store=in_store)
        return {
            (python["version_parts"]["major"], python["version_parts"]["minor"]): python["path"]
            for python in reversed(json.loads(listing))
            if (python["implementation"], python["variant"]) == ("cpython", "default")
        }

    def _download(self, version: Version) -> str:
        """Into the store, since that is all that a dyno keeps of its build."""
        try:
            if version not in self._installed(in_store=True):
                self._run("python", "install", "--no-bin", spell(version), in_store=True)
            return self._installed(in_store=True).get(version, "")
        except Failed:
            return ""

    def _run(
        self,
        *words: str,
        lines: Iterable[str] = (),
        folder: Path | None = None,
        in_store: bool = False,
    ) -> str:
        try:
            done = subprocess.run(
                [self._program, "--quiet", "--color=never", *words],
                input="\n".join(lines),
                cwd=folder or "/",
                env=self._variables | (self._downloads if in_store else {}),
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise Failed(f"uv took over {SECONDS} seconds") from None
        if done.returncode:
            raise Failed(done.stderr)
        return done.stdout
