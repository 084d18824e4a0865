"""The screen that holds a returning player's place until the store answers."""

from typing import Any

from ..console.monitor import Monitor
from ..draw.page import Page
from .arcade import Arcade
from .parts.text import text_body
from .routes import Route
from .screen import Screen


class StoreMonitor(Monitor):
    """Waits for the server to say that the store is worth trying again."""

    def may_park(self, *, is_idle: bool) -> bool:
        return is_idle

    def catch_up(self) -> bool:
        return True


class WaitingScreen(Screen):
    """Stands in for a route's screen while the store is out of reach, and then tries it again."""

    introduction = "Your game is kept. It opens by itself when saved games can be reached again."

    def __init__(self, arcade: Arcade, route: Route, cause: str) -> None:
        super().__init__(arcade, route)
        self.cause = cause
        self.monitor = StoreMonitor()

    def state(self) -> dict[str, Any]:
        return self.console.bookmark.state  # It belongs to the screen that is awaited.

    def page(self) -> Page:
        text = (
            f"Your game cannot be opened yet: {self.cause}. It will appear here as soon as it can."
        )
        return Page("", text_body([text], self.viewport), "waiting", ("menu", "quit"))

    def handle(self, answer: str) -> None:
        self.console.say("Please wait, or type menu to play something else.")

    def on_news(self) -> Route:
        self.console.clear_notice()
        return self.route()
