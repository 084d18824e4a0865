"""Carries bytes and control messages between one socket and its visit."""

import time
from collections.abc import Iterator

import gevent
from wsproto.events import Ping

from ... import channel
from ...channel import Message
from ..programs.hosted import Hosted
from ..terminal.output import MAX_UNREAD
from ..visits.life import Ending, State
from ..visits.lobby import Lobby
from ..visits.visit import Visit
from ..visits.visitor import Start, Visitor
from .connection import MALFORMED, NORMAL, RESTARTING, TRY_LATER, Closed, Connection
from .protocol import MAX_CONTROL_LENGTH, read_count, read_start, read_view

START_SECONDS = 5
KEEP_ALIVE_SECONDS = 10
SILENCE_SECONDS = 35
FRAME_BYTES = 16 * 1024

Messages = Iterator[str | bytes | Ping]


def serve_socket(connection: Connection, visitor: Visitor, lobby: Lobby, hosted: Hosted) -> None:
    messages = connection.messages()
    try:
        start = _await_start(messages, visitor.address, lobby)
        visit = lobby.find(start.session, visitor, hosted)
        ending = visit.life.ending if visit else Ending.GONE
        if ending and (visit is None or ending.is_unattended):
            visit = None
            if start.session and not start.bookmark:
                raise _farewell(connection, ending if ending is Ending.EVICTED else Ending.GONE)
        Relay(connection, visit or lobby.begin(visitor, start, hosted), start, lobby).run(messages)
    except ValueError as error:
        connection.close(MALFORMED, str(error)[:100])
    except Closed as closed:
        connection.close(closed.code, closed.reason)


def _await_start(messages: Messages, address: str, lobby: Lobby) -> Start:
    lobby.unstarted[address] += 1
    try:
        if lobby.unstarted[address] > max(2 * lobby.limits.max_per_address, 100):
            raise Closed(TRY_LATER, "Too many sockets from your network have not started.")
        with gevent.Timeout(START_SECONDS, Closed(MALFORMED, "No start message came.")):
            first = next(message for message in messages if not isinstance(message, Ping))
    finally:
        lobby.unstarted[address] -= 1
        if not lobby.unstarted[address]:
            del lobby.unstarted[address]
    if isinstance(first, bytes):
        raise ValueError("The first message must be start.")
    return read_start(_control(first))


def _control(text: str) -> Message:
    if len(text) > MAX_CONTROL_LENGTH:
        raise ValueError("The control message is too long.")
    return channel.decode(text)


def _farewell(connection: Connection, ending: Ending) -> Closed:
    connection.send_control(
        "ended", reason=ending.reason, message=ending.value, cause=ending.cause, retry=ending.retry
    )
    code = RESTARTING if ending is Ending.RESTART else TRY_LATER if ending.retry else NORMAL
    return Closed(code, ending.value)


class Relay:
    def __init__(self, connection: Connection, visit: Visit, start: Start, lobby: Lobby) -> None:
        self._connection = connection
        self._visit = visit
        self._start = start
        self._lobby = lobby
        self._is_return = start.session == visit.token
        output = visit.output
        self._sent = min(max(start.received, output.start), output.end) if self._is_return else 0
        self._facts_sent: dict[str, Message] = {}
        self._ping: Ping | None = None

    def run(self, messages: Messages) -> None:
        """Ends by raising Closed or ValueError."""
        visit = self._visit
        visit.attach(self, self._start.view)
        if self._is_return and self._sent != self._start.received:
            visit.disturb("redraw")
        workers = [gevent.spawn(self._receive, messages), gevent.spawn(self._send)]
        try:
            # The sender can stick on a visitor who has stopped reading, so it is watched too.
            while not (done := gevent.wait(workers, timeout=1, count=1)):
                self._check_on_visitor()
            raise done[0].get()
        finally:
            gevent.killall(workers)
            visit.detach(self)
            if not self._start.is_page:
                self._lobby.forget(visit)

    def _check_on_visitor(self) -> None:
        visit, silence = self._visit, time.monotonic() - self._connection.last_heard
        if visit.holder is not self or (self._start.is_page and silence > SILENCE_SECONDS):
            raise Closed
        life = visit.life
        if life.state is State.ENDED and time.monotonic() - life.since > SILENCE_SECONDS < silence:
            raise Closed

    def _receive(self, messages: Messages) -> Exception:
        try:
            for message in messages:
                if self._visit.holder is not self:
                    break
                if isinstance(message, bytes):
                    self._visit.type(message)
                elif isinstance(message, str):
                    self._obey(_control(message))
                else:
                    self._ping = message
                    self._visit.output.changed.set()
        except (Closed, ValueError) as error:
            return error
        return Closed()

    def _obey(self, message: Message) -> None:
        visit, kind = self._visit, message["type"]
        if kind == "ack":
            visit.output.mark_read(min(read_count(message, "received"), self._sent))
            visit.output.changed.set()
        elif kind == "view":
            visit.look_with(read_view(message))
        elif kind == "ping":
            visit.bulletin.send_once("pong", typed=visit.keys.count)
        else:
            raise ValueError("There is no such control message.")

    def _send(self) -> Closed:
        connection, visit, output = self._connection, self._visit, self._visit.output
        try:
            output.mark_read(self._sent)
            connection.send_control(
                "attached", session=visit.token, sent=self._sent, typed=visit.keys.count
            )
            while visit.holder is self:
                output.changed.clear()
                self._send_controls()
                if self._sent < output.end and self._sent - output.read_to < MAX_UNREAD:
                    data = output.since(self._sent, FRAME_BYTES)
                    self._sent += len(data)
                    connection.send_bytes(data)
                    if not self._start.is_page:
                        output.mark_read(self._sent)
                elif (
                    (ending := visit.life.ending)
                    and visit.life.state is State.ENDED
                    and (self._sent == output.end or ending is Ending.RESTART)
                ):
                    return _farewell(connection, ending)
                elif not output.changed.wait(KEEP_ALIVE_SECONDS):
                    connection.ping()
        except Closed as closed:
            return closed
        return Closed()

    def _send_controls(self) -> None:
        connection, visit = self._connection, self._visit
        if self._ping is not None:
            ping, self._ping = self._ping, None
            connection.pong(ping)
        if self._start.is_page:
            if visit.session:
                visit.bulletin.facts["mode"] = {"mode": visit.session.mode}
            for kind, fields in list(visit.bulletin.facts.items()):
                if self._facts_sent.get(kind) != fields:
                    self._facts_sent[kind] = fields
                    connection.send_control(kind, **fields)
        while visit.bulletin.once:
            message = visit.bulletin.once.popleft()
            connection.send_control(message.pop("type"), **message)
