"""The class that every screen is built on."""

from typing import Any

from ...engine.game import IllegalMove
from ...engine.spelling import tidied
from ..console.bookmark import Bookmark
from ..console.info import InfoText
from ..console.monitor import Monitor
from ..draw.page import Page
from ..draw.viewport import Viewport
from .arcade import Arcade
from .commands import Command, commands_of
from .routes import Route


class Screen:
    """One screen of the arcade. It gives its page, lists its commands and handles an answer.

    A new screen writes `page` and `handle`, and marks its commands with `@command`. The other
    methods do nothing, or the usual thing, unless the screen replaces them. loop.py calls them.
    """

    introduction = ""
    """What `help` says before it lists the commands."""
    game_name = ""
    """The game whose code this screen runs. A fault in that code leads back to the menu."""
    monitor: Monitor | None = None
    """Watches for news, such as a friend's move, while the prompt waits."""

    def __init__(self, arcade: Arcade, route: Route) -> None:
        self.arcade = arcade
        self.console = arcade.console
        self._route = route

    @property
    def viewport(self) -> Viewport:
        """The terminal's size. It can change at any time, so ask for it as the page is made."""
        return self.console.viewport

    def page(self) -> Page:
        """What to show. It is asked for again at each resize, so it should be quick."""
        raise NotImplementedError

    def handle(self, answer: str) -> Route | None:
        """Takes an answer that is not a command. Returns a route, or None to stay here.

        To refuse the answer, call `self.console.say` with the reason, or raise IllegalMove.
        """
        raise NotImplementedError

    def is_pasted(self, answer: str) -> bool:
        """Whether the answer is the first line of a text that this screen takes whole."""
        return False

    def update(self) -> Route | None:
        """Runs before each prompt, for whatever needs no answer, such as the computer's move."""
        return None

    def on_news(self) -> Route | None:
        """Runs when `monitor` has cut the prompt short."""
        return None

    def layers(self) -> int:
        """How many parts are open that look like screens of their own. Back closes those first."""
        return 0

    def close_layer(self) -> None:
        """Closes the last of those to be opened."""

    def close(self) -> None:
        """Runs when the player leaves this screen, in whatever way."""

    # A restart: the page keeps a bookmark, from which a new process rebuilds the screen.

    def route(self) -> Route:
        """The route that leads back to this screen as it is now."""
        return self._route

    def state(self) -> dict[str, Any]:
        """What the screen holds besides its route, as JSON data."""
        return {}

    def restore(self, bookmark: Bookmark) -> None:
        """Takes that state back, with `bookmark.recall`. It runs once, as the screen opens."""

    def repeat(self, answer: str) -> None:
        """Takes an answer from a bookmark. It may show something again, but must never act."""
        for command in self.commands_named(answer):
            if command.only_shows and not command.refusal(self):
                self._run(command, answer)
                return

    # Commands. The loop itself obeys help, rules, menu and quit, which work everywhere.

    def commands(self) -> list[Command]:
        return commands_of(type(self))

    def command_row(self) -> list[str]:
        """The commands to offer under the page."""
        return ["help", *self.offered_commands(), "menu", "quit"]

    def offered_commands(self) -> list[str]:
        usable = [each for each in self.commands() if each.in_row and not each.refusal(self)]
        return [each.name for each in usable]

    def help(self) -> InfoText:
        lines = [command.help_line for command in self.commands() if command.help]
        lines += ["menu: go back to the menu", "quit: leave Parlour"]
        return InfoText("Help", [self.introduction, "", *lines] if self.introduction else lines)

    def rules(self) -> InfoText:
        return self.help()

    def respond(self, answer: str) -> Route | None:
        """Runs the command that the answer names, or else passes the answer to `handle`."""
        refusal = ""
        for command in self.commands_named(answer):
            cause = command.refusal(self)
            if not cause:
                return self._run(command, answer)
            # A short form, such as n for no, may be the start of a move instead.
            if not refusal and _word_for(command, answer) == command.name:
                refusal = cause
        if refusal:
            raise IllegalMove(refusal)
        return self.handle(answer)

    def commands_named(self, answer: str) -> list[Command]:
        """Several commands may share a word: `yes` agrees to an offer, and asks for a rematch."""
        return [each for each in self.commands() if _word_for(each, answer) in each.words]

    def _run(self, command: Command, answer: str) -> Route | None:
        if command.takes_text:
            return command.run(self, _split(answer)[1])
        return command.run(self)


def _word_for(command: Command, answer: str) -> str:
    """The part of the answer that has to be one of the command's words."""
    return tidied(_split(answer)[0] if command.takes_text else answer).lower()


def _split(answer: str) -> tuple[str, str]:
    """The first word, and the rest exactly as it was typed, since it may be a path or a name."""
    parts = answer.split(maxsplit=1)
    first = parts[0] if parts else ""
    rest = parts[1] if len(parts) > 1 else ""
    return first, rest
