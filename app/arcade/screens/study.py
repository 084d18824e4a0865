"""A review as its screen holds it: the findings so far, and who made them."""

import os
from collections.abc import Callable

from ...engine.judgement import Expert
from ...engine.match import Match
from ...engine.review import Finding, findings, turning_points
from ...store.database import data_folder
from ..console.dialogue import Console
from ..matches import seating
from ..matches.review_cache import ReviewCache


class Study:
    def __init__(self, console: Console, match: Match) -> None:
        self.match = match
        self.found: list[Finding] = []
        self.trouble = ""
        """Why the outside engine is not the judge."""
        self.is_stopped = False
        host = console.host
        self._folder = str(host.welcome.get("folder") or "") if host else data_folder(os.environ)
        self._take_up(match.game.expert(searches_path=host is None))

    @property
    def is_whole(self) -> bool:
        return len(self.found) == len(self.match.steps)

    @property
    def has_shots(self) -> bool:
        return any(finding.hit is not None for finding in self.found)

    @property
    def points(self) -> list[int]:
        """The indexes of the turning points."""
        seats = range(self.match.game.seats)
        computer = next((seat for seat in seats if seating.is_computer(self.match, seat)), None)
        return turning_points(self.found, computer)

    def do_without_expert(self, trouble: str) -> None:
        self.trouble = trouble
        self._take_up(None)

    def work(self, interrupt: Callable[[], object]) -> None:
        """Carries on from where it had got to. `interrupt` is called often, and may raise."""
        try:
            for finding in findings(self.match, [*self.found], self.expert, interrupt):
                self.found.append(finding)
            return
        except Expert.Failed as failure:
            trouble = str(failure)
        finally:
            if self.expert:
                self.expert.close()
            self._kept.write(self.found)
        self.do_without_expert(trouble)
        self.work(interrupt)

    def _take_up(self, expert: Expert | None) -> None:
        self.expert = expert
        self._kept = ReviewCache(self._folder, self.match, expert.name if expert else "")
        self.found = self._kept.read()
