"""The store as the arcade sees it: through the host, or opened here."""

import atexit
import os
import signal
import sys
import time
from _thread import allocate_lock
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any, Protocol

from ...store.clerk import Caller, Clerk
from ...store.database import data_folder, open_database
from ...store.errors import Refused, Unavailable
from ...store.pruning import Pruning
from ...store.sql import Database

TICK_SECONDS = 0.1
PRUNING_STEPS = 200


class Saves(Protocol):
    has_news: bool
    """The match may have changed, and no host will say so. The reader clears it."""

    def call(self, name: str, /, **arguments: object) -> Any:
        """Makes one of the calls of `Clerk` for this player. Raises StoreError."""


class HostedSaves:
    has_news = False

    def __init__(self, ask: Callable[..., dict[str, Any]]) -> None:
        self._ask = ask

    def call(self, name: str, /, **arguments: object) -> Any:
        reply = self._ask("call", name=name, arguments=arguments)
        if "refused" in reply:
            raise Refused(reply["refused"])
        if "result" not in reply:
            raise Unavailable(reply.get("unavailable", "the store does not answer"))
        return reply["result"]


class LocalSaves:
    """Whoever is at this machine is one player, and whoever joins by code is a second.

    A thread does the clerk's rounds, as the server would, once there is any need of them.
    """

    def __init__(self, player: str = "local") -> None:
        self.has_news = False
        self._database: Database | None = None
        self._caller = Caller(player, self._note_news)
        self._clerk = Clerk(self._run)
        self._turn = allocate_lock()
        self._is_ticking = self._has_saved = False
        atexit.register(self._close)

    def call(self, name: str, /, **arguments: object) -> Any:
        self._has_saved |= name == "save"
        with self._turn:
            try:
                return self._clerk.call(self._caller, name, arguments)
            finally:
                if self._clerk.has_work and not self._is_ticking:
                    from threading import Thread

                    self._is_ticking = True
                    Thread(target=self._keep_ticking, daemon=True).start()

    def _run(self, *statements: str, **values: object) -> list[list[Any]]:
        self._database = self._database or open_database(os.environ)
        return self._database.run(*statements, **values)

    def _note_news(self) -> None:
        self.has_news = True

    def _keep_ticking(self) -> None:
        if sys.platform != "win32":  # A signal must reach the thread that waits at the prompt.
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        while True:
            time.sleep(TICK_SECONDS)
            self._clerk.probe()
            with self._turn:
                self._clerk.tick()

    def _close(self) -> None:
        with suppress(Unavailable, KeyboardInterrupt):
            self._turn.acquire()  # For good, so that the thread starts nothing more.
            self._clerk.close(will_return=False)
            if self._has_saved and not self._clerk.outage:
                for _ in islice(Pruning(self._run, self._run).steps(), PRUNING_STEPS):
                    pass
        if self._database:
            self._database.close()


def as_guest(code: str) -> LocalSaves:
    """The friend's place, or a spectator's while another process here holds that."""
    return LocalSaves("local guest" if _claim(code) else "local spectator")


_claims: list[int] = []


def _claim(code: str) -> bool:
    """Locks one byte of a file, which the system frees however the process ends."""
    if sys.platform == "win32":
        return True
    import fcntl

    try:
        if not _claims:
            os.makedirs(folder := data_folder(os.environ), mode=0o700, exist_ok=True)
            _claims.append(
                os.open(os.path.join(folder, "guests.lock"), os.O_RDWR | os.O_CREAT, 0o600)
            )
    except OSError:
        return True
    try:
        fcntl.lockf(_claims[0], fcntl.LOCK_EX | fcntl.LOCK_NB, 1, int(code, 36) % 2**31)
    except OSError:
        return False
    return True
