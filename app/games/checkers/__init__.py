"""English checkers."""

from .game import Checkers

GAME = Checkers()
