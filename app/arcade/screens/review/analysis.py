"""The work behind a review: judging each move, and remembering how far that has got."""

import os
from collections.abc import Callable

from ....engine.judgement import Judge
from ....engine.match import Match
from ....engine.own_judge import OwnJudge
from ....engine.review import Finding, finding_at, findings, turning_points
from ....store.database import data_folder
from ...console.console import Console
from ...matches import seating
from ...matches.review_cache import ReviewCache
from ..parts.page_judge import PageJudge, can_page_judge

Interrupt = Callable[[], object]
"""Is called often during long work, and may raise to stop it."""


class Analysis:
    """A match's findings so far, one for each move that has been judged, and who judged them."""

    def __init__(self, console: Console, match: Match) -> None:
        self.match = match
        self.findings: list[Finding] = []
        self.engine: Judge | None = None
        """The chess engine that judges. None where the game's own search does."""
        self.engine_error = ""
        """Why an engine is not the judge, if it failed."""
        self._host = console.host
        if can_page_judge(console, match):
            self._use(PageJudge(console, match))
        else:
            self._use(match.game.outside_judge(searches_path=console.host is None))

    @property
    def is_complete(self) -> bool:
        return len(self.findings) == len(self.match.steps)

    @property
    def has_shots(self) -> bool:
        """The moves are shots, which are judged by their odds of a hit."""
        return any(finding.hit is not None for finding in self.findings)

    @property
    def is_judged_on_page(self) -> bool:
        return isinstance(self.engine, PageJudge)

    @property
    def percent_loaded(self) -> int | None:
        """How much of its engine the page has downloaded, while it is doing so."""
        return self.engine.percent_loaded if isinstance(self.engine, PageJudge) else None

    @property
    def turning_points(self) -> list[int]:
        """The indexes of the moves at which the game turned. The player's own come first."""
        match = self.match
        opponent = None if match.owner_seat is None else 1 - match.owner_seat
        for seat in range(match.game.seats):
            if seating.is_computer(match, seat):
                opponent = seat
        return turning_points(self.findings, opponent)

    def work(self, interrupt: Interrupt) -> None:
        """Judges the moves that are left."""
        try:
            self._judge_the_rest(interrupt)
        except Judge.Failed as failure:
            self.use_own_judge(str(failure))
            self._judge_the_rest(interrupt)

    def judge_try(self, index: int, move: str, interrupt: Interrupt) -> Finding:
        """Judges `move` as if it had been played in place of the move at `index`."""
        tried = self.match.branch(index)
        tried.commit(tried.turn, [move])
        try:
            return finding_at(tried, index, self._ready_judge(tried, index, interrupt))
        except Judge.Failed:
            return finding_at(tried, index, OwnJudge(tried.game, interrupt))
        finally:
            if self.engine:
                self.engine.close()

    def use_own_judge(self, engine_error: str = "") -> None:
        self.engine_error = engine_error
        self._use(None)

    def _judge_the_rest(self, interrupt: Interrupt) -> None:
        try:
            judge = self._ready_judge(self.match, len(self.findings), interrupt)
            for finding in findings(self.match, list(self.findings), judge, interrupt):
                self.findings.append(finding)
        finally:
            self._cache.write(self.findings)
            if self.engine:
                self.engine.close()

    def _ready_judge(self, match: Match, start: int, interrupt: Interrupt) -> Judge:
        """The judge, ready for the match's moves from `start` on."""
        if isinstance(self.engine, PageJudge):
            self.engine.ask_about(match, start, interrupt)
        return self.engine or OwnJudge(match.game, interrupt)

    def _use(self, engine: Judge | None) -> None:
        """Goes on from whatever that judge has found before."""
        self.engine = engine
        welcome = self._host.welcome if self._host else {"folder": data_folder(os.environ)}
        judge = engine.name if engine else ""
        if self.is_judged_on_page:
            # A browser may have made its scores up, so no other player is ever shown them.
            judge += f" for {welcome['cache_key']}"
        self._cache = ReviewCache(str(welcome.get("folder") or ""), self.match, judge)
        self.findings = self._cache.read()
