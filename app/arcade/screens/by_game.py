"""Chooses between the screens that every game has and the daily puzzle's own.

Each screen is imported only once it is chosen, which keeps start-up quick.
"""

from ...games import find_entry
from ...games.catalogue import DAILY
from . import routes
from .arcade import Arcade
from .routes import Route
from .screen import Screen


def open_set_up(arcade: Arcade, route: routes.SetUp) -> Screen | Route:
    if find_entry(route.game) is DAILY:
        from .daily.opening import open_puzzle

        return arcade.play(open_puzzle(arcade, route.given))
    from .home.set_up import SetUpScreen

    return SetUpScreen(arcade, route)


def open_play(arcade: Arcade, route: routes.Play) -> Screen:
    saved = arcade.open_stored(route.source)
    if saved.match.name == DAILY.name:
        from .daily.puzzle import PuzzleScreen

        return PuzzleScreen(arcade, route, saved)
    from .play.screen import PlayScreen

    return PlayScreen(arcade, route, saved)
