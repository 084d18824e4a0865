"""The screen on which the daily puzzle is played."""

import sys
from contextlib import suppress
from typing import Any

from ....engine.picture import Note, Picture
from ....engine.text import listed
from ....games.solo.daily.hints import next_hint
from ....store.daily import today
from ....store.errors import StoreError
from ...console.bookmark import Bookmark
from ...console.info import InfoText
from ...draw.controls import Button, Card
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
from . import marks, sharing
from .days import day_name
from .example import easy_day, example_page
from .opening import is_newcomer, open_puzzle
from .store_calls import note_time_zone

MOST_CELLS_NAMED = 3
MOST_CELLS_FRAMED = 16


class PuzzleScreen(PlayScreen):
    """The play screen, with an example, marks, hints in words and a result to share."""

    def __init__(self, arcade: Arcade, route: routes.Play, saved: SavedMatch) -> None:
        super().__init__(arcade, route, saved)
        self.is_marking = False
        """A cell that is typed or tapped is marked as clear, and not fired at."""
        self.framed: list[str] = []
        """The cells whose numbers the last hint rests on."""
        self.shows_example = False
        self.is_hint_offered = False
        """The player has been told what a hint costs, and the next `hint` gives one."""
        self.result_parts: list[str] = []
        """How a first try ended, such as "solved" and "no misses"."""
        self._needs_time_zone = saved.match.outcome is None
        """The store has yet to be told where the player was when the puzzle ended."""

    def state(self) -> dict[str, Any]:
        return {
            **super().state(),
            "marking": self.is_marking,
            "pointed": self.framed,
            "example": self.shows_example,
            "hint_offered": self.is_hint_offered,
        }

    def restore(self, bookmark: Bookmark) -> None:
        super().restore(bookmark)
        if self.viewer.may_move:
            self.is_marking = bookmark.recall("marking", False)
            self.framed = bookmark.recall("pointed", list[str]())[:MOST_CELLS_FRAMED]
            self.is_hint_offered = bookmark.recall("hint_offered", False)
            if bookmark.is_resuming:
                self.shows_example = bookmark.recall("example", False)
            else:
                self.shows_example = self._needs_example()

    def _needs_example(self) -> bool:
        """True for a newcomer to today's puzzle, unless it has a clock or input is piped."""
        match = self.match
        is_fresh = match.options["date"] == today() and not (match.steps or match.control)
        return is_fresh and sys.stdin.isatty() and is_newcomer(self.arcade)

    def on_new_position(self) -> None:
        super().on_new_position()
        self.framed = []
        self.is_hint_offered = False

    def update(self) -> Route | None:
        route = super().update()
        if not self.why_no_sharing():
            self._note_where_it_ended()
            self.result_parts = sharing.result_parts(self.saved, sharing.streak_after(self.saved))
        shared = "\n".join(self._lines_to_share(sharing.SQUARES))
        self.console.tell_host("invitation", code=None, result=shared, game=self.game_name)
        return route

    def _note_where_it_ended(self) -> None:
        if self.saved.is_saved and self._needs_time_zone:
            with suppress(StoreError):
                note_time_zone(self.saved.store, self.match.options["date"])
                self._needs_time_zone = False

    def _lines_to_share(self, squares: dict[str, str]) -> list[str]:
        if not self.result_parts:
            return []
        heading = f"Parlour daily {self.match.options['date']}: {', '.join(self.result_parts)}"
        return [heading, *sharing.result_grid(self.match, squares)]

    def respond(self, answer: str) -> Route | None:
        """Any answer closes the example. Enter does nothing more."""
        was_showing, self.shows_example = self.shows_example, False
        return None if was_showing and not answer else super().respond(answer)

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

    # The first three commands override the play screen's methods of the same names.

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
        if not self.is_hint_offered and (cost := self._cost_of_a_hint()):
            self.is_hint_offered = True
            self.console.say(f"{cost} Type hint again to take it.", "second")
            return
        self.is_hint_offered = False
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

    def _cost_of_a_hint(self) -> str:
        """A warning of what a hint will cost. Empty except for a first try's first hint."""
        if not is_first_try(self.match) or self.match.hinted:
            return ""
        if self.match.date > self.match.options["date"]:
            return "Your result will say that you had a hint."
        return "A hint keeps your streak, but this day will not add to it."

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

    @command("share", help="your result, to copy", checks=[why_no_sharing], only_shows=True)
    def share(self) -> None:
        way = "The button under the terminal takes" if self.viewport.is_on_page else "Copy"
        texts = [f"{way} this, which gives nothing away:", "", *self._lines_on_screen()]
        self.console.show_info(InfoText("Your result", texts))

    @command("example", help="how the numbers find a ship", checks=[PlayScreen.why_no_move])
    def show_example(self) -> None:
        self.shows_example = True

    @command("easy", help="the latest Monday's puzzle, which is the easiest")
    def play_easy(self) -> Route:
        return self.arcade.play(open_puzzle(self.arcade, {"date": easy_day(today())}))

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
        day = match.options["date"]
        title = f"{'Daily' if is_first_try(match) else 'Practice'}, {day_name(day)}"
        if self.shows_example and not match.outcome:
            return example_page(title, day, ["help", "rules", "menu", "quit"], page.notices)
        notices = list(page.notices)
        if not (match.outcome or match.steps or is_first_try(match)):
            notices.append(Note("This is practice, and is not scored.", "second"))
        return page._replace(title=title, notices=notices)

    def card(self) -> Card | None:
        """A first try's card has the streak, the grid to share and the time to the next puzzle."""
        card = super().card()
        if card is None or not self.result_parts:
            return card
        heading, *grid = self._lines_on_screen()
        upcoming = []
        if self.match.options["date"] == today():
            upcoming = [f"Next puzzle in {sharing.time_to_next_puzzle()}."]
        notes = [card.in_words()[0], Note(heading, "good")]
        if not self.viewport.is_on_page:  # There the notes are spoken, and a grid is only noise.
            notes += [Note(row, "good") for row in grid]
        notes += [Note(text, "faint") for text in upcoming]
        how = ", ".join(self.result_parts)
        if card.is_win:
            card = card._replace(heading="Solved", detail=how.removeprefix("solved, "))
        else:
            card = card._replace(detail=how)
        return card._replace(remarks=[*upcoming, "".join(grid)], notes=notes)

    def _lines_on_screen(self) -> list[str]:
        squares = sharing.SQUARES if self.viewport.glyphs else sharing.ASCII_SQUARES
        return self._lines_to_share(squares)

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
        if self.match.outcome:
            return "days or menu"
        return "cell to mark" if self.is_marking else super().prompt()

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
        if self.result_parts and not self.viewport.is_on_page:  # The page has a button of its own.
            steps.append(Button("share"))
        if not self.why_no_review():
            steps.append(Button("review", drawn_label="Review"))
        return [*steps, Button("days", drawn_label="Other days", is_primary=True)]
