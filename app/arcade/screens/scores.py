"""A player's wins, losses and best scores."""

from contextlib import suppress

from ...engine.levels import TOP_RANK, rank_of
from ...engine.record import FaultyGame
from ...games import MissingLibrary, UnknownGame, find_game
from ...store.shapes import Tally
from .listing import title_of


def score_lines(tallies: list[Tally]) -> list[str]:
    tallies = sorted(tallies, key=lambda t: (t["game"], rank_of(t["division"], TOP_RANK)))
    lines = []
    for assisted, heading in ((False, ""), (True, "With undo or hints:")):
        if rows := [tally for tally in tallies if tally["assisted"] == assisted]:
            lines += ["", heading] if heading else []
            lines += map(_score_line, rows)
    highest = {tally["game"]: words for tally in tallies if (words := _level_beaten(tally))}
    if highest:
        beaten = [f"{title_of(game)}: {words}" for game, words in highest.items()]
        lines = ["Highest level beaten unaided:", *beaten, "", *lines]
    return lines or ["No finished games yet."]


def _level_beaten(tally: Tally) -> str:
    """By its division, since results from before there were ranks have only that."""
    division = tally["division"]
    if tally["won"] and not tally["assisted"] and rank_of(division, TOP_RANK):
        with suppress(UnknownGame, MissingLibrary, FaultyGame):
            if (game := find_game(tally["game"])).seats == 2:
                name = f" ({division})" if division.isalpha() else ""
                return f"level {rank_of(division, game.top_rank)} of {game.top_rank}{name}"
    return ""


def _score_line(tally: Tally) -> str:
    name = ", ".join(filter(None, (title_of(tally["game"]), tally["division"])))
    counts = [f"played {tally['played']}"]
    if tally["won"] or tally["lost"] or tally["drawn"]:
        counts = [f"won {tally['won']}", f"lost {tally['lost']}"]
    counts += [f"drawn {tally['drawn']}"] if tally["drawn"] else []
    counts += [] if tally["best"] is None else [f"best score {tally['best']}"]
    return f"{name}: {', '.join(counts)}"
