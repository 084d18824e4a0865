"""A temporary folder for the server, which goes when the server stops, even if it is killed.

A server holds a lock on its folder, and the kernel lets go of it when the server dies. So a folder
that is not locked is a dead server's, and the next server to start removes it.
"""

import atexit
import fcntl
import os
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

PREFIX = "parlour-scratch-"


def scratch_folder(name: str) -> str:
    """A folder of that name inside this server's own. Raises OSError if it cannot be made."""
    folder = _own_folder() / name
    folder.mkdir(exist_ok=True)
    return str(folder)


def remove_abandoned_folders() -> None:
    """Removes the folders of this user's dead servers."""
    with suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
            with suppress(OSError):
                _remove_unless_locked(folder)


def _remove_unless_locked(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        if os.fstat(descriptor).st_uid == os.getuid():
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(folder, ignore_errors=True)
    finally:
        os.close(descriptor)


@cache
def _own_folder() -> Path:
    # It gets its real name only once it is locked, or another server could take it for abandoned.
    new = Path(tempfile.mkdtemp(prefix="parlour-"))
    fcntl.flock(os.open(new, os.O_RDONLY), fcntl.LOCK_EX)
    folder = new.rename(new.with_name(PREFIX + new.name.removeprefix("parlour-")))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
