"""What a visitor may say, and what they are told when a session ends."""

import re
from typing import NamedTuple

from ...channel import Message
from ..terminal.program import COLUMNS, ROWS
from ..visits.visitor import Start, View, read_bookmark

MAX_CONTROL_LENGTH = 16 * 1024
WORD = re.compile(r"[\w -]{0,64}", re.ASCII)


class Ending(NamedTuple):
    message: str
    retry: bool = False
    """The page should try again by itself."""


AGAIN = "Press RUN PROGRAM to run it again."
ENDINGS = {
    "exited": Ending(f"The program has ended. {AGAIN}"),
    "crashed": Ending(f"The program has ended with an error. {AGAIN}"),
    "killed": Ending(f"The program was stopped. {AGAIN}"),
    "interrupted": Ending("The program was interrupted. Carrying on...", retry=True),
    "idle": Ending(f"The program has ended, because it was idle for too long. {AGAIN}"),
    "parked": Ending("Paused while idle. Press a key or tap to carry on."),
    "memory": Ending(f"The program has ended, because it used too much memory. {AGAIN}"),
    "gone": Ending(f"The session has ended: it timed out, or the server restarted. {AGAIN}"),
    "restart": Ending("The server is restarting. Reconnecting...", retry=True),
    "full": Ending("The server is full. Trying again shortly...", retry=True),
    "address": Ending("Too many sessions are open from your network. Trying again...", retry=True),
    "rate": Ending("Too many new sessions from your network. Trying again shortly...", retry=True),
    "failed": Ending("The program could not be started. Trying again shortly...", retry=True),
}


def read_view(message: Message) -> View:
    """Raises ValueError, as do the other readers."""
    columns, rows = read_count(message, "cols", COLUMNS), read_count(message, "rows", ROWS)
    if not (0 < columns < 10_000 and 0 < rows < 10_000):
        raise ValueError("cols and rows are out of range.")
    return View(min(max(columns, 20), 250), min(max(rows, 10), 100), message.get("plain") is True)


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

    return Start(
        view=read_view(message),
        is_page=message.get("page") is True,
        session=word("session"),
        received=read_count(message, "received", 0),
        replaces=word("replaces"),
        game=word("game"),
        join=word("join"),
        bookmark=read_bookmark(message),
        rows_used=min(read_count(message, "rows_used", 0), ROWS),
    )
