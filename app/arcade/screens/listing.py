"""A game, or a saved one, as a line of a list."""

from ...engine.picture import Note
from ...engine.text import clip, counted, width
from ...games import entries
from ...games.catalogue import DAILY
from ...store.models import Summary
from ..draw.spans import Line, Span, wrapped
from ..draw.viewport import Viewport

SHORT_ID = 8


def title_of(game: str) -> str:
    return next((entry.title for entry in (DAILY, *entries()) if entry.name == game), game)


def entry_line(key: str, title: str, details: str, screen: Viewport) -> Line:
    title = clip(title, 14)
    title += " " * ((15 if screen.narrow else 18) - width(title))
    return [
        Span(f"{key:>2}  ", "first", tap=key),
        Span(title, tap=key),
        _details(key, details, screen.prose_width - 4 - width(title)),
    ]


def summary_lines(key: str, summary: Summary, screen: Viewport, *details: str) -> list[Line]:
    """On a narrow screen, what does not fit beside the title goes below it."""
    if not any(entry.name == summary["game"] for entry in (DAILY, *entries())):
        details = ("not installed", *details)
    parts, title = [part for part in details if part], title_of(summary["game"])
    room = len(entry_line(key, title, "", screen)[-1].text)
    fit = max(count for count in range(len(parts) + 1) if width(", ".join(parts[:count])) <= room)
    lines = [entry_line(key, title, ", ".join(parts[:fit]), screen)]
    for (span,) in wrapped(", ".join(parts[fit:]), screen.prose_width - 4):
        lines.append([Span("    ", tap=key), _details(key, span.text, screen.prose_width - 4)])
    return lines


def standing(summary: Summary) -> str:
    """What the player most needs to know of it."""
    offer = summary["offer"] and f"{summary['opponent']} {summary['offer']}"
    return ", ".join(filter(None, (summary["state"], offer)))


def moves_of(summary: Summary) -> str:
    return counted(summary["moves"], "move")


def warnings(summaries: list[Summary]) -> list[Note]:
    """Names the game that will be pruned first, before it is."""
    doomed = sorted(
        (s for s in summaries if s["pruning_warning"]), key=lambda s: (s["finished"], s["updated"])
    )
    return [
        Note(
            f"Next to go is {title_of(s['game'])}, {moves_of(s)}: {s['pruning_warning']}.", "faint"
        )
        for s in doomed[:1]
    ]


def as_listed(summaries: list[Summary], ids: list[str]) -> list[Summary]:
    """In the order that a bookmark gives, so that each key opens the game that was shown."""
    places = {str(key): place for place, key in enumerate(ids)}
    return sorted(summaries, key=lambda summary: places.get(summary["id"][:SHORT_ID], len(ids)))


def ids_of(summaries: list[Summary]) -> list[str]:
    return [summary["id"][:SHORT_ID] for summary in summaries]


def _details(key: str, text: str, room: int) -> Span:
    text = clip(text, room).rstrip(", ")
    return Span(text + " " * (room - width(text)), "faint", tap=key)
