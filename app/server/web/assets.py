"""The page's scripts and style sheets, ready to be served."""

import gzip
import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from . import vendor

STATIC = vendor.ROOT / "static"
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
VERSION_LENGTH = 10
BLOCK_COMMENT = re.compile(rb"/\*.*?\*/", re.DOTALL)
LINE_COMMENT_OR_INDENT = re.compile(rb"^ +(// .*)?|^// .*", re.MULTILINE)


class Asset(NamedTuple):
    """A file that the server can send, already compressed with gzip."""

    media_type: str
    compressed: bytes


class Link(NamedTuple):
    """A file that a page loads. Only a pinned library has a hash for the browser to check."""

    url: str
    integrity: str = ""


class Assets:
    """Every file in static/, and which of them each kind of page loads.

    Their addresses hold a hash of their contents, so a browser may keep them for good.
    """

    def __init__(self) -> None:
        self._not_fetched = vendor.missing(vendor.FOLDER)
        self.files = {
            path.relative_to(STATIC).as_posix(): _read(path)
            for path in sorted(STATIC.rglob("*"))
            if path.suffix in MEDIA_TYPES
        }
        contents = b"".join(asset.compressed for asset in self.files.values())
        self.version = hashlib.sha256(contents).hexdigest()[:VERSION_LENGTH]
        self.prefix = f"/static/{self.version}"
        self.terminal = [Link(f"{self.prefix}/theme.css"), *self._links("terminal")]
        """What the page of every program loads."""
        self.arcade = self._links("arcade")
        self.hosted_only = self._links("hosted_only")
        """What every page but the arcade's loads."""
        self.foreign_sources = "".join(f" {file.url}" for file in self._not_fetched)
        """The libraries that come from a CDN, as the content security policy lists them."""

    def _links(self, group: str) -> list[Link]:
        """A group's libraries, and then our own files in the folder of that name."""
        links = []
        for file in vendor.FILES:
            if file.group == group:
                own_url = f"{self.prefix}/vendor/{file.name}"
                url = file.url if file in self._not_fetched else own_url
                links.append(Link(url, file.integrity))
        names = [name for name in self.files if name.startswith(f"{group}/")]
        return links + [Link(f"{self.prefix}/{name}") for name in names]


def _read(path: Path) -> Asset:
    data = path.read_bytes()
    if path.parent != vendor.FOLDER:
        data = _without_comments(data)
    return Asset(MEDIA_TYPES[path.suffix], gzip.compress(data, mtime=0))


def _without_comments(source: bytes) -> bytes:
    """Makes our own code smaller to download. Its lines keep their numbers, for error messages."""
    source = BLOCK_COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n") or b" ", source)
    return LINE_COMMENT_OR_INDENT.sub(b"", source)
