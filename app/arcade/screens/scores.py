"""A player's wins, losses and best scores."""

from contextlib import suppress

from ...engine.levels import TOP_RANK, rank_of
from ...engine.record import FaultyGame
from ...engine.text import counted
from ...games import MissingLibrary, UnknownGame, find_game
from ...games.catalogue import DAILY
from ...store.daily import Days
from ...store.models import Tally
from .listing import title_of


def score_lines(tallies: list[Tally], days: Days | None = None) -> list[str]:
    tallies = sorted(tallies, key=lambda t: (t["game"], rank_of(t["division"], TOP_RANK)))
    lines = []
    for assisted, heading in ((False, ""), (True, "With undo or hints:")):
        if rows := [tally for tally in tallies if tally["assisted"] == assisted]:
            lines += ["", heading] if heading else []
            lines += map(_score_line, rows)
    games = dict.fromkeys(tally["game"] for tally in tallies)
    if beaten := [line for name in games if (line := _highest_beaten(name, tallies))]:
        lines = ["Highest level beaten unaided:", *beaten, "", *lines]
    if days and any(tally["game"] == DAILY.name for tally in tallies):
        lines = [f"Daily streak: {counted(days['streak'], 'day')}, best {days['best']}", "", *lines]
    return lines or ["No finished games yet."]


def _highest_beaten(name: str, tallies: list[Tally]) -> str:
    """By the divisions, since results from before there were ranks have only those."""
    from ..matches.opponent import levels_of

    wins = [t["division"] for t in tallies if t["game"] == name and t["won"] and not t["assisted"]]
    with suppress(UnknownGame, MissingLibrary, FaultyGame):
        levels = levels_of(find_game(name)) if wins else ()
        if levels and (rank := max(rank_of(division, len(levels)) for division in wins)):
            also = "" if levels[rank - 1].isdigit() else f" ({levels[rank - 1]})"
            return f"{title_of(name)}: level {rank} of {len(levels)}{also}"
    return ""


def _score_line(tally: Tally) -> str:
    name = ", ".join(filter(None, (title_of(tally["game"]), tally["division"])))
    counts = [f"played {tally['played']}"]
    if tally["won"] or tally["lost"] or tally["drawn"]:
        counts = [f"won {tally['won']}", f"lost {tally['lost']}"]
    counts += [f"drawn {tally['drawn']}"] if tally["drawn"] else []
    counts += [] if tally["best"] is None else [f"best score {tally['best']}"]
    return f"{name}: {', '.join(counts)}"
