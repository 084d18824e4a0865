"""Follows a switch to a match's play, its replay, its review or a retry."""

from contextlib import nullcontext

from ..console.dialogue import Console
from ..matches.live_games import is_live_with_friend
from ..matches.saved_games import SavedGames
from ..matches.saved_match import SavedMatch
from . import reviewing
from .faults import blaming
from .play import attending, play
from .replay import replay
from .sitting import Sitting
from .switch import Switch


def pass_to(console: Console, saved_games: SavedGames, switch: Switch) -> None:
    """Ends only by an exception, such as ToMenu."""
    to, table = switch.to, switch.table
    step = min(switch.step, len(table.match.steps))
    sitting = Sitting(console, table, step, switch.source, switch.came_from)
    presence = attending(table) if switch.came_from == "play" else nullcontext()
    if to == "review" and (cause := _why_no_review(saved_games, sitting)):
        console.say(cause)
        to = switch.came_from
    elif to == "retry" and is_live_with_friend(saved_games, table.match):
        console.say(reviewing.LIVE_WITH_FRIEND)
        to = "replay"
    if to == "retry":
        from ..matches.retries import retry_from

        with blaming(table.match.name):
            table = SavedMatch.begin(saved_games.store, retry_from(table.match, step))
        console.say("Try again from here. This game is not scored.", "good")
        play(console, table)
    elif to == "play":
        play(console, table)
    elif to == "review":
        from .review import review

        with presence:
            review(sitting)
    elif table.match.outcome or switch.source:
        with presence:
            replay(sitting)
    else:
        play(console, saved_games.open(table.id))  # A replay would show what is still hidden.


def _why_no_review(saved_games: SavedGames, sitting: Sitting) -> str:
    if cause := reviewing.refusal(sitting):
        return cause
    return reviewing.LIVE_WITH_FRIEND * is_live_with_friend(saved_games, sitting.match)
