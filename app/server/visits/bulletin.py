"""What a visit's page is to be told, besides the program's output."""

from collections import deque
from collections.abc import Callable

from ...channel import Message


class Bulletin:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.facts: dict[str, Message] = {}
        """A page that comes back is told all of these again."""
        self.once: deque[Message] = deque(maxlen=8)
        self._on_change = on_change

    def publish(self, kind: str, /, **fields: object) -> None:
        if self.facts.get(kind) != fields:
            self.facts[kind] = fields
            self._on_change()

    def send_once(self, kind: str, /, **fields: object) -> None:
        self.once.append({"type": kind, **fields})
        self._on_change()
