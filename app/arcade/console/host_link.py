"""The arcade's end of the channel to the web server."""

import fcntl
import os
import select
import signal
import stat
import time

from ... import channel
from ...channel import Message

REPLY_SECONDS = 10
READ_BYTES = 16_384


class Host:
    """The web server that runs this process. `welcome` holds what it knows of the visitor."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._reader = channel.Reader()
        self._events: list[Message] = []
        self._analyses: list[Message] = []
        self._calls = 0
        self.welcome: Message = self.ask("hello")
        # SIGIO comes whenever the host speaks. It is ignored until the prompt takes it over.
        signal.signal(signal.SIGIO, signal.SIG_IGN)
        fcntl.fcntl(descriptor, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(descriptor, fcntl.F_SETFL, os.O_ASYNC)

    def tell(self, kind: str, /, **fields: object) -> None:
        data = channel.encode(kind, **fields)
        while data:
            data = data[os.write(self._descriptor, data) :]

    def events(self) -> list[Message]:
        """The server's messages since the last call, apart from replies and analyses."""
        self._receive(0)
        events, self._events = self._events, []
        return events

    def take_analyses(self, seconds: float) -> list[Message]:
        """The reports of the page's chess engine. If there is none, waits that long for news."""
        if not self._analyses:
            self._receive(seconds)
        reports, self._analyses = self._analyses, []
        return reports

    def ask(self, kind: str, /, **fields: object) -> Message:
        """Sends the server a request. Returns its reply, or {} if none comes in time."""
        self._calls += 1
        self.tell(kind, id=self._calls, **fields)
        deadline = time.monotonic() + REPLY_SECONDS
        while (left := deadline - time.monotonic()) > 0:
            for reply in self._receive(left):
                if reply["id"] == self._calls:
                    return reply
        return {}

    def _receive(self, seconds: float) -> list[Message]:
        """Queues the events that have come, and returns the replies."""
        if not select.select([self._descriptor], [], [], seconds)[0]:
            return []
        data = os.read(self._descriptor, READ_BYTES)
        if not data:
            raise BrokenPipeError
        replies = []
        for message in self._reader.feed(data):
            if message["type"] == "reply":
                replies.append(message)
            elif message["type"] == "analysis":
                self._analyses.append(message)
            else:
                self._events.append(message)
        return replies


def connect() -> Host | None:
    """The server, or None if this process was not started by one."""
    try:
        descriptor = int(os.environ[channel.VARIABLE])
        return Host(descriptor) if stat.S_ISSOCK(os.fstat(descriptor).st_mode) else None
    except (KeyError, ValueError, OSError):
        return None
