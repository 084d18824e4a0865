"""Which tabs are looking at what, so that each is told when its screen is out of date."""

from collections.abc import Callable

from . import matches, players
from .heartbeat import Presence
from .matches import MatchVersion
from .models import StoredMatch
from .players import ListVersion
from .sql import Runner


class Subscriber:
    """One tab, or one terminal. It follows one match, or its player's list of games."""

    def __init__(self, player: str, on_news: Callable[[], None]) -> None:
        self.player = player
        self.on_news = on_news
        """Called when what it follows has changed, or when a failed call may be tried again."""
        self.is_here = True
        """False while the tab's connection is down."""
        self.match: StoredMatch | None = None
        """The match that it follows, as it was last read."""
        self.lists_live_game = False
        """The list that it follows has an unfinished game for friends."""

    @property
    def match_id(self) -> str:
        return self.match["id"] if self.match else ""

    @property
    def code(self) -> str | None:
        return self.match["code"] if self.match else None

    @property
    def expects_friend(self) -> bool:
        """A friend may change its screen at any time."""
        return bool(self.code) or self.lists_live_game

    @property
    def is_watching(self) -> bool:
        """It is a spectator of its match."""
        return self.match is not None and self.match["role"] is None

    @property
    def presence(self) -> Presence | None:
        """The game at which a friend should see that this player is here."""
        if self.code and self.is_here and not self.is_watching:
            return Presence(self.match_id, self.code, self.player)
        return None


class Subscriptions:
    """All of one host's subscribers. Other hosts' writes are found by polling the store."""

    def __init__(self, run: Runner) -> None:
        self._run = run
        self._by_match: dict[str, set[Subscriber]] = {}
        self._match_versions: dict[str, MatchVersion] = {}
        self._list_versions: dict[Subscriber, ListVersion] = {}

    @property
    def follows_lists(self) -> bool:
        return bool(self._list_versions)

    def in_games_with_friends(self) -> list[Subscriber]:
        return [each for group in self._by_match.values() for each in group if each.code]

    def follow_match(self, subscriber: Subscriber, stored: StoredMatch) -> None:
        if subscriber.match_id != stored["id"]:
            self.remove(subscriber)
            self._by_match.setdefault(stored["id"], set()).add(subscriber)
        subscriber.match = stored

    def follow_list(self, subscriber: Subscriber) -> None:
        """A list with no game for friends in it is not polled, since no friend can change it."""
        self.remove(subscriber)
        version = players.list_versions(self._run, [subscriber.player]).get(subscriber.player)
        if version:
            self._list_versions[subscriber] = version

    def remove(self, subscriber: Subscriber) -> None:
        match_id = subscriber.match_id
        self._by_match.get(match_id, set()).discard(subscriber)
        if not self._by_match.get(match_id):
            self._by_match.pop(match_id, None)
            self._match_versions.pop(match_id, None)
        self._list_versions.pop(subscriber, None)
        subscriber.match = None
        subscriber.lists_live_game = False

    def publish(
        self, match_id: str, version: MatchVersion, known_to: Subscriber | None = None
    ) -> None:
        """Tells a match's subscribers, if that version is news."""
        last = self._match_versions.get(match_id)
        if match_id not in self._by_match or version == last:
            return
        if last and version.revision < last.revision:
            return  # A slow poll was answered after a later save.
        self._match_versions[match_id] = version
        for subscriber in self._by_match[match_id] - {known_to}:
            subscriber.on_news()

    def poll_games_with_friends(self) -> None:
        self._poll_matches({each.match_id for each in self.in_games_with_friends()})

    def poll_everything(self) -> None:
        self._poll_matches(set(self._by_match))
        self._poll_lists()

    def _poll_matches(self, ids: set[str]) -> None:
        if ids:
            for match_id, version in matches.versions(self._run, ids).items():
                self.publish(match_id, version)

    def _poll_lists(self) -> None:
        polled = [each for each in self._list_versions if each.is_here]
        if not polled:
            return
        latest = players.list_versions(self._run, {each.player for each in polled})
        for subscriber in polled:
            version = latest.get(subscriber.player, ())
            has_left = subscriber not in self._list_versions
            if not has_left and version != self._list_versions[subscriber]:
                self._list_versions[subscriber] = version
                subscriber.on_news()
