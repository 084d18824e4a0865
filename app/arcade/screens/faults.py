"""Keeps a fault in one game's code from ending the arcade."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ...engine.record import FaultyGame
from ...games import MissingLibrary
from ...store.errors import StoreError
from ..console.console import Parked, Quit

EXPECTED = (Quit, Parked, EOFError, BrokenPipeError, StoreError, FaultyGame, MissingLibrary)


@contextmanager
def catching_game_faults(game_name: str) -> Iterator[None]:
    """Turns an unexpected exception into FaultyGame, which names the game to the player.

    With no game's name, or under `python -X dev`, the exception goes on as it is.
    """
    try:
        yield
    except EXPECTED:
        raise
    except Exception as error:
        if sys.flags.dev_mode or not game_name:
            raise
        raise FaultyGame(game_name, error) from error
