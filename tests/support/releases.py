"""Earlier releases of Parlour, taken from git."""

import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from . import ROOT

RELEASES = ("2668dbe", "5107528")
"""The commits that were released, oldest first."""
CACHE = ROOT / ".pytest_cache" / "releases"


def check_out(commit):
    """The folder that holds a release's files. Tests share it, so they must not change it.

    `Server(folder, cwd=check_out(commit))` runs that release's server.
    """
    folder = CACHE / commit
    if not folder.exists():
        _unpack(_archive(commit), folder)
    return folder


def _archive(commit):
    git = ["git", "-C", ROOT]
    has_commit = [*git, "cat-file", "-e", f"{commit}^{{commit}}"]
    if not shutil.which("git") or subprocess.run(has_commit, capture_output=True).returncode:
        pytest.skip(f"git lacks the release {commit}. Clone in full, or: git fetch --unshallow")
    return subprocess.run([*git, "archive", commit], capture_output=True, check=True).stdout


def _unpack(archive, folder):
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        draft = Path(scratch, "release")
        draft.mkdir()
        subprocess.run(["tar", "-x", "-C", draft], input=archive, check=True)
        if (ROOT / "static/vendor").exists():  # Or its server would fetch xterm.js again.
            shutil.copytree(ROOT / "static/vendor", draft / "static/vendor")
        with suppress(OSError):  # Another test process got there first.
            draft.rename(folder)
