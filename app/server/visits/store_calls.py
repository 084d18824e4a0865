"""Makes the store's calls for the programs, so that a visitor costs no database connection."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import gevent
from gevent.lock import BoundedSemaphore
from gevent.threadpool import ThreadPool

from ...channel import Message
from ...store.database import open_database, postgres_url
from ...store.errors import NewerSchema, NotFound, Refused, Unavailable
from ...store.pruning import Pruning
from ...store.service import StoreService
from ...store.sql import Database, Rows
from ...store.subscriptions import Subscriber
from .rates import PerAddress

CALL_SECONDS = 6
CALLS_AT_ONCE = 4
CLOSING_SECONDS = 2
TICK_SECONDS = 0.2
PRUNE_EVERY_SECONDS = 60
PRUNING_PAUSE_SECONDS = 0.02
WRONG_CODES_PER_MINUTE = 10
WRONG_CODES_AT_FIRST = 20
RECONNECT_EVERY_SECONDS = 3
LONGEST_DEPLOY_SECONDS = 10 * 60
"""How long pages are sent to reconnect after a newer server changes the database's schema."""

log = logging.getLogger("parlour")


class _GeventDatabase:
    """The database, used so that it never holds up the server, however slow it is."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._environ = environ
        self._database: Database | None = None
        # SQLite waits for its locks and its disk outside gevent, so it gets a real thread.
        self._thread = None if postgres_url(environ) else ThreadPool(1)
        self._places = BoundedSemaphore(CALLS_AT_ONCE)

    def run(self, *statements: str, **values: object) -> list[Rows]:
        database = self._database = self._database or open_database(self._environ)

        def rows_or_error() -> list[Rows] | Exception:
            try:
                return database.run(*statements, **values)
            except Exception as error:  # gevent would print whatever a pool's thread raises.
                return error

        too_slow = Unavailable("the store does not answer", is_outage=True)
        with gevent.Timeout(CALL_SECONDS, too_slow), self._places:
            result = rows_or_error() if self._thread is None else self._thread.apply(rows_or_error)
        if isinstance(result, Exception):
            raise result
        return result


class StoreCalls:
    """Runs the server's `StoreService`, and turns its answers into replies on the channel.

    The database may be a hosted program's own, so nothing is touched before the first call.
    `reconnect_pages` is called if a newer server changes the schema while this one runs.
    """

    def __init__(
        self, environ: Mapping[str, str], reconnect_pages: Callable[[], None] = lambda: None
    ) -> None:
        self.wrong_codes = PerAddress(WRONG_CODES_PER_MINUTE, WRONG_CODES_AT_FIRST)
        self._database = _GeventDatabase(environ)
        # Pruning's long reads must not hold up SQLite's one thread.
        self._for_pruning = self._database if postgres_url(environ) else _GeventDatabase(environ)
        self._service = StoreService(self._run)
        self._reconnect_pages = reconnect_pages
        self._upkeep: list[gevent.Greenlet] = []
        self._knew_schema = False
        self._last_logged = ""

    def answer(self, subscriber: Subscriber, address: str, message: Message) -> dict[str, Any]:
        """The fields of the reply to a program's call."""
        name = str(message.get("name"))
        if name == "join" and not self.wrong_codes.take(address):
            return {"refused": "Too many wrong codes. Wait a minute, then try again."}
        self._start_upkeep()
        reply = self._reply(subscriber, name, message)
        if name == "join" and "refused" not in reply:
            self.wrong_codes.give_back(address)
        return reply

    def leave(self, subscriber: Subscriber) -> None:
        self._service.leave(subscriber)

    def close(self) -> None:
        gevent.killall(self._upkeep)
        with gevent.Timeout(CLOSING_SECONDS, False):
            self._service.close(will_return=True)

    def _reply(self, subscriber: Subscriber, name: str, message: Message) -> dict[str, Any]:
        try:
            result = self._service.call(subscriber, name, message["arguments"])
        except NotFound:
            return {"not_found": True}
        except Refused as error:
            return {"refused": str(error)}
        except Unavailable as error:
            if self._last_logged != str(error):
                self._last_logged = str(error)
                log.warning("Games are not being saved: %s.", error)
            return {"unavailable": str(error)}
        except Exception as error:
            log.error("A store call failed with %s.", type(error).__name__)
            return {"unavailable": "the store could not take it"}
        if name == "save":
            self._last_logged = ""  # Saving works, so the next failure is news.
        return {"result": result}

    def _run(self, *statements: str, **values: object) -> list[Rows]:
        try:
            rows = self._database.run(*statements, **values)
        except NewerSchema:
            if self._knew_schema:
                self._knew_schema = False
                log.warning("A newer Parlour has changed the store. Pages are sent to reconnect.")
                self._reconnect_pages()  # At once, so that a move that was not saved is not shown.
                self._upkeep.append(gevent.spawn(self._keep_reconnecting_pages))
            raise
        self._knew_schema = True
        return rows

    def _keep_reconnecting_pages(self) -> None:
        """A page that reconnects may well land here again, until the deploy is over."""
        for _ in range(LONGEST_DEPLOY_SECONDS // RECONNECT_EVERY_SECONDS):
            gevent.sleep(RECONNECT_EVERY_SECONDS)
            self._reconnect_pages()

    def _start_upkeep(self) -> None:
        if not self._upkeep:
            self._service.start_heartbeat()
            self._upkeep = [
                gevent.spawn(_repeat, self._tick, TICK_SECONDS),
                gevent.spawn(_repeat, self._prune, PRUNE_EVERY_SECONDS),
            ]

    def _tick(self) -> None:
        self._service.probe()
        self._service.tick()

    def _prune(self) -> None:
        with suppress(Unavailable):
            pruning = Pruning(self._for_pruning.run, self._database.run)
            for _ in pruning.steps():
                gevent.sleep(PRUNING_PAUSE_SECONDS)
            self._service.is_full = pruning.is_full


def _repeat(task: Callable[[], None], pause: float) -> None:
    gevent.sleep(TICK_SECONDS)  # The visitor's own call goes first.
    while True:
        try:
            task()
        except Exception as error:
            log.error("The store's upkeep failed with %s.", type(error).__name__)
        gevent.sleep(pause)
