"""Chess, with python-chess for the rules."""

from .game import Chess

GAME = Chess()
