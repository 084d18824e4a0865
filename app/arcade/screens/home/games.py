"""The list of all a player's saved games."""

import time
from typing import Any

from ....engine.game import IllegalMove
from ....engine.spelling import tidied
from ....engine.text import whole_number
from ....store.errors import Refused
from ....store.models import Summary
from ...console.bookmark import Bookmark
from ...draw.controls import Tile, Tiles
from ...draw.page import Page
from ...draw.paging import Pager
from .. import routes
from ..arcade import Arcade
from ..commands import command
from ..parts import lists
from ..play.rematches import ask_for_rematch
from ..routes import Route, StoredGame
from ..screen import Screen


class GamesScreen(Screen):
    """The player's games by number: first those to continue, and then the finished ones."""

    introduction = "Type a game's number to go on with it, or to replay it if it is over."

    def __init__(self, arcade: Arcade, route: Route) -> None:
        super().__init__(arcade, route)
        self.games = arcade.saved_games.summaries()
        if not self.games:
            raise Refused("You have no games yet.")
        self.pager = Pager()

    def state(self) -> dict[str, Any]:
        return {"first": self.pager.first, "ids": [lists.short_id(game) for game in self.games]}

    def restore(self, bookmark: Bookmark) -> None:
        self.games = lists.in_order_of(bookmark.recall("ids", list[str]()), self.games)
        self.pager = Pager(bookmark.recall("first", 0))

    def page(self) -> Page:
        notices = lists.pruning_warnings(self.games)
        tiles = Tiles([self._tile(index) for index in range(len(self.games))], pager=self.pager)
        return Page("Your games", [tiles], "number", self.command_row(), notices=notices)

    def _tile(self, index: int) -> Tile:
        game = self.games[index]
        status = lists.status_of(game)
        if not status and not game["finished"]:
            status = lists.length_of(game)
        opponent = game["opponent"] or game["caption"]
        if game["online"] and game["opponent"]:
            opponent = f"v {opponent}"
        day = time.localtime(game["updated"])
        date = f"{day.tm_mday} {time.strftime('%b %Y', day)}"
        tile = lists.summary_tile(str(index + 1), game, self.viewport, status, opponent)
        group = "Replay, review or save" if game["finished"] else "Continue"
        return tile._replace(date=date, group=group)

    def handle(self, answer: str) -> Route:
        game = self._numbered(answer)
        if game["finished"] and not game["offer"]:
            return routes.Replay(StoredGame(game["id"], is_present=False))
        return routes.Play(game["id"])

    @command("review", help="see where that game turned", takes_text=True, example="2")
    def review(self, number: str) -> Route:
        return routes.Review(StoredGame(self._numbered(number)["id"], is_present=False))

    @command("rematch", help="play that game again", takes_text=True, example="2")
    def rematch(self, number: str) -> Route:
        return ask_for_rematch(self.arcade, self._numbered(number)["id"])

    @command("more")
    def turn_page(self) -> None:
        self.pager.turn()

    def _numbered(self, typed: str) -> Summary:
        number, last = whole_number(tidied(typed)) or 0, len(self.games)
        if not 1 <= number <= last:
            raise IllegalMove(
                f"Type a number from 1 to {last}, review or rematch and a number, or menu."
            )
        return self.games[number - 1]
