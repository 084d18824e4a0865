"""The one loop: it opens a route, shows the screen, takes answers, and follows the next route."""

import sys
from importlib import import_module

from ...engine.game import IllegalMove
from ...engine.record import FaultyGame
from ...engine.spelling import tidied
from ...games import MissingLibrary, UnknownGame
from ...store.errors import Refused, Unavailable
from ..console.console import GO_BACK, Console, Quit
from ..console.info import InfoText
from ..draw.touch import without_typing
from . import routes, trail
from .arcade import Arcade
from .faults import catching_game_faults
from .routes import Route
from .screen import Screen
from .waiting import WaitingScreen


def first_route(console: Console) -> Route:
    """Where a visit begins: at its bookmark, or else at the game or invitation in its link."""
    bookmark = console.bookmark
    if not bookmark.route:
        link = console.host.welcome if console.host else {}
        return routes.from_bookmark({"game": link.get("game"), "join": link.get("join")})
    route = routes.from_bookmark(bookmark.route)
    # An earlier release may have spelled the same route with fewer fields.
    bookmark.route = route.to_bookmark()
    return route


def run(arcade: Arcade, start: Route) -> None:
    """Goes from screen to screen, until Quit or Parked is raised."""
    route = start
    try:
        while True:
            route = _visit(arcade, route, is_start=route is start)
    finally:
        if not arcade.console.is_parked:  # A parked player is still at their game.
            arcade.close_match()


def _visit(arcade: Arcade, route: Route, is_start: bool) -> Route:
    """Shows one screen, and returns the next route. After any trouble, that is the menu."""
    console = arcade.console
    if route.match_source is None:
        arcade.close_match()
        console.tell_host("invitation", code=None)
    try:
        opened = _open(arcade, route, is_start)
        return opened if isinstance(opened, Route) else _show(opened)
    except Unavailable as error:
        console.say(f"Saved games are out of reach: {error}.")
    except (Refused, UnknownGame, MissingLibrary, FaultyGame) as error:
        if isinstance(error, FaultyGame) and sys.flags.dev_mode:
            raise
        console.say(str(error))
    return routes.Menu()


def _open(arcade: Arcade, route: Route, is_start: bool) -> Screen | Route:
    """Opens a route's screen. Its module is imported only now, so the menu comes up quickly."""
    module, name = route.screen.split(":")
    open_screen = getattr(import_module(f".{module}", __package__), name)
    try:
        opened: Screen | Route = open_screen(arcade, route)
    except Unavailable as error:
        # After a restart, the store may be back later than the server.
        is_for_a_match = route.match_source is not None or isinstance(route, routes.Join)
        if is_start and is_for_a_match and arcade.console.host:
            return WaitingScreen(arcade, route, str(error))
        raise
    return opened


def _show(screen: Screen) -> Route:
    """Shows the screen and takes its answers, until it gives a route."""
    with catching_game_faults(screen.game_name):
        try:
            screen.console.bookmark.move_to(screen.route().to_bookmark())
            screen.restore(screen.console.bookmark)
            while True:
                if route := screen.update() or _ask(screen):
                    return route
        finally:
            screen.close()


def _ask(screen: Screen) -> Route | None:
    """Draws the page, and waits for one answer or for news."""
    console = screen.console
    console.bookmark.move_to(screen.route().to_bookmark())
    console.bookmark.state = screen.state()
    console.bookmark.layers = screen.layers()
    trail.arrive_at(screen.route(), console.bookmark)
    answer, screen.arcade.early_answer = screen.arcade.early_answer, None
    if answer is None:
        answer = console.ask(screen.page, screen.monitor, screen.is_pasted)
    if answer is None:
        return screen.on_news()
    try:
        return _obey(screen, answer)
    except IllegalMove as refusal:
        console.say(str(refusal))
        return None


def _obey(screen: Screen, answer: str) -> Route | None:
    word = tidied(answer).lower()
    if word in ("help", "?"):
        _explain(screen, _help_for(screen))
    elif word == "rules":
        _explain(screen, screen.rules())
    elif screen.console.is_repeating:
        screen.repeat(answer)
    elif word in ("quit", "exit"):
        raise Quit
    elif word == "menu":
        return routes.Menu()
    elif word == GO_BACK and screen.layers():
        screen.close_layer()
    elif word == GO_BACK:
        return trail.go_back(screen.console.bookmark)
    else:
        return screen.respond(answer)
    return None


def _help_for(screen: Screen) -> InfoText:
    """A touch screen's help lists only the commands that have a button just now."""
    info = screen.help()
    if not screen.viewport.is_touch:
        return info
    page = screen.page()
    answers = {*page.commands, *page.more_commands, *(offer.answer for offer in page.offers())}
    typed_only = [each.help_line for each in screen.commands() if each.name not in answers]
    return info._replace(texts=[text for text in info.texts if text not in typed_only])


def _explain(screen: Screen, info: InfoText) -> None:
    """Shows the help or the rules. A touch screen gets no advice on typing."""
    if screen.viewport.is_touch:
        info = InfoText(info.heading, without_typing("\n".join(info.texts)).split("\n"))
    screen.console.show_info(info)
