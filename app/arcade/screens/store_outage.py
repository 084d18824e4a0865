"""Holds a returning player's place until the store answers."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...store.errors import Unavailable
from ..console.dialogue import Console
from ..draw.page import Page
from ..draw.spans import wrapped

if TYPE_CHECKING:
    from ..matches.saved_match import SavedMatch


class _UntilTold:
    """The server's clerk says when to try again."""

    is_urgent = False

    def may_park(self, *, is_idle: bool) -> bool:
        return is_idle

    def is_due(self) -> bool:
        return False

    def catch_up(self) -> bool:
        return True


def when_able(console: Console, open_match: Callable[[], "SavedMatch"]) -> "SavedMatch":
    """After a restart, the store may be back later than the server."""
    while True:
        try:
            return open_match()
        except Unavailable as error:
            console.bookmark.to_repeat.clear()
            page = _waiting_page(console, str(error))
        while console.ask_or_hear(page, _UntilTold()) is not None:
            console.say("Please wait, or type menu to play something else.")
        console.hush()


def _waiting_page(console: Console, cause: str) -> Callable[[], Page]:
    text = f"Your game cannot be opened yet: {cause}. It will appear here as soon as it can."
    return lambda: Page(
        "",
        lambda rows: [[], *wrapped(text, console.screen.prose_width)],
        "waiting",
        ("menu", "quit"),
    )
