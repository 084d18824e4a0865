"""The menu, and the lists of a player's games and scores."""

from string import ascii_lowercase

from ...engine.text import clip, counted, width
from ...games.catalogue import CATALOGUE
from ...store.shapes import Summary, Tally
from ..draw.page import Page
from ..draw.spans import GAP, Block, Line, Span, art, fitted
from ..draw.viewport import Viewport

LOGO = r"""
  _,__   __,  ,_  |  __        ,_
  |  |  /  |  |   | /  \ |  |  |
  |__/  \_/|_ |   | \__/ \_/|_ |
  |      pull up a chair
"""
LETTERS = ascii_lowercase[:3]
MENU_COMMANDS = ("help", "games", "scores", "join", "quit")
TITLES = {entry.name: entry.title for entry in CATALOGUE}


def menu_page(screen: Viewport, unfinished: list[Summary]) -> Page:
    def body(rows: int) -> list[Line]:
        saves = [
            summary_line(letter, summary, screen)
            for letter, summary in zip(LETTERS, unfinished, strict=False)
        ]
        games = [
            _entry(str(number), entry.title, entry.pitch, screen)
            for number, entry in enumerate(CATALOGUE, 1)
        ]
        blocks = [] if screen.plain or screen.low else [GAP, Block(art(LOGO), worth=1)]
        if saves:
            blocks += [Block([[]], worth=2), Block([[Span("Continue", "strong")], *saves], worth=4)]
        blocks += [Block([[]], worth=2), Block([[Span("New game", "strong")], *games])]
        return fitted(blocks, rows)

    return Page("", body, "game", MENU_COMMANDS)


def summary_line(key: str, summary: Summary, screen: Viewport) -> Line:
    turn = "your move" if summary["online"] and summary["your_turn"] else ""
    details = (turn, summary["caption"], counted(summary["moves"], "move"))
    title = TITLES.get(summary["game"], summary["game"])
    return _entry(key, title, ", ".join(filter(None, details)), screen)


def score_lines(tallies: list[Tally]) -> list[str]:
    lines = []
    for assisted, heading in ((False, ""), (True, "With undo or hints:")):
        if rows := [tally for tally in tallies if tally["assisted"] == assisted]:
            lines += ["", heading] if heading else []
            lines += map(_score_line, rows)
    return lines or ["No finished games yet."]


def _score_line(tally: Tally) -> str:
    name = ", ".join(filter(None, (TITLES.get(tally["game"], tally["game"]), tally["division"])))
    counts = [f"played {tally['played']}"]
    if tally["won"] or tally["lost"] or tally["drawn"]:
        counts = [f"won {tally['won']}", f"lost {tally['lost']}"]
    counts += [f"drawn {tally['drawn']}"] if tally["drawn"] else []
    counts += [] if tally["best"] is None else [f"best score {tally['best']}"]
    return f"{name}: {', '.join(counts)}"


def _entry(key: str, title: str, details: str, screen: Viewport) -> Line:
    title = clip(title, 14).ljust(15 if screen.narrow else 18)
    room = screen.room - 4 - len(title)
    details = clip(details, room).rstrip(", ")
    return [
        Span(f"{key:>2}  ", "first", tap=key),
        Span(title, tap=key),
        Span(details + " " * (room - width(details)), "faint", tap=key),
    ]
