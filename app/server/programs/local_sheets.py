"""The server's side of the stand-in for Google Sheets: its settings, its files and its log.

The stand-in itself is app/sheets, and runs in the program's process. The project can change all
that is in its data folder, so the server holds open what it needs there, and follows no link.
"""

import atexit
import errno
import json
import logging
import os
import shutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import gevent
from gevent.os import nb_read

from ...sheets import settings, storage
from .project import Project
from .surroundings import OWNER_ONLY

SCRATCH_PREFIX = "sheets-scratch-"
MAX_LOG_LINES = 100
"""The most lines that the stand-in may log for one version of one project."""
READ_BYTES = 64 * 1024

log = logging.getLogger("parlour")


class LocalSheets:
    """What one hosted project needs from the server, for as long as it is on the stand-in."""

    def __init__(self, project: Project, log_prefix: str) -> None:
        """Raises OSError."""
        self._log_prefix = log_prefix
        self._logged: set[str] = set()
        self._crash_advice: list[str] = []
        self._unfinished_line = b""
        project.make_folder(project.data_folder)
        _remove_abandoned_folders(project.data_folder)
        with ExitStack() as undo:
            self._scratch = Path(tempfile.mkdtemp(prefix=SCRATCH_PREFIX, dir=project.data_folder))
            undo.callback(shutil.rmtree, self._scratch, ignore_errors=True)
            self._folder = os.open(self._scratch, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
            undo.callback(os.close, self._folder)
            os.mkfifo(self._scratch / settings.LOG_PIPE, OWNER_ONLY)
            # Open for writing too, or it would read as ended between two visitors.
            flags = os.O_RDWR | os.O_NONBLOCK | os.O_NOFOLLOW
            self._pipe = os.open(settings.LOG_PIPE, flags, dir_fd=self._folder)
            undo.callback(os.close, self._pipe)
            self._undo = undo.pop_all()  # All went well, so undoing waits until it is closed.
        self._logger = gevent.spawn(self._keep_logging)
        atexit.register(self._undo.close)

    def close(self) -> None:
        """Closes its files, and deletes its scratch folder with the visitors' books in it."""
        self._logger.kill()
        self._undo.close()
        atexit.unregister(self._undo.close)

    @property
    def is_intact(self) -> bool:
        """False once its folder is gone, as when the whole project has been replaced."""
        return (self._scratch / settings.LOG_PIPE).exists()

    def add_to(self, variables: dict[str, str], project: Project) -> dict[str, str]:
        """A session's environment variables, with those that put the stand-in in place."""
        self._logged.clear()  # This version of the project may have the same faults as the last.
        self._crash_advice.clear()
        shared_file = str(project.shared_books_file) if project.sheets == "shared" else ""
        told = settings.Settings(str(project.folder), str(self._scratch), shared_file)
        path = os.pathsep.join(filter(None, [str(settings.SITE), variables.get("PYTHONPATH")]))
        added = {"PYTHONPATH": path, "CREDS": settings.PLACEHOLDER_KEY, **told.as_variable()}
        return variables | added

    def delete_visitors_copy(self, session_id: int) -> None:
        file = Path(settings.visitors_file(session_id))
        for suffix in (file.suffix, storage.LOCK_SUFFIX, storage.DRAFT_SUFFIX):
            with suppress(OSError):
                os.unlink(file.with_suffix(suffix), dir_fd=self._folder)

    def log_advice_after_crash(self) -> None:
        """Repeats the warnings that may explain a crash, such as one about a missing header row."""
        for text in self._crash_advice:
            log.warning("%sIts sheets may be the cause. %s", self._log_prefix, text)

    def _keep_logging(self) -> None:
        while data := nb_read(self._pipe, READ_BYTES):
            *lines, rest = (self._unfinished_line + data).split(b"\n")
            self._unfinished_line = rest[:READ_BYTES]
            for line in lines:
                with suppress(ValueError, KeyError, TypeError, RecursionError):
                    message = json.loads(line)
                    self._log_once(str(message["text"]), message["may_cause_crash"])
            gevent.sleep(0.01)  # A flood must not keep the server from its visitors.

    def _log_once(self, text: str, may_cause_crash: bool) -> None:
        text = "".join(filter(str.isprintable, text[: settings.MAX_LOG_CHARACTERS]))
        if text not in self._logged and len(self._logged) < MAX_LOG_LINES:
            self._logged.add(text)
            log.warning("%sSheets: %s", self._log_prefix, text)
            if may_cause_crash:
                self._crash_advice.append(text)


def _remove_abandoned_folders(data_folder: Path) -> None:
    """Removes the scratch folders of killed servers, known by a log pipe that nobody reads."""
    for folder in data_folder.glob(f"{SCRATCH_PREFIX}*"):
        try:
            flags = os.O_WRONLY | os.O_NONBLOCK | os.O_NOFOLLOW
            os.close(os.open(folder / settings.LOG_PIPE, flags))
        except OSError as error:
            if error.errno == errno.ENXIO:
                shutil.rmtree(folder, ignore_errors=True)
