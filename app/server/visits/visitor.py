"""Who is visiting, and what they asked for."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...channel import Message

MAX_BOOKMARK_LENGTH = 12 * 1024


class Visitor(NamedTuple):
    player: str
    """Empty without a cookie."""
    address: str
    origin: str


class View(NamedTuple):
    columns: int
    rows: int
    plain: bool
    aspect: float
    """A character's height over its width."""
    reader: bool = False
    """The screen-reader switch is on."""


@dataclass(frozen=True)
class Start:
    view: View
    is_page: bool
    """It acknowledges output, takes taps, and comes back if it is cut off."""
    session: str
    received: int
    replaces: str
    address: str
    """Of the page, which only it knows for sure. Empty if it did not say."""
    game: str
    join: str
    bookmark: dict[str, Any] | None
    rows_used: int


def read_bookmark(message: Message) -> dict[str, Any] | None:
    bookmark = message.get("bookmark")
    if not isinstance(bookmark, dict):
        return None
    text = json.dumps(bookmark)
    return (
        bookmark
        if len(text) <= MAX_BOOKMARK_LENGTH and text.count("[") + text.count("{") < 100
        else None
    )
