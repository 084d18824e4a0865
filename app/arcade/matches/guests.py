"""Who someone is when they join a game by its code, from a second terminal on this machine."""

import os
import sys
from functools import cache

from ...store.database import data_folder
from .store_client import LocalStore

CODE_BASE = 36
"""A code is letters and digits, so it can be read as a number in this base."""
LOCKABLE_BYTES = 2**31


def as_guest(code: str) -> LocalStore:
    """The store as the friend sees it, or as a spectator if another process is the friend."""
    return LocalStore("local guest" if _claim_seat(code) else "local spectator")


def _claim_seat(code: str) -> bool:
    """Whether the seat was free. A lock on one byte of a file holds it until this process ends."""
    if sys.platform == "win32":
        return True
    import fcntl

    try:
        lock_file = _lock_file()
    except OSError:
        return True
    offset = int(code, CODE_BASE) % LOCKABLE_BYTES
    try:
        fcntl.lockf(lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, offset)
    except OSError:
        return False
    return True


@cache
def _lock_file() -> int:
    """The file of seat locks. It is never closed, since that would release them all."""
    folder = data_folder(os.environ)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    return os.open(os.path.join(folder, "guests.lock"), os.O_RDWR | os.O_CREAT, 0o600)
