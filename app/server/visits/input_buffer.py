"""What a visitor types, held back while no process is ready for it."""

import time

from ..terminal.session import MAX_WAITING_INPUT, Session


class InputBuffer:
    """Passes a visitor's keys to their program, or keeps them until there is one."""

    def __init__(self) -> None:
        self.count = 0
        """Bytes received so far, from which a page that reconnects knows what to send again."""
        self.last_pressed = time.monotonic()
        self._held = bytearray()
        self._session: Session | None = None

    @property
    def has_held_keys(self) -> bool:
        return bool(self._held)

    def take(self, data: bytes, *, may_hold: bool) -> bool:
        """Returns False if the program is so far behind that `data` was dropped."""
        self.count += len(data)
        self.last_pressed = time.monotonic()
        if self._session:
            return self._session.type(data)
        if may_hold:
            self._held += data[: MAX_WAITING_INPUT - len(self._held)]
        return True

    def pass_to(self, session: Session) -> None:
        """Gives the session the keys that were held, and from now on each as it comes."""
        self._session = session
        if self._held:
            self.last_pressed = time.monotonic()
            session.type(bytes(self._held))
            self._held.clear()

    def hold(self) -> None:
        self._session = None

    def discard(self) -> None:
        self._held.clear()
