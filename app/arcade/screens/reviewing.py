"""The commands that lead into a review, through it and out of it."""

from ...engine.game import IllegalMove
from ...engine.match import Match
from ...engine.picture import Note
from ...engine.text import whole_number
from ..console.dialogue import Reading, ToMenu
from ..draw.page import Page
from .play_notes import describe_offer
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
    came_from = "play" if sitting.where == "play" else sitting.came_from
    raise Switch("review", sitting.table, source=sitting.source, came_from=came_from)


def follow_game(sitting: Sitting, shown: Match) -> None:
    """Leaves a review or a replay for a game that is in play again, as its clock may be running."""
    match, table, is_at_it = sitting.match, sitting.table, sitting.came_from == "play"
    if (match.moves, match.ending) != (shown.moves, shown.ending):
        news = f"That game has been taken back, so its {sitting.where} has closed."
    elif is_at_it and table.document.rematch_id:
        news = "The rematch has begun."
    else:
        return
    sitting.console.say(news, "second")
    sitting.console.drop_typing()
    raise Switch("play", table) if is_at_it else ToMenu


def with_offer(page: Page, sitting: Sitting) -> Page:
    if not (offer := sitting.awaiting) or sitting.came_from != "play":
        return page
    news = Note(f"{describe_offer(sitting, offer)} Type done to answer.", "second")
    return page._replace(notices=[*page.notices, news])


def to_point(sitting: Sitting, typed: str) -> None:
    points, number = sitting.own_study.points, whole_number(typed) or 0
    if not 1 <= number <= len(points):
        numbers = f"a turning point from 1 to {len(points)}, " * bool(points)
        listing = "shots" if sitting.own_study.has_shots else "moves"
        raise IllegalMove(f"Type {numbers}{listing}, replay or done.")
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
        way = "Go to an earlier move"
        if sitting.study:
            way = "Go to a turning point" if sitting.study.points else "Go to a move in the replay"
        raise IllegalMove(f"{way} first, and retry plays on from there.")
    raise Switch("retry", sitting.table, step, sitting.source)


def to_replay(sitting: Sitting, rest: str) -> None:
    step = (sitting.step or 0) % len(sitting.match.steps)
    raise Switch("replay", sitting.table, step, sitting.source, sitting.came_from)


def finish(sitting: Sitting, rest: str) -> None:
    raise Switch(sitting.came_from, sitting.table, len(sitting.match.steps), sitting.source)


def to_list(sitting: Sitting, rest: str) -> None:
    assert sitting.source
    raise ToList(sitting.source["file"])


def _turn(sitting: Sitting, way: int) -> None:
    """The summary comes before the first turning point, and after the last."""
    stops = [len(sitting.match.steps), *sitting.own_study.points]
    sitting.step = stops[(stops.index(sitting.step or 0) + way) % len(stops)]
