"""One browser tab's stay on the server. Every change of a visit's phase is made here."""

import hashlib
import math
import secrets
import time
from typing import Any

from ...channel import Message
from ...store.subscriptions import Subscriber
from ..programs.hosted import Hosted
from ..terminal.output import Output
from ..terminal.session import Session
from .input_buffer import InputBuffer
from .lifecycle import EndReason, Lifecycle, Phase
from .outbox import Outbox
from .program_channel import ProgramChannel
from .receipts import Receipts
from .store_calls import StoreCalls
from .uploads import UPLOADS
from .visitor import DisplaySettings, StartMessage, Visitor, read_bookmark

PARKED_SECONDS = 30 * 60
"""A parked visit that awaits no friend ends after this long, so that an idle host may sleep."""
SECONDS_BETWEEN_PARK_REQUESTS = 5
UNTOLD_WAIT_SECONDS = 3
"""A shorter wait for a program to be prepared is not worth a message."""
INSTALLING = b"Installing...\r\nIt will then start."
"""In short lines, since a phone with larger text shows only a few columns."""
ANALYSIS_FIELDS = ("request", "answers", "loaded", "has_failed")
ERASE_TWO_LINES = b"\r\x1b[K\x1b[A\x1b[K"


class Visit:
    """Joins a tab to its program, and outlasts both the tab's sockets and the program's processes.

    A socket may drop and reconnect. An idle program may be *parked*: its process ends, and a new
    one carries on from its bookmark when the visitor next needs it.
    """

    def __init__(
        self, visitor: Visitor, start: StartMessage, hosted: Hosted, store: StoreCalls
    ) -> None:
        self.visitor = visitor
        self.start = start
        self.hosted = hosted
        self.token = secrets.token_urlsafe(24)
        self.lifecycle = Lifecycle()
        self.input = InputBuffer()
        self.output = Output()
        self.outbox = Outbox(self.output.changed.set)
        self.subscriber = Subscriber(
            visitor.player or secrets.token_hex(16), self._on_match_changed
        )
        self.session: Session | None = None
        self.relay: object = None
        """What carries bytes to and from the socket that is attached. None while there is none."""
        self.left_at: float | None = None
        self._store = store
        self._receipts = Receipts(self.outbox, self.input, start.sends_receipts)
        self._display = start.display
        self._channel: ProgramChannel | None = None
        self._asked_to_park = -math.inf
        self._is_stale = False
        """Something has changed that the screen does not show, and no process has been told."""
        self.outbox.publish("bookmark", bookmark=start.bookmark)

    @property
    def bookmark(self) -> Any:
        return self.outbox.latest["bookmark"]["bookmark"]

    @property
    def position_in_line(self) -> int:
        return int(self.outbox.latest.get("line", {}).get("place", 0))

    @property
    def wants_file(self) -> bool:
        return not self.lifecycle.end_reason and bool(
            self.outbox.latest.get("wants_file", {}).get("limit")
        )

    @property
    def can_park(self) -> bool:
        return self._uses_channel and bool(self.bookmark)

    @property
    def may_be_asked_to_park(self) -> bool:
        was_just_asked = time.monotonic() - self._asked_to_park <= SECONDS_BETWEEN_PARK_REQUESTS
        if was_just_asked and self.input.last_pressed <= self._asked_to_park:
            return False
        # With keys held it would be woken at once, and a slow screen would never get them.
        is_ready = self.lifecycle.phase is Phase.RUNNING and not self.input.has_held_keys
        return self.can_park and is_ready

    @property
    def _uses_channel(self) -> bool:
        return self._channel is not None and self._channel.has_said_hello

    def await_program(self) -> None:
        """Waits while the program is being installed. If it cannot run, the visit ends."""
        if not self.hosted.await_prepared(UNTOLD_WAIT_SECONDS):
            self.output.append(INSTALLING)
            while not self.lifecycle.end_reason and not self.hosted.await_prepared(0.5):
                pass
            self.output.append(ERASE_TWO_LINES)
            if self.start.is_page:
                self.input.discard()  # They were typed at no prompt.
        if not self.hosted.can_run:
            problem = "".join(filter(str.isprintable, " ".join(self.hosted.problems)))
            self.output.append(f"{problem}\r\n".encode())
            self.end(EndReason.UNAVAILABLE)

    def wait_in_line(self, position: int, reason: EndReason) -> None:
        if not self.lifecycle.has_run:
            self.input.discard()  # They were typed at no prompt, and could answer the wrong one.
        self.outbox.publish("line", place=position, cause=reason.code)

    def run(self, session: Session) -> int | None:
        """Connects the visitor to a session until it ends. Returns the program's exit code."""
        self.session, self.input.last_pressed = session, time.monotonic()
        self._channel = ProgramChannel(session.child.channel, self._on_message)
        if self.lifecycle.end_reason:
            session.end(self.lifecycle.end_reason.code)
        else:
            # A screen that is being rebuilt gets its keys once it is ready for them.
            if not self.lifecycle.has_run:
                self.input.pass_to(session)
            self.lifecycle.move_to(Phase.RUNNING)
            self.outbox.publish("line", place=0)
            self.outbox.publish("parked", parked=False)
        try:
            return session.run()
        finally:
            self._channel.close()
            self.input.hold()
            self.session = self._channel = None

    def ask_to_park(self, *, is_idle: bool) -> None:
        """Asks the program to park. Keys are held meanwhile, so that none is lost."""
        self.lifecycle.move_to(Phase.PARKING)
        self.input.hold()
        self._asked_to_park, self._is_stale = time.monotonic(), False
        self.tell("park", is_idle=is_idle)

    def stay_parked(self) -> None:
        """Stays parked until anything would change the screen, or the visit ends."""
        lifecycle, may_sleep = self.lifecycle, not self.subscriber.expects_friend
        self.outbox.publish("parked", parked=True, typed=self.input.count, may_sleep=may_sleep)
        if self._is_stale or self.input.has_held_keys:
            self._wake()
        while lifecycle.phase is Phase.PARKED:
            lifecycle.await_change(PARKED_SECONDS)
            if lifecycle.phase is Phase.PARKED and may_sleep:
                self.end(EndReason.PARKED)

    def end(self, reason: EndReason) -> None:
        self.lifecycle.end(reason)
        if self.session:
            self.session.end(reason.code)

    def finish(self) -> None:
        self.end(EndReason.FAILED)
        self.lifecycle.move_to(Phase.ENDED)
        self._store.leave(self.subscriber)
        UPLOADS.drop(self.token)
        self.output.changed.set()

    def attach(self, relay: object, start: StartMessage) -> None:
        self.relay, self.left_at, self.subscriber.is_here = relay, None, True
        self.output.changed.set()  # Any earlier relay sees that it has been replaced.
        self.set_display(start.display)
        self.tell("visitor", here=True)
        if self._receipts.reconnect(start.sends_receipts):
            self.wake_and_tell("changed")
        if self._is_stale:
            self._wake()

    def detach(self, relay: object) -> None:
        if self.relay is relay:
            self.relay, self.left_at, self.subscriber.is_here = None, time.monotonic(), False
            self.tell("visitor", here=False)
            if not self.start.is_page:
                self.end(EndReason.LEFT)

    def type(self, data: bytes) -> None:
        if not self.input.take(data, may_hold=not self.position_in_line):
            message = "The program is not reading, so input was dropped."
            self.outbox.send_once("notice", message=message)
        self._wake()

    def take_receipt(self, topic: object) -> None:
        if self._receipts.receive(topic):
            self.wake_and_tell("changed")

    def set_display(self, display: DisplaySettings) -> None:
        """Notes the visitor's display. Only a program that uses the channel is resized to it."""
        has_changed = display != self._display
        self._display = display
        if self.session and self._uses_channel:
            self.session.child.resize(display.columns, display.rows)
            self.outbox.publish("layout", cols=display.columns, rows=display.rows, adaptive=True)
        elif "layout" not in self.outbox.latest:
            columns, rows = self.hosted.size
            self.outbox.publish("layout", cols=columns, rows=rows, adaptive=False)
        if has_changed:
            self.wake_and_tell("view", **display.for_program())

    def pass_on_analysis(self, report: Message) -> None:
        """Gives the arcade what the page's chess engine has found, unchecked, if it has asked."""
        if self.outbox.latest.get("wants_analysis", {}).get("positions"):
            fields = {name: report.get(name) for name in ANALYSIS_FIELDS}
            self.wake_and_tell("analysis", **fields)

    def tell(self, kind: str, /, **fields: object) -> None:
        if self._channel:
            self._channel.tell(kind, **fields)

    def wake_and_tell(self, kind: str, /, **fields: object) -> None:
        """Tells the program of something that changes its screen, and wakes it if it is parked."""
        self.tell(kind, **fields)
        self._is_stale = self.lifecycle.phase in (Phase.PARKING, Phase.PARKED)
        if self.relay:
            self._wake()

    def _wake(self) -> None:
        if self.lifecycle.phase is Phase.PARKED:
            self._is_stale = False
            self.lifecycle.move_to(Phase.WAITING)

    def _on_match_changed(self) -> None:
        self.wake_and_tell("changed")

    def _on_message(self, message: Message) -> None:
        """Acts on a message from the program."""
        kind = message["type"]
        if kind == "hello":
            self.set_display(self._display)
            self.tell("reply", id=message.get("id"), **self._welcome())
        elif kind == "call":
            reply: Message = {"refused": "This program has no store."}
            if self.hosted.may_use_store:
                reply = self._store.answer(self.subscriber, self.visitor.address, message)
            self.tell("reply", id=message.get("id"), **reply)
        elif kind == "receipt":
            is_seen = self._receipts.ask(str(message.get("topic")), is_connected=bool(self.relay))
            typed_since = self._receipts.typed_since
            self.tell("reply", id=message.get("id"), is_seen=is_seen, typed_since=typed_since)
        elif kind == "invitation":
            fields = {name: message.get(name) for name in ("code", "result", "game")}
            is_your_turn = message.get("is_your_turn") is True
            self.outbox.publish("invitation", **fields, is_your_turn=is_your_turn)
        elif kind == "download":
            self.outbox.send_once("download", name=message.get("name"), text=message.get("text"))
        elif kind == "wants_file" and self.hosted.may_use_store:
            self.outbox.publish(kind, limit=message.get("limit"), again=message.get("again"))
        elif kind == "wants_analysis" and self.hosted.is_arcade:
            fields = {name: message.get(name) for name in ("request", "positions", "is_chess960")}
            self.outbox.publish(kind, **fields)
        elif kind == "file":
            self.tell("reply", id=message.get("id"), **UPLOADS.describe(self.token))
        elif kind in ("bookmark", "parked"):
            self.outbox.publish("bookmark", bookmark=read_bookmark(message))
        self._follow_parking(kind)

    def _follow_parking(self, kind: str) -> None:
        """Acts on a program's answer when asked to park, or on its first screen after waking."""
        session, phase = self.session, self.lifecycle.phase
        if session is None:
            return
        if kind == "parked" and phase is Phase.PARKING:
            self.lifecycle.move_to(Phase.PARKED)
            session.end(EndReason.PARKED.code)
        elif kind == "busy" and phase is Phase.PARKING:
            self._is_stale = False
            self.lifecycle.move_to(Phase.RUNNING)
            self.input.pass_to(session)
        elif kind == "bookmark" and phase is Phase.RUNNING:
            self.input.pass_to(session)

    def _cache_key(self) -> str:
        """Keeps one player's cached files apart from another's, without naming the player."""
        return hashlib.sha256(f"cache {self.subscriber.player}".encode()).hexdigest()

    def _welcome(self) -> dict[str, object]:
        """What a program is told of its visitor when it says hello."""
        start = self.start
        return {
            **self._display.for_program(),
            "page": start.is_page,
            "here": self.relay is not None,
            "origin": start.address or self.visitor.origin,
            "game": start.game,
            "join": start.join,
            "time_zone": start.time_zone,
            "utc_offset": start.utc_offset,
            "bookmark": self.bookmark,
            "folder": UPLOADS.folder if self.hosted.may_use_store else "",
            "can_analyse": start.can_analyse and self.hosted.is_arcade,
            "cache_key": self._cache_key() if self.hosted.is_arcade else "",
            "rows_used": 0 if self.bookmark else start.rows_used,
        }
