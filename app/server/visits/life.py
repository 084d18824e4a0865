"""The states that a visit passes through, and the ways that it can end."""

import time
from enum import Enum, auto

from gevent.event import Event

AGAIN = "Press RUN PROGRAM to run it again."


class State(Enum):
    WAITING = auto()
    """For a place: at first, and again after it was parked."""
    RUNNING = auto()
    PARKING = auto()
    """Its program has been asked to give up its process, and may refuse."""
    PARKED = auto()
    """Its screen stays, with no process behind it."""
    ENDING = auto()
    ENDED = auto()


TRANSITIONS = {
    State.WAITING: {State.RUNNING, State.ENDING},
    State.RUNNING: {State.PARKING, State.ENDING},
    State.PARKING: {State.RUNNING, State.PARKED, State.ENDING},
    State.PARKED: {State.WAITING, State.ENDING},
    State.ENDING: {State.ENDED},
    State.ENDED: set(),
}


class Ending(Enum):
    """Its name, in lower case, is the reason that the log and the page are given."""

    EXITED = f"The program has ended. {AGAIN}"
    CRASHED = f"The program has ended with an error. {AGAIN}"
    KILLED = f"The program was stopped. {AGAIN}"
    IDLE = f"The program has ended, because it was idle for too long. {AGAIN}"
    MEMORY = f"The program has ended, because it used too much memory. {AGAIN}"
    LEFT = f"The program has ended, because this page was away for too long. {AGAIN}"
    EVICTED = f"The server was full, and gave this page's place away while it was gone. {AGAIN}"
    GONE = f"The session has ended: it timed out, or the server restarted. {AGAIN}"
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
    def reason(self) -> str:
        return self.name.lower()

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
        """It says nothing of the program, so a page that returns with a bookmark may carry on."""
        return self.name in ("LEFT", "EVICTED", "PARKED", "REPLACED")


class Life:
    def __init__(self) -> None:
        self.state = State.WAITING
        self.since = time.monotonic()
        self.ending: Ending | None = None
        self.has_run = False
        self._moved = Event()

    def move_to(self, state: State) -> None:
        assert state in TRANSITIONS[self.state], f"{self.state} cannot lead to {state}"
        self.state, self.since = state, time.monotonic()
        self.has_run |= state is State.RUNNING
        moved, self._moved = self._moved, Event()
        moved.set()

    def end(self, ending: Ending) -> None:
        """The first ending is the one that counts."""
        if self.ending is None:
            self.ending = ending
            self.move_to(State.ENDING)

    def await_move(self, seconds: float) -> None:
        self._moved.wait(seconds)
