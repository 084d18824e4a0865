"""The games, and matches of them by name."""

import os
from collections.abc import Callable, Sequence
from importlib import import_module
from random import Random
from types import ModuleType

from ..engine.game import AnyGame, Game
from ..engine.match import Match
from ..engine.options import read_options
from ..engine.record import FaultyGame, restore
from ..engine.text import listed, quoted
from .alias import answer_to_installed_name
from .catalogue import BUILT_IN, CATALOGUE, Entry, folded
from .outside import Outside, load_entry, search

answer_to_installed_name()
_outside: Outside | None = None


class UnknownGame(ValueError):
    """No game has that name, or the package that offers it has a fault."""


class MissingLibrary(ValueError):
    """The game needs a library that is not installed."""


def outside_games(load: Callable[[str], Entry | str] = load_entry) -> Outside:
    """What other packages offer. Only the first call searches."""
    global _outside
    if _outside is None:
        _outside = search(load)
    return _outside


def entries() -> Sequence[Entry]:
    """Every game on offer, in the menu's order."""
    return (*CATALOGUE, *outside_games().entries)


def find_entry(name: str) -> Entry:
    """Takes a game's name or its title, however it is spaced or capitalised."""
    key = folded(str(name))
    for entry in BUILT_IN:  # These need no search.
        if key in entry.keys:
            return entry
    outside = outside_games()
    for entry in outside.entries:
        if key in entry.keys:
            return entry
    if any(key == folded(other) for other, _ in outside.left_out):
        raise UnknownGame(
            f"The package of {quoted(name)} has a fault. For the details, run python -m app check."
        )
    names = listed([entry.name for entry in entries()], "and")
    raise UnknownGame(f"There is no game called {quoted(name)}. The games are {names}.")


def find_game(name: str) -> AnyGame:
    entry = find_entry(name)
    try:
        game = _module_of(entry).GAME
        if not isinstance(game, Game) or game.seats not in (1, 2):
            raise TypeError("GAME must be an instance of a game for 1 or 2 seats")
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == entry.library:
            raise MissingLibrary(
                f"{entry.title} needs a library that is not installed: pip install {error.name}"
            ) from None
        raise FaultyGame(entry.name, error) from error
    return game


def new_match(name: str, /, seed: int | str | None = None, **options: object) -> Match:
    """Starts a match. Options are spelled as on the command line."""
    game = find_game(name)
    values = read_options(game.options, options)
    number = int.from_bytes(os.urandom(6)) if seed is None else read_seed(seed)
    setup = game.setup(values, Random(f"{number} setup"))
    return Match(find_entry(name).name, game, values, number, setup)


def load_match(record: object) -> Match:
    """The match that `Match.record` wrote down."""
    return restore(record, find_game)


def read_seed(seed: object) -> int:
    try:
        return int(str(seed))
    except ValueError:
        raise ValueError(f"The seed is a whole number, not {quoted(seed)}.") from None


def _module_of(entry: Entry) -> ModuleType:
    try:
        return import_module(f"{__name__}.{entry.module}" if entry in BUILT_IN else entry.module)
    except SystemExit as error:
        raise ImportError(f"{entry.module} exits as it is imported") from error
