"""What `help` and `rules` say."""

from ...engine.game import AnyGame
from ..console.dialogue import Reading

GAME_COMMANDS = ("help", "rules", "undo", "menu", "quit")

MENU_HELP = Reading(
    "Help",
    (
        "Type a game's number or its name to play it, or an unfinished game's letter to go on.",
        "",
        "games: all your games, to resume, replay or save",
        "scores: your wins, losses and best scores",
        "join CODE: join a friend's game",
        "quit: leave. Every move is saved as it is made.",
    ),
)


def game_topics(game: AnyGame, title: str) -> dict[str, Reading]:
    commands = [
        "undo: take back your last move",
        "back: drop a half-typed move",
        "hint: see what the computer would do",
        "moves: list the legal moves",
        "resign: give up",
        *(
            ["draw: offer the other person a draw", "name Ann: change your name"]
            * (game.seats == 2)
        ),
        *([f"{game.notation}: print the game"] if game.notation else []),
        "save: keep the game as a file",
        "rules: read the rules",
        "menu, quit: leave the game, saved",
    ]
    return {
        "help": Reading("Help", (game.how_to_move, "", *commands)),
        "rules": Reading(f"The rules of {title}", (game.rules, "", game.more_rules)),
    }
