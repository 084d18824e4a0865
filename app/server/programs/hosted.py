"""A program on offer to visitors."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import gevent

from ..terminal.launcher import Launcher, Supervisors
from ..terminal.output import KEPT_AFTER_READING, Output
from ..terminal.program import Program
from ..terminal.session import Session
from .crashes import describe_crash
from .preparation import Prepared
from .surroundings import TEMPLATE_FILE, variables_for

WARM_ON_DEMAND_SECONDS = 3
"""How long a first visitor waits for the warm parent, before starting cold."""
LINGER_SECONDS = 10
"""How long a project of a class stays warm after its last visitor."""

log = logging.getLogger("parlour")


class Hosted:
    def __init__(
        self,
        prepared: Prepared,
        supervisors: Supervisors,
        memory_limit: int,
        channel: Mapping[str, str],
    ) -> None:
        """`channel` holds the variables that tell a program how to reach the store."""
        project = self._project = prepared.project
        self.name = project.name
        self.title = project.setting("PARLOUR_TITLE") or project.name or "Parlour"
        self.command = " ".join(["python3", *project.arguments])
        self.size = prepared.size
        self.has_template = (project.folder / TEMPLATE_FILE).is_file()
        """It was laid out on the mock terminal, where an emoji takes one column."""
        self.problems = prepared.problems
        self.can_run = bool(prepared.python)
        self.is_arcade = project.is_arcade
        self.may_use_store = project.is_arcade or not project.name
        variables = variables_for(project, prepared.python) if self.can_run else {}
        program = Program(
            command=(prepared.python, *project.arguments),
            folder=str(project.folder),
            environment={**variables, **(channel if self.may_use_store else {})},
            memory_limit=memory_limit,
            size=prepared.size,
            preload=prepared.preload,
            log_prefix=f"{self.name}: " if self.name else "",
        )
        self._prefix = program.log_prefix
        self._launcher = Launcher(program, supervisors)
        self._visitors = 0
        self._cooling: gevent.Greenlet | None = None
        if not self.name:
            self._launcher.warm_up()

    @property
    def own_processes(self) -> list[int]:
        """Those that serve no one visitor."""
        return self._launcher.own_processes

    @contextmanager
    def session(self, output: Output) -> Iterator[Session]:
        """Raises OSError or pexpect's error if the program cannot start."""
        if not self.can_run:
            raise OSError(self.problems[0])
        began_at = output.end
        with self._in_use(), self._launcher.session(output) as session:
            yield session
        if session.child.ended.value == 1:
            start = max(began_at, output.start, output.end - KEPT_AFTER_READING)
            self._log_crash(session, output.since(start, KEPT_AFTER_READING))

    def stop(self) -> None:
        self._launcher.cool_down()

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        """In a class, only a project that is in use has a warm parent."""
        self._visitors += 1
        try:
            if self._cooling is not None:
                self._cooling.kill()
            if self.name:
                self._launcher.warm_up()
                self._launcher.await_warm(WARM_ON_DEMAND_SECONDS)
            yield
        finally:
            self._visitors -= 1
            if self.name and not self._visitors:
                self._cooling = gevent.spawn_later(LINGER_SECONDS, self.stop)

    def _log_crash(self, session: Session, last_words: bytes) -> None:
        folder = self._project.folder.resolve()
        if cause := describe_crash(last_words, folder, has_had_input=session.has_had_input):
            log.warning(
                "%sThe program (pid %d) crashed: %s", self._prefix, session.child.pid, cause
            )
