"""Makes the store's calls for the programs, and tells them when their match changes."""

import logging
from collections.abc import Callable, Mapping
from typing import Any

import gevent
from gevent.lock import BoundedSemaphore
from gevent.threadpool import ThreadPool

from ...store.database import EVERY_MATCH, open_database, postgres_url
from ...store.errors import Refused, Unavailable
from ...store.store import Store
from .rates import PerAddress

CALL_SECONDS = 6
PROBE_SECONDS = 0.3
POLL_SECONDS = 0.2
WRONG_CODES_PER_MINUTE = 10

Watcher = Callable[[str], None]
"""Takes who wrote the change, or nothing if it was not a write to this match."""

log = logging.getLogger("parlour")


class Storage:
    """The database may be a hosted program's own, so nothing is touched before the first call."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._environ = environ
        self._store: Store | None = None
        self._is_embedded = not postgres_url(environ)
        self._thread = ThreadPool(1)
        self._turns = BoundedSemaphore(4)
        self._watchers: dict[str, set[Watcher]] = {}
        self._outage = ""
        self._last_fault = ""
        self.wrong_codes = PerAddress(WRONG_CODES_PER_MINUTE, 2 * WRONG_CODES_PER_MINUTE)

    def call(self, player: str, address: str, name: str, arguments: dict[str, Any]) -> Any:
        if name == "join" and not self.wrong_codes.take(address):
            raise Refused("Too many wrong codes. Wait a minute, then try again.")
        try:
            result = self._call(player, name, arguments)
        except Unavailable:
            self._refund(name, address)
            raise
        self._refund(name, address)
        return result

    def watch(self, match_id: str, watcher: Watcher) -> None:
        self._watchers.setdefault(match_id, set()).add(watcher)

    def unwatch(self, match_id: str, watcher: Watcher) -> None:
        self._watchers.get(match_id, set()).discard(watcher)
        if not self._watchers.get(match_id):
            self._watchers.pop(match_id, None)

    def _refund(self, name: str, address: str) -> None:
        if name == "join":
            self.wrong_codes.give_back(address)

    def _call(self, player: str, name: str, arguments: dict[str, Any]) -> Any:
        store = self._store or self._open()
        try:
            result = self._run(lambda: store.call(player, name, arguments))
        except Unavailable as error:
            if self._last_fault != str(error):
                self._last_fault = str(error)
                log.warning("Games are not being saved: %s.", error)
            if error.is_slow and not self._outage:
                self._outage = str(error)
                gevent.spawn(self._await_recovery, store)
            raise
        if name == "save":
            self._last_fault = ""
        return result

    def _run(self, work: Callable[[], Any], *, is_probe: bool = False) -> Any:
        def caught() -> Any:
            try:
                return work()
            except Exception as error:  # gevent would print whatever a pool's thread raises.
                return error

        too_slow = Unavailable("the store does not answer", is_slow=True)
        with gevent.Timeout(CALL_SECONDS, too_slow), self._turns:
            if self._outage and not is_probe:
                raise Unavailable(self._outage)
            # SQLite waits for its locks and its disk outside gevent, so it gets a real thread.
            result = self._thread.apply(caught) if self._is_embedded else caught()
        if isinstance(result, Exception):
            raise result
        return result

    def _open(self) -> Store:
        store = self._store = Store(open_database(self._environ))
        loop = gevent.get_hub().loop
        store.database.listen(lambda *change: loop.run_callback_threadsafe(self._tell, *change))
        if self._is_embedded:
            gevent.spawn(self._poll, store)
        return store

    def _poll(self, store: Store) -> None:
        while True:
            gevent.sleep(POLL_SECONDS)
            if self._watchers:
                self._thread.apply(store.database.poll)

    def _await_recovery(self, store: Store) -> None:
        """Meanwhile calls fail at once, so that no player's move waits on a dead database."""

        def probe() -> None:
            with store.database.transaction(writes=True):
                pass

        while self._outage:
            gevent.sleep(PROBE_SECONDS)
            try:
                self._run(probe, is_probe=True)
                self._outage = ""
            except Unavailable as error:
                self._outage = str(error) if error.is_slow else ""
        self._tell(EVERY_MATCH, "")

    def _tell(self, match_id: str, writer: str) -> None:
        for key in list(self._watchers) if match_id == EVERY_MATCH else [match_id]:
            for watcher in list(self._watchers.get(key, ())):
                watcher(writer)
