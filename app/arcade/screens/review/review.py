"""The review: a summary of a match, and each of its turning points on the board."""

from typing import Any

from ....engine.game import IllegalMove
from ....engine.picture import Note
from ....engine.spelling import tidied
from ....engine.text import whole_number
from ...console.bookmark import Bookmark
from ...console.info import InfoText
from ...draw.controls import Button
from ...draw.page import Page
from ...matches.saved_match import SavedMatch
from .. import routes
from ..arcade import Arcade
from ..commands import command
from ..faults import catching_game_faults
from ..parts import match_view
from ..play.monitor import MatchMonitor
from ..play.viewer import Viewer
from ..routes import Route, StoredGame
from . import wording
from .analysis import Analysis
from .look_back import LookBackScreen, route_after_review
from .progress import work_with_progress
from .summary import summary_page


class ReviewScreen(LookBackScreen):
    """Judges a match's moves. It shows a turning point if `step` is one, and else the summary."""

    def __init__(self, arcade: Arcade, route: routes.Review, saved: SavedMatch) -> None:
        super().__init__(arcade, route, saved)
        self.step = self.last_step
        self.heading = f"{self.title}, reviewed"
        self.is_stopped = False
        """A key stopped the judging, which now waits for `resume`."""
        with catching_game_faults(self.game_name):
            self.analysis = Analysis(self.console, self.match)
        if isinstance(self.source, StoredGame):
            self.monitor = MatchMonitor(self.console, Viewer(saved))

    def state(self) -> dict[str, Any]:
        return {**super().state(), "point": self.step, "stopped": self.is_stopped}

    def restore(self, bookmark: Bookmark) -> None:
        self.step = bookmark.recall("point", self.last_step)
        self.is_stopped = bookmark.recall("stopped", False)

    def update(self) -> Route | None:
        if route := super().update():
            return route
        if not (self.analysis.is_complete or self.is_stopped):
            self.is_stopped = not work_with_progress(self.console, self.analysis, self.heading)
            if self.monitor:
                self.monitor.catch_up()  # A friend may have acted meanwhile.
        if self.step not in self.analysis.turning_points:
            self.step = self.last_step
        return super().update()

    def page(self) -> Page:
        if self.step in self.analysis.turning_points:
            page = self._turning_point_page()
        else:
            page = summary_page(self.analysis, self.heading, self.viewport, self.command_row())
        return page._replace(notices=[*page.notices, *self.offer_notices()])

    def _turning_point_page(self) -> Page:
        position, points = self.position, self.analysis.turning_points
        finding = self.analysis.findings[self.step]
        seat = finding.seat if position.game.has_secrets else self.seat
        scene = match_view.scene(
            position, seat, self.viewport, takes_taps=False, is_flipped=self.is_flipped
        )
        look = match_view.look_at(position, seat, self.is_flipped)
        look = look._replace(played=finding.move, better=finding.best)
        # The explanation gives the best odds, so the picture's own status need not.
        picture = match_view.picture(position, seat, look)._replace(status=())
        explanation = Note(wording.verdict_in_full(self.analysis, self.step), "strong")
        number = points.index(self.step) + 1
        answers = ["back", "next", "retry", "summary"]
        if number == len(points):
            answers.remove("next")
        return Page(
            title=self.heading,
            body=scene._replace(picture=picture, news=[explanation]),
            prompt=f"turning point {number} of {len(points)}",
            commands=self.command_row(),
            buttons=[Button(answer) for answer in answers],
        )

    def handle(self, answer: str) -> None:
        points = self.analysis.turning_points
        number = whole_number(tidied(answer)) or 0
        if not 1 <= number <= len(points):
            numbers = f"a turning point from 1 to {len(points)}, " if points else ""
            listing = "shots" if self.analysis.has_shots else "moves"
            raise IllegalMove(f"Type {numbers}{listing}, replay or done.")
        self.step = points[number - 1]

    def choose_retry_step(self, typed: str) -> None:
        if typed:
            self.handle(typed)
        if self.step == self.last_step:
            where = "a turning point" if self.analysis.turning_points else "a move in the replay"
            raise IllegalMove(f"Go to {where} first, and retry plays on from there.")

    @command("next", "n", "", help="the next turning point; its number goes there too")
    def go_to_next(self) -> None:
        self._move_by(1)

    @command("back", "b", help="the one before")
    def go_to_previous(self) -> None:
        self._move_by(-1)

    def _move_by(self, count: int) -> None:
        """The summary comes before the first turning point, and again after the last."""
        stops = [self.last_step, *self.analysis.turning_points]
        self.step = stops[(stops.index(self.step) + count) % len(stops)]

    @command("summary", "review", help="the graph, and each side's accuracy")
    def go_to_summary(self) -> None:
        self.step = self.last_step

    @command(
        "moves",
        "shots",
        help="each move with its chances, or each shot with its odds",
        only_shows=True,
    )
    def list_moves(self) -> None:
        if self.analysis.has_shots:
            info = InfoText("Each shot's odds, and the best", wording.every_shot(self.analysis))
        else:
            info = InfoText(
                "The chance of a win after each move", wording.every_move(self.analysis)
            )
        self.console.show_info(info)

    @command("resume", help="go on with a review that was stopped")
    def resume(self) -> None:
        if self.analysis.is_complete:
            raise IllegalMove("Every move has been judged.")
        self.is_stopped = False
        self.step = self.last_step

    @command("replay", help="step through the game", in_row=True)
    def replay(self) -> Route:
        """From the turning point that is shown, or from the start."""
        return routes.Replay(self.source, 0 if self.step == self.last_step else self.step)

    @command("done", help="close the review")
    def finish(self) -> Route:
        return route_after_review(self.source, self.last_step)
