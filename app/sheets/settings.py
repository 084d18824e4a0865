"""What the server tells the stand-in, and the stand-in's way back to the server's log."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

VARIABLE = "LOCAL_SHEETS"
VISITOR_VARIABLE = "LOCAL_SHEETS_VISITOR"
SITE = Path(__file__).with_name("site")
STARTING_FOLDER = "sheets"
LOG_PIPE = "log"
MAX_LOG_CHARACTERS = 500
PLACEHOLDER_KEY = json.dumps({"type": "service_account", "client_email": "stand-in@localhost"})
"""A fake key, for a program that reads its credentials before handing them to Google's library."""


class Settings(NamedTuple):
    """Where the stand-in finds a project's files, and keeps its own."""

    project_folder: str
    scratch_folder: str
    """It lasts as long as the server, and holds the pipe to the log and each visitor's books."""
    shared_file: str
    """The books that all visitors share. Empty if each visitor has a fresh copy."""

    def as_variable(self) -> dict[str, str]:
        return {VARIABLE: json.dumps(self._asdict())}


def read_settings() -> Settings:
    return Settings(**json.loads(os.environ[VARIABLE]))


def visitors_file(session_id: int) -> str:
    """The name of the file with one visitor's books. All their processes share a session id."""
    return f"{session_id}.json"


def books_path() -> Path:
    settings = read_settings()
    if settings.shared_file:
        return Path(settings.shared_file)
    # The variable reaches a Python that the program starts in a session of its own.
    name = os.environ.setdefault(VISITOR_VARIABLE, visitors_file(os.getsid(0)))
    return Path(settings.scratch_folder, name)


def log(text: str, *, may_cause_crash: bool = False) -> None:
    """Tells the project's owner. `text` must hold nothing that a visitor typed.

    The server logs each text once. If it `may_cause_crash`, it is logged again after a crash.
    """
    line = json.dumps({"text": text[:MAX_LOG_CHARACTERS], "may_cause_crash": may_cause_crash})
    with suppress(OSError):  # A program never waits for the log, nor fails for want of it.
        path = os.path.join(read_settings().scratch_folder, LOG_PIPE)
        with open(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_NONBLOCK), "wb", 0) as pipe:
            pipe.write(f"{line}\n".encode())
