"""What `help` and `rules` say at a game."""

from ...engine.game import AnyGame
from ...engine.options import Options
from ..console.dialogue import Reading
from .commands import Where, help_lines


def game_topics(
    game: AnyGame, options: Options, title: str, where: Where = "play"
) -> dict[str, Reading]:
    opening = (game.how_to_move, "") if where == "play" else ()
    return {
        "help": Reading("Help", (*opening, *help_lines(game, options, where))),
        "rules": Reading(f"The rules of {title}", (game.rules, "", game.more_rules)),
    }
