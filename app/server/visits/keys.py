"""What a visitor types, held back while no process is ready for it."""

import time

from ..terminal.session import MAX_WAITING_INPUT, Session


class Keys:
    def __init__(self) -> None:
        self.count = 0
        """Bytes received, which tells a page that comes back what to send again."""
        self.last_pressed = time.monotonic()
        self._held = bytearray()
        self._session: Session | None = None

    @property
    def are_waiting(self) -> bool:
        return bool(self._held)

    def take(self, data: bytes, *, keeps: bool = True) -> bool:
        """Returns False if the program is so far behind that they were dropped."""
        self.count += len(data)
        self.last_pressed = time.monotonic()
        if self._session:
            return self._session.type(data)
        if keeps:
            self._held += data[: MAX_WAITING_INPUT - len(self._held)]
        return True

    def pass_to(self, session: Session) -> None:
        held, self._held, self._session = bytes(self._held), bytearray(), session
        if held:
            self.last_pressed = time.monotonic()
            session.type(held)

    def hold(self) -> None:
        self._session = None

    def discard(self) -> None:
        self._held.clear()
