"""Saves that could not be written yet. The host keeps them, so they outlast a game's process."""

from contextlib import suppress
from typing import Any, NamedTuple

from . import saving
from .errors import Refused, Unavailable
from .models import SaveRequest
from .sql import Runner

MAX_KEPT = 300
"""Past this many, a new save is turned away. None that was taken is dropped to make room."""
MAX_FAILURES_A_ROUND = 2


class Owner(NamedTuple):
    """Whose save it is, and of which match."""

    player: str
    match_id: str


class Backlog:
    """The latest unwritten save of each writer, which is tried again until the store takes it."""

    def __init__(self, run: Runner) -> None:
        self._run = run
        self._requests: dict[tuple[Owner, str], SaveRequest] = {}
        self.to_redo: dict[Owner, list[Any]] = {}
        """The actions of saves that came too late, for the player's next process to do again."""

    @property
    def owners(self) -> set[Owner]:
        return {owner for owner, _ in self._requests}

    def add(self, player: str, request: SaveRequest) -> bool:
        """Keeps the save, in place of its writer's last. Returns False if there is no room."""
        key = _key(player, request)
        if key not in self._requests and len(self._requests) + len(self.to_redo) >= MAX_KEPT:
            return False
        self._requests[key] = request
        return True

    def discard(self, player: str, request: SaveRequest) -> None:
        self._requests.pop(_key(player, request), None)

    def take_actions(self, owner: Owner) -> list[Any]:
        """All that the player was shown to have done in the match, and the store does not have."""
        actions = self.to_redo.pop(owner, [])
        for (each_owner, _), request in self._requests.items():
            if each_owner == owner:
                actions += request["actions"]
        return actions

    def write(self, only: Owner | None = None) -> None:
        """Tries the saves again: all of them, or one owner's."""
        failures = 0
        for key in list(self._requests):
            owner, _ = key
            if only and owner != only:
                continue
            try:
                self._write(key)
            except Unavailable:
                # It goes to the back, so that a locked row holds up no other game for long.
                if key in self._requests:
                    self._requests[key] = self._requests.pop(key)
                failures += 1
                if failures == MAX_FAILURES_A_ROUND:
                    return

    def _write(self, key: tuple[Owner, str]) -> None:
        # While a write waits for the database, other calls may replace or remove any request.
        request = self._requests.get(key)
        if request is None:
            return
        owner, _ = key
        with suppress(Refused):
            stored = saving.save(self._run, owner.player, request)
            if stored["document"] != request["document"]:
                self.to_redo.setdefault(owner, []).extend(request["actions"])
        if self._requests.get(key) is request:
            del self._requests[key]


def _key(player: str, request: SaveRequest) -> tuple[Owner, str]:
    return Owner(player, request["id"]), request["writer"]
