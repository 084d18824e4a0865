"""Parlour: board games for the terminal, and a host that puts a terminal at a URL."""

# Nothing is imported until it is asked for, not even `typing`. When the server starts, a hosted
# project's own math.py or random.py would be found before Python's.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from .arcade.matches.game_files import read_matches
    from .engine.game import IllegalMove, Outcome
    from .engine.match import Match
    from .engine.review import review_match
    from .games import load_match, new_match

__all__ = [
    "IllegalMove",
    "Match",
    "Outcome",
    "load_match",
    "new_match",
    "read_matches",
    "review_match",
]

_MODULE_OF = {
    "IllegalMove": ".engine.game",
    "Match": ".engine.match",
    "Outcome": ".engine.game",
    "load_match": ".games",
    "new_match": ".games",
    "read_matches": ".arcade.matches.game_files",
    "review_match": ".engine.review",
}


def __getattr__(name: str) -> object:
    """Python calls this for a name that the module lacks, so each is imported on first use."""
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(_MODULE_OF[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
