"""A match in words: what a screen reader is told, and the commands `board` and `time`."""

from collections.abc import Sequence
from itertools import takewhile

from ...engine.game import IllegalMove
from ...engine.match import Match
from ..console.dialogue import Reading
from ..draw import words
from ..draw.page import Narration
from ..matches import seating
from . import marking, match_view
from .sitting import Sitting

WARNINGS = (10_000, 30_000, 60_000)


def narration(sitting: Sitting, remarks: Sequence[str] = ()) -> Narration:
    match = sitting.shown
    names, steps = seating.names(match), match.steps
    prepared = len([*takewhile(match.is_preparation, range(len(steps)))])
    recent = (index for turn in match_view.recent_turns(match) for index in turn)
    moves = [f"{names[steps[index].seat]} {match.describe(index)}." for index in recent]
    warnings = _warnings(match) if sitting.step is None and not match.outcome else []
    remarks = [*_prepared(sitting), *warnings, *remarks]
    return Narration(len(steps) - prepared, moves, remarks, match_view.players(match))


def tell_board(sitting: Sitting, rest: str) -> None:
    match = sitting.shown
    seat = sitting.seat if sitting.step is None else sitting.seat or 0
    picture = match_view.picture(match, seat, match_view.look_at(match, seat))
    picture = marking.with_marks(picture, sitting)
    if rest.strip():
        try:
            sitting.console.say(words.describe_part(picture, rest), "strong")
        except ValueError as error:
            raise IllegalMove(str(error)) from None
        return
    names, texts = seating.names(match), words.describe_picture(picture, seating.names(match))
    if match.game.seats == 2 and not (match.outcome or match.preparing):
        texts += [note.text for note in match_view.news(match)[-1:]]
        texts.append(f"{names[match.turn]} to move.")
    sitting.console.read(Reading("The board", texts))


def tell_time(sitting: Sitting, rest: str) -> None:
    match = sitting.shown
    clocks = zip(seating.names(match), match.clocks, strict=False)
    times = [f"{_has(name)} {words.duration(left)}." for name, left in clocks]
    sitting.console.say(" ".join(times) or "This game has no clock.", "strong")


def _prepared(sitting: Sitting) -> list[str]:
    """Preparations are no news to anyone else, but whoever makes one should hear that it took."""
    match = sitting.shown
    steps = match.steps if match.preparing else ()
    if not (own := [index for index, step in enumerate(steps) if step.seat == sitting.seat]):
        return []
    return [f"{sitting.name_of(sitting.own_seat)} {match.describe(own[-1])}: {len(own)} so far"]


def _warnings(match: Match) -> list[str]:
    """The same words until a clock passes the next mark."""
    marks = [mark for mark in WARNINGS if match.control and mark < match.control.allowance]
    return [
        f"{_has(name)} under {words.duration(passed[0])} left."
        for name, left in zip(seating.names(match), match.clocks, strict=False)
        if name != seating.COMPUTER and (passed := [mark for mark in marks if left < mark])
    ]


def _has(name: str) -> str:
    return f"{name} {'have' if name == seating.YOU else 'has'}"
