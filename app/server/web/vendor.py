"""Fetches xterm.js and the chess pieces, which are pinned here and never committed.

It needs only the standard library, since the wheel's build runs this file alone.
"""

import base64
import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

CDN = "https://cdn.jsdelivr.net"
PACKAGE = Path(__file__).resolve().parents[2]
ROOT = PACKAGE if (PACKAGE / "static").is_dir() else PACKAGE.parent
"""static/ and templates/ are inside the installed package, and beside it in a checkout."""
FOLDER = ROOT / "static" / "vendor"
NPM_SECONDS = 180
"""On a busy machine npm is slow. A network that does not answer is given up on much sooner."""
NPM_OPTIONS = ("--silent", "--fetch-retries=0", "--fetch-timeout=20000")
CDN_SECONDS = 5


class Pinned(NamedTuple):
    """One file of an npm package, with the hash that its contents must have."""

    package: str
    path: str
    integrity: str
    group: str = "terminal"
    """Which pages load it: see `Assets`."""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def url(self) -> str:
        return f"{CDN}/npm/{self.package}/{self.path}"

    def matches(self, data: bytes) -> bool:
        digest = base64.b64encode(hashlib.sha384(data).digest()).decode()
        return self.integrity == f"sha384-{digest}"

    def is_in(self, folder: Path) -> bool:
        path = folder / self.name
        return path.is_file() and self.matches(path.read_bytes())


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
    Pinned(
        "@xterm/addon-web-links@0.11.0",
        "lib/addon-web-links.js",
        "sha384-Zb/L38m4THfRbsxxv8gWAi8cQ6xcWQnv0BgR0qwbTDwtBDaPi6pkyfgfBIH6C8ZG",
        group="hosted_only",
    ),
    # By Cburnett and Rfc1394 of Wikimedia Commons, adapted by Stefan Haack. CC BY-SA 3.0.
    Pinned(
        "cm-chessboard@8.15.1",
        "assets/pieces/standard.svg",
        "sha384-I898xBwyFX9RMWp1/YD7Buv1Vzqsa3j2BUdKagAKbimavxtGZlterZ0nJyQ9H7GE",
        group="arcade",
    ),
)

Source = Callable[[list[Pinned]], list[bytes]]
"""Fetches the contents of some files, in any order."""


def missing(folder: Path, wanted: Sequence[Pinned] = FILES) -> list[Pinned]:
    """The pinned files that the folder lacks, or has with the wrong contents."""
    return [file for file in wanted if not file.is_in(folder)]


def from_npm(files: list[Pinned]) -> list[bytes]:
    if not shutil.which("npm"):
        return []
    found = []
    with tempfile.TemporaryDirectory() as scratch:
        command = ["npm", "pack", *NPM_OPTIONS, *{file.package for file in files}]
        subprocess.run(command, cwd=scratch, capture_output=True, timeout=NPM_SECONDS, check=True)
        wanted = {f"package/{file.path}" for file in files}
        for path in Path(scratch).glob("*.tgz"):
            with tarfile.open(path) as archive:
                for member in archive:
                    if member.name in wanted and (stream := archive.extractfile(member)):
                        found.append(stream.read())
    return found


def from_cdn(files: list[Pinned]) -> list[bytes]:
    return [download(file.url, CDN_SECONDS) for file in files]


def download(url: str, seconds: float) -> bytes:
    from urllib.request import urlopen

    with urlopen(url, timeout=seconds) as response:
        data: bytes = response.read()
    return data


def fetch(
    folder: Path,
    sources: tuple[Source, ...] = (from_npm, from_cdn),
    wanted: Sequence[Pinned] = FILES,
) -> bool:
    """Puts the files in `folder`, each only if its hash is right. Returns whether all are there."""
    for source in sources:
        if files := missing(folder, wanted):
            with suppress(OSError, subprocess.SubprocessError, tarfile.TarError):
                folder.mkdir(parents=True, exist_ok=True)
                for data in source(files):
                    for file in files:
                        if file.matches(data):
                            (folder / file.name).write_bytes(data)
    return not missing(folder, wanted)


if __name__ == "__main__":
    print("xterm.js is in place." if fetch(FOLDER) else "The page will load xterm.js from a CDN.")
