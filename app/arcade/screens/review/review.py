"""The review: a summary of a match, and a lesson at each of its turning points."""

from typing import Any

from ....engine.game import IllegalMove
from ....engine.match import Match
from ....engine.picture import Note
from ....engine.spelling import tidied
from ....engine.text import whole_number
from ...console.bookmark import Bookmark
from ...console.info import InfoText
from ...draw.page import Page
from ...matches.saved_match import SavedMatch
from .. import routes
from ..arcade import Arcade
from ..commands import Command, command
from ..faults import catching_game_faults
from ..parts import match_view
from ..play.monitor import MatchMonitor
from ..play.viewer import Viewer
from ..routes import Route, StoredGame
from . import wording
from .analysis import Analysis
from .lesson import BETTER, PLAYED, Lesson
from .lesson_page import lesson_page
from .look_back import LookBackScreen, route_after_review
from .progress import STOP, progress_page, until_a_key
from .summary import Summary


class ReviewScreen(LookBackScreen):
    """Judges a match's moves. It shows the `lesson` of a turning point, or else the summary."""

    def __init__(self, arcade: Arcade, route: routes.Review, saved: SavedMatch) -> None:
        super().__init__(arcade, route, saved)
        self.step = self.last_step
        self.heading = f"{self.title}, reviewed"
        self.is_stopped = False
        """A key stopped the judging, which now waits for `resume`."""
        self.lesson: Lesson | None = None
        self._lessons: dict[int, Lesson] = {}
        """Those that have been opened, so that an answered one does not ask again."""
        with catching_game_faults(self.game_name):
            self.analysis = Analysis(self.console, self.match)
        if isinstance(self.source, StoredGame):
            self.monitor = MatchMonitor(self.console, Viewer(saved))

    @property
    def position(self) -> Match:
        return self.lesson.position if self.lesson else self.match

    def state(self) -> dict[str, Any]:
        return {
            **super().state(),
            **(self.lesson.state() if self.lesson else {}),
            "point": self.step,
            "answered_points": [step for step, each in self._lessons.items() if each.is_answered],
            "stopped": self.is_stopped,
            "engine_error": self.analysis.engine_error,
        }

    def restore(self, bookmark: Bookmark) -> None:
        self.is_stopped = bookmark.recall("stopped", False)
        engine_error = bookmark.recall("engine_error", "")
        if engine_error and self.analysis.is_judged_on_page:
            self.analysis.use_own_judge(engine_error)
        self._judge_the_rest()  # After a restart, the server may have lost the findings.
        answered = bookmark.recall("answered_points", list[int]())
        for step in self.analysis.turning_points:
            if step in answered:
                self._lessons[step] = Lesson(self.analysis, step)
                self._lessons[step].show_answer()
        self._go_to(bookmark.recall("point", self.last_step))
        if self.lesson:
            self.lesson.restore(bookmark)

    def _judge_the_rest(self) -> None:
        if self.analysis.is_complete or self.is_stopped:
            return

        def page() -> Page:
            return progress_page(self.analysis, self.heading, self.viewport)

        with until_a_key(self.console, self.analysis, page) as interrupt:
            self.analysis.work(interrupt)
        self.is_stopped = not self.analysis.is_complete
        self._lessons.clear()  # Another judge may have taken over.
        if self.monitor:
            self.monitor.catch_up()  # A friend may have acted meanwhile.

    def _go_to(self, step: int) -> None:
        """Opens the turning point at that step, or the summary if there is none."""
        if step in self.analysis.turning_points:
            self.step = step
            self.lesson = self._lessons.setdefault(step, Lesson(self.analysis, step))
            self.lesson.close_line()
        else:
            self.step, self.lesson = self.last_step, None

    def page(self) -> Page:
        if self.lesson:
            page = lesson_page(self.lesson, self.heading, self.seat, self.is_flipped, self.viewport)
            page = page._replace(commands=self.command_row())
        else:
            page = self.summary().page(self.command_row())
        return page._replace(notices=[*page.notices, *self.offer_notices()], has_arrow_keys=True)

    def summary(self) -> Summary:
        scene = match_view.scene(
            self.match, self.seat, self.viewport, takes_taps=False, is_flipped=self.is_flipped
        )
        return Summary(self.analysis, self.heading, scene, self.viewport)

    def commands_named(self, answer: str) -> list[Command]:
        """In the middle of a move, n is a knight and b a bishop."""
        is_mid_move = self.lesson is not None and self.lesson.entry.partial is not None
        return [] if is_mid_move and len(answer) == 1 else super().commands_named(answer)

    def handle(self, answer: str) -> None:
        lesson = self.lesson
        if not (lesson and lesson.is_asking):
            self._go_to_numbered(answer)
            return
        try:
            move = lesson.read_try(answer)
        except IllegalMove:
            # Where no move is a number, a number can only mean another turning point.
            has_numbered_moves = any(each[0].isdigit() for each in lesson.position.legal_moves())
            if has_numbered_moves or whole_number(tidied(answer)) is None:
                raise
            self._go_to_numbered(answer)
            return
        if move:
            self._judge_try(lesson, move)
        else:
            self.console.say(str(lesson.entry.partial), "strong")

    def _judge_try(self, lesson: Lesson, move: str) -> None:
        if move == lesson.finding.best:
            lesson.show_answer()
            verb = "is" if lesson.finding.is_exact else "looks like"
            self.console.say(f"Yes, that {verb} the best move.", "good")
            return
        if move == lesson.finding.move:
            raise IllegalMove("That is the move that was played. Try another.")

        def page() -> Page:
            return self.page()._replace(notices=[Note("Thinking...", "faint")], buttons=[STOP])

        with until_a_key(self.console, self.analysis, page) as interrupt:
            tried = self.analysis.judge_try(lesson.index, move, interrupt)
            self.console.say(*lesson.take_try(tried))

    def _go_to_numbered(self, answer: str) -> None:
        points = self.analysis.turning_points
        number = whole_number(tidied(answer)) or 0
        if not 1 <= number <= len(points):
            numbers = "".join(f"{each}, " for each in range(1, len(points) + 1))
            listing = "shots" if self.analysis.has_shots else "moves"
            raise IllegalMove(f"Type {numbers}{listing}, replay or done.")
        self._go_to(points[number - 1])

    def choose_retry_step(self, typed: str) -> None:
        if typed:
            self._go_to_numbered(typed)
        if not self.lesson:
            where = "a turning point" if self.analysis.turning_points else "a move in the replay"
            raise IllegalMove(f"Go to {where} first, and retry plays on from there.")

    def why_no_lesson(self) -> str:
        return "" if self.lesson else "Go to a turning point first."

    def why_no_lines(self) -> str:
        if self.lesson and not self.lesson.has_lines:
            return "A shot is judged by its odds, so it has no line."
        return self.why_no_lesson()

    @command("next", "n", "", help="the next turning point, or move of a line (right arrow)")
    def go_forward(self) -> None:
        if self.lesson and self.lesson.line_name:
            self.lesson.step_on()
        else:
            self._move_by(1)

    @command("back", "b", help="the one before (left arrow)")
    def go_back(self) -> None:
        if self.lesson and self.lesson.line_name:
            self.lesson.step_back()
        elif self.lesson and self.lesson.entry.partial:
            self.lesson.entry.clear()
        else:
            self._move_by(-1)

    def _move_by(self, count: int) -> None:
        """The summary comes before the first turning point, and again after the last."""
        stops = [self.last_step, *self.analysis.turning_points]
        self._go_to(stops[(stops.index(self.step) + count) % len(stops)])

    @command("show", "answer", help="give up, and see the better move", checks=[why_no_lesson])
    def show_answer(self) -> None:
        assert self.lesson
        self.lesson.show_answer()

    @command(PLAYED, help="step through what the move played allows", checks=[why_no_lines])
    def open_played_line(self) -> None:
        assert self.lesson
        self.lesson.open_line(PLAYED)

    @command(BETTER, help="step through the better move's line", checks=[why_no_lines])
    def open_better_line(self) -> None:
        assert self.lesson
        self.lesson.open_line(BETTER)

    @command("close", checks=[why_no_lesson])
    def close_line(self) -> None:
        assert self.lesson
        self.lesson.close_line()

    @command("summary", "review", help="the graph, and each side's accuracy")
    def go_to_summary(self) -> None:
        self._go_to(self.last_step)

    @command(
        "moves",
        "shots",
        help="each move with its chances, or each shot with its odds",
        only_shows=True,
    )
    def list_moves(self) -> None:
        if self.analysis.has_shots:
            heading, lines = "Each shot's odds, and the best", wording.every_shot(self.analysis)
        else:
            heading = "Each move, and its player's chances"
            lines = ["A draw counts as half a win.", "", *wording.every_move(self.analysis)]
        # A small window's summary may have no room to say this.
        if meaning := wording.what_accuracy_means(self.analysis):
            lines = [meaning, "", *lines]
        self.console.show_info(InfoText(heading, lines))

    @command("resume", help="go on with a review that was stopped")
    def resume(self) -> None:
        if self.analysis.is_complete:
            raise IllegalMove("Every move has been judged.")
        self.is_stopped = False
        self._go_to(self.last_step)
        self.console.bookmark.state = self.state()
        self._judge_the_rest()

    @command("replay", help="step through the game", takes_text=True, in_row=True)
    def replay(self, typed: str) -> Route:
        """From the move that is named, or the turning point that is shown, or else the start."""
        if not typed:
            return routes.Replay(self.source, self.step if self.lesson else 0)
        step = whole_number(tidied(typed))
        if step is None or step > self.last_step:
            raise IllegalMove(f"The moves are 0 to {self.last_step}.")
        return routes.Replay(self.source, step)

    @command("done", help="close the review")
    def finish(self) -> Route:
        return route_after_review(self.source, self.last_step)
