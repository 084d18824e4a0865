"""Sends the web page text for a screen reader. Imported only when a visitor uses one."""

from collections.abc import Callable, Sequence

from ..draw.page import Page
from ..draw.spans import Line
from ..draw.speech import speech, speech_code


class Announcer:
    """Writes each page as speech, in an escape code that the web page reads out."""

    def __init__(self, write: Callable[[str], None]) -> None:
        self.is_answered = False
        """An answer has come since the last speech."""
        self.body: Sequence[Line] = ()
        """The page's own body as it was last drawn, even if the help now covers it."""
        self._write = write
        self._compose: Callable[[], str] = lambda: ""
        self._sent = ""

    def announce(self, page: Page, replies: Sequence[str], prompt: str, is_touch: bool) -> None:
        self._compose = lambda: speech(page, self.body, replies, prompt, is_touch)
        self._sent = ""
        self.refresh()

    def refresh(self) -> None:
        """Sends the speech again if it has changed, as when a clock runs low."""
        if (members := self._compose()) != self._sent:
            self._write(speech_code(members, is_answered=self.is_answered))
            self._sent, self.is_answered = members, False
