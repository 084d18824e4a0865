"""The phases that a visit passes through, and the ways that it can end."""

import time
from enum import Enum, auto

from gevent.event import Event

AGAIN = "Press RUN PROGRAM to run it again."


class Phase(Enum):
    """Where a visit is, between its start and its end."""

    WAITING = auto()
    """Waiting for its turn to start a process: at first, and again after it was parked."""
    RUNNING = auto()
    PARKING = auto()
    """Its program has been asked to give up its process, and may refuse."""
    PARKED = auto()
    """Its screen stays, with no process behind it."""
    ENDING = auto()
    ENDED = auto()


TRANSITIONS = {
    Phase.WAITING: {Phase.RUNNING, Phase.ENDING},
    Phase.RUNNING: {Phase.PARKING, Phase.ENDING},
    Phase.PARKING: {Phase.RUNNING, Phase.PARKED, Phase.ENDING},
    Phase.PARKED: {Phase.WAITING, Phase.ENDING},
    Phase.ENDING: {Phase.ENDED},
    Phase.ENDED: set(),
}


class EndReason(Enum):
    """Why a visit ended. Each value is the message that the visitor is shown."""

    EXITED = f"The program has ended. {AGAIN}"
    CRASHED = f"The program has ended with an error. {AGAIN}"
    KILLED = f"The program was stopped. {AGAIN}"
    IDLE = f"The program has ended, because it was idle for too long. {AGAIN}"
    MEMORY = f"The program has ended, because it used too much memory. {AGAIN}"
    PROCESSES = f"The program has ended, because it started too many processes or threads. {AGAIN}"
    LEFT = f"The program has ended, because this page was away for too long. {AGAIN}"
    EVICTED = f"The server was full, and gave this page's place away while it was gone. {AGAIN}"
    GONE = f"The session has ended: it timed out, or the server restarted. {AGAIN}"
    UNAVAILABLE = "The program cannot run."
    REPLACED = "The program was started again."
    CROWDED = "Watching has ended, to leave room for players. Open the link again later."
    PARKED = "Press a key or tap to carry on."
    INTERRUPTED = "The program was interrupted. Carrying on..."
    RESTART = "The server is restarting. Reconnecting..."
    FULL = "The server is full. Trying again shortly..."
    ADDRESS = "Too many sessions are open from your network. Trying again..."
    RATE = "Too many new sessions from your network. Trying again shortly..."
    FAILED = "The program could not be started. Trying again shortly..."

    @property
    def code(self) -> str:
        """The one word that the log and the page's code are given."""
        return self.name.lower()

    def message(self, exit_status: int | None = None) -> str:
        """What the visitor is shown. A program that chose a status other than 0 has it named."""
        if self is EndReason.EXITED and exit_status and exit_status > 0:
            return f"The program has ended, with status {exit_status}. {AGAIN}"
        return self.value

    @property
    def cause(self) -> str:
        """What happened, without the advice to press RUN PROGRAM."""
        return self.value.removesuffix(f" {AGAIN}")

    @property
    def retry(self) -> bool:
        """The page should try again by itself."""
        return self.name in ("INTERRUPTED", "RESTART", "FULL", "ADDRESS", "RATE", "FAILED")

    @property
    def is_unattended(self) -> bool:
        """The program itself did not end, so a page with a bookmark may carry on from it."""
        return self.name in ("LEFT", "EVICTED", "PARKED", "REPLACED")


class Lifecycle:
    """A visit's phase, which changes only as TRANSITIONS allows, and why it ended."""

    def __init__(self) -> None:
        self.phase = Phase.WAITING
        self.since = time.monotonic()
        self.end_reason: EndReason | None = None
        self.exit_status: int | None = None
        """The status with which the program itself ended, or minus the signal that ended it."""
        self.has_run = False
        self._changed = Event()

    def move_to(self, phase: Phase) -> None:
        assert phase in TRANSITIONS[self.phase], f"{self.phase} cannot lead to {phase}"
        self.phase, self.since = phase, time.monotonic()
        if phase is Phase.RUNNING:
            self.has_run = True
        changed, self._changed = self._changed, Event()
        changed.set()

    def end(self, reason: EndReason) -> None:
        """The first reason is the one that counts."""
        if self.end_reason is None:
            self.end_reason = reason
            self.move_to(Phase.ENDING)

    def await_change(self, seconds: float) -> None:
        self._changed.wait(seconds)
