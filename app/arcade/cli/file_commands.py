"""`replay FILE` and `review FILE`."""

import sys
from itertools import islice

from ..matches.game_files import games_in
from ..matches.saved_match import SavedMatch
from ..screens import routes
from ..screens.arcade import Arcade
from ..screens.faults import catching_game_faults
from ..screens.files.contents import open_game
from ..screens.review.opening import why_no_review
from ..screens.review.replay import ReplayScreen
from ..screens.review.review import ReviewScreen
from ..screens.routes import FileGame, Route
from .arguments import Arguments


def open_file(arcade: Arcade, arguments: Arguments) -> Route | None:
    """The route to the file's game. Without a terminal, it prints the game and returns None.

    Raises ValueError with the cause.
    """
    display, path = arcade.console.display, arguments.operand
    goes_to = routes.Review if arguments.command == "review" else routes.Replay
    is_at_terminal = sys.stdin.isatty() and display.is_terminal
    has_several = len(list(islice(games_in(path), 2))) > 1
    if has_several and not arguments.game:
        if is_at_terminal:
            return routes.FileContents(path, goes_to)
        for number, listed in enumerate(games_in(path), 1):
            display.write(f"{number}  {', '.join(part for part in listed.label() if part)}\n")
        display.write(f"To {arguments.command} one, add --game and its number.\n")
        return None
    game = FileGame(path, arguments.game or 1, has_several)
    saved = open_game(arcade, game, path)
    if goes_to is routes.Review and (cause := why_no_review(arcade, game, saved)):
        raise ValueError(cause)
    if is_at_terminal:
        return goes_to(game)
    if goes_to is routes.Review:
        _print_review(arcade, game, saved)
    else:
        replay = ReplayScreen(arcade, routes.Replay(game, len(saved.match.steps)), saved)
        arcade.console.show(replay.page()._replace(commands=(), buttons=()))
    return None


def _print_review(arcade: Arcade, game: FileGame, saved: SavedMatch) -> None:
    review = ReviewScreen(arcade, routes.Review(game), saved)
    with catching_game_faults(review.game_name):
        if not review.analysis.is_complete:
            review.analysis.work(lambda: None)
        summary = review.summary()._replace(gives_answers=True)
        arcade.console.show(summary.page()._replace(buttons=()))
