"""The screen on which the daily puzzle is played."""

from typing import Any

from ....engine.picture import Note, Picture
from ....engine.text import listed
from ....games.solo.daily.hints import next_hint
from ...console.bookmark import Bookmark
from ...console.info import InfoText
from ...draw.controls import Button
from ...draw.page import Page
from ...draw.scene import Scene
from ...matches.first_tries import is_first_try
from ...matches.referee import NO_UNDO
from ...matches.saved_match import SavedMatch
from .. import routes
from ..arcade import Arcade
from ..commands import command
from ..play.screen import PlayScreen
from ..routes import Route
from . import marks
from .days import day_name
from .sharing import result_line

MOST_CELLS_NAMED = 3
MOST_CELLS_FRAMED = 16


class PuzzleScreen(PlayScreen):
    """The play screen, with marks, hints in words and a result to share."""

    def __init__(self, arcade: Arcade, route: routes.Play, saved: SavedMatch) -> None:
        super().__init__(arcade, route, saved)
        self.is_marking = False
        """A cell that is typed or tapped is marked as clear, and not fired at."""
        self.framed: list[str] = []
        """The cells whose numbers the last hint rests on."""
        self.result = ""
        """The line to share, once a first try is over."""

    def state(self) -> dict[str, Any]:
        return {**super().state(), "marking": self.is_marking, "pointed": self.framed}

    def restore(self, bookmark: Bookmark) -> None:
        super().restore(bookmark)
        if self.viewer.may_move:
            self.is_marking = bookmark.recall("marking", False)
            self.framed = bookmark.recall("pointed", list[str]())[:MOST_CELLS_FRAMED]

    def on_new_position(self) -> None:
        super().on_new_position()
        self.framed = []

    def update(self) -> Route | None:
        route = super().update()
        if not self.why_no_sharing():
            self.result = result_line(self.saved)
        self.console.tell_host("invitation", code=None, result=self.result, game=self.game_name)
        return route

    def take_move(self, answer: str) -> None:
        if self.is_marking:
            self._mark(answer)
        else:
            super().take_move(answer)

    def why_no_undo(self) -> str:
        return NO_UNDO if is_first_try(self.match) else ""

    def why_no_sharing(self) -> str:
        if not is_first_try(self.match):
            return "Only a first try has a result to share."
        return "" if self.match.outcome else "The puzzle is not over yet."

    # The first three commands replace those of the play screen, as their methods have its names.

    @command("undo", help="take back a shot, in practice", checks=[why_no_undo], in_row=True)
    def undo(self) -> None:
        self.take_back()

    @command(
        "back", help="drop a half-typed move", checks=[PlayScreen.why_not_in_play], only_shows=True
    )
    def drop_half_move(self) -> None:
        self._set_marking(False)

    @command(
        "hint", help="the next deduction, in words", checks=[PlayScreen.why_no_move], in_row=True
    )
    def give_hint(self) -> None:
        """Marks what it shows to be clear, so that the next hint goes a step further."""
        saved = self.saved
        saved.note_hint(0)
        if self.match.outcome:  # Another tab had ended the puzzle.
            return
        hint = next_hint(self.match.view(0), saved.document.marks)
        words = hint.words
        if wrong := [cell for cell in hint.ships if cell in saved.document.marks]:
            saved.unmark(wrong)
            words += f" You had marked {listed(wrong, 'and')} by mistake."
        if hint.clear:
            saved.mark(hint.clear)
        self.entry.clear()
        self.hint = hint.ships[0] if hint.ships else ""
        self.framed = hint.counts
        self.console.say(f"Hint: {words}", "good")

    @command(
        "mark",
        "clear",
        "m",
        help="mark cells as clear, or all around a number; alone, it makes taps mark",
        checks=[PlayScreen.why_no_move],
        takes_text=True,
        example="B3 C4",
    )
    def mark(self, cells: str) -> None:
        self._mark(cells)

    @command(
        "unmark",
        help="take marks off",
        checks=[PlayScreen.why_no_move],
        takes_text=True,
        example="B3",
    )
    def unmark(self, typed: str) -> None:
        cells = marks.read_cells(self.match.view(0), typed)
        self.saved.unmark(cells)
        self._after_marking("Unmarked", cells)

    @command("fire", help="go back to firing", checks=[PlayScreen.why_no_move], takes_text=True)
    def fire(self, cell: str) -> None:
        moves = self.match.read(0, cell) if cell else []
        self._set_marking(False)
        if moves:
            self.saved.play(0, moves)

    @command(
        "share", help="your result, as a line to copy", checks=[why_no_sharing], only_shows=True
    )
    def share(self) -> None:
        if self.viewport.is_on_page:
            way = "The button under the terminal takes this line"
        else:
            way = "Copy this line"
        texts = [f"{way}, which gives nothing away:", "", self.result]
        self.console.show_info(InfoText("Your result", texts))

    @command("days", help="the puzzles of other days")
    def list_days(self) -> Route:
        return routes.Days()

    def _mark(self, typed: str) -> None:
        """With no cell it turns marking on. Then marking a cell again takes its mark off."""
        if not typed:
            self._set_marking(True)
            self.hint = ""
            self.console.say("Choose a clear cell, or a number to mark all around it.", "faint")
            return
        cells = marks.read_cells(self.match.view(0), typed)
        if self.is_marking and all(cell in self.saved.document.marks for cell in cells):
            self.saved.unmark(cells)
            self._after_marking("Unmarked", cells)
        else:
            self.saved.mark(cells)
            self._after_marking("Marked", cells)

    def _after_marking(self, verb: str, cells: list[str]) -> None:
        self.entry.clear()
        self.hint, self.framed = "", []
        named = listed(cells, "and") if len(cells) <= MOST_CELLS_NAMED else f"{len(cells)} cells"
        self.console.say(f"{verb} {named}.", "faint")

    def _set_marking(self, is_on: bool) -> None:
        self.entry.clear()
        self.is_marking = is_on

    # The page.

    def page(self) -> Page:
        page, match = super().page(), self.match
        kind = "Daily" if is_first_try(match) else "Practice"
        notices = list(page.notices)
        if match.outcome and self.result:
            notices.append(Note(self.result, "good"))
        elif not (match.outcome or match.steps or is_first_try(match)):
            notices.append(Note("This is practice, and is not scored.", "second"))
        return page._replace(title=f"{kind}, {day_name(match.options['date'])}", notices=notices)

    def picture(self) -> Picture:
        return self._with_marks(super().picture())

    def scene(self) -> Scene:
        scene = super().scene()
        guides = () if self.is_marking else scene.guides
        return scene._replace(picture=self._with_marks(scene.picture), guides=guides)

    def _with_marks(self, picture: Picture) -> Picture:
        if self.match.outcome:
            return picture
        return marks.with_marks(picture, self.saved.document.marks, self.framed, self.is_marking)

    def prompt(self) -> str:
        return "cell to mark" if self.is_marking and not self.match.outcome else super().prompt()

    def buttons(self) -> list[Button]:
        if self.match.outcome:
            return [Button("rematch"), Button("menu")]
        if self.entry.partial:
            return super().buttons()
        if not self.is_marking:
            return [*super().buttons(), Button("mark", "mark cells")]
        hinted = [Button(f"fire {self.hint}")] if self.hint else []
        return [*hinted, Button("fire", "back to firing")]

    def next_steps(self) -> list[Button]:
        steps = []
        if self.result and not self.viewport.is_on_page:  # The page has a button of its own.
            steps.append(Button("share"))
        if not self.why_no_review():
            steps.append(Button("review", drawn_label="Review"))
        return [*steps, Button("days", drawn_label="Other days", is_primary=True)]
