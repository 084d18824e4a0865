"""One tab's stay. Sockets come and go, and so may the process, while its byte counts run on.

Every change of a visit's state is made here.
"""

import math
import secrets
import time
from typing import Any

from ...channel import Message
from ...store.service import Subscriber
from ..programs.hosted import Hosted
from ..terminal.output import Output
from ..terminal.session import Session
from .bulletin import Bulletin
from .conversation import Conversation
from .keys import Keys
from .life import Ending, Life, State
from .store_calls import StoreCalls
from .uploads import UPLOADS
from .visitor import Start, View, Visitor, read_bookmark

PARKED_SECONDS = 30 * 60
"""Then a page with no friend to hear from lets go of its socket, so that a dyno may sleep."""
SECONDS_BETWEEN_ASKINGS = 5


class Visit:
    def __init__(self, visitor: Visitor, start: Start, hosted: Hosted, store: StoreCalls) -> None:
        self.visitor = visitor
        self.start = start
        self.hosted = hosted
        self.token = secrets.token_urlsafe(24)
        self.life = Life()
        self.keys = Keys()
        self.output = Output()
        self.bulletin = Bulletin(self.output.changed.set)
        self.caller = Subscriber(visitor.player or secrets.token_hex(16), self._hear_news)
        self.session: Session | None = None
        self.holder: object = None
        """The relay of the socket that is attached."""
        self.left_at: float | None = None
        self._store = store
        self._view = start.view
        self._conversation: Conversation | None = None
        self._asked_to_park = -math.inf
        self._is_stale = False
        """Something has changed that the screen does not show, and no process has been told."""
        self.bulletin.publish("bookmark", bookmark=start.bookmark)

    @property
    def bookmark(self) -> Any:
        return self.bulletin.facts["bookmark"]["bookmark"]

    @property
    def place_in_line(self) -> int:
        return int(self.bulletin.facts.get("line", {}).get("place", 0))

    @property
    def wants_file(self) -> bool:
        return not self.life.ending and bool(self.bulletin.facts.get("wants_file", {}).get("limit"))

    @property
    def can_park(self) -> bool:
        return self._is_adaptive and bool(self.bookmark)

    @property
    def may_be_asked_to_park(self) -> bool:
        is_rested = time.monotonic() - self._asked_to_park > SECONDS_BETWEEN_ASKINGS
        is_fresh = is_rested or self.keys.last_pressed > self._asked_to_park
        # With keys held it would be woken at once, and a slow screen would never get them.
        is_ready = self.life.state is State.RUNNING and not self.keys.are_waiting
        return self.can_park and is_ready and is_fresh

    @property
    def _is_adaptive(self) -> bool:
        return self._conversation is not None and self._conversation.has_begun

    def wait_in_line(self, place: int, cause: Ending) -> None:
        if not self.life.has_run:
            self.keys.discard()  # They were typed at no prompt, and could answer the wrong one.
        self.bulletin.publish("line", place=place, cause=cause.reason)

    def run(self, session: Session) -> int | None:
        """Returns the program's exit code."""
        self.session, self.keys.last_pressed = session, time.monotonic()
        self._conversation = Conversation(session.child.channel, self._hear)
        if self.life.ending:
            session.end(self.life.ending.reason)
        else:
            # A screen that is being rebuilt gets its keys once it is ready for them.
            if not self.life.has_run:
                self.keys.pass_to(session)
            self.life.move_to(State.RUNNING)
            self.bulletin.publish("line", place=0)
            self.bulletin.publish("parked", parked=False)
        try:
            return session.run()
        finally:
            self._conversation.close()
            self.keys.hold()
            self.session = self._conversation = None

    def ask_to_park(self, *, is_idle: bool) -> None:
        """Input is held from now on, so that none is typed into a process as it leaves."""
        self.life.move_to(State.PARKING)
        self.keys.hold()
        self._asked_to_park, self._is_stale = time.monotonic(), False
        self.tell("park", is_idle=is_idle)

    def rest(self) -> None:
        """Stays parked until anything would change the screen, or the visit ends."""
        life, may_sleep = self.life, not self.caller.code
        self.bulletin.publish("parked", parked=True, typed=self.keys.count, may_sleep=may_sleep)
        if self._is_stale or self.keys.are_waiting:
            self._wake()
        while life.state is State.PARKED:
            life.await_move(PARKED_SECONDS)
            if life.state is State.PARKED and may_sleep:
                self.end(Ending.PARKED)

    def end(self, ending: Ending) -> None:
        self.life.end(ending)
        if self.session:
            self.session.end(ending.reason)

    def finish(self) -> None:
        self.end(Ending.FAILED)
        self.life.move_to(State.ENDED)
        self._store.leave(self.caller)
        UPLOADS.drop(self.token)
        self.output.changed.set()

    def attach(self, holder: object, view: View) -> None:
        self.holder, self.left_at, self.caller.is_here = holder, None, True
        self.output.changed.set()  # Any earlier holder sees that it has been replaced.
        self.look_with(view)
        self.tell("visitor", here=True)
        if self._is_stale:
            self._wake()

    def detach(self, holder: object) -> None:
        if self.holder is holder:
            self.holder, self.left_at, self.caller.is_here = None, time.monotonic(), False
            self.tell("visitor", here=False)
            if not self.start.is_page:
                self.end(Ending.LEFT)

    def type(self, data: bytes) -> None:
        if not self.keys.take(data, keeps=not self.place_in_line):
            message = "The program is not reading, so input was dropped."
            self.bulletin.send_once("notice", message=message)
        self._wake()

    def look_with(self, view: View) -> None:
        """Only a program that has said hello follows the visitor's size."""
        has_changed, self._view = view != self._view, view
        if self.session and self._is_adaptive:
            self.session.child.resize(view.columns, view.rows)
            self.bulletin.publish("layout", cols=view.columns, rows=view.rows, adaptive=True)
        elif "layout" not in self.bulletin.facts:
            columns, rows = self.hosted.size
            self.bulletin.publish("layout", cols=columns, rows=rows, adaptive=False)
        if has_changed:
            self.disturb("view", plain=view.plain, aspect=view.aspect, reader=view.reader)

    def tell(self, kind: str, /, **fields: object) -> None:
        if self._conversation:
            self._conversation.tell(kind, **fields)

    def disturb(self, kind: str, /, **fields: object) -> None:
        """Tells the program of something that changes its screen, and wakes it if it is parked."""
        self.tell(kind, **fields)
        self._is_stale = self.life.state in (State.PARKING, State.PARKED)
        if self.holder:
            self._wake()

    def _wake(self) -> None:
        if self.life.state is State.PARKED:
            self._is_stale = False
            self.life.move_to(State.WAITING)

    def _hear_news(self) -> None:
        self.disturb("changed")

    def _hear(self, message: Message) -> None:
        """Obeys the program."""
        kind, session, state = message["type"], self.session, self.life.state
        if kind == "hello":
            self.look_with(self._view)
            self.tell("reply", id=message.get("id"), **self._welcome())
        elif kind == "call":
            reply: Message = {"refused": "This program has no store."}
            if self.hosted.may_use_store:
                reply = self._store.answer(self.caller, self.visitor.address, message)
            self.tell("reply", id=message.get("id"), **reply)
        elif kind == "invitation":
            fields = {name: message.get(name) for name in ("code", "result", "game")}
            is_your_turn = message.get("is_your_turn") is True
            self.bulletin.publish("invitation", **fields, is_your_turn=is_your_turn)
        elif kind == "download":
            self.bulletin.send_once("download", name=message.get("name"), text=message.get("text"))
        elif kind == "wants_file" and self.hosted.may_use_store:
            self.bulletin.publish(kind, limit=message.get("limit"), again=message.get("again"))
        elif kind == "file":
            self.tell("reply", id=message.get("id"), **UPLOADS.describe(self.token))
        elif kind in ("bookmark", "parked"):
            self.bulletin.publish("bookmark", bookmark=read_bookmark(message))
        if session and kind == "parked" and state is State.PARKING:
            self.life.move_to(State.PARKED)
            session.end(Ending.PARKED.reason)
        elif session and (kind, state) in (("busy", State.PARKING), ("bookmark", State.RUNNING)):
            if state is State.PARKING:
                self._is_stale = False
                self.life.move_to(State.RUNNING)
            self.keys.pass_to(session)

    def _welcome(self) -> dict[str, object]:
        start = self.start
        return {
            "plain": self._view.plain,
            "reader": self._view.reader,
            "aspect": self._view.aspect,
            "page": start.is_page,
            "here": self.holder is not None,
            "origin": start.address or self.visitor.origin,
            "game": start.game,
            "join": start.join,
            "bookmark": self.bookmark,
            "folder": UPLOADS.folder if self.hosted.may_use_store else "",
            "rows_used": 0 if self.bookmark else start.rows_used,
        }
