"""A player's wins, losses and best scores, as lines of text."""

from ....engine.levels import TOP_RANK, rank_of
from ....engine.record import FaultyGame
from ....games import MissingLibrary, UnknownGame, find_game
from ....store.models import ScoreTally
from ..parts.lists import title_of


def score_lines(tallies: list[ScoreTally]) -> list[str]:
    if not tallies:
        return ["No finished games yet."]
    tallies = sorted(tallies, key=_by_game_and_level)
    lines = []
    if beaten := _levels_beaten(tallies):
        lines += ["Highest level beaten unaided:", *beaten, ""]
    lines += [_score_line(tally) for tally in tallies if not tally["assisted"]]
    if assisted := [_score_line(tally) for tally in tallies if tally["assisted"]]:
        lines += ["", "With undo or hints:", *assisted]
    return lines


def _by_game_and_level(tally: ScoreTally) -> tuple[str, int]:
    return tally["game"], rank_of(tally["division"], TOP_RANK)


def _levels_beaten(tallies: list[ScoreTally]) -> list[str]:
    """A line for each game in which the player has beaten the computer with no help."""
    from ...matches.opponent import levels_of  # The menu comes up sooner without it.

    # Against the computer, a tally's division is the level.
    divisions_won: dict[str, list[str]] = {}
    for tally in tallies:
        if tally["won"] and not tally["assisted"]:
            divisions_won.setdefault(tally["game"], []).append(tally["division"])
    lines = []
    for name, divisions in divisions_won.items():
        try:
            levels = levels_of(find_game(name))
        except (UnknownGame, MissingLibrary, FaultyGame):
            continue
        rank = max(rank_of(division, len(levels)) for division in divisions) if levels else 0
        if rank:
            level_name = "" if levels[rank - 1].isdigit() else f" ({levels[rank - 1]})"
            lines.append(f"{title_of(name)}: level {rank} of {len(levels)}{level_name}")
    return lines


def _score_line(tally: ScoreTally) -> str:
    name = title_of(tally["game"])
    if tally["division"]:
        name += f", {tally['division']}"
    if tally["won"] or tally["lost"] or tally["drawn"]:
        counts = [f"won {tally['won']}", f"lost {tally['lost']}"]
    else:
        counts = [f"played {tally['played']}"]
    if tally["drawn"]:
        counts.append(f"drawn {tally['drawn']}")
    if tally["best"] is not None:
        counts.append(f"best score {tally['best']}")
    return f"{name}: {', '.join(counts)}"
