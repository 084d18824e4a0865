"""What to run."""

from collections.abc import Mapping
from typing import NamedTuple

CHANNEL_DESCRIPTOR = 3
COLUMNS, ROWS = 80, 24


class Program(NamedTuple):
    command: tuple[str, ...]
    folder: str
    environment: Mapping[str, str]
    memory_limit: int
    """In bytes, for the program and all that it starts."""
    preload: tuple[str, ...] = ()
