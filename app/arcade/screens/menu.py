"""The menu: the day's puzzle, the games to go on with, and the games to start."""

from collections.abc import Sequence
from string import ascii_lowercase

from ...engine.picture import Note
from ...games import entries
from ...games.catalogue import DAILY
from ...store.daily import is_first_try, today
from ...store.models import Summary
from ..console.dialogue import Reading
from ..draw.page import Page
from ..draw.spans import GAP, Block, Line, Span, art, fitted
from ..draw.viewport import Viewport
from .listing import entry_line, moves_of, standing, summary_lines
from .paging import Pager

LOGO = r"""
  _,__   __,  ,_  |  __        ,_
  |  |  /  |  |   | /  \ |  |  |
  |__/  \_/|_ |   | \__/ \_/|_ |
  |      pull up a chair
"""
LETTERS = ascii_lowercase[:3]
DAILY_KEY = "d"
MENU_COMMANDS = ("help", "games", "scores", "days", "join", "open", "quit")
MENU_HELP = Reading(
    "Help",
    (
        "Type a game's number or its name to play it, or an unfinished game's letter to go on.",
        "",
        "games: all your games, to resume, replay, review or save",
        "scores: your wins, losses and best scores",
        "daily: today's puzzle, or your result to share",
        "days: the puzzles of earlier days",
        "join CODE: join a friend's game",
        "open: replay or review a file of games",
        "quit: leave. Every move is saved as it is made.",
    ),
)


def to_continue(summaries: list[Summary]) -> list[Summary]:
    """Endings not yet seen and offers come first, and then the newest unfinished games."""
    news = [summary for summary in summaries if summary["is_unseen_result"] or summary["offer"]]
    return news + [s for s in summaries if not s["finished"] and s not in news]


def offers_daily(summaries: list[Summary], to_go_on: list[Summary]) -> bool:
    """Until today's puzzle is over, unless the menu has it among the games to go on with."""
    day = today()
    tries = (s for s in summaries if is_first_try(s["game"], s["id"], day))
    return not any(summary["finished"] or summary in to_go_on for summary in tries)


def menu_page(
    screen: Viewport,
    saves: list[Summary],
    pager: Pager,
    notices: Sequence[Note] = (),
    has_daily: bool = False,
) -> Page:
    def body(rows: int) -> list[Line]:
        upper = [
            line for item in zip(LETTERS, saves, strict=False) for line in _saved(*item, screen)
        ]
        upper = [[Span("Continue", "strong")], *upper] if upper else []
        daily = [entry_line(DAILY_KEY, DAILY.title, DAILY.pitch, screen)] if has_daily else []
        games = [
            [entry_line(str(number), entry.title, entry.pitch, screen)]
            for number, entry in enumerate(entries(), 1)
        ]
        room = rows - len(daily) - len(upper) - 1
        lower = [[Span("New game", "strong")], *pager.window(games, room)]
        blocks = [] if screen.plain or screen.low else [GAP, Block(art(LOGO), priority=1)]
        for lines in filter(None, (daily, upper, lower)):
            blocks += [Block([[]], priority=2), Block(lines)]
        return fitted(blocks, rows)

    # On a phone it takes a row, which the puzzle's own line gives up.
    commands = [word for word in MENU_COMMANDS if not (word == "days" and has_daily)]
    return Page("", body, "game", commands, notices=notices)


def _saved(letter: str, summary: Summary, screen: Viewport) -> list[Line]:
    """Only news of a friend is worth more than a line."""
    lines = summary_lines(
        letter, summary, screen, standing(summary), summary["caption"], moves_of(summary)
    )
    return lines if summary["is_unseen_result"] or summary["offer"] else lines[:1]
