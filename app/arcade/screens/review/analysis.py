"""The work behind a review: judging each move, and remembering how far that has got."""

import os
from collections.abc import Callable

from ....engine.judgement import Judge
from ....engine.match import Match
from ....engine.review import Finding, findings, turning_points
from ....store.database import data_folder
from ...console.console import Console
from ...matches import seating
from ...matches.review_cache import ReviewCache


class Analysis:
    """A match's findings so far, one for each move that has been judged, and who judged them."""

    def __init__(self, console: Console, match: Match) -> None:
        self.match = match
        self.findings: list[Finding] = []
        self.engine_error = ""
        """Why the outside engine is not the judge, if it failed."""
        host = console.host
        self._folder = str(host.welcome.get("folder") or "") if host else data_folder(os.environ)
        self._use_judge(match.game.outside_judge(searches_path=host is None))

    @property
    def is_complete(self) -> bool:
        return len(self.findings) == len(self.match.steps)

    @property
    def has_shots(self) -> bool:
        """The moves are shots, which are judged by their odds of a hit."""
        return any(finding.hit is not None for finding in self.findings)

    @property
    def turning_points(self) -> list[int]:
        """The indexes of the moves at which the game turned."""
        computer = None
        for seat in range(self.match.game.seats):
            if seating.is_computer(self.match, seat):
                computer = seat
        return turning_points(self.findings, computer)

    def work(self, interrupt: Callable[[], object]) -> None:
        """Judges the moves that are left. `interrupt` is called often, and may raise to stop."""
        try:
            self._judge_the_rest(interrupt)
        except Judge.Failed as failure:
            self.engine_error = str(failure)
            self._use_judge(None)
            self._judge_the_rest(interrupt)

    def _judge_the_rest(self, interrupt: Callable[[], object]) -> None:
        try:
            for finding in findings(self.match, list(self.findings), self.outside_judge, interrupt):
                self.findings.append(finding)
        finally:
            if self.outside_judge:
                self.outside_judge.close()
            self._cache.write(self.findings)

    def _use_judge(self, outside_judge: Judge | None) -> None:
        """Goes on from whatever that judge has found before. None is the game's own search."""
        self.outside_judge = outside_judge
        self._cache = ReviewCache(
            self._folder, self.match, outside_judge.name if outside_judge else ""
        )
        self.findings = self._cache.read()
