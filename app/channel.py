"""The messages between a program and its host: lines of JSON on an inherited socket.

docs/architecture.md lists them. A program that ignores the socket gets a plain terminal.
"""

import json
from contextlib import suppress
from math import isfinite
from typing import Any

VARIABLE = "TERMINAL_CHANNEL_FD"
MAX_LINE_BYTES = 1 << 20
MAX_DEPTH = 128
TOO_DEEP = "The message is nested too deeply."

Message = dict[str, Any]


def encode(kind: str, /, **fields: object) -> bytes:
    return json.dumps({"type": kind, **fields}, separators=(",", ":")).encode() + b"\n"


def decode(line: str | bytes) -> Message:
    """Raises ValueError unless `line` is a JSON object with a type."""
    try:
        message = json.loads(line)
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise ValueError("A message is an object with a type.")
    _check_contents(message)
    return message


def _check_contents(message: Message) -> None:
    """Refuses NaN, infinity and deep nesting: Python reads those, but they cannot be passed on."""
    level: list[Any] = [message]
    for _ in range(MAX_DEPTH):
        inner: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                inner += value.values()
            elif isinstance(value, list):
                inner += value
            elif isinstance(value, float) and not isfinite(value):
                raise ValueError("A number in the message is not finite.")
        if not inner:
            return
        level = inner
    raise ValueError(TOO_DEEP)


class Reader:
    """Turns the bytes read from a channel into messages, skipping any line that is not one."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[Message]:
        *lines, self._rest = (self._rest + data).split(b"\n")
        if len(self._rest) > MAX_LINE_BYTES:
            raise ValueError("The message is too long.")
        messages = []
        for line in lines:
            with suppress(ValueError):
                messages.append(decode(line))
        return messages
