"""Opens a day's puzzle: the player's first try if it is still to be had, and else practice."""

from ....engine.options import Options
from ....games import new_match
from ....games.catalogue import DAILY
from ....store.errors import NotFound, Refused, StoreError, Unavailable
from ...matches.saved_match import SavedMatch
from ..arcade import Arcade
from .store_calls import read_days


def is_newcomer(arcade: Arcade) -> bool:
    """Whether the player has never fired a shot in a daily puzzle, as far as the store knows."""
    try:
        played = [summary["game"] for summary in arcade.saved_games.summaries()]
        played += [tally["game"] for tally in arcade.saved_games.tallies()]
    except StoreError:
        return False
    return DAILY.name not in played


def open_puzzle(arcade: Arcade, given: Options) -> SavedMatch:
    """The first try at a day's puzzle, or else practice. Raises Refused if there is no puzzle."""
    store = arcade.saved_games.store
    try:
        match = new_match(DAILY.name, **given)
    except ValueError as error:
        raise Refused(str(error)) from None
    try:
        [first_try] = read_days(store, match.options["date"])["days"]
        try:
            return arcade.saved_games.open(first_try["id"])
        except Refused as error:
            # A first try that has a result but no match was played, and then pruned.
            if isinstance(error, NotFound) and not first_try["result"]:
                return SavedMatch.begin(store, match, match_id=first_try["id"])
        arcade.console.say("You have had your first try.", "second")
    except Unavailable:
        arcade.console.say("Saved games are out of reach, so no try can count just now.")
    match.note_retry()
    return SavedMatch.begin(store, match)
