"""The daily puzzle: one Fleet Command board with sonar, which reasoning alone can solve."""

from .game import GAME

__all__ = ["GAME"]
