"""The store as the arcade sees it: through the host, or opened here."""

import os
import sys
import time
from typing import TYPE_CHECKING, Any, Protocol

from ...store.database import data_folder, open_database
from ...store.errors import Unavailable

if TYPE_CHECKING:
    from ...store.store import Store

MAX_SHARE_WAITING = 0.2
"""Of the player's time, while the store is slow to fail."""


class Saves(Protocol):
    def call(self, name: str, /, **arguments: object) -> Any:
        """Makes one of the calls of `Store` for this player. Raises StoreError."""


class LocalSaves:
    """Whoever is at this machine is one player, and whoever joins by code is a second."""

    def __init__(self, player: str = "local") -> None:
        self._player = player
        self._store: Store | None = None
        self._cause, self._next_try = "", 0.0

    def call(self, name: str, /, **arguments: object) -> Any:
        if (began := time.monotonic()) < self._next_try:
            raise Unavailable(self._cause)
        if self._store is None:
            from ...store.store import Store

            self._store = Store(open_database(os.environ))
        try:
            return self._store.call(self._player, name, arguments)
        except Unavailable as error:
            if error.is_slow:
                waited = time.monotonic() - began
                self._cause, self._next_try = str(error), began + waited / MAX_SHARE_WAITING
            raise


def as_guest(code: str) -> LocalSaves:
    """The friend's place, or a spectator's while another process here holds that."""
    return LocalSaves("local guest" if _claim(code) else "local spectator")


_claims: list[int] = []


def _claim(code: str) -> bool:
    """Locks one byte of a file, which the system frees however the process ends."""
    if sys.platform == "win32":
        return True
    import fcntl

    try:
        if not _claims:
            os.makedirs(folder := data_folder(os.environ), mode=0o700, exist_ok=True)
            _claims.append(
                os.open(os.path.join(folder, "guests.lock"), os.O_RDWR | os.O_CREAT, 0o600)
            )
    except OSError:
        return True
    try:
        fcntl.lockf(_claims[0], fcntl.LOCK_EX | fcntl.LOCK_NB, 1, int(code, 36) % 2**31)
    except OSError:
        return False
    return True
