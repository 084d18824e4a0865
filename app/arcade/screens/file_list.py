"""The games in a file, as a list to choose from."""

import re
from collections.abc import Sequence

from ...engine.spelling import tidied
from ...engine.text import clip, quoted, whole_number, width
from ..console.dialogue import Console
from ..draw.page import Page
from ..draw.spans import Line, Span, button, wrapped
from ..draw.viewport import Viewport
from .saved_games import LIST_COMMANDS

MOST_AT_ONCE = 20

Label = tuple[str, str]


def listed_game(number: int, label: Label, screen: Viewport, digits: int) -> list[Line]:
    key, (players, details) = str(number), label
    lead, room = Span(f"{key:>{digits}}  ", "first", tap=key), screen.prose_width - digits - 2
    if width(players) + 2 + width(details) <= room:
        return [[lead, Span(f"{players}  ", tap=key), Span(details, "faint", tap=key)]]
    lines = [[span._replace(tap=key)] for (span,) in wrapped(players, room)]
    lines += [[Span(clip(details, room), "faint", tap=key)]] * bool(details)
    return [[Span(" " * (digits + 2)) if row else lead, *line] for row, line in enumerate(lines)]


def choose_number(console: Console, labels: Sequence[Label]) -> int:
    """The page and the search are the bookmark's state, so a refused game loses neither."""
    bookmark, digits = console.bookmark, len(str(len(labels)))
    sought, first = bookmark.recall("sought", ""), max(bookmark.recall("first", 0), 0)
    numbers, end = _matching(labels, sought), 0

    def body(rows: int) -> list[Line]:
        nonlocal end
        lines = wrapped(
            "Type a game's number, or a name or date to look for.", console.screen.prose_width
        )
        end = first
        for number in numbers[first : first + MOST_AT_ONCE]:
            item = listed_game(number, labels[number - 1], console.screen, digits)
            if end > first and len(lines) + len(item) >= rows:
                break
            lines, end = lines + item, end + 1
        buttons = [button("more")] * (end - first < len(numbers)) + [button("all")] * bool(sought)
        spaced = [span for each in buttons for span in (each, Span("  "))]
        return [*lines, [*spaced, Span(f"{first + 1} to {end} of {len(numbers)}", "faint")]]

    while True:
        bookmark.state = {"sought": sought, "first": first}
        answer = tidied(console.ask(lambda: Page("Open a game", body, "number", LIST_COMMANDS)))
        if 1 <= (number := whole_number(answer) or 0) <= len(labels):
            return number
        if answer.lower() in ("more", ""):
            first = end if end < len(numbers) else 0
        elif found := _matching(labels, words := "" if answer.lower() == "all" else answer):
            sought, numbers, first = words, found, 0
        else:
            console.say(f"No game has {quoted(answer)}. The numbers are 1 to {len(labels)}.")


def _matching(labels: Sequence[Label], sought: str) -> list[int]:
    words = re.sub(r"(?<=\d)[./](?=\d)", "-", sought).casefold().split()  # PGN dots its dates.
    texts = (" ".join(label).casefold() for label in labels)
    return [n for n, text in enumerate(texts, 1) if all(word in text for word in words)]
