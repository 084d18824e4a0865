"""Commands: the words, such as `undo`, that a screen obeys.

A command is a method of its screen, marked with `@command`. What the prompt takes, the row of
commands under the page and the text of `help` are all made from those marks.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ...engine.game import AnyGame
from ...engine.options import Options
from .routes import Route

Method = Callable[..., Route | None]
Check = Callable[[Any], str]
"""A method of the screen that says why a command cannot be used just now, or "" if it can."""
GameTest = Callable[[AnyGame, Options], bool]

GENERAL_WORDS = frozenset(["help", "?", "rules", "menu", "quit", "exit"])
"""These work on every screen, so loop.py obeys them."""


class Command(NamedTuple):
    """One command of a screen. `command` explains the fields."""

    run: Method
    words: tuple[str, ...]
    help: str
    checks: Sequence[Check]
    only_for: GameTest | None
    example: str
    takes_text: bool
    only_shows: bool
    in_row: bool

    @property
    def name(self) -> str:
        return self.words[0]

    @property
    def help_line(self) -> str:
        usage = f"{self.name} {self.example}".strip()
        return f"{usage}: {self.help}"

    def refusal(self, screen: object) -> str:
        """Why the command cannot be used just now, or "" if it can."""
        for check in self.checks:
            if cause := check(screen):
                return cause
        return ""


def command(
    *words: str,
    help: str = "",
    checks: Sequence[Check] = (),
    only_for: GameTest | None = None,
    example: str = "",
    takes_text: bool = False,
    only_shows: bool = False,
    in_row: bool = False,
) -> Callable[[Method], Command]:
    """Makes a screen's method a command. The method may return a route, to go to that screen.

    words: its name, and then any other words for it, in lower case.
    help: its line in `help`. Without one it is not listed.
    checks: each may refuse it. The player is told the first reason.
    only_for: at a match, tests whether the game and its options have this command at all.
    takes_text: the method is given whatever was typed after the word.
    example: of such text, for `help`.
    only_shows: it changes nothing, so it may be run again to rebuild a screen after a restart.
    in_row: it is offered in the row under the page, whenever its checks allow it.
    """

    def make_command(method: Method) -> Command:
        return Command(
            method, words, help, checks, only_for, example, takes_text, only_shows, in_row
        )

    return make_command


def commands_of(screen_class: type) -> list[Command]:
    """A class's commands in the order that they are written, and then those that it inherits."""
    found: dict[str, Command] = {}
    for each_class in screen_class.__mro__:
        for name, value in vars(each_class).items():
            if isinstance(value, Command):
                found.setdefault(name, value)
    return list(found.values())
