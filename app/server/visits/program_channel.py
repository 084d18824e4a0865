"""The server's end of the channel, on which a program and the server exchange lines of JSON."""

from collections.abc import Callable
from contextlib import suppress

import gevent
from gevent import socket
from gevent.queue import Full, Queue

from ... import channel
from ...channel import Message

MAX_UNSENT = 64
READ_SIZE = 16 * 1024
LAST_MESSAGES_SECONDS = 0.2


class ProgramChannel:
    """Sends messages to one program, and passes those that it sends to `on_message`."""

    def __init__(self, connection: socket.socket, on_message: Callable[[Message], None]) -> None:
        self._connection = connection
        self._on_message = on_message
        self._unsent: Queue = Queue(MAX_UNSENT)
        self._receiver = gevent.spawn(self._receive)
        self._sender: gevent.Greenlet | None = None

    @property
    def has_said_hello(self) -> bool:
        """Whether the program uses the channel. Most hosted programs do not know that it exists."""
        return self._sender is not None

    def tell(self, kind: str, /, **fields: object) -> None:
        """Never waits. A program that has not said hello, or does not listen, is told nothing."""
        if self.has_said_hello:
            with suppress(Full):
                self._unsent.put_nowait(channel.encode(kind, **fields))

    def close(self) -> None:
        self._receiver.join(LAST_MESSAGES_SECONDS)
        self._receiver.kill()
        if self._sender is not None:
            self._sender.kill()

    def _send(self) -> None:
        with suppress(OSError):
            while True:
                self._connection.sendall(self._unsent.get())

    def _receive(self) -> None:
        reader = channel.Reader()
        with suppress(OSError, ValueError):
            while data := self._connection.recv(READ_SIZE):
                for message in reader.feed(data):
                    if message["type"] == "hello" and not self.has_said_hello:
                        self._sender = gevent.spawn(self._send)
                    self._on_message(message)
