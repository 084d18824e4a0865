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
    moves = []
    for turn in history.recent_turns(match):
        moves += [f"{names[steps[index].seat]} {match.describe(index)}." for index in turn]
    remarks = [*_own_preparations(match, seat), *remarks]
    played = len(steps) - match.preparations_made
    return Narration(played, moves, remarks, match_view.players(match))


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


def _own_preparations(match: Match, seat: int | None) -> list[str]:
    """A sentence for each ship that `seat` has placed, until it has fired its first shot."""
    if seat is None or match.has_played(seat):
        return []
    name = seating.names(match)[seat]
    sentences: list[str] = []
    for index, step in enumerate(match.steps):
        if step.seat == seat:
            # At one keyboard the other player may be listening.
            where = "" if seating.players(match) == "2" else f" at {step.move}"
            sentences.append(f"{name} {match.describe(index)}{where}: {len(sentences) + 1} so far")
    return sentences


def _name_has(name: str) -> str:
    return f"{name} {'have' if name == seating.YOU else 'has'}"
