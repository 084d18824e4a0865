"""Setting a game up: its story, its questions and its form, all made from what it declares."""

from contextlib import suppress
from typing import Any

from ....engine.game import IllegalMove, Story
from ....engine.options import Option, read_options
from ....engine.spelling import tidied
from ....engine.text import quoted, whole_number
from ....games import find_entry, find_game, new_match
from ....store.errors import StoreError
from ...console.bookmark import Bookmark
from ...console.info import InfoText
from ...draw.page import Page
from ...matches import opponent, seating
from ...matches.saved_match import SavedMatch
from .. import routes
from ..arcade import Arcade
from ..commands import command
from ..parts.lists import pruning_warnings
from ..play.commands import PlayCommands
from ..play.match_screen import rules_of
from ..routes import Route
from ..screen import Screen
from .set_up_pages import FOLD_ANSWER, SetUpPages


class Form:
    """The last step of a set-up: the options that the game does not ask for one by one."""


Step = Story | Option | Form
"""A story to read, an option to be asked for, or the form."""


class SetUpScreen(Screen):
    """Takes the player through a game's steps, one at a time, and then starts the match."""

    def __init__(self, arcade: Arcade, route: routes.SetUp) -> None:
        entry = find_entry(route.game)
        super().__init__(arcade, routes.SetUp(entry.name))
        self.game_name, self.title = entry.name, entry.title
        self.game = find_game(entry.name)
        self.given = dict(route.given)
        self.skips_form = route.skips_form
        self.values: dict[str, str] = {}
        self.steps: list[Step] = []
        self.step_index = 0
        self.editing: Option | None = None
        """The option on the form whose value is being typed."""
        self.is_unfolded = False
        """The form that the browser draws shows its rare options too."""
        self._story_told_at: int | None = None
        self._story_was_printed = False

    def state(self) -> dict[str, Any]:
        editing = self.editing.name if self.editing else ""
        return {
            "values": self.values,
            "step": self.step_index,
            "editing": editing,
            "unfolded": self.is_unfolded,
        }

    def restore(self, bookmark: Bookmark) -> None:
        if not self.skips_form and "level" not in self.given and opponent.levels_of(self.game):
            self.given["level"] = self._suited_level()
        self.values = read_options(self.game.options, self.given)
        with suppress(ValueError):
            recalled = bookmark.recall("values", dict[str, str]())
            self.values = read_options(self.game.options, {**self.given, **recalled})
        self.steps = self._all_steps()
        self.is_unfolded = bookmark.recall("unfolded", False)
        self.step_index = max(bookmark.recall("step", 0), 0)
        self._stop_at_last_step()
        for option in self._form_options():
            if option.name == bookmark.recall("editing", ""):
                self.editing = option

    def repeat(self, answer: str) -> None:
        """Repeats an answer from an older bookmark, which holds answers in place of values."""
        self.respond(answer)
        self._stop_at_last_step()

    def _stop_at_last_step(self) -> None:
        """Keeps `step_index` within the steps, so that a bookmark can never start a game."""
        if self.steps:
            self.step_index = min(self.step_index, len(self.steps) - 1)

    def _suited_level(self) -> str:
        try:
            tallies = self.arcade.saved_games.tallies()
        except StoreError:
            tallies = []
        own = [tally for tally in tallies if tally["game"] == self.game_name]
        return opponent.suited_level(self.game, own)

    def _all_steps(self) -> list[Step]:
        steps: list[Step] = [
            option
            for option in self.game.options
            if option.place == "question" and option.name not in self.given
        ]
        if not self.skips_form:
            steps.append(Form())
        return [*self.game.stories, *steps] if steps else []

    def _form_options(self) -> list[Option]:
        on_form = [option for option in self.game.options if option.place == "form"]
        return [option for option in on_form if option.applies(self.values)]

    def update(self) -> Route | None:
        if not self.steps:
            self.console.show(self._pages().cover())
        if self.step_index >= len(self.steps):
            return self._start_match()
        step = self.steps[self.step_index]
        if not isinstance(step, Story):
            self._story_told_at = None
        elif self._story_told_at != self.step_index:
            self._story_told_at = self.step_index
            self._story_was_printed = step.line_by_line and self.console.tell_story(
                self.title, step.lines
            )
        return None

    def _start_match(self) -> Route:
        seed = self.arcade.seed
        match = new_match(self.game_name, seed, **self.values)
        if match.turn != 0 and opponent.is_set_up(match):
            # In a position of the player's own, whoever was to start takes the side to move.
            match = new_match(self.game_name, seed, **seating.with_sides_swapped(self.values))
        saved = SavedMatch.begin(self.arcade.saved_games.store, match)
        with suppress(StoreError):
            for text, ink in pruning_warnings(self.arcade.saved_games.summaries()):
                self.console.say(text, ink)
        return self.arcade.play(saved)

    def _pages(self) -> SetUpPages:
        return SetUpPages(
            find_entry(self.game_name), self.values, self.command_row(), self.viewport
        )

    def page(self) -> Page:
        step, pages = self.steps[self.step_index], self._pages()
        if isinstance(step, Story):
            # Plain output is never cleared, so a story that was just printed is still there.
            return pages.story(step, is_in_sight=self._story_was_printed and self.viewport.plain)
        if isinstance(step, Option):
            return pages.question(step)
        if self.editing:
            return pages.free_text(self.editing)
        return pages.form(self._form_options(), self.is_unfolded)

    def command_row(self) -> list[str]:
        row = ["help", "rules", *self.offered_commands(), "menu", "quit"]
        if self.viewport.has_buttons and self.step_index == 0 and not self.editing:
            row.remove("undo")  # A button that could only refuse.
        return row

    def help(self) -> InfoText:
        if self.viewport.is_touch:  # None of the game's commands has a button yet.
            return self.rules()
        return PlayCommands.help_for(self.game, self.values)

    def rules(self) -> InfoText:
        return rules_of(self.game, self.title)

    def layers(self) -> int:
        return (1 if self.is_unfolded else 0) + (1 if self.editing else 0)

    def close_layer(self) -> None:
        if self.editing:
            self.editing = None
        else:
            self.is_unfolded = False

    @command("undo", "back", in_row=True)
    def go_back(self) -> None:
        if self.editing:
            self.editing = None
        elif self.step_index == 0:
            self.console.say("There is nothing to undo yet.")
        else:
            self.step_index -= 1
            self.is_unfolded = False

    def handle(self, answer: str) -> None:
        step = self.steps[self.step_index]
        if isinstance(step, Story):
            self.step_index += 1
        elif isinstance(step, Option):
            self._answer_question(step, answer)
            self.step_index += 1
        elif self.editing:
            if answer:
                self._set(self.editing, answer)
            self.editing = None
        else:
            self._answer_form(answer)

    def _answer_question(self, option: Option, answer: str) -> None:
        """Choices with notes are shown as a numbered list, and Enter takes the first."""
        if not option.check:
            answer = tidied(answer)
        number = whole_number(answer or "1") or 0
        if 1 <= number <= len(option.notes):
            answer = option.choices[number - 1]
        self._set(option, answer)

    def _answer_form(self, answer: str) -> None:
        """Takes an option's number or name with a new value, a value alone, or Enter to play."""
        options, tidy = self._form_options(), tidied(answer)
        word, _, value = " ".join(answer.split()).partition(" ")
        offering = [option for option in options if option.choice_for(tidy) is not None]
        positions = [option for option in options if option.name == self.game.position_notation]
        if not answer:
            self.step_index += 1
        elif named := _option_named(tidied(word).lower(), options):
            self._change(named, value)
        elif len(offering) == 1:
            self._set(offering[0], tidy)
        elif positions and "/" in answer:  # A pasted position, such as a FEN.
            self._set(positions[0], answer)
        elif tidy.lower() == "play":
            self.step_index += 1
        elif tidy.lower() == FOLD_ANSWER and self.viewport.has_buttons:
            self.is_unfolded = not self.is_unfolded
        else:
            play = "Choose Play" if self.viewport.is_touch else "Press Enter to play"
            raise IllegalMove(
                f"{quoted(tidy)} is not on the form. {play}, "
                f"or type a number from 1 to {len(options)} to change an option."
            )

    def _change(self, option: Option, value: str) -> None:
        """Sets the value given. Without one, asks for free text or steps to the next choice."""
        if value:
            self._set(option, value)
        elif option.check:
            self.editing = option
        else:
            choices = option.scale or option.choices
            following = choices.index(self.values[option.name]) + 1
            self._set(option, choices[following % len(choices)])

    def _set(self, option: Option, answer: str) -> None:
        """Raises IllegalMove, and changes nothing, if the options would not go together."""
        try:
            changed = {**self.values, option.name: option.read(answer)}
            values = read_options(self.game.options, changed)
            if option.name in ("names", "players"):
                seating.check_options(values)
        except ValueError as error:
            raise IllegalMove(str(error)) from None
        self.values = values


def _option_named(word: str, options: list[Option]) -> Option | None:
    """The option with that number, name or label."""
    number = whole_number(word) or 0
    if 1 <= number <= len(options):
        return options[number - 1]
    for option in options:
        if word in (option.name, option.label.lower()):
            return option
    return None
