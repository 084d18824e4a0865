"""The page's files, compressed once and named by their content, so that browsers keep them."""

import gzip
import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from . import vendor

TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
JSDOC = re.compile(rb"/\*\*.*?\*/", re.DOTALL)


class Asset(NamedTuple):
    kind: str
    compressed: bytes


class Link(NamedTuple):
    url: str
    integrity: str


class Assets:
    def __init__(self) -> None:
        static = vendor.ROOT / "static"
        absent = vendor.missing(vendor.FOLDER)
        paths = sorted(path for path in static.iterdir() if path.suffix in TYPES)
        self.modules = [path.name for path in paths if path.suffix == ".js"]
        paths += [vendor.FOLDER / file.name for file in vendor.FILES if file not in absent]
        self.files = {
            path.relative_to(static).as_posix(): Asset(
                TYPES[path.suffix], gzip.compress(_as_served(path), mtime=0)
            )
            for path in paths
        }
        contents = b"".join(asset.compressed for asset in self.files.values())
        self.version = hashlib.sha256(contents).hexdigest()[:10]
        self.prefix = f"/static/{self.version}"
        self.libraries = [
            Link(
                file.url if file in absent else f"{self.prefix}/vendor/{file.name}", file.integrity
            )
            for file in vendor.FILES
        ]
        self.foreign_sources = "".join(f" {file.url}" for file in absent)


def _as_served(path: Path) -> bytes:
    """Our modules go without their JSDoc, which is a fifth of them. Lines keep their numbers."""
    data = path.read_bytes()
    if path.suffix != ".js" or path.parent == vendor.FOLDER:
        return data
    return JSDOC.sub(lambda comment: b"\n" * comment[0].count(b"\n") or b" ", data)
