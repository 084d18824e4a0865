"""The judge that has Stockfish, in the visitor's browser, analyse chess positions."""

import os
import time
from collections.abc import Callable
from typing import Any

from ....channel import Message
from ....engine.judgement import Judge, Judgement
from ....engine.match import Match
from ...console.console import Console

NAME = "Stockfish"
LISTENING_SECONDS = 0.2
PATIENCE_SECONDS = 45
"""The longest wait for Stockfish. The server notices a closed page sooner than this."""
HINT_SECONDS = 3
REQUEST_ID_BYTES = 4


def can_page_judge(console: Console, match: Match) -> bool:
    """Whether Stockfish in the browser can judge this match. Not if PARLOUR_ENGINE is set."""
    is_offered = console.host is not None and bool(console.host.welcome.get("can_analyse"))
    return is_offered and match.name == "chess" and not os.environ.get("PARLOUR_ENGINE", "").strip()


class PageJudge(Judge):
    """Asks the page about a match's positions, and waits for each answer as it is needed."""

    name = NAME

    def __init__(self, console: Console, match: Match) -> None:
        from ....games.chess.engine_judge import RecheckingJudge  # It brings python-chess.

        assert console.host
        self.percent_loaded: int | None = None
        """How much of the engine the page has downloaded, while it is doing so."""
        self._console = console
        self._host = console.host
        self._is_chess960 = match.options["variant"] == "chess960"
        self._request = ""
        self._unanswered: list[str] = []
        """The FEN of each position that the page has yet to report on."""
        self._judge = RecheckingJudge(match.game, NAME)
        self._interrupt: Callable[[], object] = lambda: None
        self._last_heard = time.monotonic()

    def ask_about(self, match: Match, start: int, interrupt: Callable[[], object]) -> None:
        """Asks about every position from `start` moves on. `interrupt` is called while waiting."""
        self._interrupt = interrupt
        self._last_heard = time.monotonic()
        self._request = os.urandom(REQUEST_ID_BYTES).hex()
        self._ask(self._judge.wanted(match, start))

    def _ask(self, positions: list[str]) -> None:
        self._unanswered = positions
        self._host.tell(
            "wants_analysis",
            request=self._request,
            positions=positions,
            is_chess960=self._is_chess960,
        )

    def judge(self, view: Any, move: str) -> Judgement:
        return self._when_answered(lambda: self._judge.judge(view, move))

    def analyse(self, view: Any) -> Judgement:
        return self._when_answered(lambda: self._judge.analyse(view))

    def close(self) -> None:
        # A parked process leaves its request open, since the page's next report is what wakes it.
        if not self._console.is_parked:
            self._host.tell("wants_analysis", positions=[])

    def _when_answered(self, question: Callable[[], Judgement]) -> Judgement:
        while True:
            try:
                return question()
            except Judge.Waiting as waiting:
                fen = str(waiting)
                if fen not in self._unanswered:
                    self._ask([fen, *self._unanswered])
                self._await_reports()

    def _await_reports(self) -> None:
        while not (reports := self._host.take_analyses(LISTENING_SECONDS)):
            self._interrupt()
            if not self._console.visitor_is_here:
                self._last_heard = time.monotonic()
            if time.monotonic() - self._last_heard > PATIENCE_SECONDS:
                raise _failure("did not answer")
        self._last_heard = time.monotonic()
        for report in reports:
            if report["request"] == self._request:  # Others answer an earlier request.
                self._take(report)
        self._interrupt()

    def _take(self, report: Message) -> None:
        """Checks a report from the browser, which may hold anything, and keeps its answers."""
        answers, loaded = report.get("answers"), report.get("loaded")
        if report.get("has_failed") or not isinstance(answers, dict):
            raise _failure("could not be loaded or run")
        self.percent_loaded = min(max(loaded, 0), 100) if type(loaded) is int else None
        for fen, answer in answers.items():
            try:
                self._judge.feed(fen, answer)
            except ValueError:
                raise _failure("gave an answer that is not possible") from None
        self._unanswered = [fen for fen in self._unanswered if fen not in answers]


def _failure(cause: str) -> Judge.Failed:
    return Judge.Failed(f"Stockfish {cause} in this browser, so Parlour judged instead.")


def analysis_for_hint(console: Console, match: Match) -> Judgement | None:
    """Stockfish's best move, if the page can give it soon. Otherwise the game's own will do."""
    if not can_page_judge(console, match):
        return None
    deadline = time.monotonic() + HINT_SECONDS

    def check_time() -> None:
        if time.monotonic() > deadline:
            raise _failure("was slow")

    judge = PageJudge(console, match)
    try:
        judge.ask_about(match, len(match.steps), check_time)
        judged = judge.analyse(match.state)
    except Judge.Failed:
        return None
    finally:
        judge.close()
    # Stockfish is not told the earlier positions, so it would not see a draw by repetition coming.
    return None if match.game.apply(match.state, judged.best).repeats else judged
