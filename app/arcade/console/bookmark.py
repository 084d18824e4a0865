"""Where the player is, so that a new process can carry on from the same screen.

It is a *place*, such as a saved game at a given position, and the answers typed since. It comes
back from the browser, so it is trusted no more than typing is.
"""

from typing import Any

MAX_ANSWERS = 24

Place = dict[str, Any]


class Bookmark:
    def __init__(self, data: object = None) -> None:
        fields = data if isinstance(data, dict) else {}
        place, answers, typed = (fields.get(name) for name in ("place", "answers", "typed"))
        self.place: Place = place if isinstance(place, dict) else {}
        self.typed = typed if isinstance(typed, str) and typed.isprintable() else ""
        self.to_repeat = list(map(str, answers[:MAX_ANSWERS])) if isinstance(answers, list) else []
        self.is_resuming = bool(self.place)
        """The player has seen the screen that is being rebuilt."""
        self._answers: list[str] = []

    def move_to(self, place: Place) -> None:
        if place != self.place:
            self.place, self._answers, self.to_repeat = place, [], []

    def note(self, answer: str) -> None:
        if len(self._answers) <= MAX_ANSWERS:
            self._answers.append(answer[:60])

    def data(self, typed: str = "") -> dict[str, Any]:
        answers = self._answers[:] if len(self._answers) <= MAX_ANSWERS else []
        return {"place": self.place, "answers": answers, "typed": typed[:60]}
