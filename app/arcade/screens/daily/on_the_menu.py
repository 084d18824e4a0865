"""The daily puzzle's part of the menu and of the scores."""

from ....engine.spelling import tidied
from ....engine.text import counted
from ....games.catalogue import DAILY
from ....store.daily import is_first_try, today
from ....store.models import Summary, Tally
from ...draw.controls import Tile
from ...draw.viewport import Viewport
from ...matches.saved_games import SavedGames
from .. import routes
from ..parts.lists import game_tile

KEY = "d"


def menu_tiles(
    summaries: list[Summary], to_continue: list[Summary], viewport: Viewport
) -> list[Tile]:
    """Today's puzzle, unless it is over or is already among the games to continue."""
    for summary in summaries:
        is_todays = is_first_try(summary["game"], summary["id"], today())
        if is_todays and (summary["finished"] or summary in to_continue):
            return []
    return [game_tile(KEY, DAILY, viewport)._replace(standing="")]


def route_for(typed: str) -> routes.SetUp:
    """Takes what follows `daily` at the menu: nothing, or a date."""
    date = tidied(typed).lower().removeprefix("puzzle").strip().removeprefix("--date").strip()
    return routes.SetUp(DAILY.name, {"date": date} if date else {})


def streak_lines(saved_games: SavedGames, tallies: list[Tally]) -> list[str]:
    """The streak, for a player who has finished a puzzle."""
    if not any(tally["game"] == DAILY.name for tally in tallies):
        return []
    days = saved_games.store.days(today())
    return [f"Daily streak: {counted(days['streak'], 'day')}, best {days['best']}", ""]
