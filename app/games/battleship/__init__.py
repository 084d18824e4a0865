"""Battleship."""

from .game import Battleship

GAME = Battleship()
