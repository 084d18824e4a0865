"""A match in words, for a screen reader and for the commands `board` and `time`."""

from collections.abc import Sequence

from ....engine.match import Match
from ....engine.picture import Picture
from ...draw import words
from ...draw.page import Narration
from ...matches import seating
from . import history, match_view

LOW_TIME_WARNINGS = (10_000, 30_000, 60_000)
"""In milliseconds. A clock is announced as it passes each of these."""


def narrate(match: Match, seat: int | None, remarks: Sequence[str] = ()) -> Narration:
    """What a screen reader is told of the match, for the player in `seat`."""
    names, steps = seating.names(match), match.steps
    preparations = 0
    while preparations < len(steps) and match.is_preparation(preparations):
        preparations += 1
    moves = []
    for turn in history.recent_turns(match):
        moves += [f"{names[steps[index].seat]} {match.describe(index)}." for index in turn]
    remarks = [*_own_preparation(match, seat), *remarks]
    return Narration(len(steps) - preparations, moves, remarks, match_view.players(match))


def low_time_warnings(match: Match) -> list[str]:
    """A warning for each person who is short of time. It changes only as a limit is passed."""
    if not match.control or match.outcome:
        return []
    limits = [limit for limit in LOW_TIME_WARNINGS if limit < match.control.allowance]
    warnings = []
    for name, left in zip(seating.names(match), match.clocks, strict=False):
        passed = [limit for limit in limits if left < limit]
        if passed and name != seating.COMPUTER:
            warnings.append(f"{_name_has(name)} under {words.duration(min(passed))} left.")
    return warnings


def board_in_words(match: Match, picture: Picture) -> list[str]:
    names = seating.names(match)
    texts = words.describe_picture(picture, names)
    if match.game.seats == 2 and not (match.outcome or match.preparing):
        texts += [note.text for note in history.news(match)[-1:]]
        texts.append(f"{names[match.turn]} to move.")
    return texts


def clocks_in_words(match: Match) -> str:
    clocks = zip(seating.names(match), match.clocks, strict=False)
    times = [f"{_name_has(name)} {words.duration(left)}." for name, left in clocks]
    return " ".join(times) or "This game has no clock."


def _own_preparation(match: Match, seat: int | None) -> list[str]:
    """Whoever places a ship should hear that it was placed. Nobody else may."""
    if seat is None or not match.preparing:
        return []
    own = [index for index, step in enumerate(match.steps) if step.seat == seat]
    if not own:
        return []
    return [f"{seating.names(match)[seat]} {match.describe(own[-1])}: {len(own)} so far"]


def _name_has(name: str) -> str:
    return f"{name} {'have' if name == seating.YOU else 'has'}"
