"""The rules of the daily puzzle."""

import re
import time
from collections.abc import Collection, Mapping
from datetime import date, datetime, timedelta, timezone
from random import Random
from typing import Any, ClassVar

from ....engine.game import Outcome, Thinking
from ....engine.judgement import Effort, Judgement
from ....engine.options import Option, Options
from ....engine.picture import Look, Note, Picture
from ....engine.spelling import tidied
from ....engine.text import quoted
from ..fleet_command import DEFEAT, VICTORY
from ..hunt import Hunt, HuntState, HuntView, Mission
from .deduction import members
from .hints import next_hint, proved
from .making import puzzle_of

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
YEAR_MONTH_DAY = re.compile(r"([0-9]{4})[-/. ]([0-9]{1,2})[-/. ]([0-9]{1,2})")
FIRST_TIME_ZONE = timezone(timedelta(hours=14))
SPARE = 1
"""Missiles beyond one for each ship. It forgives a slip; more would let guesses through."""
UNPROVED = 0.9
"""The best odds that a cell is given without a proof."""


def today() -> date:
    """The date in this process's time zone. In the arcade that is the player's."""
    return date.fromtimestamp(time.time())


def latest_day() -> date:
    """The date where a new day begins first."""
    return datetime.fromtimestamp(time.time(), FIRST_TIME_ZONE).date()


def read_day(text: str) -> str:
    """The day that `text` names, as 2026-12-25. Raises ValueError for a day that has not come."""
    text = tidied(text).lower()
    if text == "today":
        return str(today())
    if text == "yesterday":
        return str(today() - timedelta(days=1))
    if not (parts := YEAR_MONTH_DAY.fullmatch(text)):
        raise ValueError(
            f"Write the date as year, month and day, like {today()}, not {quoted(text)}."
        )
    try:
        day = date(*map(int, parts.groups()))
    except ValueError:
        raise ValueError(f"The calendar has no {text}.") from None
    if day > latest_day():
        raise ValueError(f"The puzzle of {day} is not out yet: today is {today()}.")
    return str(day)


def weekday(day: str) -> str:
    return WEEKDAYS[date.fromisoformat(day).weekday()]


def spare_missiles(view: HuntView) -> int:
    return view.shots_left - (view.mission.ships - view.hits)


class Daily(Hunt):
    """A hunt with sonar whose board follows from the date, and never needs a guess."""

    rules = (
        "Enemy ships, one cell each, hide in the grid. Each number counts the ships in the eight "
        "cells around it, sunk ones too, and each hit gives a new number. You never need to guess."
    )
    more_rules = (
        "You have a missile for each ship, and one to spare: a second miss loses. "
        "Marks cost nothing: mark B3 notes a cell as clear, and mark on a number marks all "
        "around it. Puzzles grow harder from Monday to Sunday, and a new one comes at your own "
        "midnight. Your first try counts, and has no undo. Solving a puzzle that you began on "
        "its day adds to your streak. With a hint it keeps the streak, but adds nothing."
    )
    how_to_move = "A number counts the ships around it. Two misses lose. Type a cell to fire: B3."
    ammunition = "missile"
    # The menu's small board is an old one, since today's would be spoiled.
    sample_options: ClassVar[Mapping[str, str]] = {"date": "2025-01-06"}
    is_daily = True
    """The arcade gives it marks, hints in words and a first try."""

    @property
    def own_options(self) -> tuple[Option, ...]:  # type: ignore[override]
        return (Option("date", "Date", (str(today()),), read_day, place="flag"),)

    def first_try_division(self, options: Options, began: str) -> str:
        """Where a first try that began on that day is scored. Only "on the day" makes a streak."""
        return "on the day" if began <= options["date"] else "earlier days"

    def prompt(self, view: HuntView) -> str:
        return f"cell (A1-{view.mission.cells()[-1]})"

    def mission(self, options: Options) -> Mission:
        recipe, _, opening = puzzle_of(date.fromisoformat(options["date"]))
        return Mission(recipe.size, recipe.ships, opening.bit_count() + recipe.ships + SPARE)

    def setup(self, options: Options, chance: Random) -> list[str]:
        return []

    def start(self, options: Options, setup: Any) -> HuntState:
        if setup:
            raise ValueError("A daily puzzle has no set-up: it follows from its date.")
        puzzle, mission = puzzle_of(date.fromisoformat(options["date"])), self.mission(options)
        names = mission.cells()
        sea = HuntState(
            HuntView(mission, True, {}), frozenset(names[n] for n in members(puzzle.ships))
        )
        for place in members(puzzle.opening):
            sea = self.apply(sea, names[place])
        return sea

    def outcome(self, state: HuntState) -> Outcome | None:
        view = state.view
        if view.hits == view.mission.ships or spare_missiles(view) < 0:
            return Outcome(
                0 if spare_missiles(view) >= 0 else None, self.ending_reason(view), view.hits
            )
        return None

    def ending_reason(self, view: HuntView) -> str:
        is_won = view.hits == view.mission.ships
        return "every enemy ship is destroyed" if is_won else "too few missiles are left"

    def banner(self, view: HuntView) -> str:
        return VICTORY if view.hits == view.mission.ships else DEFEAT

    def division(self, options: Options) -> str:
        return options["date"]

    def suggest(self, view: HuntView, thinking: Thinking) -> str:
        if thinking.level == "easy":
            return super().suggest(view, thinking)
        return thinking.chance.choice(proved(view)[0])

    def judge_moves(
        self, view: HuntView, moves: Collection[str] = (), effort: Effort | None = None
    ) -> Judgement:
        ships, clear = proved(view)
        odds = {cell: min(p, UNPROVED) for cell, p in view.odds(self.legal_moves(view)).items()}
        odds |= dict.fromkeys(ships, 1.0) | dict.fromkeys(clear, 0.0)
        return Judgement(next_hint(view, clear).ships[0], odds, are_odds=True)

    def picture(self, view: HuntView, look: Look) -> Picture:
        picture, spare = super().picture(view, look), spare_missiles(view)
        status = [Note(f"Ships left: {view.mission.ships - view.hits}", "strong")]
        if spare >= 0:
            status.append(Note(f"Spare missiles: {spare}", "" if spare else "bad"))
        # An opening shot is no move of the player's.
        grids = [grid if view.hits else grid._replace(marks=()) for grid in picture.grids]
        return picture._replace(grids=grids, status=status)


GAME = Daily()
