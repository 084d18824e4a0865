"""The control messages that a visit's page is to be sent, beside the program's output."""

from collections import deque
from collections.abc import Callable

from ...channel import Message

MAX_UNSENT = 8


class Outbox:
    """Holds control messages for a page, whether or not its socket is connected just now."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.latest: dict[str, Message] = {}
        """The newest message of each published kind. A page that reconnects gets them all again."""
        self.unsent: deque[Message] = deque(maxlen=MAX_UNSENT)
        """Messages that are sent once, and then forgotten."""
        self._on_change = on_change

    def publish(self, kind: str, /, **fields: object) -> None:
        if self.latest.get(kind) != fields:
            self.latest[kind] = fields
            self._on_change()

    def send_once(self, kind: str, /, **fields: object) -> None:
        self.unsent.append({"type": kind, **fields})
        self._on_change()
