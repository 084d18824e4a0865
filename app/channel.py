"""The messages between a program and its host: lines of JSON on an inherited socket.

docs/architecture.md lists them. A program that ignores the socket gets a plain terminal.
"""

import json
from typing import Any

VARIABLE = "TERMINAL_CHANNEL_FD"
MAX_LINE_BYTES = 1 << 20

Message = dict[str, Any]


def encode(kind: str, /, **fields: object) -> bytes:
    return json.dumps({"type": kind, **fields}, separators=(",", ":")).encode() + b"\n"


def decode(line: str | bytes) -> Message:
    """Raises ValueError unless `line` is a JSON object with a type."""
    try:
        message = json.loads(line)
    except RecursionError:
        raise ValueError("The message is nested too deeply.") from None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise ValueError("A message is an object with a type.")
    return message


class Reader:
    """Gathers bytes into messages."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[Message]:
        *lines, self._rest = (self._rest + data).split(b"\n")
        if len(self._rest) > MAX_LINE_BYTES:
            raise ValueError("The message is too long.")
        return [decode(line) for line in lines]
