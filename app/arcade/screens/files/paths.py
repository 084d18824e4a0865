"""Where a file of games is: on this machine's disk, or uploaded from the visitor's browser."""

import os
from typing import NamedTuple

from ...console.console import Console


class Upload(NamedTuple):
    """The file that the server holds for this visitor. Both fields are empty if it has none."""

    name: str
    """The page's name for it."""
    path: str


def as_path(typed: str) -> str:
    """A typed path, without the quotes or escaped spaces that dragging a file in adds."""
    return os.path.expanduser(typed.strip().strip("'\"").replace("\\ ", " "))


def current_upload(console: Console) -> Upload:
    reply = console.host.ask("file") if console.host else {}
    return Upload(reply.get("file", ""), reply.get("path", ""))


def path_of(console: Console, file: str) -> str | None:
    """The path of a route's file, or None if the server no longer has it.

    A route can come from the browser. So there its file is an upload's name, and never a path.
    """
    if not console.host:
        return file
    upload = current_upload(console)
    return upload.path if upload.name == file else None
