"""The store as the arcade sees it: through the host, or opened here."""

import os
import sys
from typing import TYPE_CHECKING, Any, Protocol

from ..store.database import data_folder, open_database

if TYPE_CHECKING:
    from ..store.store import Store


class Saves(Protocol):
    def call(self, name: str, /, **arguments: object) -> Any:
        """Makes one of the calls of `Store` for this player. Raises StoreError."""


class LocalSaves:
    """Whoever is at this machine is one player, and whoever joins by code is a second."""

    def __init__(self, player: str = "local", store: "Store | None" = None) -> None:
        self._player = player
        self._store = store

    def call(self, name: str, /, **arguments: object) -> Any:
        if self._store is None:
            from ..store.store import Store

            self._store = Store(open_database(os.environ))
        return self._store.call(self._player, name, arguments)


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
