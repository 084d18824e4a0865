"""How long a player's games are kept, and how many. docs/saves.md states the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from .by_game import is_pinned
from .sql import Runner

DAY = 24 * 60 * 60
DAYS_UNTOUCHED = 180
DAYS_OF_WARNING = 30
KEPT_PER_PLAYER = {
    "unfinished games": 20,
    "invitations": 20,
    "finished games": 100,
    "damaged games": 20,
    "unstarted games": 5,
}

# Conditions on a row of parlour_matches.
HAS_FRIEND = "EXISTS (SELECT 1 FROM parlour_members WHERE match_id = id AND role = 1)"
SOMEONE_IS_AT_IT = "EXISTS (SELECT 1 FROM parlour_presence p WHERE p.code = parlour_matches.code)"


class OwnGame(NamedTuple):
    """The facts that decide how long one of a player's games is kept."""

    id: str
    game: str
    status: str
    moves: int
    code: str | None
    has_friend: bool
    seconds_untouched: float

    @property
    def is_listed(self) -> bool:
        """A game in which nothing has happened is left out of its player's list."""
        if self.status == "damaged":
            return False
        if self.moves or self.has_friend:
            return True
        return self.code is not None if self.status == "playing" else is_pinned(self.game, self.id)

    @property
    def kind(self) -> str:
        """The limit of KEPT_PER_PLAYER that it counts towards, if any."""
        if self.has_friend or is_pinned(self.game, self.id):
            return ""
        if self.status == "damaged":
            return "damaged games"
        if self.moves:
            return "finished games" if self.status == "finished" else "unfinished games"
        if self.code and self.status == "playing":
            return "invitations"
        return "unstarted games"


def surplus(newest_first: Sequence[OwnGame], room_for: int = 0) -> list[OwnGame]:
    """The games that are over their kind's limit, or will be after `room_for` more."""
    found = []
    for kind, limit in KEPT_PER_PLAYER.items():
        games = [game for game in newest_first if game.kind == kind]
        found += games[limit - room_for :]
    return found


def warnings(newest_first: Sequence[OwnGame]) -> dict[str, str]:
    """Why each game that will soon be pruned is to go, by id, so that its player can be told."""
    reasons = {}
    for game in newest_first:
        days_left = max(DAYS_UNTOUCHED - int(game.seconds_untouched / DAY), 0)
        if days_left <= DAYS_OF_WARNING:
            how_long = f"{days_left} more days" if days_left > 1 else "a day at most"
            reasons[game.id] = f"it is kept for {how_long}"
    for game in surplus(newest_first, room_for=1):
        reasons[game.id] = f"only your newest {KEPT_PER_PLAYER[game.kind]} {game.kind} are kept"
    return reasons


def delete(run: Runner, ids: list[str], condition: str) -> None:
    """Deletes those games, except any that is locked, in use, or no longer meets `condition`."""
    run(
        f"""DELETE FROM parlour_matches WHERE id IN (
            SELECT id FROM parlour_matches
            WHERE id IN :ids AND {condition} AND NOT {SOMEONE_IS_AT_IT} :skip_locked)""",
        ids=ids,
    )
