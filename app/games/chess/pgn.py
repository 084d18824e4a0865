"""Writes Portable Game Notation. Import this only when needed: `chess.pgn` is slow to import."""

import io

import chess
import chess.pgn

from ...engine.endings import DOUBLE_FORFEIT
from ...engine.game import Transcript
from .pgn_results import BOTH_FORFEITED, TERMINATIONS, WON_BY


def write_pgn(transcript: Transcript) -> str:
    """The game in PGN's export format. It ends in a blank line, so games can be joined."""
    game, outcome = chess.pgn.Game(), transcript.outcome
    game.setup(transcript.start.board)
    game.add_line(map(chess.Move.from_uci, transcript.moves))
    white, black = transcript.names
    game.headers.update(Event="Casual game", Site="Parlour", Round="-", White=white, Black=black)
    if transcript.date:
        game.headers["Date"] = transcript.date.replace("-", ".")
    if outcome:
        is_forfeited = outcome.reason == DOUBLE_FORFEIT
        game.headers["Result"] = BOTH_FORFEITED if is_forfeited else WON_BY[outcome.winner]
        if outcome.reason in TERMINATIONS:
            game.headers["Termination"] = TERMINATIONS[outcome.reason]
    # The standard wants further tags in ASCII order, and python-chess keeps them as given.
    game.headers = chess.pgn.Headers(sorted(game.headers.items()))
    text = io.StringIO()
    game.accept(chess.pgn.FileExporter(text))
    return text.getvalue()
