"""Sends the page what a screen reader could be told. Only a visitor who listens imports it."""

from collections.abc import Callable, Sequence

from ..draw.page import Page
from ..draw.spans import Line
from ..draw.speech import speech, speech_code


class Announcer:
    def __init__(self, write: Callable[[str], None]) -> None:
        self.is_answered = False
        """An answer has come since the last speech."""
        self.body: Sequence[Line] = ()
        """As it was last drawn. A reading may stand in its place."""
        self._write = write
        self._compose: Callable[[], str] = str
        self._sent = ""

    def announce(self, page: Page, replies: Sequence[str], prompt: str) -> None:
        self._compose, self._sent = lambda: speech(page, self.body, replies, prompt), ""
        self.refresh()

    def refresh(self) -> None:
        """Sends it again if it has changed while the screen stood, as when time runs low."""
        if (members := self._compose()) != self._sent:
            self._write(speech_code(members, is_answered=self.is_answered))
            self._sent, self.is_answered = members, False
