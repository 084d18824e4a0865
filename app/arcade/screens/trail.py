"""The trail of screens that led to this one. `go back`, and a browser's Back, retrace it."""

from ..console.bookmark import MAX_TRAIL, Bookmark
from . import routes
from .routes import Route


def arrive_at(route: Route, bookmark: Bookmark) -> None:
    """Notes that a screen is being shown. Returning to one on the trail cuts the trail there."""
    trail = [routes.from_bookmark(fields) for fields in bookmark.trail]
    if isinstance(route, routes.Menu):
        trail = []
    else:
        for index, earlier in enumerate(trail):
            if _is_same_screen(earlier, route):
                trail = trail[:index]
                break
        # A rematch takes the place of the game before it.
        if trail and trail[-1].key == route.key:
            trail.pop()
        trail.append(route)
    bookmark.trail = [each.to_bookmark() for each in trail[-MAX_TRAIL:]]


def go_back(bookmark: Bookmark) -> Route:
    """Takes this screen off the trail, and returns the route to the one before it."""
    bookmark.trail = bookmark.trail[:-1]
    return routes.from_bookmark(bookmark.trail[-1]) if bookmark.trail else routes.Menu()


def _is_same_screen(one: Route, other: Route) -> bool:
    return one.key == other.key and one.match_source == other.match_source
