"""What a visitor may say."""

import re

from ...channel import Message
from ..terminal.program import COLUMNS, ROWS
from ..visits.visitor import Start, View, read_bookmark

MAX_CONTROL_LENGTH = 16 * 1024
ADDRESS = re.compile(r"https?://[!-~]{1,200}")
WORD = re.compile(r"[\w -]{0,64}", re.ASCII)


def read_view(message: Message) -> View:
    """Raises ValueError, as do the other readers."""
    columns, rows = read_count(message, "cols", COLUMNS), read_count(message, "rows", ROWS)
    if not (0 < columns < 10_000 and 0 < rows < 10_000):
        raise ValueError("cols and rows are out of range.")
    aspect = message.get("aspect", 2)
    if type(aspect) not in (int, float) or not aspect > 0:
        raise ValueError("aspect must be a number above 0.")
    columns, rows = min(max(columns, 20), 250), min(max(rows, 10), 100)
    plain, reader = (message.get(name) is True for name in ("plain", "reader"))
    return View(columns, rows, plain, round(min(max(aspect, 1), 4), 3), reader)


def read_count(message: Message, name: str, default: int | None = None) -> int:
    value = message.get(name, default)
    if type(value) is not int or value < 0:
        raise ValueError(f"{name} must be a whole number.")
    return value


def read_start(message: Message) -> Start:
    if message["type"] != "start":
        raise ValueError("The first message must be start.")

    def word(name: str) -> str:
        if (value := message.get(name)) is None:
            return ""
        if not isinstance(value, str):
            raise ValueError(f"{name} must be text.")
        return value if WORD.fullmatch(value) else "?"

    address = str(message.get("address"))
    return Start(
        view=read_view(message),
        is_page=message.get("page") is True,
        session=word("session"),
        received=read_count(message, "received", 0),
        replaces=word("replaces"),
        address=address.rstrip("/") if ADDRESS.fullmatch(address) else "",
        game=word("game"),
        join=word("join"),
        bookmark=read_bookmark(message),
        rows_used=min(read_count(message, "rows_used", 0), ROWS),
    )
