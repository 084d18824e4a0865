"""What every game must do. Each check takes a game's name, and raises if the game fails it."""

from . import answers, pictures, rules, secrets
from .trials import Breach

CHECKS = (*rules.CHECKS, *answers.CHECKS, *pictures.CHECKS, *secrets.CHECKS)

__all__ = ["CHECKS", "Breach"]
