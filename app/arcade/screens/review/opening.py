"""Opens a replay or a review, unless it would show or advise on a game that is still going on."""

from ...matches.live_games import is_live_with_friend
from ...matches.saved_match import SavedMatch
from .. import routes
from ..arcade import Arcade
from ..files.choosing import UploadScreen
from ..files.contents import after_failure, open_game
from ..files.paths import path_of
from ..play.match_screen import review_refusal
from ..routes import FileGame, Route, Source, StoredGame
from ..screen import Screen
from .look_back import LIVE_WITH_FRIEND, route_after_review
from .replay import ReplayScreen
from .review import ReviewScreen


def open_look_back(arcade: Arcade, route: routes.LookBack) -> Screen | Route:
    source = route.source
    if isinstance(source, StoredGame):
        saved = arcade.open_stored(source)
        if saved.online and saved.match.outcome:
            saved.note_end_seen()
        return _screen_for(arcade, route, source._replace(code=saved.code), saved)
    if already_open := arcade.already_open(source):
        return _screen_for(arcade, route, source, already_open)
    path = path_of(arcade.console, source.file)
    if path is None:
        return UploadScreen(arcade, route, lost_file=source.file)
    try:
        saved = open_game(arcade, source, path)
    except ValueError as error:
        return after_failure(arcade, route, source.file, error)
    return _screen_for(arcade, route, source, saved)


def why_no_review(arcade: Arcade, source: Source, saved: SavedMatch) -> str:
    if cause := review_refusal(saved.match, is_from_file=isinstance(source, FileGame)):
        return cause
    return LIVE_WITH_FRIEND if is_live_with_friend(arcade.saved_games, saved.match) else ""


def _screen_for(
    arcade: Arcade, route: routes.LookBack, source: Source, saved: SavedMatch
) -> Screen | Route:
    # A list does not know a game's code, so the bookmark gets it only now.
    if route.to_bookmark() == arcade.console.bookmark.route:
        arcade.console.bookmark.route = type(route)(source, route.step).to_bookmark()
    if isinstance(route, routes.Review):
        if cause := why_no_review(arcade, source, saved):
            arcade.console.say(cause)
            return route_after_review(source, step=0)
        return ReviewScreen(arcade, routes.Review(source), saved)
    if isinstance(source, StoredGame) and not saved.match.outcome:
        return routes.Play(source.id, source.code)  # A replay would show what is still hidden.
    return ReplayScreen(arcade, routes.Replay(source, route.step), saved)
