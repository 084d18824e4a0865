"""One tab's stay. Sockets come and go, and so may the process, while its byte counts run on."""

import secrets
import time
from collections import deque
from contextlib import suppress
from typing import Any

from gevent.event import Event

from ...channel import Message
from ...store.errors import StoreError
from ..programs.hosted import Hosted
from ..terminal.output import Output
from ..terminal.session import MAX_WAITING_INPUT, Session
from .conversation import Conversation
from .store_calls import Storage
from .visitor import Start, View, Visitor


class Visit:
    def __init__(self, visitor: Visitor, start: Start, hosted: Hosted, storage: Storage) -> None:
        self.hosted = hosted
        self.visitor = visitor
        self.start = start
        self.token = secrets.token_urlsafe(24)
        self.player = visitor.player or secrets.token_hex(16)
        self.output = Output()
        self.typed = 0
        """Bytes of input received."""
        self.last_input = time.monotonic()
        self.session: Session | None = None
        self.holder: object = None
        """The relay of the socket that is attached."""
        self.left_at: float | None = None
        self.facts: dict[str, Message] = {}
        """What the page must know. A page that comes back is told all of it again."""
        self.outbox: deque[Message] = deque(maxlen=8)
        self.reason = ""
        """Why it ended. Empty while it lasts."""
        self.over_at: float | None = None
        self.has_run = False
        self.is_needed = False
        """It has been asked to park since its visitor last typed, and is still running."""
        self.woken = Event()
        self._storage = storage
        self._view = start.view
        self._conversation: Conversation | None = None
        self._held: bytearray | None = bytearray()
        """Input that waits for a process, or None while one takes it."""
        self._match_id = self._writer = ""
        self.publish("bookmark", bookmark=start.bookmark)

    @property
    def bookmark(self) -> Any:
        return self.facts["bookmark"]["bookmark"]

    @property
    def can_park(self) -> bool:
        return (
            self._conversation is not None and self._conversation.has_begun and bool(self.bookmark)
        )

    @property
    def is_parking(self) -> bool:
        return self.session is not None and self._held is not None

    @property
    def _is_online(self) -> bool:
        return bool(self.facts.get("invitation", {}).get("code"))

    def run(self, session: Session) -> int | None:
        """Returns the program's exit code."""
        self.session, self.last_input = session, time.monotonic()
        self._conversation = Conversation(self, session, self._storage)
        self.has_run, self.is_needed = True, False
        self.publish("parked", parked=False)
        if self.reason:
            session.end(self.reason)
        self.stay_awake()
        try:
            return session.run()
        finally:
            self._conversation.close()
            self.session = self._conversation = None

    def sign_off(self) -> None:
        """Tells a friend that this player has gone, since a program that is ended cannot."""
        if self._match_id and self._is_online:
            with suppress(StoreError):
                arguments = {"match_id": self._match_id, "seconds": 0}
                self._storage.call(self.player, self.visitor.address, "attend", arguments)

    def end(self, reason: str) -> None:
        self.reason = self.reason or reason
        self.woken.set()
        if self.session:
            self.session.end(reason)

    def finish(self) -> None:
        self._storage.unwatch(self._match_id, self._hear_of_change)
        self.over_at = time.monotonic()
        self.output.changed.set()

    def attach(self, holder: object, view: View) -> None:
        self.holder, self.left_at = holder, None
        self.output.changed.set()  # Any earlier holder sees that it has been replaced.
        self.look_with(view)
        self.tell("visitor", here=True)

    def detach(self, holder: object) -> None:
        if self.holder is holder:
            self.holder, self.left_at = None, time.monotonic()
            self.tell("visitor", here=False)
            if not self.start.is_page or self.session is None:
                self.end("left")

    def type(self, data: bytes) -> None:
        self.typed += len(data)
        self.is_needed = False
        self.last_input = time.monotonic()
        if self._held is not None:
            self._held += data[: MAX_WAITING_INPUT - len(self._held)]
            self.woken.set()
        elif self.session and not self.session.type(data):
            self.send_once("notice", message="The program is not reading, so input was dropped.")

    def look_with(self, view: View) -> None:
        """Only a program that has said hello follows the visitor's size."""
        has_changed, self._view = view != self._view, view
        if self.session and self._conversation and self._conversation.has_begun:
            self.session.child.resize(view.columns, view.rows)
            self.publish("layout", cols=view.columns, rows=view.rows, adaptive=True)
            if has_changed:
                self.tell("view", plain=view.plain)
        elif "layout" not in self.facts:
            self.publish(
                "layout", cols=self.hosted.size[0], rows=self.hosted.size[1], adaptive=False
            )
        elif has_changed and self.session is None:
            self.woken.set()

    def welcome(self) -> dict[str, object]:
        self.look_with(self._view)
        start = self.start
        return {
            "plain": self._view.plain,
            "page": start.is_page,
            "origin": self.visitor.origin,
            "game": start.game,
            "join": start.join,
            "bookmark": self.bookmark,
            "rows_used": 0 if self.bookmark else start.rows_used,
        }

    def ask_to_park(self, *, is_idle: bool) -> None:
        """Input is held from now on, so that none is typed into a process as it leaves."""
        if self._held is None:
            self._held = bytearray()
            self.is_needed = True
            self.tell("park", is_idle=is_idle)

    def stay_awake(self) -> None:
        held, self._held = self._held, None
        self.woken.clear()
        if held and self.session:
            self.session.type(bytes(held))

    def follow(self, match_id: str, writer: str | None) -> None:
        self._writer = writer or self._writer
        if match_id != self._match_id:
            self._storage.unwatch(self._match_id, self._hear_of_change)
            self._storage.watch(match_id, self._hear_of_change)
            self._match_id = match_id

    def publish(self, kind: str, /, **fields: object) -> None:
        self.facts[kind] = fields
        self.output.changed.set()

    def send_once(self, kind: str, /, **fields: object) -> None:
        self.outbox.append({"type": kind, **fields})
        self.output.changed.set()

    def tell(self, kind: str, /, **fields: object) -> None:
        if self._conversation:
            self._conversation.tell(kind, **fields)

    def _hear_of_change(self, writer: str) -> None:
        if writer and writer == self._writer:
            return
        self.tell("changed")
        if writer and self._is_online:
            self.woken.set()  # A friend's move wakes a parked screen.
