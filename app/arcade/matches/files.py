"""A match as a file: reading a record, and writing the game in its own notation."""

import json

from ...engine.game import Transcript
from ...engine.match import Match
from ...engine.record import DamagedRecord
from ...engine.text import printable
from ...games import load_match
from . import seating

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
    transcript = Transcript(match.start, match.moves, names, match.outcome, match.date)
    return match.game.transcribe(transcript)
