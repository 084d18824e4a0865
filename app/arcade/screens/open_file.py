"""Opens a file of games: from this machine's disk, or from the visitor's browser.

A *source* names a file and a game in it, for a bookmark. It comes back from the browser, so there
its `file` is only the page's name for an upload, and never a path.
"""

import os
from typing import NoReturn

from ...engine.match import Match
from ...engine.text import whole_number
from ..console.bookmark import Place
from ..console.dialogue import Console, Parked, Reading
from ..draw.page import Page
from ..draw.spans import paragraphs
from ..matches.game_files import MAX_FILE_BYTES, games_in, numbered_game, opened
from ..matches.saved_match import SavedMatch
from ..matches.store_client import StoreClient
from .file_list import Label, choose_number
from .saved_games import LIST_COMMANDS
from .switch import Screen, Switch

WHAT_OPENS = f"a record that Parlour saved, or chess in PGN, of up to {MAX_FILE_BYTES // 10**6} MB"
NOT_UTF_8 = "Some letters of the names are lost: save the file as UTF-8 to keep them."
HELP = Reading(
    "Help",
    (
        f"Parlour opens {WHAT_OPENS}, to replay or review.",
        "",
        "A file of several games has a list. Type a game's number, or a name or date to look for.",
    ),
)


class _Arrival:
    """Watches for a file from the page."""

    is_urgent = False

    def __init__(self, console: Console, old: str) -> None:
        self._console = console
        self._old = old

    def may_park(self, *, is_idle: bool) -> bool:
        return True

    def is_due(self) -> bool:
        return False

    def catch_up(self) -> bool:
        return _upload(self._console)[0] not in ("", self._old)


class Opener:
    def __init__(self, console: Console, store: StoreClient) -> None:
        self._console = console
        self._store = store
        self._listed: tuple[str, list[Label]] = ("", [])

    def ask(self, path: str = "") -> NoReturn:
        """Until a file has been opened. `path`, as it was typed, is the first to try."""
        console = self._console
        console.topics = {"help": HELP, "rules": HELP}
        while True:
            console.bookmark.move_to({"open": True})
            file = self._await_upload() if console.host else as_path(path) or self._ask_for_path()
            try:
                self.follow({"file": file})
            except ValueError as error:
                console.say(str(error))
                path = ""

    def follow(self, source: Place) -> NoReturn:
        """Goes to the game that `source` names, or else to the list. Raises ValueError."""
        file, number = str(source["file"]), whole_number(str(source.get("number")))
        screen: Screen = "review" if source.get("screen") == "review" else "replay"
        self._console.topics = {"help": HELP, "rules": HELP}
        path = self._path_of(file)
        if number:
            match = numbered_game(path, number)
            is_one_of_many = source.get("many") is True
        else:
            match, number = self._choose(path, {"file": file, "screen": screen})
            is_one_of_many = len(self._listed[1]) > 1
        if "number" not in source:
            tell_of_lost_letters(self._console, match)
        raise Switch(
            screen,
            SavedMatch(self._store, match),
            whole_number(str(source.get("step"))) or 0,
            {"file": file, "number": number, "many": is_one_of_many},
        )

    def _choose(self, path: str, place: Place) -> tuple[Match, int]:
        console = self._console
        if self._listed[0] != path or not console.host:
            games = games_in(path)
            first = next(games)
            self._listed = path, [first.label(), *(game.label() for game in games)]
            if len(self._listed[1]) == 1:
                return opened(first, 1), 1
        console.bookmark.move_to(place)
        while True:
            number = choose_number(console, self._listed[1])
            try:
                return numbered_game(path, number), number
            except ValueError as error:
                console.say(str(error))

    def _path_of(self, file: str) -> str:
        """A visit that has lost the file asks the page for it again."""
        if not self._console.host:
            return file
        if _upload(self._console)[0] != file and (other := self._await_upload(file)) != file:
            self.follow({"file": other})
        return _upload(self._console)[1]

    def _await_upload(self, lost: str = "") -> str:
        console, bookmark = self._console, self._console.bookmark
        texts = [f"Choose a file below, or paste its text: {WHAT_OPENS}."]
        if not console.screen.is_on_page:
            texts = ["A file can be opened only from Parlour's own page."]
        elif lost:
            texts = ["The server no longer has your file.", *texts]
        # A file may come while no process is here, so the one before it is remembered.
        old = bookmark.recall("old", _upload(console)[0])
        bookmark.state["old"] = old
        arrival, page = _Arrival(console, old), self._page(texts)
        console.tell_host("wants_file", limit=MAX_FILE_BYTES, again=lost)
        is_parked = False
        try:
            while not arrival.catch_up():
                if console.ask_or_hear(lambda: page, arrival) is not None:
                    console.say("Choose a file or paste a game, or type menu.")
        except Parked:
            is_parked = True
            raise
        finally:
            if not is_parked:
                console.tell_host("wants_file", limit=0)
        console.hush()
        console.drop_typing()
        bookmark.state["old"] = file = _upload(console)[0]
        return file

    def _ask_for_path(self) -> str:
        page = self._page([f"Type the name of a file: {WHAT_OPENS}."])
        while not (answer := self._console.ask(lambda: page)):
            pass
        return as_path(answer)

    def _page(self, texts: list[str]) -> Page:
        console = self._console
        return Page(
            "Open a game",
            lambda rows: [[], *paragraphs(texts, console.screen.prose_width)],
            "file",
            LIST_COMMANDS,
        )


def tell_of_lost_letters(console: Console, match: Match) -> None:
    if "\ufffd" in "".join(match.full_names):
        console.say(NOT_UTF_8, "faint")


def as_path(typed: str) -> str:
    """A file that is dragged to a terminal comes with quotes, or with its spaces escaped."""
    return os.path.expanduser(typed.strip().strip("'\"").replace("\\ ", " "))


def _upload(console: Console) -> tuple[str, str]:
    """The page's name for the file that the server has, and its path."""
    reply = console.host.ask("file") if console.host else {}
    return reply.get("file", ""), reply.get("path", "")
