"""Portable Game Notation. Import this late: `chess.pgn` brings asyncio with it."""

import io

import chess
import chess.pgn

from ...engine.game import Transcript

RESULTS = {0: "1-0", 1: "0-1", None: "1/2-1/2"}


def write_pgn(transcript: Transcript) -> str:
    """In the standard's export format, which ends in a blank line, so games can be joined."""
    game, outcome = chess.pgn.Game(), transcript.outcome
    game.setup(transcript.start.board)
    game.add_line(map(chess.Move.from_uci, transcript.moves))
    white, black = transcript.names
    game.headers.update(Event="Casual game", Site="Parlour", Round="-", White=white, Black=black)
    if transcript.date:
        game.headers["Date"] = transcript.date.replace("-", ".")
    if outcome:
        game.headers["Result"] = RESULTS[outcome.winner]
    # The standard wants further tags in ASCII order, and python-chess keeps them as given.
    game.headers = chess.pgn.Headers(sorted(game.headers.items()))
    text = io.StringIO()
    game.accept(chess.pgn.FileExporter(text))
    return text.getvalue()
