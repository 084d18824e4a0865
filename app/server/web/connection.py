"""A visitor's WebSocket, with limits on what it may send.

simple-websocket's reader thread queues without limit, and writes with no lock and no timeout.
So that thread is left out, and its socket and protocol state are driven from here.
"""

import socket
import time
from collections.abc import Iterator
from contextlib import suppress

import gevent
from simple_websocket import Server
from wsproto.events import BytesMessage, CloseConnection, Event, Message, Ping, Pong, TextMessage
from wsproto.utilities import LocalProtocolError

from ... import channel
from ..visits.rates import TokenBucket

MAX_MESSAGE_BYTES = 128 * 1024
BYTES_PER_SECOND, BYTES_AT_ONCE = 64 * 1024, 512 * 1024
FRAMES_PER_SECOND, FRAMES_AT_ONCE = 500, 5000
SEND_BUFFER_BYTES = 32 * 1024
READ_SIZE = 4096
PAUSE_SECONDS = 0.001
CLOSING_SECONDS, MAX_DISCARDED_READS = 1, 256

# The WebSocket standard's close codes
NORMAL = 1000
PROTOCOL_ERROR = 1002
INVALID_TEXT = 1007
MALFORMED = 1008
TOO_BIG = 1009
RESTARTING = 1012
TRY_LATER = 1013


class _NoThread:
    """Stands in for simple-websocket's reader thread, and does nothing."""

    name = ""

    def __init__(self, target: object) -> None:
        pass

    def start(self) -> None:
        pass


SOCKET_OPTIONS = {"thread_class": _NoThread}


class Closed(Exception):
    """The socket has closed, or should now be closed with this code and reason."""

    def __init__(self, code: int = NORMAL, reason: str = "") -> None:
        self.code = code
        self.reason = reason


class Connection:
    """One WebSocket. One greenlet may read from it while another sends."""

    def __init__(self, server: Server) -> None:
        server.connected = False  # So that flask-sock does not close it a second time.
        self._socket: socket.socket = server.sock
        self._protocol = server.ws
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # Output that waits in the kernel is output that Ctrl-C must sit through.
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        self.last_heard = time.monotonic()

    def messages(self) -> Iterator[str | bytes | Ping]:
        """Yields each message until it raises Closed. A client past its rate is read slowly."""
        data_rate = TokenBucket(BYTES_PER_SECOND, BYTES_AT_ONCE)
        frame_rate = TokenBucket(FRAMES_PER_SECOND, FRAMES_AT_ONCE)
        message = bytearray()
        while True:
            try:
                data = self._socket.recv(READ_SIZE)
            except OSError:
                raise Closed from None
            if not data:
                raise Closed
            self.last_heard = time.monotonic()
            self._protocol.receive_data(data)
            wait = data_rate.borrow(len(data))
            for event in self._protocol.events():
                wait = max(wait, frame_rate.borrow(1))
                if isinstance(event, CloseConnection):
                    is_fault = event.code in (PROTOCOL_ERROR, INVALID_TEXT, TOO_BIG)
                    raise Closed(event.code if is_fault else NORMAL)
                if isinstance(event, Ping):
                    yield event
                elif isinstance(event, Message):
                    is_text = isinstance(event, TextMessage)
                    message += event.data.encode() if is_text else event.data
                    if len(message) > MAX_MESSAGE_BYTES:
                        raise Closed(TOO_BIG, f"A frame holds at most {MAX_MESSAGE_BYTES} bytes.")
                    if event.message_finished:
                        yield message.decode() if is_text else bytes(message)
                        message.clear()
            if wait or len(data) == READ_SIZE:
                gevent.sleep(wait or PAUSE_SECONDS)

    def send_bytes(self, data: bytes) -> None:
        self._send(BytesMessage(data))

    def send_control(self, kind: str, /, **fields: object) -> None:
        self._send(TextMessage(channel.encode(kind, **fields).decode().rstrip()))

    def ping(self) -> None:
        self._send(Ping())

    def pong(self, ping: Ping) -> None:
        self._send(Pong(ping.payload))

    def close(self, code: int, reason: str = "") -> None:
        with suppress(Closed, OSError), gevent.Timeout(CLOSING_SECONDS, False):
            self._send(CloseConnection(code, reason))
            self._socket.shutdown(socket.SHUT_WR)
            # Closing on unread data would reset the connection, and lose our last frames.
            for _ in range(MAX_DISCARDED_READS):
                if not self._socket.recv(READ_SIZE):
                    break
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _send(self, event: Event) -> None:
        try:
            frame = self._protocol.send(event)
            # gevent's sendall is slower to start, and one send nearly always takes it all.
            if rest := frame[self._socket.send(frame) :]:
                self._socket.sendall(rest)
        except (OSError, LocalProtocolError):
            raise Closed from None
