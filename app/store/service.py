"""Answers players' store calls, and does the upkeep between them.

A web server has one service for all its visitors. A terminal with no server has its own.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from . import by_game, matches, players, saving
from .backlog import Backlog, Owner
from .circuit_breaker import CircuitBreaker
from .errors import Refused, Unavailable
from .heartbeat import Heartbeat
from .matches import MatchVersion
from .models import SaveRequest, StoredMatch, Summary
from .sql import Runner
from .subscriptions import Subscriber, Subscriptions

HEARTBEAT_SECONDS = 1.0

QUERIES: dict[str, Callable[..., Any]] = {
    "peek": matches.read,
    "settle": saving.save,
    "note_end_seen": matches.note_end_seen,
    "set_aside": matches.set_aside,
    "summaries": players.summaries,
    "tallies": players.tallies,
    **by_game.QUERIES,
}
"""The calls that subscribe to nothing. Each takes a runner, the player, and its own arguments."""


class StoreService:
    """A host's side of the store. `StoreClient`, in the arcade, has a method for each call."""

    def __init__(self, run: Runner, clock: Callable[[], float] = time.monotonic) -> None:
        self.is_full = False
        """Pruning could not make room, so no new game is taken."""
        self._clock = clock
        self._breaker = CircuitBreaker(run, clock, self._tell_of_outage)
        self._run = self._breaker.run
        self.backlog = Backlog(self._run)
        self.heartbeat = Heartbeat(self._run, host=os.urandom(8).hex())
        self._subscriptions = Subscriptions(self._run)
        self._to_retry: dict[Subscriber, str] = {}
        """Those whose call failed, each with the id of the match that it could not save, if any."""
        self._next_beat = 0.0

    @property
    def has_outage(self) -> bool:
        return bool(self._breaker.outage)

    @property
    def has_work(self) -> bool:
        """Something depends on `tick`, besides hearing of the same player's second tab."""
        subscriptions = self._subscriptions
        has_friends = subscriptions.in_games_with_friends() or subscriptions.follows_lists
        has_failures = self.backlog.owners or self._to_retry
        return bool(has_friends or has_failures or self.heartbeat.is_beating)

    def call(self, subscriber: Subscriber, name: str, arguments: dict[str, Any]) -> Any:
        """Raises StoreError. After Unavailable, the subscriber hears when to try again."""
        methods: dict[str, Callable[..., Any]] = {
            "save": self.save,
            "open": self.open,
            "join": self.join,
            "follow_summaries": self.follow_summaries,
            "leave": self.leave,
        }
        try:
            if name in methods:
                return methods[name](subscriber, **arguments)
            if name in QUERIES:
                return QUERIES[name](self._run, subscriber.player, **arguments)
        except Unavailable:
            self._to_retry[subscriber] = arguments["request"]["id"] if name == "save" else ""
            raise
        raise Refused("The store has no such call.")

    def save(self, subscriber: Subscriber, request: SaveRequest) -> StoredMatch:
        is_new = request["base"] == 0
        if is_new and self.is_full and not request["rematch_of"]:
            raise Unavailable("the store is full")
        try:
            stored = saving.save(self._run, subscriber.player, request)
        except Unavailable as error:
            # A rematch that cannot start is given up. Written later, it would take over the link.
            if (is_new and request["rematch_of"]) or self.backlog.add(subscriber.player, request):
                raise
            raise Unavailable(f"{error}, and the server has no room to hold it") from error
        self.backlog.discard(subscriber.player, request)
        if is_new:
            with suppress(Unavailable):
                players.make_room(self._run, subscriber.player)
        return self._subscribe(subscriber, stored)

    def open(
        self, subscriber: Subscriber, match_id: str, code: str | None = None, or_last: bool = False
    ) -> StoredMatch:
        """Reads a match and follows it. With `or_last`, its last copy will do in an outage."""
        owner = Owner(subscriber.player, match_id)
        self.backlog.write(only=owner)
        try:
            stored = matches.read(self._run, subscriber.player, match_id, code)
        except Unavailable:
            if not (or_last and subscriber.match and subscriber.match_id == match_id):
                raise
            stored = subscriber.match.copy()
            subscriber.on_news()  # It will read again, and so learn of the outage.
        stored["unsaved"] = self.backlog.take_actions(owner)
        return self._subscribe(subscriber, stored)

    def join(self, subscriber: Subscriber, code: str) -> StoredMatch:
        stored = matches.join(self._run, subscriber.player, code)
        stored["unsaved"] = self.backlog.take_actions(Owner(subscriber.player, stored["id"]))
        return self._subscribe(subscriber, stored)

    def follow_summaries(self, subscriber: Subscriber) -> list[Summary]:
        self._subscriptions.follow_list(subscriber)  # First, so that no change is missed.
        summaries = players.summaries(self._run, subscriber.player)
        subscriber.lists_live_game = any(
            summary["online"] and not summary["finished"] for summary in summaries
        )
        return summaries

    def leave(self, subscriber: Subscriber) -> None:
        self._to_retry.pop(subscriber, None)
        self._subscriptions.remove(subscriber)

    def start_heartbeat(self) -> None:
        """For a server that starts: an earlier one may have left clocks for it to take over."""
        self.heartbeat.is_beating = True

    def probe(self) -> None:
        """Ends an outage if the store answers. It may be slow, and no other call waits for it."""
        if self._breaker.probe():
            self._next_beat = 0.0

    def tick(self) -> None:
        """Does the upkeep. Call it several times a second, and never twice at once."""
        with suppress(Unavailable):
            if self._clock() >= self._next_beat:
                self._next_beat = self._clock() + HEARTBEAT_SECONDS
                self._each_second()
            else:
                with suppress(Unavailable):
                    self._report_presence()
                self._subscriptions.poll_games_with_friends()

    def close(self, *, will_return: bool) -> None:
        """Writes what is unsaved. With `will_return`, as for a restart, the clocks then wait."""
        with suppress(Unavailable):
            self.backlog.write()
            if self.heartbeat.is_beating and will_return:
                self.heartbeat.suspend()
            elif self.heartbeat.is_beating:
                self.heartbeat.stop()

    def _each_second(self) -> None:
        # Moves go first, so that a heartbeat never lets a flag fall on one made in time.
        self.backlog.write()
        with suppress(Unavailable):
            if self.heartbeat.is_beating:
                self.heartbeat.beat(self._unsaved_matches())
            self._report_presence()
            if self.heartbeat.is_beating:
                self.heartbeat.stop_if_idle()
        self._subscriptions.poll_everything()
        for subscriber, match_id in list(self._to_retry.items()):
            is_unsaved = Owner(subscriber.player, match_id) in self.backlog.owners
            if not (self.has_outage or is_unsaved):
                del self._to_retry[subscriber]
                subscriber.on_news()

    def _unsaved_matches(self) -> set[str]:
        """The ids of those with a move that waits, in the backlog or else in its own process."""
        in_backlog = {owner.match_id for owner in self.backlog.owners}
        return in_backlog | {match_id for match_id in self._to_retry.values() if match_id}

    def _report_presence(self) -> None:
        subscribers = self._subscriptions.in_games_with_friends()
        self.heartbeat.report({each.presence for each in subscribers if each.presence})

    def _subscribe(self, subscriber: Subscriber, stored: StoredMatch) -> StoredMatch:
        """Returns the match as it stands once the subscriber is at it."""
        if subscriber.match_id != stored["id"]:
            self.leave(subscriber)
        self._subscriptions.follow_match(subscriber, stored)
        presence = subscriber.presence
        if presence and presence not in self.heartbeat.reported:
            with suppress(Unavailable, Refused):
                self.heartbeat.arrive(presence)  # It may give time back, so read the clock again.
                latest = matches.read(self._run, presence.player, presence.match_id, presence.code)
                latest["unsaved"] = stored["unsaved"]
                stored = subscriber.match = latest
        self._subscriptions.publish(stored["id"], MatchVersion.of(stored), known_to=subscriber)
        return stored

    def _tell_of_outage(self) -> None:
        """Friends must know at once that moves cannot arrive, and again when they can."""
        for subscriber in self._subscriptions.in_games_with_friends():
            self._to_retry.setdefault(subscriber, "")
            subscriber.on_news()
