"""A host's dealings with the store: its players' calls, their presence, and news of their games.

The server has one clerk for all its visitors. A terminal with no server has its own.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from . import daily, matches, players
from .backlog import Backlog
from .errors import Refused, Unavailable
from .heartbeat import Heartbeat, Place
from .matches import MatchVersion
from .models import SaveRequest, StoredMatch
from .sql import Runner

REPORT_SECONDS = 1.0
PROBE_SECONDS = 0.3


class Subscriber:
    """One tab, or one terminal. It follows the match that it last opened, joined or saved."""

    def __init__(self, player: str, on_news: Callable[[], None]) -> None:
        self.player = player
        self.on_news = on_news
        self.is_here = True
        self.last: StoredMatch | None = None

    @property
    def match_id(self) -> str:
        return self.last["id"] if self.last else ""

    @property
    def code(self) -> str | None:
        return self.last["code"] if self.last else None

    @property
    def is_watching(self) -> bool:
        return self.last is not None and self.last["role"] is None

    @property
    def place(self) -> Place | None:
        """Where a friend should see that it is here."""
        is_present = self.is_here and not self.is_watching
        return Place(self.match_id, self.code, self.player) if self.code and is_present else None


class StoreService:
    def __init__(self, run: Runner, clock: Callable[[], float] = time.monotonic) -> None:
        self.is_full = False
        self._runner = run
        self._clock = clock
        self._attendance = Heartbeat(self._run, os.urandom(8).hex())
        self._followers: dict[str, set[Subscriber]] = {}
        self._pulses: dict[str, MatchVersion] = {}
        self._attending: set[Place] = set()
        self.backlog = Backlog(self._run)
        self._troubled: dict[Subscriber, str] = {}
        """Those whose call failed, each with the match of any draft that it left."""
        self.outage = ""
        self._is_on_duty = self._is_needed = False
        self._next_report = self._next_probe = 0.0

    @property
    def has_work(self) -> bool:
        """Something depends on `tick` besides hearing of a second tab."""
        is_online = any(caller.code for caller in self._callers())
        return bool(is_online or self.backlog.drafts or self._troubled or self._is_on_duty)

    def call(self, caller: Subscriber, name: str, arguments: dict[str, Any]) -> Any:
        """Raises StoreError. After Unavailable, the caller hears when to try again."""
        calls: dict[str, Callable[..., Any]] = {
            "save": self._save,
            "open": self._open,
            "join": self._join,
        }
        plain: dict[str, Callable[..., Any]] = {
            "peek": matches.read,
            "settle": matches.save,
            "note_end_seen": matches.note_end_seen,
            "set_aside": matches.set_aside,
            "summaries": players.summaries,
            "tallies": players.tallies,
            "days": daily.days,
        }
        if name == "leave":
            return self.leave(caller)
        try:
            if name in calls:
                return self._follow(caller, calls[name](caller, **arguments))
            if name in plain:
                return plain[name](self._run, caller.player, **arguments)
        except Unavailable:
            self._troubled[caller] = arguments["draft"]["id"] if name == "save" else ""
            raise
        raise Refused("The store has no such call.")

    def leave(self, caller: Subscriber) -> None:
        self._troubled.pop(caller, None)
        self._followers.get(caller.match_id, set()).discard(caller)
        if not self._followers.get(caller.match_id):
            self._followers.pop(caller.match_id, None)
            self._pulses.pop(caller.match_id, None)
        caller.last = None

    def take_duty(self) -> None:
        """Looks for clocks that an earlier server left waiting, and stays while there are any."""
        self._is_on_duty = True

    def probe(self) -> None:
        """Ends an outage if the store answers. It may be slow, and no other call waits for it."""
        if self.outage and self._clock() >= self._next_probe:
            try:
                self._runner("UPDATE parlour_schema SET version = version WHERE FALSE")
                self.outage = ""
            except Unavailable as error:
                self.outage = str(error) if error.is_outage else ""
            self._next_report, self._next_probe = 0.0, self._clock() + PROBE_SECONDS

    def tick(self) -> None:
        """To be called several times a second, and never twice at once."""
        is_due = self._clock() >= self._next_report
        with suppress(Unavailable):
            if is_due:
                self._next_report = self._clock() + REPORT_SECONDS
                # Moves go first, so that a report never lets a flag fall on one made in time.
                self.backlog.write()
            with suppress(Unavailable):
                self._keep_attendance(reports=is_due)
            groups = self._followers.items()
            if ids := [key for key, group in groups if is_due or any(c.code for c in group)]:
                for match_id, pulse in matches.pulses(self._run, ids).items():
                    self._spread(match_id, pulse)
            for caller, match_id in list(self._troubled.items()):
                if (
                    is_due
                    and not self.outage
                    and (caller.player, match_id) not in self.backlog.owners
                ):
                    del self._troubled[caller]
                    caller.on_news()

    def close(self, *, will_return: bool) -> None:
        """A server that restarts stops its players' clocks. A terminal that is left does not."""
        with suppress(Unavailable):
            self.backlog.write()
            if self._is_on_duty:
                (self._attendance.dismiss if will_return else self._attendance.retire)()

    def _save(self, caller: Subscriber, draft: SaveRequest) -> StoredMatch:
        if draft["base"] == 0 and self.is_full and not draft["sequel_of"]:
            raise Unavailable("the store is full")
        try:
            saved = matches.save(self._run, caller.player, draft)
        except Unavailable:
            self.backlog.keep(caller.player, draft)
            raise
        self.backlog.release(caller.player, draft)
        if draft["base"] == 0:
            with suppress(Unavailable):
                players.make_room(self._run, caller.player)
        return saved

    def _open(
        self, caller: Subscriber, match_id: str, code: str | None = None, or_last: bool = False
    ) -> StoredMatch:
        """With `or_last`, a screen that was parked comes back even while the store is down."""
        self.backlog.write(only=(caller.player, match_id))
        try:
            saved = matches.read(self._run, caller.player, match_id, code)
        except Unavailable:
            if not (or_last and caller.last and caller.match_id == match_id):
                raise
            saved = caller.last.copy()
            caller.on_news()
        return self._with_unsaved(caller, saved)

    def _join(self, caller: Subscriber, code: str) -> StoredMatch:
        return self._with_unsaved(caller, matches.join(self._run, caller.player, code))

    def _with_unsaved(self, caller: Subscriber, saved: StoredMatch) -> StoredMatch:
        saved["unsaved"] = self.backlog.take_acts((caller.player, saved["id"]))
        return saved

    def _follow(self, caller: Subscriber, saved: StoredMatch) -> StoredMatch:
        if caller.match_id != saved["id"]:
            self.leave(caller)
            self._followers.setdefault(saved["id"], set()).add(caller)
        caller.last = saved
        if (place := caller.place) and place not in self._attending:
            with suppress(Unavailable, Refused):
                self._arrive(place)
                latest = matches.read(self._run, caller.player, place.match_id, place.code)
                saved = caller.last = latest | {"unsaved": saved["unsaved"]}
        self._spread(saved["id"], MatchVersion.of(saved), known_to=caller)
        return saved

    def _spread(
        self, match_id: str, pulse: MatchVersion, known_to: Subscriber | None = None
    ) -> None:
        last = self._pulses.get(match_id)
        if (
            match_id in self._followers
            and pulse != last
            and not (last and pulse.revision < last.revision)
        ):
            self._pulses[match_id] = pulse
            for caller in self._followers[match_id] - {known_to}:
                caller.on_news()

    def _keep_attendance(self, *, reports: bool) -> None:
        wanted = {place for caller in self._callers() if (place := caller.place)}
        if reports and self._is_on_duty:
            was_known, self._is_needed = self._attendance.report(
                [key for _, key in self.backlog.owners]
            )
            self._attending = self._attending if was_known else set()
        for place in wanted - self._attending:
            self._arrive(place)
        links = {place[1:] for place in wanted}
        for place in self._attending - wanted:
            if place[1:] not in links:
                self._attendance.depart(place)
            self._attending.discard(place)
        if reports and self._is_on_duty and not (wanted or self._attending or self._is_needed):
            self._is_on_duty = False
            self._attendance.retire()

    def _arrive(self, place: Place) -> None:
        was_known = self._attendance.arrive(place)
        self._attending = (self._attending if was_known else set()) | {place}
        self._is_on_duty = True

    def _callers(self) -> list[Subscriber]:
        return [caller for group in self._followers.values() for caller in group]

    def _run(self, *statements: str, **values: object) -> list[list[Any]]:
        """During an outage it fails at once, so that no player's move waits on a dead store."""
        if self.outage:
            raise Unavailable(self.outage)
        try:
            return self._runner(*statements, **values)
        except Unavailable as error:
            if error.is_outage and not self.outage:
                self.outage = str(error)
                friends = [caller for caller in self._callers() if caller.code]
                self._troubled = dict.fromkeys(friends, "") | self._troubled
                for caller in friends:
                    caller.on_news()
            raise
