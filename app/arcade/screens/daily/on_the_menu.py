"""The daily puzzle's part of the menu and of the scores."""

from contextlib import suppress
from typing import NamedTuple

from ....engine.picture import Ink
from ....engine.spelling import tidied
from ....engine.text import counted
from ....games.catalogue import DAILY
from ....store.daily import today
from ....store.errors import StoreError
from ....store.models import ScoreTally, Summary
from ...draw.controls import Tile
from ...draw.viewport import Viewport
from ...matches.saved_games import SavedGames
from .. import routes
from ..parts.lists import game_tile
from .store_calls import read_days

KEY = "d"


class Standing(NamedTuple):
    """How a player stands with today's puzzle."""

    match_id: str = ""
    result: str = ""
    """won, lost, or nothing while there is none."""
    streak: int = 0


def find_standing(saved_games: SavedGames, summaries: list[Summary]) -> Standing:
    """Today's result and the streak. The store is asked only if a puzzle is in `summaries`."""
    if any(summary["game"] == DAILY.name for summary in summaries):
        with suppress(StoreError):
            days = read_days(saved_games.store, today())
            return Standing(days["days"][0]["id"], days["days"][0]["result"], days["streak"])
    return Standing()


def menu_tiles(standing: Standing, to_continue: list[Summary], viewport: Viewport) -> list[Tile]:
    """Today's puzzle, unless it is already among the games to continue."""
    if any(summary["id"] == standing.match_id for summary in to_continue):
        return []
    details = []
    if standing.result:
        details.append("solved" if standing.result == "won" else "lost")
    if standing.streak:
        details.append(f"streak {standing.streak}")
    tile = game_tile(KEY, DAILY, viewport)
    ink: Ink = "good" if standing.result == "won" else ""
    return [tile._replace(details=[", ".join(details).capitalize() or DAILY.pitch], standing=ink)]


def route_for(typed: str) -> routes.SetUp:
    """Takes what follows `daily` at the menu: nothing, or a date."""
    date = tidied(typed).lower().removeprefix("puzzle").strip().removeprefix("--date").strip()
    return routes.SetUp(DAILY.name, {"date": date} if date else {})


def streak_lines(saved_games: SavedGames, tallies: list[ScoreTally]) -> list[str]:
    """The streak, for a player who has finished a puzzle."""
    if not any(tally["game"] == DAILY.name for tally in tallies):
        return []
    days = read_days(saved_games.store, today())
    return [f"Daily streak: {counted(days['streak'], 'day')}, best {days['best']}", ""]
