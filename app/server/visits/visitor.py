"""Who is visiting, and what they asked for."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...channel import Message

MAX_BOOKMARK_LENGTH = 12 * 1024
MAX_BOOKMARK_BRACKETS = 99


class Visitor(NamedTuple):
    """What an HTTP request shows of the person who made it."""

    player: str
    """An id made from their cookie. Empty without a cookie."""
    address: str
    """Their IP address."""
    origin: str
    """The URL at which they seem to have reached the program."""


class DisplaySettings(NamedTuple):
    """The size of a visitor's terminal, and the switches that they have set on the page."""

    columns: int
    rows: int
    plain: bool
    aspect: float
    """A character's height over its width."""
    reader: bool = False
    """The screen-reader switch is on."""
    touch: bool = False
    """The screen is a touch screen."""
    row_pixels: int = 24
    """A row's height, in CSS pixels."""
    buttons: bool = False
    """Whether the page can draw buttons. A tab that still runs an older script cannot."""

    def for_program(self) -> dict[str, object]:
        """What a program is told on its channel. It learns the size from its terminal."""
        fields = self._asdict()
        del fields["columns"], fields["rows"]
        return fields


@dataclass(frozen=True)
class StartMessage:
    """The first message on a socket, once it has been checked. Absent text is empty."""

    display: DisplaySettings
    is_page: bool
    """The client is our own page, which acknowledges output and reconnects if it is cut off."""
    session: str
    """The token of a visit to come back to."""
    received: int
    """How many bytes of that visit's output the page has already."""
    replaces: str
    """The token of a visit to end, because RUN PROGRAM was pressed."""
    address: str
    """The page's URL, which only the page knows for sure."""
    game: str
    join: str
    bookmark: dict[str, Any] | None
    rows_used: int
    """Rows that the page has filled before the program's first line."""
    time_zone: str = ""
    """The name of the visitor's time zone, such as Europe/Dublin."""
    utc_offset: int = 0
    """That zone's minutes east of UTC just now."""
    sends_receipts: bool = False
    """The page can say when a screen has been seen."""
    can_analyse: bool = False
    """The page can run a chess engine."""


def read_bookmark(message: Message) -> dict[str, Any] | None:
    """A message's bookmark, or None if it has none or one that is too large to keep."""
    bookmark = message.get("bookmark")
    if not isinstance(bookmark, dict):
        return None
    text = json.dumps(bookmark)
    brackets = text.count("[") + text.count("{")
    if len(text) > MAX_BOOKMARK_LENGTH or brackets > MAX_BOOKMARK_BRACKETS:
        return None
    return bookmark
