"""A game, or a saved game, as a line of a list."""

from ....engine.picture import Note
from ....engine.text import clip, counted, width
from ....games import entries
from ....games.catalogue import BUILT_IN
from ....store.models import Summary
from ...draw.spans import Line, Span, wrapped
from ...draw.viewport import Viewport

KEY_COLUMNS = 4
"""A key of up to two characters, and the gap after it."""
LONGEST_TITLE = 14
TITLE_COLUMNS = 18
NARROW_TITLE_COLUMNS = 15
SHORT_ID_LENGTH = 8
"""Enough of a match's id to tell it from the player's others, in a bookmark."""


def _titles() -> dict[str, str]:
    return {entry.name: entry.title for entry in (*BUILT_IN, *entries())}


def title_of(game: str) -> str:
    """The game's title, or its name if it is no longer installed."""
    return _titles().get(game, game)


def entry_line(key: str, title: str, details: str, viewport: Viewport) -> Line:
    """The key to type, the title and the details, in columns. A tap anywhere types the key."""
    title = clip(title, LONGEST_TITLE)
    padding = " " * (_title_columns(viewport) - width(title))
    return [
        Span(f"{key:>2}  ", "first", tap=key),
        Span(title + padding, tap=key),
        _details(key, details, _details_columns(viewport)),
    ]


def summary_lines(key: str, summary: Summary, viewport: Viewport, *details: str) -> list[Line]:
    """A saved game. The details that do not fit beside its title go below it."""
    beside = [detail for detail in details if detail]
    if summary["game"] not in _titles():
        beside.insert(0, "not installed")
    below: list[str] = []
    while beside and width(", ".join(beside)) > _details_columns(viewport):
        below.insert(0, beside.pop())
    lines = [entry_line(key, title_of(summary["game"]), ", ".join(beside), viewport)]
    columns = viewport.prose_width - KEY_COLUMNS
    for [span] in wrapped(", ".join(below), columns):
        lines.append([Span(" " * KEY_COLUMNS, tap=key), _details(key, span.text, columns)])
    return lines


def status_of(summary: Summary) -> str:
    """How a saved game stands, such as "your move, Bob offers a draw"."""
    parts = [summary["state"]] if summary["state"] else []
    if summary["offer"]:
        parts.append(f"{summary['opponent']} {summary['offer']}")
    return ", ".join(parts)


def length_of(summary: Summary) -> str:
    """Such as "12 moves"."""
    return counted(summary["moves"], "move")


def pruning_warnings(summaries: list[Summary]) -> list[Note]:
    """Names the saved game that will be pruned first, if any is due to be."""
    at_risk = [summary for summary in summaries if summary["pruning_warning"]]
    if not at_risk:
        return []
    first = min(at_risk, key=lambda summary: (summary["finished"], summary["updated"]))
    game = f"{title_of(first['game'])}, {length_of(first)}"
    return [Note(f"Next to go is {game}: {first['pruning_warning']}.", "faint")]


def short_id(summary: Summary) -> str:
    return summary["id"][:SHORT_ID_LENGTH]


def in_order_of(short_ids: list[str], summaries: list[Summary]) -> list[Summary]:
    """Sorts games as a bookmark lists them, so that each key opens the game that was shown."""
    positions = {str(key): position for position, key in enumerate(short_ids)}
    return sorted(summaries, key=lambda summary: positions.get(short_id(summary), len(short_ids)))


def _title_columns(viewport: Viewport) -> int:
    return NARROW_TITLE_COLUMNS if viewport.narrow else TITLE_COLUMNS


def _details_columns(viewport: Viewport) -> int:
    return viewport.prose_width - KEY_COLUMNS - _title_columns(viewport)


def _details(key: str, text: str, columns: int) -> Span:
    """Padded to the end of the line, so that all of the line can be tapped."""
    text = clip(text, columns).rstrip(", ")
    return Span(text + " " * (columns - width(text)), "faint", tap=key)
