"""The commands that move through a replay."""

from ...engine.game import IllegalMove
from ...engine.spelling import tidied
from ...engine.text import whole_number
from .match_view import numbered_turns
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


def to_number(sitting: Sitting, answer: str) -> None:
    """A bare number counts both sides' moves. With dots, it is as the list of moves has it."""
    step, total = whole_number(tidied(answer)), len(sitting.match.steps)
    rounds = numbered_turns(sitting.match)
    if rounds and step is not None and answer.endswith((".", "…")):
        turns = rounds.get(step, [])[answer.endswith(("..", "…")) :]
        step = next((turn[-1] + 1 for turn in turns if turn), None)
    if step is None or step > total:
        dot = " A number in the list of moves takes its dot." * (0 < len(rounds) < total)
        raise IllegalMove(f"Type next, back, first, last, or a move from 0 to {total}.{dot}")
    sitting.step = step
