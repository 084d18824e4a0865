"""A player's daily puzzles: the first try at each, and the streak.

A first try's id follows from its day and its player. So two tabs that begin it share one match,
and its result says which day it was for, even once the match has been pruned.
"""

import time
from typing import TypedDict

from .sql import Runner

GAME = "daily"
ON_THE_DAY, LATER = "on the day", "earlier days"
"""The divisions of the scores. Only the first makes a streak."""
DAY_SECONDS = 24 * 60 * 60
KEEPS_STREAK = f"(game = '{GAME}' AND division = '{ON_THE_DAY}' AND result = 'won')"


class Day(TypedDict):
    """A player's first try at one daily puzzle."""

    day: str
    id: str
    """Of its match, which need not exist."""
    result: str
    """won, lost, or nothing while there is none."""
    hinted: bool


class Days(TypedDict):
    days: list[Day]
    streak: int
    best: int


def today(days_ago: int = 0) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(time.time() - days_ago * DAY_SECONDS))


def is_first_try(game: str, match_id: str, day: str) -> bool:
    return game == GAME and match_id.startswith(day.replace("-", ""))


def days(run: Runner, player: str, last: str, count: int = 1) -> Days:
    """That many days, from `last` backwards. The streak is as it stood on `last`."""
    from datetime import date
    from hashlib import sha256

    [rows] = run(
        f"SELECT match_id, result, assisted, {KEEPS_STREAK} FROM parlour_results"
        f" WHERE player = :player AND game = '{GAME}'"
        f" AND division IN ('{ON_THE_DAY}', '{LATER}') ORDER BY match_id",
        player=player,
    )
    results = {date.fromisoformat(key[:8]).toordinal(): row for key, *row in rows}
    streaks: dict[int, int] = {}
    for number, (_, assisted, keeps_streak) in results.items():
        if keeps_streak:
            streaks[number] = streaks.get(number - 1, 0) + (not assisted)

    def day(number: int) -> Day:
        text = str(date.fromordinal(number))
        result, assisted, _ = results.get(number, ("", False, False))
        secret = sha256(f"{text} {player}".encode()).hexdigest()[:24]
        return Day(
            day=text, id=text.replace("-", "") + secret, result=result, hinted=bool(assisted)
        )

    end = date.fromisoformat(last).toordinal()
    return Days(
        days=[day(number) for number in range(end, max(end - count, 0), -1)],
        streak=streaks.get(end if end in results else end - 1, 0),
        best=max(streaks.values(), default=0),
    )
