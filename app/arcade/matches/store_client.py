"""The store as the arcade sees it: a typed method for each call."""

import atexit
import os
import signal
import sys
import time
from _thread import allocate_lock
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import Any, cast

from ...store.database import open_database
from ...store.errors import NotFound, Refused, Unavailable
from ...store.models import SaveRequest, ScoreTally, StoredMatch, Summary
from ...store.pruning import Pruning
from ...store.service import StoreService
from ...store.sql import Database
from ...store.subscriptions import Subscriber

TICK_SECONDS = 0.1
PRUNING_STEPS = 200
"""The most pruning that a terminal does as it exits."""


class StoreClient:
    """One player's calls to the store. Each may raise StoreError.

    `save`, `open` and `join` also subscribe to the match: the player is then present at it, and
    hears when it changes, until they `leave` or subscribe to another.
    """

    has_news = False
    """Set by a local store when something may have changed. Whoever acts on it clears it."""

    def save(self, request: SaveRequest) -> StoredMatch:
        """Writes the match unless the store is ahead, and returns what the store then holds."""
        return cast(StoredMatch, self.call("save", request=request))

    def open(self, match_id: str, code: str | None, or_last: bool = False) -> StoredMatch:
        """With `or_last`, it gives the match as it was last read if the store is down."""
        return cast(StoredMatch, self.call("open", match_id=match_id, code=code, or_last=or_last))

    def join(self, code: str) -> StoredMatch:
        """Takes the friend's seat, or watches if that is taken."""
        return cast(StoredMatch, self.call("join", code=code))

    def leave(self) -> None:
        self.call("leave")

    def note_end_seen(self, match_id: str) -> None:
        self.call("note_end_seen", match_id=match_id)

    def set_aside(self, match_id: str) -> None:
        """Marks a match as damaged, so that it is listed no more."""
        self.call("set_aside", match_id=match_id)

    def summaries(self) -> list[Summary]:
        return cast(list[Summary], self.call("summaries"))

    def follow_summaries(self) -> list[Summary]:
        """Like `summaries`, and subscribes to the list, to hear when a friend changes it."""
        return cast(list[Summary], self.call("follow_summaries"))

    def tallies(self) -> list[ScoreTally]:
        return cast(list[ScoreTally], self.call("tallies"))

    def call(self, name: str, /, **arguments: object) -> Any:
        """Has `StoreService.call` answer. Each kind of client reaches it in its own way."""
        raise NotImplementedError


class UnsubscribedStore(StoreClient):
    """Reads and writes matches through another client, without being present at them."""

    def __init__(self, client: StoreClient) -> None:
        self._client = client

    def save(self, request: SaveRequest) -> StoredMatch:
        return cast(StoredMatch, self.call("settle", request=request))

    def open(self, match_id: str, code: str | None, or_last: bool = False) -> StoredMatch:
        return cast(StoredMatch, self.call("peek", match_id=match_id, code=code))

    def call(self, name: str, /, **arguments: object) -> Any:
        return self._client.call(name, **arguments)


class HostedStore(StoreClient):
    """The store of the web server that started this process, reached over the channel."""

    def __init__(self, ask: Callable[..., dict[str, Any]]) -> None:
        self._ask = ask

    def call(self, name: str, /, **arguments: object) -> Any:
        reply = self._ask("call", name=name, arguments=arguments)
        if "not_found" in reply:
            raise NotFound
        if "refused" in reply:
            raise Refused(reply["refused"])
        if "result" not in reply:
            raise Unavailable(reply.get("unavailable", "the store does not answer"))
        return reply["result"]


class LocalStore(StoreClient):
    """The store opened by this process, for a terminal with no web server.

    Whoever is at this machine is one player, and whoever joins by code is a second. A thread does
    the service's upkeep, as a server would, once there is any to do.
    """

    def __init__(self, player: str = "local") -> None:
        self._database: Database | None = None
        self._subscriber = Subscriber(player, self._note_news)
        self._service = StoreService(self._run)
        self._lock = allocate_lock()  # Importing `threading` for this would slow every start.
        self._has_thread = False
        self._has_saved = False
        atexit.register(self._close)

    def call(self, name: str, /, **arguments: object) -> Any:
        if name == "save":
            self._has_saved = True
        with self._lock:
            try:
                return self._service.call(self._subscriber, name, arguments)
            finally:
                if self._service.has_work and not self._has_thread:
                    from threading import Thread

                    self._has_thread = True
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
            self._service.probe()
            with self._lock:
                self._service.tick()

    def _close(self) -> None:
        with suppress(Unavailable, KeyboardInterrupt):
            self._lock.acquire()  # It is never released, so that the thread starts nothing more.
            self._service.close(will_return=False)
            if self._has_saved and not self._service.has_outage:
                for _ in islice(Pruning(self._run, self._run).steps(), PRUNING_STEPS):
                    pass
        if self._database:
            self._database.close()
