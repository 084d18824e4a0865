"""The pages of a game's set-up: a story, a question, the form, and an option's free text."""

from collections.abc import Sequence

from ....engine.game import AnyGame, Story
from ....engine.options import Option, Options
from ....engine.text import clip, listed
from ...draw.page import Page
from ...draw.spans import GAP, Block, Line, Span, art, button, fitted, flowed, paragraphs, wrapped
from ...draw.viewport import Viewport

NUMBER_COLUMNS = 3
NAME_COLUMNS = 8
"""The least that a choice's name or an option's label is given."""
BRACKET_COLUMNS = 2
# When rows are short, the notes are left out first, then the logo, and then the rules.
NOTES_PRIORITY, LOGO_PRIORITY, RULES_PRIORITY = 1, 2, 3


class SetUpPages:
    """Makes each page of one game's set-up, for one size of terminal."""

    def __init__(
        self, game: AnyGame, title: str, commands: Sequence[str], viewport: Viewport
    ) -> None:
        self.game = game
        self.title = title
        self.commands = commands
        self.columns = viewport.prose_width

    def cover(self) -> Page:
        """The game's logo and rules, for a game that starts with no questions."""
        return Page(self.title, lambda rows: fitted(self._cover(), rows))

    def story(self, story: Story, is_in_sight: bool) -> Page:
        lines = [[Span(story.heading, "strong")], [], *paragraphs(story.lines, self.columns)]
        blocks = [] if is_in_sight else [GAP, Block(lines)]
        return self._page(blocks, "Enter to continue", [button("", "Continue")])

    def question(self, option: Option) -> Page:
        lines = wrapped(option.about, self.columns, "strong")
        if not option.notes:
            prompt = f"{option.name} ({listed(option.choices)})"
            return self._page([*self._cover(), Block(lines)], prompt, _choice_buttons(option))
        for number, note in enumerate(option.notes, 1):
            lines += [[], *self._choice_with_note(number, option.choices[number - 1], note)]
        return self._page([GAP, Block(lines)], f"{option.name} (Enter for {option.choices[0]})")

    def form(self, options: Sequence[Option], values: Options) -> Page:
        label_columns = max([NAME_COLUMNS, *(len(option.label) + 1 for option in options)])
        lines: list[Line] = []
        notes: list[Line] = []
        for number, option in enumerate(options, 1):
            lines += self._form_row(str(number), option, values[option.name], label_columns)
            if not option.check:
                notes += wrapped(option.about, self.columns, "faint")
        blocks = [*self._cover(), Block(lines), GAP, Block(notes, NOTES_PRIORITY)]
        return self._page(blocks, "Enter to play, or a number", [button("", " Play ")])

    def free_text(self, option: Option) -> Page:
        buttons = [*_choice_buttons(option), button("", "Enter: no change")]
        return self._page([GAP, Block(wrapped(option.about, self.columns))], option.name, buttons)

    def _page(self, blocks: list[Block], prompt: str, buttons: Sequence[Span] = ()) -> Page:
        return Page(self.title, lambda rows: fitted(blocks, rows), prompt, self.commands, buttons)

    def _cover(self) -> list[Block]:
        logo = [Block(art(self.game.logo), LOGO_PRIORITY), GAP] if self.game.logo else []
        rules = Block(wrapped(self.game.rules, self.columns), RULES_PRIORITY)
        return [GAP, *logo, rules, Block([[]], NOTES_PRIORITY)]

    def _choice_with_note(self, number: int, choice: str, note: str) -> list[Line]:
        indent = NUMBER_COLUMNS + NAME_COLUMNS
        name = [
            Span(f"{number}  ", "first", tap=choice),
            Span(choice.ljust(NAME_COLUMNS), "strong", tap=choice),
        ]
        lines = [[span._replace(tap=choice)] for [span] in wrapped(note, self.columns - indent)]
        return _hanging(name, lines, indent)

    def _form_row(self, key: str, option: Option, value: str, label_columns: int) -> list[Line]:
        """An option's number, its label and its choices, with the chosen one in brackets."""
        indent = NUMBER_COLUMNS + label_columns
        choices = list(option.scale or option.choices)
        if value not in choices:
            choices.append(value)
        spans = []
        for choice in choices:
            if choice and choice == value:
                shown = clip(choice, self.columns - indent - BRACKET_COLUMNS)
                spans.append(Span(f"[{shown}]", "good", tap=key))
            elif choice:
                spans.append(Span(f" {choice} ", "faint", tap=f"{option.name} {choice}"))
        if not spans:
            spans.append(Span(" not given ", "faint", tap=key))
        label = [
            Span(f"{key}  ", "first", tap=key),
            Span(option.label.ljust(label_columns), "strong", tap=key),
        ]
        return _hanging(label, flowed(spans, self.columns - indent, gap=""), indent)


def _choice_buttons(option: Option) -> list[Span]:
    return [button(choice, f" {choice} ") for choice in option.choices if choice]


def _hanging(label: Line, lines: list[Line], indent: int) -> list[Line]:
    """The label before the first line, and the other lines indented to match."""
    return [label + lines[0], *([Span(" " * indent), *line] for line in lines[1:])]
