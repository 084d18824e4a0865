"""Real parts for tests to drive: a pty, a server, a socket, a proxy, PostgreSQL, a browser."""

import os
import shutil
import socket
import time
from pathlib import Path

import pytest

from app import new_match

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "tests" / "programs"
FIXTURES = ROOT / "tests" / "fixtures"
PATIENCE = 25


class Onlooker:
    """Reads a screen, given its `lines` and a way to `wait`."""

    @property
    def text(self):
        return "\n".join(self.lines).rstrip()

    @property
    def words(self):
        """The screen, with wrapped lines joined."""
        return " ".join(self.text.split())

    def see(self, words):
        return self.wait(lambda: words in self.words, repr(words))


def played(name, *moves, **options):
    match = new_match(name, **{"seed": 1, **options})
    for move in moves:
        match.play(move)
    return match


def wait_until(condition, what="the condition", seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up on {what() if callable(what) else what}"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def clean_environment(**extra):
    """The machine's, without anything that would steer Parlour or reach real data."""
    steering = ("PARLOUR_", "DATABASE_URL", "NO_COLOR", "DYNO", "CREDS", "PORT", "HOST", "PYTEST")
    steering += ("RENDER", "RAILWAY_", "FLY_", "CODESPACE", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(steering)}
    base = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "INPUTRC": os.devnull}
    base |= {"UV_PYTHON_DOWNLOADS": "never", "PARLOUR_ENGINE": "off"}
    return kept | base | {name: str(value) for name, value in extra.items()}


def missing(advice):
    """Skips, except in CI, where everything must be there."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


def skip_if_quick():
    """For a test that starts a server without a fixture that `--quick` knows of."""
    if os.environ.get("PYTEST_QUICK"):
        pytest.skip("--quick starts no server.")


def program(*names, advice):
    return next(filter(None, map(shutil.which, names)), None) or missing(advice)


def chromium_path():
    """The headless shell is Chromium without its window, and costs less for each tab."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return program(*names, advice="This needs Chromium: apt install chromium-headless-shell")
