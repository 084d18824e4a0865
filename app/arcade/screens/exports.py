"""The commands that hand a match to the player, on the screen or as a file."""

import json
from itertools import count

from ..console.dialogue import Console, Reading
from ..matches.transcripts import transcription
from .sitting import Sitting


def refusal(sitting: Sitting) -> str:
    match = sitting.match
    if match.game.hides_something and not match.outcome:
        return "A record would show what is hidden, so it waits for the end of the game."
    return "A cancelled game has no record." * match.is_cancelled


def words_for(sitting: Sitting) -> list[str]:
    """The commands that would save the match now."""
    notation = sitting.match.game.notation
    return [] if refusal(sitting) else ["save", f"save {notation}"] if notation else ["save"]


def print_notation(sitting: Sitting, rest: str) -> None:
    match = sitting.match
    sitting.console.read(Reading(match.game.notation.upper(), transcription(match).splitlines()))


def print_position(sitting: Sitting, rest: str) -> None:
    game, view = sitting.match.game, sitting.shown.view(sitting.seat)
    sitting.console.read(Reading(game.position_notation.upper(), [game.write_position(view)]))


def save_record(sitting: Sitting, rest: str) -> None:
    match = sitting.match
    _hand_over(sitting.console, match.name, "json", json.dumps(match.record(), indent=1) + "\n")


def save_notation(sitting: Sitting, rest: str) -> None:
    match = sitting.match
    _hand_over(sitting.console, match.name, match.game.notation, transcription(match))


def _hand_over(console: Console, stem: str, ending: str, text: str) -> None:
    if console.host:
        console.host.tell("download", name=f"{stem}.{ending}", text=text)
        console.say(f"Your browser is saving {stem}.{ending}.", "good")
        return
    for number in count(1):
        name = f"{stem}-{number}.{ending}"
        try:
            with open(name, "x", encoding="utf-8") as file:
                file.write(text)
        except FileExistsError:
            continue
        except OSError as error:
            console.say(f"Cannot write {name}: {error.strerror}.")
        else:
            console.say(f"Saved as {name} in the current folder.", "good")
        return
