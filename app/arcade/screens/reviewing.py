"""The commands that lead into a review, through it and out of it."""

from ...engine.game import IllegalMove
from ...engine.text import whole_number
from ..console.dialogue import Reading
from .sitting import Sitting
from .switch import Switch, ToList

LIVE_WITH_FRIEND = "You are playing this game with a friend, so that waits for its end."


def refusal(sitting: Sitting) -> str:
    """A game from a file need not be finished, unless a review would show what it hides."""
    match = sitting.match
    if not match.outcome and (sitting.source is None or match.game.hides_something):
        return "A review waits for the end of the game."
    return "There is no move to review." * (not match.steps)


def hides_too_much(sitting: Sitting) -> str:
    """Playing on in an unfinished game would uncover it, and it may be live with a friend."""
    match = sitting.match
    is_hidden = match.game.hides_something and not match.outcome
    return "A retry waits for the end of the game." * is_hidden


def begin(sitting: Sitting, rest: str) -> None:
    raise Switch("review", sitting.table, source=sitting.source, came_from=sitting.where)


def to_point(sitting: Sitting, typed: str) -> None:
    points, number = sitting.own_study.points, whole_number(typed) or 0
    if not 1 <= number <= len(points):
        numbers = f"a turning point from 1 to {len(points)}, " * bool(points)
        raise IllegalMove(f"Type {numbers}moves, replay or done.")
    sitting.step = points[number - 1]


def onward(sitting: Sitting, rest: str) -> None:
    _turn(sitting, 1)


def back(sitting: Sitting, rest: str) -> None:
    _turn(sitting, -1)


def to_summary(sitting: Sitting, rest: str) -> None:
    sitting.step = len(sitting.match.steps)


def resume(sitting: Sitting, rest: str) -> None:
    if sitting.own_study.is_whole:
        raise IllegalMove("Every move has been judged.")
    sitting.own_study.is_stopped = False
    to_summary(sitting, rest)


def list_moves(sitting: Sitting, rest: str) -> None:
    from .review_words import every_move, every_shot

    if (study := sitting.own_study).has_shots:
        sitting.console.read(Reading("Each shot's odds, and the best", every_shot(study)))
    else:
        sitting.console.read(Reading("The chance of a win after each move", every_move(study)))


def retry(sitting: Sitting, rest: str) -> None:
    if rest and sitting.study:
        to_point(sitting, rest.strip())
    if (step := sitting.step or 0) == len(sitting.match.steps):
        where = "a turning point" if sitting.study else "an earlier move"
        raise IllegalMove(f"Go to {where} first, and retry plays on from there.")
    raise Switch("retry", sitting.table, step, sitting.source)


def to_replay(sitting: Sitting, rest: str) -> None:
    step = (sitting.step or 0) % len(sitting.match.steps)
    raise Switch("replay", sitting.table, step, sitting.source)


def finish(sitting: Sitting, rest: str) -> None:
    raise Switch(sitting.came_from, sitting.table, len(sitting.match.steps), sitting.source)


def to_list(sitting: Sitting, rest: str) -> None:
    assert sitting.source
    raise ToList(sitting.source["file"])


def _turn(sitting: Sitting, way: int) -> None:
    """The summary comes before the first turning point, and after the last."""
    stops = [len(sitting.match.steps), *sitting.own_study.points]
    sitting.step = stops[(stops.index(sitting.step or 0) + way) % len(stops)]
