"""The games in a file: the list to choose from, and opening one of them."""

import re
from functools import lru_cache
from typing import Any

from ....engine.spelling import tidied
from ....engine.text import quoted, whole_number
from ...console.bookmark import Bookmark
from ...draw.controls import Button, Control, Text, Tile, Tiles
from ...draw.page import Page
from ...draw.paging import Pager
from ...matches.game_files import games_in, numbered_game, owner_of
from ...matches.saved_match import SavedMatch
from .. import routes
from ..arcade import Arcade
from ..commands import command
from ..routes import FileGame, Route
from ..screen import Screen
from .choosing import TITLE, FileScreen, UploadScreen
from .paths import path_of

GUIDE = "Type a game's number, or a name or date to look for."
NOT_UTF_8 = "Some letters of the names are lost: save the file as UTF-8 to keep them."

Label = tuple[str, str]
"""A game's players, and some details."""


def open_contents(arcade: Arcade, route: routes.FileContents) -> Screen | Route:
    """The list of the file's games, or the route to its game if it has only one."""
    console = arcade.console
    path = path_of(console, route.file)
    if path is None:
        return UploadScreen(arcade, route, lost_file=route.file)
    try:
        labels = _labels_of_upload(path) if console.host else _labels_of(path)
        if len(labels) > 1:
            return ContentsScreen(arcade, route, path, labels)
        game = FileGame(route.file)
        open_game(arcade, game, path)
    except ValueError as error:
        return after_failure(arcade, route, route.file, error)
    return route.goes_to(game)


def after_failure(arcade: Arcade, route: Route, file: str, error: ValueError) -> Screen | Route:
    """Where to go when the route's file could not be read."""
    if path_of(arcade.console, file) is None:  # The server dropped it just now, to make room.
        return UploadScreen(arcade, route, lost_file=file)
    arcade.console.say(str(error))
    return routes.ChooseFile()


def open_game(arcade: Arcade, game: FileGame, path: str) -> SavedMatch:
    """Reads the game, and makes it the open match. Raises ValueError with the cause."""
    match = numbered_game(path, game.number)
    if game.is_one_of_many and (owner := owner_of(path)) in match.full_names:
        match.set_owner(match.full_names.index(owner))
    is_first_sight = not arcade.console.bookmark.is_resuming
    if is_first_sight and "\N{REPLACEMENT CHARACTER}" in "".join(match.full_names):
        arcade.console.say(NOT_UTF_8, "faint")
    saved = SavedMatch(arcade.saved_games.store, match)
    arcade.keep_open(game, saved)
    return saved


def _labels_of(path: str) -> list[Label]:
    return [game.label() for game in games_in(path)]


@lru_cache(maxsize=1)
def _labels_of_upload(path: str) -> list[Label]:
    """`_labels_of`, cached: a large file takes seconds to list, and an upload never changes."""
    return _labels_of(path)


class ContentsScreen(FileScreen):
    """The list of a file's games, which can be searched by a name or a date."""

    def __init__(
        self, arcade: Arcade, route: routes.FileContents, path: str, labels: list[Label]
    ) -> None:
        super().__init__(arcade, route)
        self.file, self.goes_to = route.file, route.goes_to
        self.path = path
        self.labels = labels
        self.search = ""
        self.numbers: list[int] = []
        """The numbers of the games that match the search."""
        self.pager = Pager()

    def state(self) -> dict[str, Any]:
        return {"sought": self.search, "first": self.pager.first}

    def restore(self, bookmark: Bookmark) -> None:
        self.search = bookmark.recall("sought", "")
        self.numbers = self._matching(self.search)
        self.pager = Pager(bookmark.recall("first", 0))

    def page(self) -> Page:
        tiles = []
        for number in self.numbers:
            players, details = self.labels[number - 1]
            tiles.append(Tile(str(number), players, [details]))
        controls: list[Control] = [
            Text(GUIDE, drawn_text="To look for a name or a date, write it at the prompt."),
            Tiles(tiles, pager=self.pager),
        ]
        buttons = [Button("all", drawn_label="Show all games")] if self.search else []
        return Page(TITLE, controls, "number", self.command_row(), buttons)

    def handle(self, answer: str) -> Route | None:
        answer = tidied(answer)
        number = whole_number(answer) or 0
        if 1 <= number <= len(self.labels):
            return self._open(FileGame(self.file, number, is_one_of_many=True))
        if found := self._matching(answer):
            self.search, self.numbers, self.pager = answer, found, Pager()
        else:
            last = len(self.labels)
            self.console.say(f"No game has {quoted(answer)}. The numbers are 1 to {last}.")
        return None

    def _open(self, game: FileGame) -> Route | None:
        try:
            open_game(self.arcade, game, self.path)
        except ValueError as error:
            # If the server has dropped the file, the game's own route will ask the page for it.
            if path_of(self.console, self.file) == self.path:
                self.console.say(str(error))
                return None
        return self.goes_to(game)

    @command("more", "")
    def turn_page(self) -> None:
        self.pager.turn()

    @command("all")
    def clear_search(self) -> None:
        self.search, self.numbers, self.pager = "", self._matching(""), Pager()

    def _matching(self, search: str) -> list[int]:
        # PGN writes a date with dots, and the list with dashes.
        words = re.sub(r"(?<=\d)[./](?=\d)", "-", search).casefold().split()
        numbers = []
        for number, label in enumerate(self.labels, 1):
            text = " ".join(label).casefold()
            if all(word in text for word in words):
                numbers.append(number)
        return numbers
