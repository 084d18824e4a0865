"""A screen and its state, so that a new process can show the same again.

It comes back from the browser, so it is trusted no more than typing is.
"""

from typing import Any, TypeVar, get_args

from ...engine.picture import Ink, Note

MAX_ANSWERS = 24
MAX_TEXT_LENGTH = 400

Place = dict[str, Any]
Value = TypeVar("Value")


class Bookmark:
    def __init__(self, data: object = None) -> None:
        fields = data if isinstance(data, dict) else {}
        self.place: Place = _typed(fields, "place", {})
        self.state: dict[str, Any] = _typed(fields, "state", {})
        """The screen's own, such as a form's values. It goes when the place changes."""
        typed = _typed(fields, "typed", "")
        self.typed = typed if typed.isprintable() else ""
        self.to_repeat = list(map(str, _typed(fields, "answers", list[str]())[:MAX_ANSWERS]))
        """Answers that only changed what was shown, such as `help`. None may act again."""
        self.read_from = max(_typed(fields, "read_from", 0), 0)
        text, ink = _typed(fields, "notice", ""), _typed(fields, "ink", "")
        self.notice = Note(text, ink) if text and ink in get_args(Ink) else None  # type: ignore[arg-type]
        self.is_resuming = bool(self.place)
        """The player has seen the screen that is being rebuilt."""

    def move_to(self, place: Place) -> None:
        if place != self.place:
            self.place, self.state, self.to_repeat, self.notice = place, {}, [], None

    def recall(self, name: str, default: Value) -> Value:
        """That part of the state, if it is of the default's type."""
        return _typed(self.state, name, default)

    def data(
        self, notice: Note | None, reading: tuple[str, int] | None, typed: str
    ) -> dict[str, Any]:
        data = {"place": self.place, "state": self.state, "typed": typed[:MAX_TEXT_LENGTH]}
        if notice:
            data |= {"notice": notice.text[:MAX_TEXT_LENGTH], "ink": notice.ink}
        return data | ({"answers": [reading[0]], "read_from": reading[1]} if reading else {})


def _typed(fields: dict[str, Any], name: str, default: Value) -> Value:
    value = fields.get(name)
    return value if isinstance(value, type(default)) else default
