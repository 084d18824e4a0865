"""The description of a program to run."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .sandbox import Sandbox

CHANNEL_DESCRIPTOR = 3
COLUMNS, ROWS = 80, 24


class Preload(NamedTuple):
    """The modules that a warm parent imports once, for all of a program's visitors."""

    modules: tuple[str, ...]
    may_be_own: bool
    """Whether those modules may be, or may import, files of the program's own."""


class Program(NamedTuple):
    """All that is needed to start a program on a terminal."""

    command: tuple[str, ...]
    folder: str
    environment: Mapping[str, str]
    memory_limit: int
    """In bytes, for the program and all that it starts."""
    size: tuple[int, int]
    """Columns and rows."""
    preload: Preload | None
    """None for a program that always starts cold."""
    log_prefix: str
    sandbox: "Sandbox | None" = None
