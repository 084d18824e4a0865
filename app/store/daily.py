"""The daily puzzle's queries: a player's first try at each day, and their streak.

The id of a first try is its day followed by a hash of its player. So two tabs that begin it share
one match, and its result says which day it was for, even once the match has been pruned.
The table parlour_daily_zones holds the time zone in which each puzzle was solved.
"""

import time
from typing import NamedTuple, TypedDict

from .sql import Runner

GAME = "daily"
# The two divisions of the scores that the puzzle's game puts a first try in.
ON_THE_DAY = "on the day"
LATER = "earlier days"
KEEPS_STREAK = f"(game = '{GAME}' AND division = '{ON_THE_DAY}' AND result = 'won')"
DAY_SECONDS = 24 * 60 * 60
DAY_NUMBER_OF_1970 = 719_163
"""What date(1970, 1, 1).toordinal() gives."""
RECENT_DAYS = range(-2, 4)
"""How many days ago a player's today or yesterday can be, in any time zone."""
DAY_DIGITS = len("20261225")
HASH_DIGITS = 24


class Day(TypedDict):
    """A player's first try at one daily puzzle."""

    day: str
    id: str
    """The id of its match, which need not exist yet."""
    result: str
    """won, lost, or nothing while there is none."""
    hinted: bool
    streak: int
    """The streak as this try left it."""


class DayHistory(TypedDict):
    """A run of days, latest first, and the player's streak."""

    days: list[Day]
    streak: int
    best: int
    """The longest streak that they have had."""


class _Try(NamedTuple):
    """How a first try ended."""

    result: str = ""
    hinted: bool = False
    division: str = ""
    finished: float = 0.0
    utc_offset: int = 0
    """The player's offset from UTC, in seconds, or 0 if none was saved."""


def today(days_ago: int = 0) -> str:
    """The date in this process's time zone, as 2026-12-25. In the arcade that is the player's."""
    return time.strftime("%Y-%m-%d", time.localtime(time.time() - days_ago * DAY_SECONDS))


def is_recent_first_try(game: str, match_id: str) -> bool:
    """Whether a match is a first try at a puzzle that is today's or yesterday's somewhere."""
    recent = [today(days_ago).replace("-", "") for days_ago in RECENT_DAYS]
    return game == GAME and match_id[:DAY_DIGITS] in recent


def days(run: Runner, player: str, last: str, count: int = 1) -> DayHistory:
    """`count` days, from `last` backwards. Today's streak is given if `last` is today."""
    from datetime import date  # Here, since every game process imports this module.

    [rows] = run(
        f"""SELECT match_id, result, assisted, division, finished, COALESCE(utc_offset, 0)
        FROM parlour_results LEFT JOIN parlour_daily_zones USING (match_id)
        WHERE player = :player AND game = '{GAME}' AND division IN ('{ON_THE_DAY}', '{LATER}')
        ORDER BY match_id""",
        player=player,
    )
    # Days are numbered, so that the day before is one less.
    tries = {}
    for match_id, *ending in rows:
        tries[date.fromisoformat(match_id[:DAY_DIGITS]).toordinal()] = _Try(*ending)
    streaks = _streaks(tries)
    end = date.fromisoformat(last).toordinal()
    listed = []
    for number in range(end, max(end - count, 0), -1):
        day, tried = str(date.fromordinal(number)), tries.get(number, _Try())
        listed.append(
            Day(
                day=day,
                id=_first_try_id(day, player),
                result=tried.result,
                hinted=bool(tried.hinted),
                streak=streaks.get(number, 0),
            )
        )
    latest = max(streaks, default=0)
    is_alive = latest in tries and not _has_missed_a_day(latest, tries[latest], end, time.time())
    streak = streaks[latest] if is_alive else 0
    return DayHistory(days=listed, streak=streak, best=max(streaks.values(), default=0))


def note_time_zone(run: Runner, player: str, day: str, utc_offset: int) -> None:
    """Keeps where the player was when they solved that day's puzzle, if it kept their streak."""
    run(
        f"""INSERT INTO parlour_daily_zones (match_id, utc_offset)
        SELECT match_id, :utc_offset FROM parlour_results
        WHERE match_id = :id AND player = :player AND {KEEPS_STREAK}
        ON CONFLICT (match_id) DO NOTHING""",
        id=_first_try_id(day, player),
        player=player,
        utc_offset=max(-DAY_SECONDS, min(utc_offset, DAY_SECONDS)),
    )


def _streaks(tries: dict[int, _Try]) -> dict[int, int]:
    """The streak after each try that was made on its day. A hint keeps it, but adds nothing."""
    streaks: dict[int, int] = {}
    streak, previous = 0, None
    for number, tried in tries.items():
        if tried.division != ON_THE_DAY:
            continue
        if previous and _has_missed_a_day(previous, tries[previous], number, tried.finished):
            streak = 0
        if tried.result != "won":
            streak = 0
        elif not tried.hinted:
            streak += 1
        streaks[number], previous = streak, number
    return streaks


def _has_missed_a_day(played: int, tried: _Try, day: int, when: float) -> bool:
    """Whether a whole day went by between the day `played` and `day`, which it was at `when`.

    A traveller's calendar can jump. So the day must also have gone by where they last played.
    """
    day_back_there = DAY_NUMBER_OF_1970 + (when + tried.utc_offset) // DAY_SECONDS
    return min(day, day_back_there) > played + 1


def _first_try_id(day: str, player: str) -> str:
    from hashlib import sha256

    return day.replace("-", "") + sha256(f"{day} {player}".encode()).hexdigest()[:HASH_DIGITS]
