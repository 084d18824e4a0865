"""`replay FILE` and `review FILE`."""

import sys
from collections.abc import Callable
from functools import partial
from itertools import islice

from ..matches.game_files import games_in, numbered_game, opened
from ..matches.live_games import is_live_with_friend
from ..matches.saved_match import SavedMatch
from ..screens import reviewing
from ..screens.navigation import Arcade
from ..screens.open_file import tell_of_lost_letters
from ..screens.sitting import Sitting
from ..screens.switch import Screen, Switch
from .arguments import Arguments


def opening_of_file(arcade: Arcade, arguments: Arguments) -> Callable[[], None] | None:
    """Without a terminal it prints, and returns None. Raises ValueError with the cause."""
    console, path, number = arcade.console, arguments.operand, arguments.game
    screen: Screen = "review" if arguments.command == "review" else "replay"
    is_at_terminal = sys.stdin.isatty() and console.display.is_terminal
    first, *others = islice(games_in(path), 2)
    if others and not number:
        if is_at_terminal:
            return partial(arcade.open_file, {"file": path, "screen": screen})
        for place, game in enumerate(games_in(path), 1):
            console.display.write(f"{place}  {', '.join(filter(None, game.label()))}\n")
        console.display.write(f"To {screen} one, add --game and its number.\n")
        return None
    match = numbered_game(path, number) if number > 1 else opened(first, 1)
    source = {"file": path, "number": number or 1, "many": bool(others)}
    sitting = Sitting(
        console, SavedMatch(arcade.saved_games.store, match), len(match.steps), source
    )
    if screen == "review" and (cause := reviewing.refusal(sitting)):
        raise ValueError(cause)
    tell_of_lost_letters(console, match)
    if is_at_terminal:
        return partial(arcade.switch, Switch(screen, sitting.table, source=source))
    if screen == "replay":
        from ..screens.replay import replay_page

        console.show(replay_page(sitting)._replace(commands=(), buttons=()))
    elif is_live_with_friend(arcade.saved_games, match):
        raise ValueError(reviewing.LIVE_WITH_FRIEND)
    else:
        from ..screens.review import print_review

        print_review(sitting)
    return None
