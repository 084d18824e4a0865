"""A player's wins, losses and best scores."""

from ...store.shapes import Tally
from .listing import title_of


def score_lines(tallies: list[Tally]) -> list[str]:
    lines = []
    for assisted, heading in ((False, ""), (True, "With undo or hints:")):
        if rows := [tally for tally in tallies if tally["assisted"] == assisted]:
            lines += ["", heading] if heading else []
            lines += map(_score_line, rows)
    return lines or ["No finished games yet."]


def _score_line(tally: Tally) -> str:
    name = ", ".join(filter(None, (title_of(tally["game"]), tally["division"])))
    counts = [f"played {tally['played']}"]
    if tally["won"] or tally["lost"] or tally["drawn"]:
        counts = [f"won {tally['won']}", f"lost {tally['lost']}"]
    counts += [f"drawn {tally['drawn']}"] if tally["drawn"] else []
    counts += [] if tally["best"] is None else [f"best score {tally['best']}"]
    return f"{name}: {', '.join(counts)}"
