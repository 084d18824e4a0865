"""The host's end of one program's channel."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import gevent
from gevent.queue import Full, Queue

from ... import channel
from ...channel import Message
from ...store.errors import Refused, Unavailable
from ..terminal.session import Session
from .store_calls import Storage
from .visitor import read_bookmark

if TYPE_CHECKING:
    from .visit import Visit

MAX_UNSENT = 64

log = logging.getLogger("parlour")


class Conversation:
    def __init__(self, visit: "Visit", session: Session, storage: Storage) -> None:
        self._visit = visit
        self._session = session
        self._storage = storage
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
                self._session.child.channel.sendall(self._unsent.get())

    def _listen(self) -> None:
        reader = channel.Reader()
        with suppress(OSError, ValueError):
            while data := self._session.child.channel.recv(16_384):
                for message in reader.feed(data):
                    self._hear(message)

    def _hear(self, message: Message) -> None:
        visit, kind = self._visit, message["type"]
        if kind == "hello":
            if self._speaker is None:
                self._speaker = gevent.spawn(self._speak)
            self.tell("reply", id=message.get("id"), **visit.welcome())
        elif kind == "call":
            self.tell("reply", id=message.get("id"), **self._answer(message))
        elif kind in ("bookmark", "parked"):
            visit.publish("bookmark", bookmark=read_bookmark(message))
            if kind == "parked":
                self._session.reason = ""
                self._session.end("parked")
        elif kind == "busy":
            visit.stay_awake()
        elif kind == "invitation":
            visit.publish("invitation", code=message.get("code"))
        elif kind == "download":
            visit.send_once("download", name=message.get("name"), text=message.get("text"))

    def _answer(self, message: Message) -> dict[str, Any]:
        visit = self._visit
        if not visit.hosted.may_use_store:
            return {"refused": "This program has no store."}
        try:
            name, arguments = message["name"], message["arguments"]
            result = self._storage.call(visit.player, visit.visitor.address, name, arguments)
        except Refused as error:
            return {"refused": str(error)}
        except Unavailable as error:
            return {"unavailable": str(error)}
        except Exception as error:
            log.error("A store call failed with %s.", type(error).__name__)
            return {"unavailable": "the store could not take it"}
        if isinstance(result, dict):
            visit.follow(result["id"], arguments["draft"]["writer"] if name == "save" else None)
        return {"result": result}
