"""The package's version. It moves with each commit, since pip skips a version that it has."""

import subprocess
from pathlib import Path

SERIES = "0.2"
ROOT = Path(__file__).resolve().parents[1]


def _git(*words: str) -> str:
    command = ["git", "--git-dir", str(ROOT / ".git"), *words, "HEAD"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


try:
    __version__ = f"{SERIES}.{_git('rev-list', '--count')}+g{_git('rev-parse', '--short')}"
except (OSError, subprocess.CalledProcessError):
    __version__ = f"{SERIES}.0"
