"""Makes the store's calls for the programs, so that a visitor costs no connection."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import gevent
from gevent.lock import BoundedSemaphore
from gevent.threadpool import ThreadPool

from ...channel import Message
from ...store.database import open_database, postgres_url
from ...store.errors import NotFound, Refused, Unavailable
from ...store.pruning import Pruning
from ...store.service import StoreService, Subscriber
from ...store.sql import Database, Rows
from .rates import PerAddress

CALL_SECONDS = 6
TICK_SECONDS = 0.2
PRUNE_EVERY_SECONDS = 60
PRUNING_PAUSE_SECONDS = 0.02
WRONG_CODES_PER_MINUTE = 10

log = logging.getLogger("parlour")


class _Line:
    """A database that never holds up the server, however slow it is."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._open = partial(open_database, environ)
        self._database: Database | None = None
        # SQLite waits for its locks and its disk outside gevent, so it gets a real thread.
        self._thread = None if postgres_url(environ) else ThreadPool(1)
        self._turns = BoundedSemaphore(4)

    def run(self, *statements: str, **values: object) -> list[Rows]:
        database = self._database = self._database or self._open()

        def caught() -> list[Rows] | Exception:
            try:
                return database.run(*statements, **values)
            except Exception as error:  # gevent would print whatever a pool's thread raises.
                return error

        too_slow = Unavailable("the store does not answer", is_outage=True)
        with gevent.Timeout(CALL_SECONDS, too_slow), self._turns:
            result = caught() if self._thread is None else self._thread.apply(caught)
        if isinstance(result, Exception):
            raise result
        return result


class StoreCalls:
    """The database may be a hosted program's own, so nothing is touched before the first call."""

    def __init__(self, environ: Mapping[str, str]) -> None:
        self._line = _Line(environ)
        self._side_line = self._line if postgres_url(environ) else _Line(environ)
        self._clerk = StoreService(self._line.run)
        self._chores: list[gevent.Greenlet] = []
        self._last_fault = ""
        self.wrong_codes = PerAddress(WRONG_CODES_PER_MINUTE, 2 * WRONG_CODES_PER_MINUTE)

    def answer(self, caller: Subscriber, address: str, message: Message) -> dict[str, Any]:
        """The fields of the reply to a program's call."""
        name = message.get("name")
        if name == "join" and not self.wrong_codes.take(address):
            return {"refused": "Too many wrong codes. Wait a minute, then try again."}
        if not self._chores:
            self._clerk.take_duty()
            self._chores = [
                gevent.spawn(_keep_doing, self._tick, TICK_SECONDS),
                gevent.spawn(_keep_doing, self._prune, PRUNE_EVERY_SECONDS),
            ]
        try:
            reply = {"result": self._clerk.call(caller, str(name), message["arguments"])}
            self._last_fault = "" if name == "save" else self._last_fault
        except NotFound:
            return {"not_found": True}
        except Refused as error:
            return {"refused": str(error)}
        except Unavailable as error:
            if self._last_fault != str(error):
                self._last_fault = str(error)
                log.warning("Games are not being saved: %s.", error)
            reply = {"unavailable": str(error)}
        except Exception as error:
            log.error("A store call failed with %s.", type(error).__name__)
            reply = {"unavailable": "the store could not take it"}
        if name == "join":
            self.wrong_codes.give_back(address)
        return reply

    def leave(self, caller: Subscriber) -> None:
        self._clerk.leave(caller)

    def close(self) -> None:
        gevent.killall(self._chores)
        with gevent.Timeout(2, False):
            self._clerk.close(will_return=True)

    def _tick(self) -> None:
        self._clerk.probe()
        self._clerk.tick()

    def _prune(self) -> None:
        with suppress(Unavailable):
            pruning = Pruning(self._side_line.run, self._line.run)
            for _ in pruning.steps():
                gevent.sleep(PRUNING_PAUSE_SECONDS)
            self._clerk.is_full = pruning.is_full


def _keep_doing(chore: Callable[[], None], pause: float) -> None:
    gevent.sleep(TICK_SECONDS)
    while True:
        try:
            chore()
        except Exception as error:
            log.error("The store's upkeep failed with %s.", type(error).__name__)
        gevent.sleep(pause)
