"""The list of the last four weeks' puzzles."""

from contextlib import suppress
from typing import Any

from ....engine.spelling import tidied
from ....engine.text import whole_number
from ....games.solo.daily.game import read_day, weekday
from ....store.daily import Day, today
from ....store.errors import Refused
from ...console.bookmark import Bookmark
from ...draw.controls import Control, Text, Tile, Tiles
from ...draw.page import Page
from ...draw.paging import Pager
from ..arcade import Arcade
from ..commands import command
from ..routes import Route
from ..screen import Screen
from .opening import open_puzzle
from .store_calls import read_days

DAYS_LISTED = 28


def day_name(day: str) -> str:
    """Such as "Fri 2026-12-25"."""
    return f"{weekday(day)[:3]} {day}"


class DaysScreen(Screen):
    """Recent puzzles by number, each with how the player fared."""

    introduction = "Type a puzzle's number, or any earlier date as year-month-day."

    def __init__(self, arcade: Arcade, route: Route) -> None:
        super().__init__(arcade, route)
        self.latest = today()
        self.days: list[Day] = []
        self.begun = {summary["id"] for summary in arcade.saved_games.summaries()}
        self.pager = Pager()

    def state(self) -> dict[str, Any]:
        return {"first": self.pager.first, "latest": self.latest}

    def restore(self, bookmark: Bookmark) -> None:
        # After midnight, a number must still open the day that was shown beside it.
        with suppress(ValueError):
            self.latest = read_day(bookmark.recall("latest", self.latest))
        self.days = read_days(self.arcade.saved_games.store, self.latest, DAYS_LISTED)["days"]
        self.pager = Pager(bookmark.recall("first", 0))

    def page(self) -> Page:
        tiles = [
            Tile(str(number), day_name(day["day"]), [self._status(day)])
            for number, day in enumerate(self.days, 1)
        ]
        guide = Text(self.introduction, "faint", drawn_text="")
        controls: list[Control] = [guide, Tiles(tiles, pager=self.pager)]
        return Page("Daily puzzles", controls, "number or date", self.command_row())

    def _status(self, day: Day) -> str:
        if day["result"] == "won":
            return "solved, hinted" if day["hinted"] else "solved"
        if not day["result"] and day["id"] in self.begun:
            return "begun"
        return day["result"]

    def handle(self, answer: str) -> Route | None:
        date = tidied(answer)
        number = whole_number(date) or 0
        if 1 <= number <= len(self.days):
            date = self.days[number - 1]["day"]
        try:
            return self.arcade.play(open_puzzle(self.arcade, {"date": date}))
        except Refused as error:
            is_date = date and not date.isdigit()
            self.console.say(str(error) if is_date else self.introduction)
            return None

    @command("more")
    def turn_page(self) -> None:
        self.pager.turn()
