"""Drafts that were shown and could not be written. Kept by the host, they outlast a process."""

from contextlib import suppress
from typing import Any

from . import matches
from .errors import Refused, Unavailable
from .models import SaveRequest
from .sql import Runner

MAX_KEPT = 300
MAX_FAILURES_A_ROUND = 2

Owner = tuple[str, str]
"""A player and a match."""


class Backlog:
    def __init__(self, run: Runner) -> None:
        self._run = run
        self.drafts: dict[tuple[Owner, str], SaveRequest] = {}
        """The latest of each writer."""
        self.overtaken: dict[Owner, list[Any]] = {}
        """The acts of those that proved stale, for the player's next process to do again."""

    @property
    def owners(self) -> set[Owner]:
        return {owner for owner, _ in self.drafts}

    def keep(self, player: str, draft: SaveRequest) -> None:
        key = ((player, draft["id"]), draft["writer"])
        if key in self.drafts or len(self.drafts) < MAX_KEPT:
            self.drafts[key] = draft

    def release(self, player: str, draft: SaveRequest) -> None:
        self.drafts.pop(((player, draft["id"]), draft["writer"]), None)

    def take_acts(self, owner: Owner) -> list[Any]:
        waiting = [draft["acts"] for key, draft in self.drafts.items() if key[0] == owner]
        return [act for acts in (self.overtaken.pop(owner, []), *waiting) for act in acts]

    def write(self, only: Owner | None = None) -> None:
        """Games whose rows are stuck take turns, so that they hold up nothing else for long."""
        failures = 0
        for key in [key for key in self.drafts if only in (None, key[0])]:
            try:
                self._write(key)
            except Unavailable:
                if key in self.drafts:
                    self.drafts[key] = self.drafts.pop(key)
                if (failures := failures + 1) == MAX_FAILURES_A_ROUND:
                    return

    def _write(self, key: tuple[Owner, str]) -> None:
        if (draft := self.drafts.get(key)) is None:
            return
        owner = key[0]
        with suppress(Refused):
            if matches.save(self._run, owner[0], draft)["document"] != draft["document"]:
                self.overtaken = dict(list(self.overtaken.items())[-MAX_KEPT:])
                self.overtaken[owner] = [*self.overtaken.get(owner, []), *draft["acts"]]
        if self.drafts.get(key) is draft:
            del self.drafts[key]
