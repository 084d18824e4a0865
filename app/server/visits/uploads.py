"""The files that visitors open, kept on disk for as long as their visits last.

A page sends a file in pieces, and sends it again if the program asks. So when room runs out, the
oldest can simply go.
"""

import os
import secrets
from contextlib import suppress
from dataclasses import dataclass

from ..terminal.scratch import scratch_folder

MAX_FILE_BYTES = 32_000_000
MAX_PIECE_BYTES = 512 * 1024
"""nginx refuses a request of over 1 MB, unless it is told otherwise."""
MAX_TOTAL_BYTES = 4 * MAX_FILE_BYTES


class OutOfStep(Exception):
    """The piece does not follow the last, or the file's start has been dropped."""


@dataclass
class Upload:
    """One visitor's file, of which `received` bytes have come so far."""

    id: str
    """The page's name for it."""
    size: int
    path: str
    received: int = 0


class Uploads:
    """The newest file of each visit, by the visit's token."""

    def __init__(self) -> None:
        self._by_visit: dict[str, Upload] = {}

    @property
    def folder(self) -> str:
        """Where the files are, or "" if the disk has no room. The arcade keeps reviews here too."""
        try:
            return scratch_folder("uploads")
        except OSError:
            return ""

    def describe(self, token: str) -> dict[str, str]:
        """The id and path of the visit's file, or nothing until all of one has come."""
        upload = self._by_visit.get(token)
        if upload is None or upload.received < upload.size:
            return {}
        return {"file": upload.id, "path": upload.path}

    def add(self, token: str, file_id: str, size: int, offset: int, piece: bytes) -> None:
        """Raises OutOfStep, or OSError if the disk is full."""
        if offset == 0:
            self.drop(token)
            path = os.path.join(scratch_folder("uploads"), secrets.token_hex(16))
            self._by_visit[token] = Upload(file_id, size, path)
        upload = self._by_visit.get(token)
        if not upload or (upload.id, upload.received) != (file_id, offset):
            raise OutOfStep
        if offset + len(piece) > upload.size:
            raise OutOfStep
        try:
            with open(upload.path, "ab") as file:
                file.write(piece)
        except OSError:
            self.drop(token)
            raise
        upload.received += len(piece)
        while sum(kept.received for kept in self._by_visit.values()) > MAX_TOTAL_BYTES:
            self.drop(next(other for other in self._by_visit if other != token))

    def drop(self, token: str) -> None:
        if upload := self._by_visit.pop(token, None):
            with suppress(OSError):
                os.remove(upload.path)


UPLOADS = Uploads()
"""One for the server's process."""
