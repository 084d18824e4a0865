"""One turning point as a lesson: first a question, then the answer, and the lines that show it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from ....engine.game import IllegalMove
from ....engine.match import Match
from ....engine.picture import Note
from ....engine.review import CHANCE_LOST, Finding
from ....engine.text import spell_odds
from ...console.bookmark import Bookmark
from ..parts.history import numbered_moves
from ..play.move_entry import MoveEntry
from . import wording
from .analysis import Analysis

PLAYED, BETTER = "played", "better"
AS_GOOD = CHANCE_LOST[0]
"""A try is good enough if it is nearer than this to the best move."""


class Lesson:
    """How far the player has got with the turning point at move `index`."""

    def __init__(self, analysis: Analysis, index: int) -> None:
        self.analysis = analysis
        self.index = index
        self.finding = analysis.findings[index]
        self.is_answered = False
        """The player has found a good move, or has asked to be shown."""
        self.line_name = ""
        """PLAYED or BETTER, while that line is on the board."""
        self.line_step = 0
        """How many of that line's moves have been made."""
        self.entry = MoveEntry(Random(analysis.match.seed))

    def state(self) -> dict[str, Any]:
        return {
            "answered": self.is_answered,
            "line": self.line_name,
            "line_step": self.line_step,
            "chosen": self.entry.chosen,
        }

    def restore(self, bookmark: Bookmark) -> None:
        self.is_answered = bookmark.recall("answered", False)
        if bookmark.recall("line", "") in (PLAYED, BETTER) and self.has_lines:
            self.open_line(bookmark.recall("line", ""))
            self.line_step = min(max(bookmark.recall("line_step", 1), 1), len(self.line))
        elif chosen := bookmark.recall("chosen", ""):
            try:
                self.read_try(chosen)
            except IllegalMove:
                self.entry.clear()

    @property
    def is_asking(self) -> bool:
        return not (self.is_answered or self.line_name)

    @property
    def has_lines(self) -> bool:
        """Whether there are moves to step through. A shot has none: it is judged by its odds."""
        return self.finding.hit is None

    @property
    def line(self) -> Sequence[str]:
        return self.finding.best_line if self.line_name == BETTER else self.finding.line

    @property
    def position(self) -> Match:
        """The match at the turning point, and then as far into any line as the player has gone."""
        return self._after(self.line[: self.line_step])

    def show_answer(self) -> None:
        self.is_answered = True
        self.close_line()

    def open_line(self, name: str) -> None:
        self.entry.clear()
        self.line_name, self.line_step = name, 1
        self.is_answered = self.is_answered or name == BETTER

    def close_line(self) -> None:
        self.entry.clear()
        self.line_name, self.line_step = "", 0

    def step_on(self) -> None:
        if self.line_step == len(self.line):
            raise IllegalMove("That is the end of the line.")
        self.line_step += 1

    def step_back(self) -> None:
        self.line_step -= 1
        if self.line_step == 0:
            self.close_line()

    def read_try(self, answer: str) -> str:
        """The move that an answer makes, or "" if it only begins one. Raises IllegalMove."""
        moves = self.entry.read(self.position, self.finding.seat, answer)
        if moves:
            self.entry.clear()
        return moves[0] if moves else ""

    def take_try(self, tried: Finding) -> Note:
        """Says how a try has fared. A good one answers the question."""
        move = wording.spelled(self.analysis.match, self.index, tried.move)
        # The review may have looked harder for the best move than the judge of the try did.
        best = max(tried.best_chance or 0, self.finding.best_chance or 0)
        chance = tried.chance or 0
        if not tried.verdict and best - chance < AS_GOOD:
            self.is_answered = True
            return Note(f"{move} {'is' if tried.is_exact else 'looks'} good too.", "good")
        cost = f"leaves chances of {chance:.0%}, and the best keeps {best:.0%}."
        if tried.hit is not None:
            why = f"{move} had odds of {spell_odds(chance)}, and the best had {spell_odds(best)}."
        elif tried.verdict:
            reason = tried.fault or f"It {cost}"
            why = f"{move} is {wording.WITH_ARTICLE[tried.verdict]}. {reason}"
        else:
            why = f"{move} {cost}"
        return Note(f"{why} Try again.", "bad")

    def words(self) -> list[Note]:
        """What stands beside the board."""
        analysis, finding = self.analysis, self.finding
        if self.line_name:
            heading = "The better line" if self.line_name == BETTER else "After the move played"
            moves = self._moves_so_far()
            return [Note(f"{heading}, {self.line_step} of {len(self.line)}: {moves}", "strong")]
        if self.is_answered:
            return [Note(wording.verdict_in_full(analysis, self.index), "strong")]
        verdict = f"{wording.verdict_in_brief(analysis, self.index)}. {finding.fault}".strip()
        return [Note(f"{verdict} Find a better {'move' if self.has_lines else 'shot'}.", "strong")]

    def _moves_so_far(self) -> str:
        position = self.position
        moves = [
            wording.spelled(position, index, move)
            for index, move in enumerate(self.line[: self.line_step], self.index)
        ]
        if moves[0][0].isdigit():
            # Round numbers would look like more moves: "6. 6 5 7. 7 5".
            return ", ".join(moves)
        return numbered_moves(position, self.index)

    def _after(self, moves: Sequence[str]) -> Match:
        match = self.analysis.match.branch(self.index)
        for move in moves:
            match.commit(match.turn, [move])
        return match
