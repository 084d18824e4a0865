"""The replay, which steps through a match one move at a time."""

from ....engine.game import IllegalMove
from ....engine.picture import Note
from ....engine.spelling import tidied
from ....engine.text import whole_number
from ...draw.controls import Button
from ...draw.page import Page
from ...matches.saved_match import SavedMatch
from .. import routes
from ..arcade import Arcade
from ..commands import command
from ..parts import history, match_view, narration
from ..parts.result import result_text
from ..play.match_screen import review_refusal
from ..play.monitor import MatchMonitor
from ..play.rematches import ask_for_rematch, rematch_refusal
from ..play.viewer import Viewer
from ..routes import FileGame, Route
from .look_back import LookBackScreen


class ReplayScreen(LookBackScreen):
    """A match at any one of its moves."""

    def __init__(self, arcade: Arcade, route: routes.Replay, saved: SavedMatch) -> None:
        super().__init__(arcade, route, saved)
        if self.came_from_play:
            self.monitor = MatchMonitor(self.console, Viewer(saved))

    def route(self) -> Route:
        return routes.Replay(self.source, self.step)

    def page(self) -> Page:
        position = self.position
        buttons = [Button(word, repeats=True) for word in ("first", "back", "next", "last")]
        if not self.why_no_review():
            buttons.append(Button("review"))
        return Page(
            title=f"{self.title}, replayed",
            body=match_view.scene(
                position, self.seat, self.viewport, takes_taps=False, is_flipped=self.is_flipped
            ),
            prompt="Enter for the next move" if self.step < self.last_step else "back or menu",
            commands=self.command_row(),
            buttons=buttons,
            notices=[
                Note(f"Move {self.step} of {self.last_step}.", "strong"),
                Note(result_text(self.match), "second"),
                *self.offer_notices(),
            ],
            narration=lambda: narration.narrate(position, self.saved.seat),
        )

    def offered_commands(self) -> list[str]:
        return [*super().offered_commands(), *self.save_commands()]

    def handle(self, answer: str) -> None:
        """A bare number counts both sides' moves. 10. and 10... are as the list of moves has it."""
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

    @command("next", "n", "", help="one move on")
    def step_on(self) -> None:
        if self.step == self.last_step:
            raise IllegalMove("That is the end of the game.")
        self.step += 1

    @command("back", "b", "undo", help="one move back")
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
