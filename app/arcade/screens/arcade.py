"""What every screen is given: the console, the saved games, and the match that is open."""

from contextlib import suppress
from typing import TYPE_CHECKING

from ...store.errors import StoreError
from ..console.console import Console
from ..matches.saved_games import SavedGames
from . import routes
from .routes import Source, StoredGame

if TYPE_CHECKING:  # The menu comes up sooner without it.
    from ..matches.saved_match import SavedMatch


class Arcade:
    """One player's visit to the arcade.

    It keeps the open match while the player goes between its screens. A route holds only the
    match's id, and play must go on even when the store cannot be reached to look that up.
    """

    def __init__(self, console: Console, saved_games: SavedGames, seed: int | None = None) -> None:
        self.console = console
        self.saved_games = saved_games
        self.seed = seed
        self.last_flip: tuple[Source, bool] | None = None
        """Whether the board was turned round, so that a review and its replay show one side."""
        self.early_answer: str | None = None
        """An answer that came before its screen was ready. The next screen takes it."""
        self._source: Source | None = None
        self._match: SavedMatch | None = None

    def play(self, saved: "SavedMatch") -> routes.Play:
        """Makes `saved` the open match, and gives the route to its board."""
        route = routes.Play(saved.id, saved.code)
        self.keep_open(route.source, saved)
        return route

    def keep_open(self, source: Source, saved: "SavedMatch") -> None:
        self._source, self._match = source, saved

    def already_open(self, source: Source) -> "SavedMatch | None":
        return self._match if source == self._source else None

    def open_stored(self, source: StoredGame) -> "SavedMatch":
        """The match, from the store unless it is open already. Raises StoreError."""
        if saved := self.already_open(source):
            return saved
        if source.is_present:
            saved = self.saved_games.open(source.id, source.code)
        else:
            saved = self.saved_games.peek(source.id, source.code)
        self.keep_open(source._replace(code=saved.code), saved)
        return saved

    def close_match(self) -> None:
        """Forgets the open match. If the player was at it, their friend sees them leave."""
        source, saved = self._source, self._match
        self._source = self._match = None
        if saved and not saved.is_saved:
            self.console.say(f"That game was not saved when you left it: {saved.store_error}.")
        if saved and isinstance(source, StoredGame) and source.is_present:
            with suppress(StoreError, OSError):
                saved.store.leave()
