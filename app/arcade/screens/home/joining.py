"""Joining a friend's game, by a link or by typing its code."""

from ....engine.spelling import tidied
from ....store.errors import Refused
from ...draw.page import Page
from .. import routes
from ..arcade import Arcade
from ..parts.text import text_body
from ..routes import Route
from ..screen import Screen

TOUCH_ADVICE = "Open the link that your friend sent, or paste it or its code in the field below."


def join_game(arcade: Arcade, route: routes.Join) -> Route:
    return arcade.play(arcade.saved_games.join(route.code))


class CodeScreen(Screen):
    """Asks for an invitation code, until it is given one that leads to a game."""

    introduction = "Type the code that your friend sent, or paste the link."

    def page(self) -> Page:
        advice = TOUCH_ADVICE if self.viewport.is_touch else self.introduction
        body = text_body([advice], self.viewport)
        return Page("Join", body, "code", self.command_row())

    def handle(self, answer: str) -> Route | None:
        try:
            return self.arcade.play(self.arcade.saved_games.join(tidied(answer)))
        except Refused as error:
            self.console.say(str(error))
            return None
