"""Serves one WebSocket: finds or begins its visit, and then carries bytes both ways."""

import time
from collections.abc import Iterator

import gevent
from wsproto.events import Ping

from ... import channel
from ...channel import Message
from ..programs.hosted import Hosted
from ..terminal.output import MAX_UNREAD
from ..visits.lifecycle import EndReason, Phase
from ..visits.lobby import Lobby
from ..visits.visit import Visit
from ..visits.visitor import StartMessage, Visitor
from .connection import MALFORMED, NORMAL, RESTARTING, TRY_LATER, Closed, Connection
from .protocol import MAX_CONTROL_LENGTH, read_count, read_display_settings, read_start

START_SECONDS = 5
KEEP_ALIVE_SECONDS = 10
SILENCE_SECONDS = 35
FRAME_BYTES = 16 * 1024
LEAST_UNSTARTED_PER_ADDRESS = 100
MAX_CLOSE_REASON_LENGTH = 100

Messages = Iterator[str | bytes | Ping]


def serve_socket(connection: Connection, visitor: Visitor, lobby: Lobby, hosted: Hosted) -> None:
    messages = connection.messages()
    try:
        start = _await_start(messages, visitor.address, lobby)
        visit = lobby.find(start.session, visitor, hosted)
        reason = visit.lifecycle.end_reason if visit else EndReason.GONE
        if reason and (visit is None or reason.is_unattended):
            visit = None
            if start.session and not start.bookmark:
                raise _send_ended(
                    connection, reason if reason is EndReason.EVICTED else EndReason.GONE
                )
        Relay(connection, visit or lobby.begin(visitor, start, hosted), start, lobby).run(messages)
    except ValueError as error:
        connection.close(MALFORMED, str(error)[:MAX_CLOSE_REASON_LENGTH])
    except Closed as closed:
        connection.close(closed.code, closed.reason)


def _await_start(messages: Messages, address: str, lobby: Lobby) -> StartMessage:
    lobby.unstarted[address] += 1
    try:
        limit = max(2 * lobby.limits.max_per_address, LEAST_UNSTARTED_PER_ADDRESS)
        if lobby.unstarted[address] > limit:
            raise Closed(TRY_LATER, "Too many sockets from your network have not started.")
        with gevent.Timeout(START_SECONDS, Closed(MALFORMED, "No start message came.")):
            first = next(message for message in messages if not isinstance(message, Ping))
    finally:
        lobby.unstarted[address] -= 1
        if not lobby.unstarted[address]:
            del lobby.unstarted[address]
    if isinstance(first, bytes):
        raise ValueError("The first message must be start.")
    return read_start(_read_control(first))


def _read_control(text: str) -> Message:
    if len(text) > MAX_CONTROL_LENGTH:
        raise ValueError("The control message is too long.")
    return channel.decode(text)


def _send_ended(connection: Connection, reason: EndReason, status: int | None = None) -> Closed:
    message = reason.message(status)
    connection.send_control(
        "ended", reason=reason.code, message=message, cause=reason.cause, retry=reason.retry
    )
    if reason is EndReason.RESTART:
        return Closed(RESTARTING, message)
    return Closed(TRY_LATER if reason.retry else NORMAL, message)


class Relay:
    """Carries input, output and control messages between one socket and its visit."""

    def __init__(
        self, connection: Connection, visit: Visit, start: StartMessage, lobby: Lobby
    ) -> None:
        self._connection = connection
        self._visit = visit
        self._start = start
        self._lobby = lobby
        self._is_return = start.session == visit.token
        output = visit.output
        self._sent = min(max(start.received, output.start), output.end) if self._is_return else 0
        self._latest_sent: dict[str, Message] = {}
        self._ping: Ping | None = None

    def run(self, messages: Messages) -> None:
        """Runs until the socket must close, and then raises Closed, or ValueError for bad input."""
        visit = self._visit
        visit.attach(self, self._start)
        if self._is_return and self._sent != self._start.received:
            visit.wake_and_tell("redraw")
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
        if visit.relay is not self or (self._start.is_page and silence > SILENCE_SECONDS):
            raise Closed
        lifecycle = visit.lifecycle
        in_phase = time.monotonic() - lifecycle.since
        if lifecycle.phase is Phase.ENDED and min(in_phase, silence) > SILENCE_SECONDS:
            raise Closed

    def _receive(self, messages: Messages) -> Exception:
        try:
            for message in messages:
                if self._visit.relay is not self:
                    break
                if isinstance(message, bytes):
                    self._visit.type(message)
                elif isinstance(message, str):
                    self._on_control(_read_control(message))
                else:
                    self._ping = message
                    self._visit.output.changed.set()
        except (Closed, ValueError) as error:
            return error
        return Closed()

    def _on_control(self, message: Message) -> None:
        visit, kind = self._visit, message["type"]
        if kind == "ack":
            visit.output.mark_read(min(read_count(message, "received"), self._sent))
            visit.output.changed.set()
        elif kind == "view":
            visit.set_display(read_display_settings(message))
        elif kind == "receipt":
            visit.take_receipt(message.get("topic"))
        elif kind == "analysis":
            visit.pass_on_analysis(message)
        elif kind == "ping":
            visit.outbox.send_once("pong", typed=visit.input.count)
        else:
            raise ValueError("There is no such control message.")

    def _send(self) -> Closed:
        connection, visit, output = self._connection, self._visit, self._visit.output
        try:
            output.mark_read(self._sent)
            connection.send_control(
                "attached", session=visit.token, sent=self._sent, typed=visit.input.count
            )
            while visit.relay is self:
                output.changed.clear()
                self._send_controls()
                if self._sent < output.end and self._sent - output.read_to < MAX_UNREAD:
                    data = output.since(self._sent, FRAME_BYTES)
                    self._sent += len(data)
                    connection.send_bytes(data)
                    if not self._start.is_page:
                        output.mark_read(self._sent)
                elif (
                    (reason := visit.lifecycle.end_reason)
                    and visit.lifecycle.phase is Phase.ENDED
                    and (self._sent == output.end or reason is EndReason.RESTART)
                ):
                    return _send_ended(connection, reason, self._visit.lifecycle.exit_status)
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
                visit.outbox.latest["mode"] = {"mode": visit.session.mode}
            for kind, fields in list(visit.outbox.latest.items()):
                if self._latest_sent.get(kind) != fields:
                    self._latest_sent[kind] = fields
                    connection.send_control(kind, **fields)
        while visit.outbox.unsent:
            message = visit.outbox.unsent.popleft()
            connection.send_control(message.pop("type"), **message)
