"""A project that visitors can open."""

import logging
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import gevent
from gevent.event import Event

from ..terminal.launcher import Launcher, Supervisors
from ..terminal.output import KEPT_AFTER_READING, Output
from ..terminal.program import Program
from ..terminal.scratch import scratch_folder
from ..terminal.session import Session
from . import copies
from .changes import Fingerprint, is_replaced, repair_fingerprint
from .crashes import describe_crash, ends_in_traceback
from .local_sheets import LocalSheets
from .preparation import Prepared, cannot_run, find_executable, is_instant, prepare
from .preparer import prepare_apart
from .project import Project
from .surroundings import variables_for
from .template import SERVER_FILE

WARM_ON_DEMAND_SECONDS = 3
"""How long a class project's first visitor waits for the warm parent, before starting cold."""
LINGER_SECONDS = 10
"""How long a class project stays warm after its last visitor."""
WANTED_SECONDS = 5
RECHECK_SECONDS = 0.1
MEASURE_COPY_SECONDS = 5
TRACEBACK_STATUS = 1
SHEETS_NOTICES = {
    "fresh": "This runs on a stand-in for Google Sheets. What you save lasts until this run ends.",
    "shared": "This runs on a stand-in for Google Sheets. All visitors share what you save.",
}
CRASHED_AT_START = "An earlier run crashed before anything was typed."
REMOVED = Prepared(problems=("This project has been removed.",))

log = logging.getLogger("parlour")


class Host(NamedTuple):
    """What the server gives to every project that it hosts."""

    supervisors: Supervisors
    memory_limit: int
    store_variables: Mapping[str, str]
    """The variables that tell a program how to reach the database of saved games."""
    environ: Mapping[str, str]
    """The server's own config vars."""


class Hosted:
    """A project that visitors can open. It prepares the project, and starts its sessions.

    When the project's files change, the same object is given the new `Project`, so that the runs
    in progress still belong to it.
    """

    def __init__(self, project: Project, files: Fingerprint, host: Host) -> None:
        self.name = project.name
        self._host = host
        self._prepared = Prepared()
        self._is_prepared = Event()
        self._preparing: gevent.Greenlet | None = None
        self._launcher: Launcher | None = None
        self._sheets: LocalSheets | None = None
        self._launched = project
        """The version of the project that the launcher starts."""
        self._unrepaired: Fingerprint = {}
        self._made: list[str] = []
        """The Python and the folders that preparing gave the project."""
        self._has_worked = False
        self._has_crashed_at_start = False
        self._newest_run: Session | None = None
        self._wanted_until = 0.0
        self._sessions = 0
        self._cooling: gevent.Greenlet | None = None
        self.change_to(project, files)

    # What the pages and the visits ask

    @property
    def title(self) -> str:
        return self.project.title

    @property
    def command(self) -> str:
        return self.project.command.shown

    @property
    def size(self) -> tuple[int, int]:
        return self.project.size

    @property
    def has_template(self) -> bool:
        """Whether it was made for Code Institute's mock terminal, where an emoji is one column."""
        return (self.project.folder / SERVER_FILE).is_file()

    @property
    def sheets_notice(self) -> str:
        """The notice on the project's page, if it uses the stand-in for Google Sheets."""
        return SHEETS_NOTICES[self.project.sheets] if self.project.has_local_sheets else ""

    @property
    def is_arcade(self) -> bool:
        return self.project.is_arcade

    @property
    def may_use_store(self) -> bool:
        return self.is_arcade or not self.name

    @property
    def is_installing(self) -> bool:
        """Whether it is being prepared, or waits for its turn to be."""
        return not self._is_prepared.is_set()

    @property
    def problems(self) -> tuple[str, ...]:
        """The faults found in preparing or running the project, unless a run has worked since."""
        if self.is_installing or (self._has_worked and self.can_run):
            return ()
        has_started_since = self._newest_run is not None and self._newest_run.has_had_input
        if self._has_crashed_at_start and not has_started_since and not self._prepared.problems:
            return (CRASHED_AT_START, *self._prepared.doubts)
        return self._prepared.problems

    @property
    def can_run(self) -> bool:
        """False only once it is known that the project cannot be started at all."""
        return self.is_installing or bool(self._prepared.python)

    @property
    def is_in_use(self) -> bool:
        return self._sessions > 0

    @property
    def own_processes(self) -> list[int]:
        """The ids of the processes that belong to no one visitor, such as the warm parent."""
        return self._launcher.own_processes if self._launcher else []

    # Preparing

    def change_to(self, project: Project, files: Fingerprint) -> None:
        """Takes a new version of the project. New visitors wait until that is prepared."""
        self.stop()
        self.project = project
        self._files = {} if project.is_arcade else files  # The arcade does not run from them.
        self._is_prepared.clear()
        if is_instant(project):
            self._finish_preparing(prepare(project, self._host.environ, is_build=False))

    def remove(self) -> None:
        """Turns new visitors away. Runs in progress carry on."""
        self.stop()
        self._files = {}
        self._finish_preparing(REMOVED)

    @property
    def is_being_prepared(self) -> bool:
        return bool(self._preparing)

    @property
    def is_wanted(self) -> bool:
        """Whether a visitor is waiting for it to be prepared."""
        return time.monotonic() < self._wanted_until

    @property
    def needs_preparing_again(self) -> bool:
        """Whether what preparing made is gone, or a problem may be mended, or a key has come."""
        if self.is_installing:
            return False
        if not all(map(os.path.exists, self._made)):
            return True
        may_gain = bool(self.problems) or self.project.sheets != "off"
        return may_gain and repair_fingerprint(self.project) != self._unrepaired

    def start_preparing(self) -> None:
        self._preparing = gevent.spawn(self._prepare)

    def await_prepared(self, seconds: float) -> bool:
        """Waits up to `seconds`, and returns whether the project is prepared.

        A project that somebody waits for is prepared ahead of the others.
        """
        self._wanted_until = time.monotonic() + WANTED_SECONDS
        with gevent.Timeout(seconds, False):
            self._is_prepared.wait()
            # The warm parent and its sandbox hold the old folder, until the change is noticed.
            while is_replaced(self._files):
                gevent.sleep(RECHECK_SECONDS)
                self._is_prepared.wait()
            return True
        return False

    def _prepare(self) -> None:
        self._finish_preparing(prepare_apart(self.project, self._host.environ, is_build=False))

    def _finish_preparing(self, prepared: Prepared) -> None:
        self._cool_down()
        if prepared.python and self.project.has_local_sheets:
            prepared = self._with_local_sheets(prepared)
        self._prepared, self._launched, self._launcher = prepared, self.project, None
        self._has_worked = self._has_crashed_at_start = False
        self._newest_run = None
        self._unrepaired = repair_fingerprint(self.project)
        needed = [prepared.python, *map(str, self.project.own_folders)]
        self._made = [path for path in needed if os.path.exists(path)]
        if prepared.python:
            self._launcher = Launcher(self._program(prepared), self._host.supervisors)
            if not self.name:
                self._launcher.warm_up()
        self._is_prepared.set()

    def _with_local_sheets(self, prepared: Prepared) -> Prepared:
        try:
            if not (self._sheets and self._sheets.is_intact):
                self.close_sheets()
                self._sheets = LocalSheets(self.project, self._log_prefix)
        except OSError as error:
            return cannot_run(self.project, f"Its sheets cannot be kept: {error.strerror}.")
        return prepared

    def _program(self, prepared: Prepared) -> Program:
        project = self.project
        command = (find_executable(project, prepared.python), *project.command.words[1:])
        if project.has_fresh_files:
            command = copies.command_in_copy(project, prepared.python)
        variables = variables_for(project, prepared.python)
        if prepared.has_syntax_warnings:
            # A newer Python than it was made for would print these above its first screen.
            variables.setdefault("PYTHONWARNINGS", "ignore::SyntaxWarning")
        if self._sheets and project.has_local_sheets:
            variables = self._sheets.add_to(variables, project)
        if self.may_use_store:
            variables |= self._host.store_variables
        sandbox = project.sandbox
        if sandbox and self.may_use_store:
            with suppress(OSError):  # A changed copy of the arcade opens its visitors' files there.
                sandbox = sandbox._replace(writable=(*sandbox.writable, scratch_folder("uploads")))
        return Program(
            command=command,
            folder=str(project.command.folder),
            environment=variables,
            memory_limit=self._host.memory_limit,
            size=project.size,
            preload=prepared.preload,
            log_prefix=self._log_prefix,
            sandbox=sandbox,
        )

    # Running

    @contextmanager
    def session(self, output: Output) -> Iterator[Session]:
        """Starts the program for one visitor. Raises OSError or pexpect's error if it cannot."""
        project, launcher = self._launched, self._launcher
        if launcher is None:
            raise OSError("It is not ready to run.")
        began_at = output.end
        with (
            self._kept_warm(launcher),
            launcher.session(output) as session,
            _folder_of_run(project, session, output) as folder,
            self._visitors_sheets(session),
            self._as_newest_run(session, launcher),
        ):
            yield session
            status = session.child.ended.value
            has_crashed = False
            if status == TRACEBACK_STATUS:
                start = max(began_at, output.start, output.end - KEPT_AFTER_READING)
                last_output = output.since(start, KEPT_AFTER_READING)
                has_crashed = ends_in_traceback(last_output)
                self._log_crash(session, last_output, folder)
            if launcher is self._launcher:  # A run of an older version says nothing of this one.
                self._has_crashed_at_start = has_crashed and not session.has_had_input
                if has_crashed:
                    self._has_worked = False
                elif status == 0 or session.has_had_input:
                    self._has_worked = True

    def stop(self) -> None:
        """Ends the process that prepares the project, and the project's warm parent."""
        if self._preparing is not None:
            self._preparing.kill()
        self._cool_down()

    def close_sheets(self) -> None:
        """Lets go of the stand-in for Google Sheets, if it was on that."""
        sheets, self._sheets = self._sheets, None
        if sheets:
            sheets.close()

    def _cool_down(self) -> None:
        if self._launcher:
            self._launcher.cool_down()

    @contextmanager
    def _kept_warm(self, launcher: Launcher) -> Iterator[None]:
        """In a class, only a project that is in use has a warm parent."""
        self._sessions += 1
        try:
            if self._cooling is not None:
                self._cooling.kill(block=False)
            if self.name:
                launcher.warm_up()
                launcher.await_warm(WARM_ON_DEMAND_SECONDS)
            yield
        finally:
            self._sessions -= 1
            if self.name and not self._sessions:
                self._cooling = gevent.spawn_later(LINGER_SECONDS, self._cool_down)

    @contextmanager
    def _as_newest_run(self, session: Session, launcher: Launcher) -> Iterator[None]:
        """Tracks the newest run, so that its first input clears "Not working" before it ends."""
        if launcher is self._launcher:
            self._newest_run = session
        try:
            yield
        finally:
            if self._newest_run is session:
                self._newest_run = None

    @contextmanager
    def _visitors_sheets(self, session: Session) -> Iterator[None]:
        try:
            yield
        finally:
            if self._sheets:
                self._sheets.delete_visitors_copy(session.child.pid)

    @property
    def _log_prefix(self) -> str:
        return f"{self.name}: " if self.name else ""

    def _log_crash(self, session: Session, output: bytes, folder: Path) -> None:
        if cause := describe_crash(output, folder, has_had_input=session.has_had_input):
            pid = session.child.pid
            log.warning("%sThe program (pid %d) crashed: %s", self._log_prefix, pid, cause)
            if self._sheets and self._launched.has_local_sheets:
                self._sheets.log_advice_after_crash()


@contextmanager
def _folder_of_run(project: Project, session: Session, output: Output) -> Iterator[Path]:
    """The project's folder, or the visitor's copy of it, which is deleted afterwards."""
    if not project.has_fresh_files:
        yield project.folder.resolve()
        return
    copy = copies.copy_of(project, session.child.pid)
    measuring = gevent.spawn(_end_if_too_large, copy, session, output)
    try:
        yield copy
    finally:
        measuring.kill()
        copies.delete_copy(copy)


def _end_if_too_large(copy: Path, session: Session, output: Output) -> None:
    gevent.sleep(MEASURE_COPY_SECONDS)
    while not (reason := copies.reason_to_end(copy)):
        gevent.sleep(MEASURE_COPY_SECONDS)
    output.append(f"\r\n{reason}\r\n".encode())
    session.end("too large")
