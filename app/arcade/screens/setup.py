"""Setting a game up: its story, its questions and its form, all made from what it declares."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ...engine.game import AnyGame, Story
from ...engine.options import Option, Options, read_options
from ...engine.spelling import tidied
from ...engine.text import clip, listed, quoted, whole_number
from ..console.dialogue import Console
from ..draw.page import Page
from ..draw.spans import GAP, Block, Line, Span, art, button, fitted, flowed, paragraphs, wrapped
from ..matches import seating
from .help import game_topics
from .play_page import BARE_COMMANDS


class GoBack(Exception):
    pass


class SetUp:
    def __init__(self, console: Console, game: AnyGame, title: str, given: Options) -> None:
        self._console = console
        self._game = game
        self._title = title
        self._given = given
        self._values = read_options(game.options, given)
        bookmark = console.bookmark
        with suppress(ValueError):
            self._values = read_options(
                game.options, {**given, **bookmark.recall("values", dict[str, str]())}
            )
        self._step = max(bookmark.recall("step", 0), 0)
        self._editing = bookmark.recall("editing", "")
        """The option whose value is being typed."""

    def run(self, *, skips_form: bool) -> dict[str, str]:
        options = self._game.options
        questions = [o for o in options if o.place == "question" and o.name not in self._given]
        steps: list[Callable[[], None]] = []
        if questions or not skips_form:
            steps += [partial(self._tell, story) for story in self._game.stories]
        steps += [partial(self._question, option) for option in questions]
        steps += [] if skips_form else [self._form]
        if not steps:
            self._console.show(Page(self._title, lambda rows: fitted(self._cover(), rows)))
        self._step = min(self._step, max(len(steps) - 1, 0))
        while self._step < len(steps):
            try:
                steps[self._step]()
                self._step += 1
            except GoBack:
                if not self._step:
                    self._console.say("There is nothing to undo yet.")
                self._step = max(self._step - 1, 0)
        return self._values

    def _ask(self, blocks: Callable[[], list[Block]], prompt: str, *buttons: Span) -> str:
        page = Page(
            self._title, lambda rows: fitted(blocks(), rows), prompt, BARE_COMMANDS, buttons
        )
        console = self._console
        console.topics = game_topics(self._game, self._values, self._title)
        console.bookmark.state = {
            "values": self._values,
            "step": self._step,
            "editing": self._editing,
        }
        answer = console.ask(lambda: page)
        if tidied(answer).lower() in ("undo", "back"):
            raise GoBack
        return answer

    def _cover(self) -> list[Block]:
        logo = [Block(art(self._game.logo), priority=2), GAP] if self._game.logo else []
        rules = wrapped(self._game.rules, self._console.screen.prose_width)
        return [GAP, *logo, Block(rules, priority=3), Block([[]], priority=1)]

    def _tell(self, story: Story) -> None:
        console = self._console
        was_told = story.line_by_line and console.tell_story(self._title, story.lines)

        def blocks() -> list[Block]:
            if was_told and console.screen.plain:
                return []
            lines = paragraphs(story.lines, console.screen.prose_width)
            return [GAP, Block([[Span(story.heading, "strong")], [], *lines])]

        self._ask(blocks, "Enter to continue", button("", "Continue"))

    def _question(self, option: Option) -> None:
        def blocks() -> list[Block]:
            room = self._console.screen.prose_width
            lines = wrapped(option.about, room, "strong")
            for number, note in enumerate(option.notes, 1):
                choice = option.choices[number - 1]
                name = [
                    Span(f"{number}  ", "first", tap=choice),
                    Span(f"{choice:8}", "strong", tap=choice),
                ]
                rest = [[line[0]._replace(tap=choice)] for line in wrapped(note, room - 11)]
                lines += [[], name + rest[0], *([Span(" " * 11), *line] for line in rest[1:])]
            return [GAP, Block(lines)] if option.notes else [*self._cover(), Block(lines)]

        offer = f"Enter for {option.choices[0]}" if option.notes else listed(option.choices)
        buttons = (
            [] if option.notes else [button(choice, f" {choice} ") for choice in option.choices]
        )
        while True:
            answer = self._ask(blocks, f"{option.name} ({offer})", *buttons)
            answer = answer if option.check else tidied(answer)
            number = whole_number(answer or "1") or 0
            if self._set(
                option, option.choices[number - 1] if 0 < number <= len(option.notes) else answer
            ):
                return

    def _form(self) -> None:
        for option in self._form_options():
            if option.name == self._editing:
                self._ask_freely(option)
        while answer := self._ask(
            self._form_blocks, "Enter to play, or a number", button("", " Play ")
        ):
            options = self._form_options()
            word, _, value = " ".join(answer.split()).partition(" ")
            word, answer, pasted = tidied(word), tidied(answer), answer
            number = whole_number(word) or 0
            named = [o for o in options if word.lower() in (o.name, o.label.lower())]
            offering = [o for o in options if o.choice_for(answer) is not None]
            if chosen := [options[number - 1]] if 0 < number <= len(options) else named:
                self._change(chosen[0], value)
            elif len(offering) == 1:
                self._set(offering[0], answer)
            elif "/" in pasted and (
                fens := [o for o in options if o.name == self._game.position_notation]
            ):
                self._set(fens[0], pasted)
            elif answer.lower() == "play":
                return
            else:
                self._console.say(
                    f"{quoted(answer)} is not on the form. Press Enter to play, "
                    f"or type a number from 1 to {len(options)} to change an option."
                )

    def _form_options(self) -> list[Option]:
        return [o for o in self._game.options if o.place == "form" and o.applies(self._values)]

    def _form_blocks(self) -> list[Block]:
        room = self._console.screen.prose_width
        lines: list[Line] = []
        indent = 3 + max([8, *(len(option.label) + 1 for option in self._form_options())])
        for number, option in enumerate(self._form_options(), 1):
            value = self._values[option.name]
            choices = [
                Span(f"[{clip(choice, room - indent - 2)}]", "good", tap=str(number))
                if choice == value
                else Span(f" {choice} ", "faint", tap=f"{option.name} {choice}")
                for choice in dict.fromkeys([*(option.scale or option.choices), value])
                if choice
            ] or [Span(" not given ", "faint", tap=str(number))]
            label = [Span(f"{number}  ", "first"), Span(option.label.ljust(indent - 3), "strong")]
            first, *rest = flowed(choices, room - indent, gap="")
            lines.append([span._replace(tap=str(number)) for span in label] + first)
            lines += [[Span(" " * indent), *line] for line in rest]
        notes = [o.about for o in self._form_options() if o.about and not o.check]
        about = [line for note in notes for line in wrapped(note, room, "faint")]
        return [*self._cover(), Block(lines), GAP, Block(about, priority=1)]

    def _change(self, option: Option, value: str) -> None:
        """Sets the value given. Without one, asks for free text or steps to the next choice."""
        current = self._values[option.name]
        if value:
            self._set(option, value)
        elif option.check is None:
            choices = option.scale or option.choices
            self._set(option, choices[(choices.index(current) + 1) % len(choices)])
        else:
            self._ask_freely(option)

    def _ask_freely(self, option: Option) -> None:
        def blocks() -> list[Block]:
            return [GAP, Block(wrapped(option.about, self._console.screen.prose_width))]

        buttons = [button(choice, f" {choice} ") for choice in option.choices if choice]
        buttons.append(button("", "Enter: no change"))
        self._editing = option.name
        with suppress(GoBack):
            while answer := self._ask(blocks, option.name, *buttons):
                if self._set(option, answer):
                    break
        self._editing = ""

    def _set(self, option: Option, answer: str) -> bool:
        try:
            value = option.read(answer)
            values = read_options(self._game.options, {**self._values, option.name: value})
            seating.check_options(values)
            self._values = values
        except ValueError as error:
            self._console.say(str(error))
            return False
        return True
