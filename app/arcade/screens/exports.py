"""Records as files: reading one, and handing one to the player."""

import json
from itertools import count

from ...engine.game import Transcript
from ...engine.match import Match
from ...engine.record import DamagedRecord
from ...engine.text import printable
from ...games import load_match
from ..console.dialogue import Console, Reading
from ..matches import seating

MAX_FILE_BYTES = 1_000_000


def read_record(path: str) -> Match:
    """Raises ValueError with the cause."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ValueError(f"Cannot open {printable(path)}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise ValueError("The file is too large for a record: the limit is 1 MB.")
    try:
        # Given bytes, json finds the encoding and skips a byte-order mark.
        record = json.loads(data)
    except UnicodeDecodeError:
        raise DamagedRecord("it is not UTF-8 text. Save it again as UTF-8.") from None
    except json.JSONDecodeError as error:
        place = f"at line {error.lineno}, column {error.colno}"
        cause = f"it is not valid JSON {place}." if error.doc.strip() else "the file is empty."
        raise DamagedRecord(cause) from None
    except (RecursionError, ValueError):
        raise DamagedRecord("it is nested too deeply, or holds an endless number.") from None
    return load_match(record)


def transcription(match: Match) -> str:
    names = seating.names(match, lone_player="Player")
    return match.game.transcribe(Transcript(match.start, match.moves, names, match.outcome))


def words_for(match: Match) -> list[str]:
    """The commands that save a finished match."""
    return ["save", f"save {match.game.notation}"] if match.game.notation else ["save"]


def obey(console: Console, match: Match, word: str) -> bool:
    """Prints or saves the match, if `word` asks for that."""
    game = match.game
    if word and word == game.notation:
        console.read(Reading(word.upper(), transcription(match).splitlines()))
    elif word not in words_for(match):
        return False
    elif game.has_secrets and not match.outcome:
        console.say("A record would show what is hidden, so it waits for the end of the game.")
    elif word == "save":
        _hand_over(console, match.name, "json", json.dumps(match.record(), indent=1) + "\n")
    else:
        _hand_over(console, match.name, game.notation, transcription(match))
    return True


def _hand_over(console: Console, stem: str, ending: str, text: str) -> None:
    if console.is_repeating:
        return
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
