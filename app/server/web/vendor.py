"""Fetches xterm.js and the chess pieces, which are pinned here and never committed.

It needs only the standard library, since the wheel's build runs this file alone.
"""

import base64
import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

CDN = "https://cdn.jsdelivr.net"
PACKAGE = Path(__file__).resolve().parents[2]
ROOT = PACKAGE if (PACKAGE / "static").is_dir() else PACKAGE.parent
"""static/ and templates/ are inside the installed package, and beside it in a checkout."""
FOLDER = ROOT / "static" / "vendor"
NPM_SECONDS = 25
CDN_SECONDS = 5


class Pinned(NamedTuple):
    package: str
    path: str
    integrity: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def url(self) -> str:
        return f"{CDN}/npm/{self.package}/{self.path}"

    def matches(self, data: bytes) -> bool:
        return (
            self.integrity == "sha384-" + base64.b64encode(hashlib.sha384(data).digest()).decode()
        )


# xterm.js 6.0 cannot scroll by touch.
FILES = (
    Pinned(
        "@xterm/xterm@5.5.0",
        "css/xterm.css",
        "sha384-8Xk9wy/gzEDUKrXtrmCFa2bBuK3BpjpDuL/p0SeKQX19Khl/M+lHOgD/CyYf7efP",
    ),
    Pinned(
        "@xterm/xterm@5.5.0",
        "lib/xterm.js",
        "sha384-M169f14mRZOXm3hD/v2Ti0ThIT/RnAQagXA9nlE15yHAtrW19gdePJh/HaTzUOe/",
    ),
    Pinned(
        "@xterm/addon-unicode11@0.8.0",
        "lib/addon-unicode11.js",
        "sha384-7DkEj65mwuJpyTemyRshYB1TDCUcpXHiCcSt0agkXn8Zz8nOqajgB6EoeULHiS1O",
    ),
    Pinned(
        "@xterm/addon-serialize@0.13.0",
        "lib/addon-serialize.js",
        "sha384-LE8irhnMZbxP5bqJs4QETh0R1y0V6akb5+9Vwi5qb1dQoz7Ii3JfguJSHMDb+62a",
    ),
    # By Cburnett and Rfc1394 of Wikimedia Commons, adapted by Stefan Haack. CC BY-SA 3.0.
    Pinned(
        "cm-chessboard@8.15.1",
        "assets/pieces/standard.svg",
        "sha384-I898xBwyFX9RMWp1/YD7Buv1Vzqsa3j2BUdKagAKbimavxtGZlterZ0nJyQ9H7GE",
    ),
)

Source = Callable[[list[Pinned]], list[bytes]]


def missing(folder: Path) -> list[Pinned]:
    paths = ((file, folder / file.name) for file in FILES)
    return [
        file for file, path in paths if not (path.is_file() and file.matches(path.read_bytes()))
    ]


def from_npm(files: list[Pinned]) -> list[bytes]:
    if not (npm := shutil.which("npm")):
        return []
    found = []
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "pack", "--silent", *{file.package for file in files}]
        subprocess.run(command, cwd=scratch, capture_output=True, timeout=NPM_SECONDS, check=True)
        wanted = {f"package/{file.path}" for file in files}
        for path in Path(scratch).glob("*.tgz"):
            with tarfile.open(path) as archive:
                streams = (archive.extractfile(m) for m in archive if m.name in wanted)
                found += [stream.read() for stream in streams if stream]
    return found


def from_cdn(files: list[Pinned]) -> list[bytes]:
    from urllib.request import urlopen

    found = []
    for file in files:
        with urlopen(file.url, timeout=CDN_SECONDS) as response:
            found.append(response.read())
    return found


def fetch(folder: Path, sources: tuple[Source, ...] = (from_npm, from_cdn)) -> bool:
    """Puts the files in `folder`, each only if its hash is right. Returns whether all are there."""
    for source in sources:
        if files := missing(folder):
            with suppress(OSError, subprocess.SubprocessError, tarfile.TarError):
                folder.mkdir(parents=True, exist_ok=True)
                for data in source(files):
                    for file in files:
                        if file.matches(data):
                            (folder / file.name).write_bytes(data)
    return not missing(folder)


if __name__ == "__main__":
    print("xterm.js is in place." if fetch(FOLDER) else "The page will load xterm.js from a CDN.")
