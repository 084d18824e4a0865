"""The host's end of one program's channel."""

from collections.abc import Callable
from contextlib import suppress

import gevent
from gevent import socket
from gevent.queue import Full, Queue

from ... import channel
from ...channel import Message

MAX_UNSENT = 64


class Conversation:
    def __init__(self, line: socket.socket, hear: Callable[[Message], None]) -> None:
        self._line = line
        self._hear = hear
        self._unsent: Queue = Queue(MAX_UNSENT)
        self._listener = gevent.spawn(self._listen)
        self._speaker: gevent.Greenlet | None = None

    @property
    def has_begun(self) -> bool:
        """The program has said hello."""
        return self._speaker is not None

    def tell(self, kind: str, /, **fields: object) -> None:
        """Never waits. A program that has not said hello, or does not listen, is told nothing."""
        if self.has_begun:
            with suppress(Full):
                self._unsent.put_nowait(channel.encode(kind, **fields))

    def close(self) -> None:
        self._listener.join(0.2)  # Its last words may still be on their way.
        gevent.killall([g for g in (self._listener, self._speaker) if g is not None])

    def _speak(self) -> None:
        with suppress(OSError):
            while True:
                self._line.sendall(self._unsent.get())

    def _listen(self) -> None:
        reader = channel.Reader()
        with suppress(OSError, ValueError):
            while data := self._line.recv(16_384):
                for message in reader.feed(data):
                    if message["type"] == "hello" and not self.has_begun:
                        self._speaker = gevent.spawn(self._speak)
                    self._hear(message)
