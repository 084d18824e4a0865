"""A game, or a saved game, as a tile of the menu or of a list."""

from ....engine.picture import Note
from ....engine.text import clip, counted
from ....games import entries
from ....games.catalogue import BUILT_IN, Entry
from ....store.models import Summary
from ...draw.controls import Tile
from ...draw.controls_text import MAX_TITLE_COLUMNS
from ...draw.shapes import emblem_of
from ...draw.viewport import Viewport
from .miniatures import miniature

SHORT_ID_LENGTH = 8
"""Enough of a match's id to tell it from the player's others, in a bookmark."""


def _entries() -> dict[str, Entry]:
    return {entry.name: entry for entry in (*BUILT_IN, *entries())}


def title_of(game: str) -> str:
    """The game's title, or its name if it is no longer installed."""
    entry = _entries().get(game)
    return entry.title if entry else game


def game_tile(key: str, entry: Entry, viewport: Viewport) -> Tile:
    """A game that can be started."""
    board = miniature(entry) if viewport.has_buttons else None
    return Tile(key, clip(entry.title, MAX_TITLE_COLUMNS), [entry.pitch], board, is_brief=True)


def summary_tile(key: str, summary: Summary, viewport: Viewport, *details: str) -> Tile:
    """A saved game. It stands out if it waits for the player."""
    entry = _entries().get(summary["game"])
    if entry:
        tile = game_tile(key, entry, viewport)
    else:
        tile = Tile(key, clip(summary["game"], MAX_TITLE_COLUMNS))
        details = ("not installed", *details)
    if tile.board:  # A whole sample board would be taken for this game's position.
        tile = tile._replace(board=emblem_of(tile.board))
    is_awaited = summary["state"] == "your move" or has_news(summary)
    return tile._replace(details=details, standing="good" if is_awaited else "", is_brief=False)


def has_news(summary: Summary) -> bool:
    return summary["is_unseen_result"] or bool(summary["offer"])


def status_of(summary: Summary) -> str:
    """How a saved game stands, such as "your move, Bob offers a draw"."""
    parts = [summary["state"]] if summary["state"] else []
    if summary["offer"]:
        parts.append(f"{summary['opponent']} {summary['offer']}")
    return ", ".join(parts)


def length_of(summary: Summary) -> str:
    """Such as "12 moves"."""
    return summary["length"] or counted(summary["moves"], "move")


def clock_of(summary: Summary) -> str:
    """Such as "4:12 left". A running clock gets no figure, which would be wrong a second later."""
    if summary["is_clock_running"]:
        return "clock running"
    return f"{summary['time_left']} left" if summary["time_left"] else ""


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
