"""Routes: small values that name a screen, as a URL names a web page.

A screen goes to another by returning that screen's route. A bookmark holds a route too, as a
dictionary, so coming back after a restart is the same as going there. Open pages hold bookmarks
from earlier releases, so the keys of those dictionaries must not change.

These are plain classes because importing dataclasses would slow the menu's start.
"""

from typing import Any, Final, NamedTuple, Self

from ...engine.options import Options
from ...engine.text import whole_number

Fields = dict[str, Any]


class StoredGame(NamedTuple):
    """A match in the store."""

    id: str
    code: str | None = None
    """Its invitation code, without which someone who only watches cannot open it."""
    is_present: bool = True
    """The player is at the game, where a friend sees them, and did not just pick it from a list."""


class FileGame(NamedTuple):
    """A match in a file."""

    file: str
    """A path, or in a browser the page's name for an upload."""
    number: int = 1
    is_one_of_many: bool = False


Source = StoredGame | FileGame


class Route:
    """Names a screen. A route with no fields of its own needs only `key` and `screen`."""

    key: str
    """The key that tells this route from the others in a bookmark."""
    screen: str
    """What opens it, as module:name: a Screen class, or a function that gives a screen or route."""

    @property
    def match_source(self) -> Source | None:
        """The match that the screen shows, if it shows one."""
        return None

    def to_bookmark(self) -> Fields:
        return {self.key: True}

    @classmethod
    def from_bookmark(cls, fields: Fields) -> "Route":
        """The fields come from the browser, so they may hold anything."""
        return cls()


class Menu(Route):
    """The menu."""

    key = "menu"
    screen = "home.menu:MenuScreen"


class Games(Route):
    """The list of the player's saved games."""

    key = "games"
    screen = "home.games:GamesScreen"


class AskForCode(Route):
    """The question that asks for a friend's invitation code."""

    key = "asks_code"
    screen = "home.joining:CodeScreen"


class Days(Route):
    """The list of daily puzzles."""

    key = "days"
    screen = "daily.days:DaysScreen"


class ChooseFile(Route):
    """The question that asks for a file of games."""

    key = "open"
    screen = "files.choosing:ask_for_file"


class SetUp(Route):
    """A game's questions and form, with any options that the command line has given."""

    key = "game"
    screen = "by_game:open_set_up"

    def __init__(self, game: str, given: Options | None = None, skips_form: bool = False) -> None:
        self.game: Final = game
        self.given: Final = given or {}
        self.skips_form: Final = skips_form

    def to_bookmark(self) -> Fields:
        return {"game": self.game}

    @classmethod
    def from_bookmark(cls, fields: Fields) -> Self:
        return cls(str(fields["game"]))


class Join(Route):
    """A friend's game, by its invitation code or link."""

    key = "join"
    screen = "home.joining:join_game"

    def __init__(self, code: str) -> None:
        self.code: Final = code

    def to_bookmark(self) -> Fields:
        return {"join": self.code}

    @classmethod
    def from_bookmark(cls, fields: Fields) -> Self:
        return cls(str(fields["join"]))


class Play(Route):
    """A match in play."""

    key = "save"
    screen = "by_game:open_play"

    def __init__(self, match_id: str, code: str | None = None, position: int | None = None) -> None:
        self.source: Final = StoredGame(match_id, code)
        self.position: Final = position
        """A checksum of the moves. A chosen piece or a hint belongs to one position only."""

    @property
    def match_source(self) -> Source:
        return self.source

    def to_bookmark(self) -> Fields:
        return {"save": self.source.id, "code": self.source.code, "position": self.position}

    @classmethod
    def from_bookmark(cls, fields: Fields) -> Self:
        position = fields.get("position")
        if not isinstance(position, int):
            position = None
        return cls(str(fields["save"]), _code(fields), position)


class LookBack(Route):
    """What the routes to a replay and to a review have in common."""

    screen = "review.opening:open_look_back"

    def __init__(self, source: Source, step: int = 0) -> None:
        self.source: Final = source
        self.step: Final = step
        """How many of the match's moves have been played."""

    @property
    def match_source(self) -> Source:
        return self.source

    def to_bookmark(self) -> Fields:
        source = self.source
        if isinstance(source, FileGame):
            game = {"file": source.file, "number": source.number, "many": source.is_one_of_many}
            return {**game, "screen": self.key, "step": self.step}
        came_from = "play" if source.is_present else "replay"
        return {self.key: source.id, "code": source.code, "from": came_from, "step": self.step}

    @classmethod
    def from_bookmark(cls, fields: Fields) -> Self:
        source = StoredGame(str(fields[cls.key]), _code(fields), fields.get("from") == "play")
        return cls(source, _number(fields, "step"))


class Replay(LookBack):
    """A match, to be stepped through."""

    key = "replay"


class Review(LookBack):
    """A match's turning points."""

    key = "review"


class FileContents(Route):
    """The list of the games in a file, or its game if it has only one."""

    key = "file"
    screen = "files.contents:open_contents"

    def __init__(self, file: str, goes_to: type[LookBack] = Replay) -> None:
        self.file: Final = file
        self.goes_to: Final = goes_to
        """Whether a game that is chosen is replayed or reviewed."""

    def to_bookmark(self) -> Fields:
        return {"file": self.file, "screen": self.goes_to.key}

    @classmethod
    def from_bookmark(cls, fields: Fields) -> Route:
        file = str(fields["file"])
        goes_to = Review if fields.get("screen") == Review.key else Replay
        if number := _number(fields, "number"):
            game = FileGame(file, number, fields.get("many") is True)
            return goes_to(game, _number(fields, "step"))
        return cls(file, goes_to)


def from_bookmark(fields: Fields) -> Route:
    """The route that a bookmark or a link names, or else the menu."""
    for route in [*Route.__subclasses__(), *LookBack.__subclasses__()]:
        if route is not LookBack and fields.get(route.key):
            return route.from_bookmark(fields)
    return Menu()


def _code(fields: Fields) -> str | None:
    return str(fields["code"]) if fields.get("code") else None


def _number(fields: Fields, name: str) -> int:
    return whole_number(str(fields.get(name))) or 0
