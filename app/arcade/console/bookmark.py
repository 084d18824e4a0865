"""A bookmark: a screen and its state, from which a new process can show that screen again.

The page keeps the bookmark and sends it back, so it is trusted no more than typing is.
"""

from typing import Any, TypeVar, get_args

from ...engine.picture import Ink, Note

MAX_ANSWERS = 24
MAX_TRAIL = 8
MAX_TEXT_LENGTH = 400

Value = TypeVar("Value")


class Bookmark:
    """Where the player is. It starts as whatever the page sent, and the loop keeps it current."""

    def __init__(self, data: object = None) -> None:
        fields = data if isinstance(data, dict) else {}
        self.route: dict[str, Any] = _field(fields, "place", {})
        """The screen's route, as `Route.to_bookmark` writes it."""
        self.state: dict[str, Any] = _field(fields, "state", {})
        """The screen's own state, such as a form's values."""
        trail = _field(fields, "trail", list[Any]())[-MAX_TRAIL:]
        self.trail: list[dict[str, Any]] = [each for each in trail if isinstance(each, dict)]
        """The routes of the screens that lead from the menu to this one, which is the last."""
        typed = _field(fields, "typed", "")
        self.typed = typed if typed.isprintable() else ""
        """A half-typed answer."""
        answers = _field(fields, "answers", list[str]())
        self.to_repeat = [str(answer) for answer in answers[:MAX_ANSWERS]]
        """Answers that only changed what was shown, such as `help`."""
        self.info_line = max(_field(fields, "read_from", 0), 0)
        """How far the player had read in the text that such an answer showed."""
        self.shows_more = _field(fields, "shows_more", False)
        """The buttons behind the web page's `more` button are in sight."""
        self.layers = 0
        """How many parts the screen has open that Back would close. It follows from the state."""
        text, ink = _field(fields, "notice", ""), fields.get("ink", "")
        self.notice = Note(text, ink) if text and ink in get_args(Ink) else None
        self.is_resuming = bool(self.route)
        """The screen is being rebuilt, so the player has seen it before."""

    def move_to(self, route: dict[str, Any]) -> None:
        """If the route is a new one, forgets all that belonged to the last."""
        if route != self.route:
            self.route = route
            self.state = {}
            self.to_repeat = []
            self.notice = None
            self.shows_more = False
            self.layers = 0

    def recall(self, name: str, default: Value) -> Value:
        """The state's value for `name`, or `default` if that is missing or of another type."""
        return _field(self.state, name, default)

    def data(self, notice: Note | None, info: tuple[str, int] | None, typed: str) -> dict[str, Any]:
        """As JSON data. `info` is the answer whose text is being read, and the line reached."""
        # The browser's Back closes `more`, any such text and the screen's layers before it leaves.
        to_close = (1 if self.shows_more else 0) + (1 if info else 0) + self.layers
        data = {
            "place": self.route,
            "state": self.state,
            "typed": typed[:MAX_TEXT_LENGTH],
            "trail": self.trail,
            "depth": len(self.trail) + to_close,  # The page gives Back this many steps.
        }
        if self.shows_more:
            data["shows_more"] = True
        if notice:
            data |= {"notice": notice.text[:MAX_TEXT_LENGTH], "ink": notice.ink}
        if info:
            answer, line = info
            return data | {"answers": [answer], "read_from": line}
        return data


def _field(fields: dict[str, Any], name: str, default: Value) -> Value:
    value = fields.get(name)
    return value if isinstance(value, type(default)) else default
