"""Keeps a fault in one game's code from ending the arcade."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ...engine.record import FaultyGame
from ...games import MissingLibrary
from ...store.errors import StoreError
from ..console.dialogue import Parked, Quit, ToMenu

NO_FAULTS = (
    Quit,
    ToMenu,
    Parked,
    EOFError,
    BrokenPipeError,
    StoreError,
    FaultyGame,
    MissingLibrary,
)


@contextmanager
def blaming(game: str) -> Iterator[None]:
    try:
        yield
    except NO_FAULTS:
        raise
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        raise FaultyGame(game, error) from error
