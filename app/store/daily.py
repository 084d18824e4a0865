"""The daily puzzle's queries: a player's first try at each day, and their streak.

The id of a first try is its day followed by a hash of its player. So two tabs that begin it share
one match, and its result says which day it was for, even once the match has been pruned.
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


class Days(TypedDict):
    """A run of days, latest first, and the player's streak."""

    days: list[Day]
    streak: int
    best: int
    """The longest streak that they have had."""


class _Try(NamedTuple):
    """How a first try ended."""

    result: str = ""
    hinted: bool = False
    keeps_streak: bool = False


def today(days_ago: int = 0) -> str:
    """The puzzle's day, as 2026-12-25. It goes by UTC, so that everyone has the same puzzle."""
    return time.strftime("%Y-%m-%d", time.gmtime(time.time() - days_ago * DAY_SECONDS))


def is_first_try(game: str, match_id: str, day: str) -> bool:
    return game == GAME and match_id.startswith(day.replace("-", ""))


def is_recent_first_try(game: str, match_id: str) -> bool:
    """Whether a match is a first try at today's puzzle or at yesterday's."""
    return game == GAME and any(is_first_try(game, match_id, today(ago)) for ago in (0, 1))


def days(run: Runner, player: str, last: str, count: int = 1) -> Days:
    """`count` days, from `last` backwards. The streak is as it stood on `last`."""
    from datetime import date  # Here, since every game process imports this module.

    [rows] = run(
        f"""SELECT match_id, result, assisted, {KEEPS_STREAK} FROM parlour_results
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
        match_id = _first_try_id(day, player)
        listed.append(Day(day=day, id=match_id, result=tried.result, hinted=bool(tried.hinted)))
    # A streak lasts until a whole day has been missed.
    streak = streaks.get(end if end in tries else end - 1, 0)
    return Days(days=listed, streak=streak, best=max(streaks.values(), default=0))


def _streaks(tries: dict[int, _Try]) -> dict[int, int]:
    """The streak at the end of each day that kept it. A hinted day keeps it, but adds nothing."""
    streaks: dict[int, int] = {}
    for number, tried in tries.items():
        if tried.keeps_streak:
            streaks[number] = streaks.get(number - 1, 0) + (0 if tried.hinted else 1)
    return streaks


def _first_try_id(day: str, player: str) -> str:
    from hashlib import sha256

    return day.replace("-", "") + sha256(f"{day} {player}".encode()).hexdigest()[:HASH_DIGITS]
