"""What every screen of a match has, whether it is being played, replayed or reviewed."""

import json
from typing import Any

from ....engine.game import AnyGame, IllegalMove
from ....engine.match import Match
from ....engine.options import Options
from ....engine.picture import Picture
from ....games import find_entry
from ...console.info import InfoText
from ...draw import words
from ...matches.saved_match import SavedMatch
from ...matches.transcripts import transcription
from ..arcade import Arcade
from ..commands import Command, command, commands_of
from ..files.saving import save_file
from ..parts import match_view, narration
from ..routes import Route
from ..screen import Screen


def rules_of(game: AnyGame, title: str, key: str = "") -> InfoText:
    """A game's rules, ready to show. `key` says what the signs on the board mean."""
    return InfoText(f"The rules of {title}", (f"{game.rules} {key}", "", game.more_rules))


def review_refusal(match: Match, is_from_file: bool = False) -> str:
    """Why there can be no review, or "". A file's game may be unfinished if it hides nothing."""
    if not match.outcome and (match.game.hides_something or not is_from_file):
        return "A review waits for the end of the game."
    return "" if match.steps else "There is no move to review."


def is_for_two(game: AnyGame, options: Options) -> bool:
    return game.seats == 2


def has_notation(game: AnyGame, options: Options) -> bool:
    return bool(game.notation)


def has_position_notation(game: AnyGame, options: Options) -> bool:
    return bool(game.position_notation)


class MatchScreen(Screen):
    """A screen that shows a match, with the commands that describe it, turn it and save it."""

    def __init__(self, arcade: Arcade, route: Route, saved: SavedMatch) -> None:
        super().__init__(arcade, route)
        self.saved = saved
        self.game_name = saved.match.name
        self.title = find_entry(self.game_name).title
        # Unlike the rest of a bookmark's state, this holds even if the game has moved on.
        bookmark = self.console.bookmark
        self.is_flipped = bookmark.is_resuming and bookmark.recall("flipped", False)

    @property
    def match(self) -> Match:
        return self.saved.match

    @property
    def position(self) -> Match:
        """The match as far as the screen shows it."""
        return self.match

    @property
    def seat(self) -> int | None:
        """The seat whose view of the board is shown. None is a spectator's view."""
        raise NotImplementedError

    def picture(self) -> Picture:
        """The board that the command `board` describes."""
        look = match_view.look_at(self.position, self.seat)
        return match_view.picture(self.position, self.seat, look)

    def state(self) -> dict[str, Any]:
        return {"flipped": self.is_flipped}

    @classmethod
    def commands_for(cls, game: AnyGame, options: Options) -> list[Command]:
        """The commands that this game has. In chess, {notation} becomes pgn and {position} fen."""
        names = {"notation": game.notation, "position": game.position_notation}
        return [
            each._replace(words=tuple(word.format(**names) for word in each.words))
            for each in commands_of(cls)
            if each.only_for is None or each.only_for(game, options)
        ]

    @classmethod
    def help_for(cls, game: AnyGame, options: Options) -> InfoText:
        own = [each.help_line for each in cls.commands_for(game, options) if each.help]
        leaving = ["menu: leave the game, saved", "quit: leave Parlour"]
        return InfoText("Help", ["rules: read the rules", *own, *leaving])

    def commands(self) -> list[Command]:
        return self.commands_for(self.match.game, self.match.options)

    def command_row(self) -> list[str]:
        return ["help", "rules", *self.offered_commands(), "menu", "quit"]

    def help(self) -> InfoText:
        return self.help_for(self.match.game, self.match.options)

    def rules(self) -> InfoText:
        key = words.describe_legend(self.picture(), is_drawn=self.viewport.has_shapes)
        return rules_of(self.match.game, self.title, key)

    def save_commands(self) -> list[str]:
        """The commands that would save the match now."""
        if self.why_no_record():
            return []
        notation = self.match.game.notation
        return ["save", f"save {notation}"] if notation else ["save"]

    def why_no_flip(self) -> str:
        if not match_view.can_flip(self.match):
            return "This board looks the same from both sides."
        return ""

    def why_no_record(self) -> str:
        if self.match.game.hides_something and not self.match.outcome:
            return "A record would show what is hidden, so it waits for the end of the game."
        return "A cancelled game has no record." if self.match.is_cancelled else ""

    @command(
        "board",
        help="the position in words; also board row 2, or a square",
        takes_text=True,
        only_shows=True,
    )
    def describe_board(self, part: str) -> None:
        if not part:
            texts = narration.board_in_words(self.position, self.picture())
            self.console.show_info(InfoText("The board", texts))
            return
        try:
            self.console.say(words.describe_part(self.picture(), part), "strong")
        except ValueError as error:
            raise IllegalMove(str(error)) from None

    @command("time", "clock", help="the clocks in words", only_shows=True)
    def tell_time(self) -> None:
        self.console.say(narration.clocks_in_words(self.position), "strong")

    @command(
        "flip", help="turn the board round", checks=[why_no_flip], only_for=is_for_two, in_row=True
    )
    def flip(self) -> None:
        self.is_flipped = not self.is_flipped

    @command("{notation}", help="print the game", only_for=has_notation, only_shows=True)
    def print_game(self) -> None:
        heading = self.match.game.notation.upper()
        self.console.show_info(InfoText(heading, transcription(self.match).splitlines()))

    @command(
        "{position}", help="print the position", only_for=has_position_notation, only_shows=True
    )
    def print_position(self) -> None:
        game = self.match.game
        text = game.write_position(self.position.view(self.seat))
        self.console.show_info(InfoText(game.position_notation.upper(), [text]))

    @command("save", help="keep the game as a file", checks=[why_no_record])
    def save_record(self) -> None:
        text = json.dumps(self.match.record(), indent=1) + "\n"
        save_file(self.console, self.game_name, "json", text)

    @command("save {notation}", checks=[why_no_record], only_for=has_notation)
    def save_notation(self) -> None:
        notation = self.match.game.notation
        save_file(self.console, self.game_name, notation, transcription(self.match))
