"""Holds a returning player's place until the store answers."""

import time

from ...store.errors import Unavailable
from ..console.dialogue import Console
from ..draw.page import Page
from ..draw.spans import wrapped

RETRY_SECONDS = 1.0


class _StoreWatch:
    is_urgent = False
    is_live = True
    is_saved = True

    def __init__(self, console: Console) -> None:
        self._saves = console.saves
        self._next_try = 0.0
        self.cause = ""

    def has_news(self, events: set[str]) -> bool:
        if time.monotonic() < self._next_try:
            return False
        try:
            self._saves.call("summaries", finished=False)
        except Unavailable as error:
            self.cause, self._next_try = str(error), time.monotonic() + RETRY_SECONDS
            return False
        return True


def wait_for_store(console: Console) -> None:
    watch = _StoreWatch(console)
    if watch.has_news(set()):
        return
    console.bookmark.to_repeat.clear()
    text = f"Your game cannot be opened yet: {watch.cause}. It will appear here as soon as it can."
    page = Page(
        "", lambda rows: [[], *wrapped(text, console.screen.room)], "waiting", ("menu", "quit")
    )
    while console.ask_or_hear(lambda: page, watch) is not None:
        console.say("Please wait, or type menu to play something else.")
