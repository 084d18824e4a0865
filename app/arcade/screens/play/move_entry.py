"""A move that may be entered in parts, such as a piece and then the square that it goes to."""

from random import Random

from ....engine.game import IllegalMove, Incomplete, Taken
from ....engine.match import Match


class MoveEntry:
    """Reads answers as moves, and remembers a move that has been begun but not finished."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        """For shortcuts such as `random`."""
        self.partial: Incomplete | None = None
        """The move so far, and what is wanted next."""
        self.answers: list[str] = []
        """The answers that led to `partial`, for the bookmark."""

    @property
    def chosen(self) -> str:
        return self.partial.chosen if self.partial else ""

    def read(self, match: Match, seat: int, answer: str) -> list[str]:
        """The moves that an answer makes: none, if it only begins one. Raises IllegalMove."""
        try:
            return match.read(seat, answer, self.chosen, self.chance)
        except Incomplete as partial:
            if partial.chosen != self.chosen:
                self._remember(answer, partial, match, seat)
            self.partial = partial
            return []
        except Taken:
            self.clear()
            raise

    def clear(self) -> None:
        self.partial, self.answers = None, []

    def _remember(self, answer: str, partial: Incomplete, match: Match, seat: int) -> None:
        """Keeps one answer where one is enough, so that trying piece after piece adds nothing."""
        try:
            match.read(seat, partial.chosen)
        except Incomplete as alone:
            if alone.chosen == partial.chosen:
                self.answers = [partial.chosen]
                return
        except IllegalMove:
            pass
        self.answers = [*self.answers, answer]
