"""`parlour check`: runs the contract suite, for the author of a game."""

import sys
import traceback

from ...engine.record import FaultyGame
from ...games import entries, find_game, outside_games
from ..contract import CHECKS, Breach

USAGE = "Usage: parlour check [GAME]...  runs the contract suite on those games, or on all."


def check(names: list[str]) -> int:
    """Checks the games named, or every game. Returns the program's exit status."""
    if any(name.startswith("-") for name in names):
        print(USAGE)
        return 0 if names in (["--help"], ["-h"]) else 2
    left_out = []
    for name, cause in outside_games().left_out:
        if name in names or not names:
            print(f"{name} is left out of the menu: {cause}.")
            left_out.append(name)
    if names:
        games = [name for name in names if name not in left_out]
    else:
        games = [entry.name for entry in entries()]
    results = [_loads(name) and _passes(name) for name in games]
    return 0 if all(results) and not left_out else 1


def _loads(name: str) -> bool:
    try:
        find_game(name)
    except FaultyGame as error:
        print(f"{name} cannot be loaded.")
        traceback.print_exception(error.__cause__, file=sys.stdout)
        return False
    except ValueError as error:
        print(error)
        return False
    return True


def _passes(name: str) -> bool:
    """Runs every check on a game, and prints how each went."""
    print(name)
    failures = 0
    for run_check in CHECKS:
        title = run_check.__name__.replace("_", " ")
        try:
            run_check(name)
        except Exception as error:
            failures += 1
            print(f"  FAIL  {title}\n        {error}")
            # A breach explains itself. Only an error in the game's own code needs a traceback.
            cause = error.__cause__ if isinstance(error, Breach) else error
            if cause:
                traceback.print_exception(cause, file=sys.stdout)
        else:
            print(f"  ok    {title}", flush=True)
    print(f"{name} passes {len(CHECKS) - failures} of {len(CHECKS)} checks.")
    return not failures
