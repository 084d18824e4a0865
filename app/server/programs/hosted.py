"""A program on offer to visitors."""

from contextlib import AbstractContextManager

from ..terminal.launcher import Launcher
from ..terminal.output import Output
from ..terminal.program import COLUMNS, ROWS, Program
from ..terminal.session import Session


class Hosted:
    def __init__(self, program: Program) -> None:
        self.name = ""
        self.size = (COLUMNS, ROWS)
        self.may_use_store = True
        self._launcher = Launcher(program)

    @property
    def own_processes(self) -> list[int]:
        """Those that serve no one visitor."""
        return self._launcher.own_processes

    def session(self, output: Output) -> AbstractContextManager[Session]:
        """Raises OSError or pexpect's error if the program cannot start."""
        return self._launcher.session(output)

    def stop(self) -> None:
        self._launcher.stop()
