"""The replay, which steps through a match one move at a time."""

from ....engine.game import IllegalMove
from ....engine.picture import Note
from ....engine.spelling import tidied
from ....engine.text import whole_number
from ...draw.controls import Button
from ...draw.page import Page
from ...matches.live_games import is_live_with_friend
from ...matches.saved_match import SavedMatch
from .. import routes
from ..arcade import Arcade
from ..commands import command
from ..faults import catching_game_faults
from ..parts import history, match_view, narration
from ..parts.result import result_text
from ..play.match_screen import review_refusal
from ..play.monitor import MatchMonitor
from ..play.rematches import ask_for_rematch, rematch_refusal
from ..play.viewer import Viewer
from ..routes import FileGame, Route
from . import wording
from .analysis import Analysis
from .look_back import LookBackScreen


class ReplayScreen(LookBackScreen):
    """A match at any one of its moves."""

    def __init__(self, arcade: Arcade, route: routes.Replay, saved: SavedMatch) -> None:
        super().__init__(arcade, route, saved)
        if self.came_from_play:
            self.monitor = MatchMonitor(self.console, Viewer(saved))
        with catching_game_faults(self.game_name):
            self.analysis = Analysis(self.console, self.match)
        self.verdicts = self._known_verdicts()

    def _known_verdicts(self) -> dict[int, str]:
        """The verdicts of an earlier review, by the move's index. A replay judges nothing."""
        analysis = self.analysis
        if analysis.engine and not analysis.findings:
            analysis.use_own_judge()  # It may have stood in for the engine.
        if not analysis.findings or is_live_with_friend(self.arcade.saved_games, self.match):
            return {}
        return {index: each.verdict for index, each in enumerate(analysis.findings) if each.verdict}

    def route(self) -> Route:
        return routes.Replay(self.source, self.step)

    def page(self) -> Page:
        position = self.position
        buttons = [Button(word, repeats=True) for word in ("first", "back", "next", "last")]
        if not self.why_no_review():
            buttons.append(Button("review", is_primary=True))  # Else a phone hides it behind more.
        scene = match_view.scene(
            position, self.seat, self.viewport, takes_taps=False, is_flipped=self.is_flipped
        )
        marks = {index: wording.MARKS[verdict] for index, verdict in self.verdicts.items()}
        scene = scene._replace(rounds=lambda count: history.latest_rounds(position, count, marks))
        remarks = []
        if self.step - 1 in self.verdicts:
            remarks.append(wording.verdict_in_full(self.analysis, self.step - 1, has_chances=False))
            scene = scene._replace(news=[Note(remarks[0], "bad")])
        notices = [Note(f"Move {self.step} of {self.last_step}.", "strong")]
        if not remarks or self.step == self.last_step:  # A verdict needs the room.
            notices.append(Note(result_text(self.match), "second"))
        return Page(
            title=f"{self.title}, replayed",
            body=scene,
            prompt="Enter for the next move" if self.step < self.last_step else "back or menu",
            commands=self.command_row(),
            buttons=buttons,
            notices=[*notices, *self.offer_notices()],
            narration=lambda: narration.narrate(position, self.saved.seat, remarks),
            has_arrow_keys=True,
        )

    def offered_commands(self) -> list[str]:
        return [*super().offered_commands(), *self.save_commands()]

    def handle(self, answer: str) -> None:
        """Goes to a move: `10` counts both sides' moves, `10.` and `10...` follow the list."""
        step = whole_number(tidied(answer))
        rounds = history.numbered_rounds(self.match)
        if rounds and step is not None and answer.endswith((".", "…")):
            is_second_seat = answer.endswith(("..", "…"))
            step = _step_after(rounds.get(step, []), is_second_seat)
        if step is None or step > self.last_step:
            advice = f"Type next, back, first, last, or a move from 0 to {self.last_step}."
            if 0 < len(rounds) < self.last_step:
                advice += " A number in the list of moves takes its dot."
            raise IllegalMove(advice)
        self.step = step

    def why_no_review(self) -> str:
        return review_refusal(self.match, is_from_file=isinstance(self.source, FileGame))

    def why_no_rematch(self) -> str:
        if isinstance(self.source, FileGame):
            return "A game from a file has no rematch. Type retry to play on from a move."
        return rematch_refusal(self.saved)

    def why_no_board(self) -> str:
        return "" if self.came_from_play else "Type menu to close the replay."

    @command("review", help="see where the game turned", checks=[why_no_review])
    def review(self) -> Route:
        return routes.Review(self.source)

    @command("rematch", help="play this game again", checks=[why_no_rematch], in_row=True)
    def rematch(self) -> Route:
        return ask_for_rematch(self.arcade, self.saved.id)

    @command("next", "n", "", help="one move on (right arrow)")
    def step_on(self) -> None:
        if self.step == self.last_step:
            raise IllegalMove("That is the end of the game.")
        self.step += 1

    @command("back", "b", "undo", help="one move back (left arrow)")
    def step_back(self) -> None:
        if self.step == 0:
            raise IllegalMove("That is the start.")
        self.step -= 1

    @command("first", help="go to the start")
    def go_to_start(self) -> None:
        self.step = 0

    @command("last", help="go to the end; a number goes to that move, and 10. to 10 in the list")
    def go_to_end(self) -> None:
        self.step = self.last_step

    @command("done", checks=[why_no_board])
    def go_to_board(self) -> Route:
        return self.arcade.play(self.saved)


def _step_after(turns: list[history.Turn], is_second_seat: bool) -> int | None:
    """The step just after a round's first turn, or its second. None if it has no such turn."""
    for turn in turns[1:] if is_second_seat else turns:
        if turn:
            return turn[-1] + 1
    return None
