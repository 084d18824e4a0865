"""`parlour check`: runs the contract suite, for the author of a game."""

import sys
import traceback

from ...engine.record import FaultyGame
from ...games import entries, find_game, outside_games
from ..contract import CHECKS, Breach

USAGE = "Usage: parlour check [GAME]...  runs the contract suite on those games, or on all."


def check(names: list[str]) -> int:
    if any(name.startswith("-") for name in names):
        print(USAGE)
        return 0 if names in (["--help"], ["-h"]) else 2
    left_out = [fault for fault in outside_games().left_out if fault[0] in names or not names]
    for name, cause in left_out:
        print(f"{name} is left out of the menu: {cause}.")
    rest = [name for name in names if name not in dict(left_out)]
    passes = [_passes(name) for name in (rest if names else [entry.name for entry in entries()])]
    return 0 if all(passes) and not left_out else 1


def _passes(name: str) -> bool:
    try:
        find_game(name)
    except FaultyGame as error:
        print(f"{name} cannot be loaded.")
        traceback.print_exception(error.__cause__, file=sys.stdout)
        return False
    except ValueError as error:
        print(error)
        return False
    print(name)
    failures = 0
    for one in CHECKS:
        title = one.__name__.replace("_", " ")
        try:
            one(name)
        except Exception as error:
            failures += 1
            print(f"  FAIL  {title}\n        {error}")
            if cause := error.__cause__ if isinstance(error, Breach) else error:
                traceback.print_exception(cause, file=sys.stdout)
        else:
            print(f"  ok    {title}", flush=True)
    print(f"{name} passes {len(CHECKS) - failures} of {len(CHECKS)} checks.")
    return not failures
