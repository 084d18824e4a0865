"""The files that visitors open, kept on disk for as long as their visits last.

A page sends a file in pieces, and sends it again if the program asks. So when room runs out, the
oldest can simply go.
"""

import os
import secrets
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from tempfile import TemporaryDirectory

MAX_FILE_BYTES = 32_000_000
MAX_PIECE_BYTES = 512 * 1024
"""nginx refuses a request of over 1 MB, unless it is told otherwise."""
MAX_TOTAL_BYTES = 4 * MAX_FILE_BYTES


class OutOfStep(Exception):
    """The piece does not follow the last, or the file's start has been dropped."""


@dataclass
class Upload:
    id: str
    """The page's name for it."""
    size: int
    path: str
    received: int = 0


class Uploads:
    def __init__(self) -> None:
        self._by_visit: dict[str, Upload] = {}

    @cached_property
    def _directory(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="parlour-", ignore_cleanup_errors=True)

    @property
    def folder(self) -> str:
        """The arcade may keep things here too, until the server stops. Empty if there is none."""
        try:
            return self._directory.name
        except OSError:
            return ""

    def describe(self, token: str) -> dict[str, str]:
        """The visit's file for its program, or nothing until all of one has come."""
        upload = self._by_visit.get(token)
        is_whole = upload is not None and upload.received == upload.size
        return {"file": upload.id, "path": upload.path} if upload and is_whole else {}

    def add(self, token: str, file_id: str, size: int, offset: int, piece: bytes) -> None:
        """Raises OutOfStep or OSError."""
        if offset == 0:
            self.drop(token)
            path = os.path.join(self._directory.name, secrets.token_hex(16))
            self._by_visit[token] = Upload(file_id, size, path)
        upload = self._by_visit.get(token)
        if not upload or (upload.id, upload.received) != (file_id, offset):
            raise OutOfStep
        if offset + len(piece) > upload.size:
            raise OutOfStep
        with open(upload.path, "ab") as file:
            file.write(piece)
        upload.received += len(piece)
        while sum(kept.received for kept in self._by_visit.values()) > MAX_TOTAL_BYTES:
            self.drop(next(other for other in self._by_visit if other != token))

    def drop(self, token: str) -> None:
        if upload := self._by_visit.pop(token, None):
            with suppress(OSError):
                os.remove(upload.path)


UPLOADS = Uploads()
"""One for the server's process. Its folder is made when first needed, and goes at exit."""
