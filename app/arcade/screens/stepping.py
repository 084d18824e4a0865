"""The commands that move through a replay."""

from ...engine.game import IllegalMove
from ...engine.text import whole_number
from .sitting import Sitting


def onward(sitting: Sitting, rest: str) -> None:
    if sitting.step == len(sitting.match.steps):
        raise IllegalMove("That is the end of the game.")
    sitting.step = (sitting.step or 0) + 1


def back(sitting: Sitting, rest: str) -> None:
    if not sitting.step:
        raise IllegalMove("That is the start.")
    sitting.step -= 1


def to_first(sitting: Sitting, rest: str) -> None:
    sitting.step = 0


def to_last(sitting: Sitting, rest: str) -> None:
    sitting.step = len(sitting.match.steps)


def to_number(sitting: Sitting, typed: str) -> None:
    step, total = whole_number(typed), len(sitting.match.steps)
    if step is None or step > total:
        raise IllegalMove(f"Type next, back, first, last, or a move from 0 to {total}.")
    sitting.step = step
