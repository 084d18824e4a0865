"""Parlour: board games for the terminal, and a host that puts a terminal at a URL."""

from .engine.game import IllegalMove, Outcome
from .engine.match import Match
from .games import load_match, new_match

__all__ = ["IllegalMove", "Match", "Outcome", "load_match", "new_match"]
