"""A program's output, counted from its first byte, so that a reader can ask for what it missed."""

from gevent.event import Event

MAX_UNREAD = 64 * 1024
KEPT_AFTER_READING = 24 * 1024
"""Bytes kept after they are read, since a reloaded page's saved screen may be a little behind."""


class Output:
    """The recent end of what a program has printed.

    `start`, `read_to` and `end` count bytes from its first: the oldest that is kept, the first that
    the visitor has not read, and the next to come.
    """

    def __init__(self) -> None:
        self.start = 0
        self.read_to = 0
        self.changed = Event()
        self.has_room = Event()
        self.has_room.set()
        self._data = bytearray()

    @property
    def end(self) -> int:
        return self.start + len(self._data)

    def append(self, data: bytes) -> None:
        self._data += data
        if self.end - self.read_to >= MAX_UNREAD:
            self.has_room.clear()
        self.changed.set()

    def since(self, count: int, most: int) -> bytes:
        """At most `most` bytes, beginning after the first `count`."""
        first = count - self.start
        return bytes(self._data[first : first + most])

    def mark_read(self, count: int) -> None:
        self.read_to = max(self.read_to, count)
        if (surplus := self.read_to - KEPT_AFTER_READING - self.start) > 0:
            del self._data[:surplus]
            self.start += surplus
        if self.end - self.read_to < MAX_UNREAD:
            self.has_room.set()
