"""The screens that ask for a file: by its path in a terminal, or as an upload in a browser."""

from typing import Any

from ...console.bookmark import Bookmark
from ...console.console import Console
from ...console.info import InfoText
from ...console.monitor import Monitor
from ...draw.page import Page
from ...matches.game_files import MAX_FILE_BYTES
from .. import routes
from ..arcade import Arcade
from ..parts.text import text_body
from ..routes import Route
from ..screen import Screen
from .pasting import open_pasted, starts_a_game
from .paths import as_path, current_upload

TITLE = "Open a game"
WHAT_OPENS = f"a record that Parlour saved, or chess in PGN, of up to {MAX_FILE_BYTES // 10**6} MB"


def ask_for_file(arcade: Arcade, route: Route) -> Screen:
    return UploadScreen(arcade, route) if arcade.console.host else PathScreen(arcade, route)


class FileScreen(Screen):
    """A screen on the way to opening a file. They all have the same help."""

    def help(self) -> InfoText:
        several = (
            "A file of several games has a list. "
            "Type a game's number, or a name or date to look for."
        )
        return InfoText("Help", [f"Parlour opens {WHAT_OPENS}, to replay or review.", "", several])


class PathScreen(FileScreen):
    """Asks for the path of a file on this machine."""

    def page(self) -> Page:
        guide = f"Type the name of a file, or paste its text: {WHAT_OPENS}."
        body = text_body([guide], self.viewport)
        return Page(TITLE, body, "file", self.command_row())

    def handle(self, answer: str) -> Route | None:
        if starts_a_game(answer):
            return open_pasted(self.console, answer)
        return routes.FileContents(as_path(answer)) if answer else None

    def is_pasted(self, answer: str) -> bool:
        return starts_a_game(answer)


class UploadMonitor(Monitor):
    """Watches for a new file from the page."""

    def __init__(self, console: Console, old_name: str) -> None:
        self.console = console
        self.old_name = old_name

    def new_name(self) -> str:
        """The page's name for the new file, or "" until one has come."""
        name = current_upload(self.console).name
        return "" if name == self.old_name else name

    def catch_up(self) -> bool:
        return bool(self.new_name())


class UploadScreen(FileScreen):
    """Has the page show its file picker, and waits for the file.

    With `lost_file` it stands in for a route whose file the server no longer has. The page sends
    that file again if it can, and the route is then opened after all.
    """

    monitor: UploadMonitor

    def __init__(self, arcade: Arcade, route: Route, lost_file: str = "") -> None:
        super().__init__(arcade, route)
        self.lost_file = lost_file
        self._early_answer: str | None = None
        """What the player gave the lost file's screen, which was still showing."""

    def state(self) -> dict[str, Any]:
        return {**self.console.bookmark.state, "old": self.monitor.old_name}

    def restore(self, bookmark: Bookmark) -> None:
        # A file may come while this screen is parked, so the bookmark names the one before it.
        old_name = bookmark.recall("old", current_upload(self.console).name)
        if old_name == self.lost_file:  # It was sent again once before, and has been lost again.
            old_name = ""
        self.monitor = UploadMonitor(self.console, old_name)
        self.console.tell_host("wants_file", limit=MAX_FILE_BYTES, again=self.lost_file)

    def update(self) -> Route | None:
        name = self.monitor.new_name()
        if not name:
            return None
        self.console.clear_notice()
        self.console.drop_typing()
        self.console.bookmark.state["old"] = name
        if name != self.lost_file:
            return routes.FileContents(name)
        self.arcade.early_answer = self._early_answer
        return self.route()

    def page(self) -> Page:
        texts = [f"Choose a file, drop it here, or paste its text: {WHAT_OPENS}."]
        if self.viewport.is_touch:
            texts = [f"Choose a file, or paste its text: {WHAT_OPENS}."]
        if not self.viewport.is_on_page:
            texts = ["A file can be opened only from Parlour's own page."]
        elif self.lost_file:
            texts.insert(0, "The server no longer has your file.")
        return Page(TITLE, text_body(texts, self.viewport), "file", self.command_row())

    def handle(self, answer: str) -> None:
        self._early_answer = answer
        self.console.say("Choose a file or paste a game, or type menu.")

    def close(self) -> None:
        if not self.console.is_parked:
            self.console.tell_host("wants_file", limit=0)
