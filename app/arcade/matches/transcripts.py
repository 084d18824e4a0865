"""A match written in its game's own notation."""

from ...engine.game import Transcript
from ...engine.match import Match
from . import seating


def transcription(match: Match) -> str:
    names = seating.names(match, lone_player="Player")
    transcript = Transcript(match.start, match.moves, names, match.outcome, match.date)
    return match.game.transcribe(transcript)
