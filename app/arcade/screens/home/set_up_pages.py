"""The pages of a game's set-up: a story, a question, the form, and an option's free text."""

from collections.abc import Sequence

from ....engine.game import Story
from ....engine.options import Option, Options
from ....engine.text import listed
from ....games import find_game
from ....games.catalogue import Entry
from ...draw.controls import Button, Choices, Control, Cover, Fold, Text, Tile, Tiles
from ...draw.page import Page
from ...draw.spans import Priority
from ...draw.touch import without_typing
from ...draw.viewport import Viewport
from ..parts.miniatures import miniature
from .option_words import drawn_choice, drawn_label, note_on

FOLD_ANSWER = "options"
USUAL_OPTIONS = ("players", "level")
MOST_UNFOLDED = 3
"""A form with no more options than this folds none of them away."""


class SetUpPages:
    """Makes each page of one game's set-up, for one size of terminal."""

    def __init__(
        self, entry: Entry, values: Options, commands: Sequence[str], viewport: Viewport
    ) -> None:
        self.game = find_game(entry.name)
        self.entry = entry
        self.values = values
        self.commands = commands
        self.viewport = viewport

    def cover(self) -> Page:
        """The game's logo and rules, for a game that starts with no questions."""
        return Page(self.entry.title, [self._cover()])

    def story(self, story: Story, is_in_sight: bool) -> Page:
        text = "\n".join(story.lines)
        if self.viewport.is_touch:
            text = without_typing(text)
        controls: list[Control] = [self._drawn_cover(), Text(story.heading, "strong"), Text(text)]
        go_on = Button("", "Continue", is_primary=True)
        return self._page([] if is_in_sight else controls, "Enter to continue", [go_on])

    def question(self, option: Option) -> Page:
        heading = drawn_label(option) if option.name == "players" else None
        question = Text(option.about, "strong", drawn_text=heading)
        if not option.notes:
            prompt = f"{option.name} ({listed(option.choices)})"
            return self._page([self._cover(), question], prompt, self._answer_buttons(option))
        tiles = [
            Tile(str(number), choice, [note], drawn_title=drawn_choice(option, choice, self.values))
            for number, (choice, note) in enumerate(
                zip(option.choices, option.notes, strict=False), 1
            )
        ]
        prompt = f"{option.name} (Enter for {option.choices[0]})"
        return self._page([self._drawn_cover(), question, Tiles(tiles, "stack")], prompt)

    def form(self, options: Sequence[Option], is_unfolded: bool) -> Page:
        usual = options
        if len(options) > MOST_UNFOLDED:
            usual = [option for option in options if option.name in USUAL_OPTIONS] or options[:1]
        controls: list[Control] = [self._cover()]
        for number, option in enumerate(options, 1):
            choices = self._choices(str(number), option)
            controls.append(choices._replace(is_rare=option not in usual))
        if len(usual) < len(options):
            controls.append(Fold(FOLD_ANSWER, is_unfolded))
        for option in options:
            if option.about and not option.check:
                controls.append(Text(option.about, "faint", Priority.DECORATION, drawn_text=""))
        play = Button("", " Play ", is_primary=True)
        return self._page(controls, "Enter to play, or a number", [play])

    def free_text(self, option: Option) -> Page:
        buttons = [*self._answer_buttons(option), Button("", "Enter: no change", "No change")]
        controls: list[Control] = [Text(option.about)]
        if self.viewport.is_touch:
            controls.append(Text("Write in the field below.", "faint"))
        return self._page(controls, option.name, buttons)

    def _page(self, controls: list[Control], prompt: str, buttons: Sequence[Button] = ()) -> Page:
        return Page(self.entry.title, controls, prompt, self.commands, buttons)

    def _cover(self) -> Cover:
        board = miniature(self.entry) if self.viewport.has_buttons else None
        rules = without_typing(self.game.rules) if self.viewport.is_touch else self.game.rules
        return Cover(self.entry.title, self.entry.pitch, rules, self.game.logo, board)

    def _drawn_cover(self) -> Cover:
        """A cover that only the browser shows."""
        return self._cover()._replace(text="", art="")

    def _choices(self, key: str, option: Option) -> Choices:
        value = self.values[option.name]
        buttons = [
            Button(
                f"{option.name} {choice}",
                choice,
                drawn_choice(option, choice, self.values),
                is_chosen=choice == value,
            )
            for choice in option.scale or option.choices
            if choice
        ]
        # The option's number asks for a value in the player's own words.
        if value and not any(button.is_chosen for button in buttons):
            buttons.append(Button(key, value, is_chosen=True))
        elif not buttons:
            buttons.append(Button(key, "not given", "Add"))
        note = note_on(self.game, option, value)
        return Choices(key, option.label, buttons, drawn_label(option), note)

    def _answer_buttons(self, option: Option) -> list[Button]:
        return [
            Button(choice, f" {choice} ", drawn_choice(option, choice, self.values))
            for choice in option.choices
            if choice
        ]
