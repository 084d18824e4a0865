"""The list of all a player's games."""

import time

from ...engine.spelling import tidied
from ...engine.text import whole_number
from ...store.errors import Refused
from ...store.models import Summary
from ..console.dialogue import Console
from ..draw.page import Page
from ..draw.spans import Line, Span
from ..draw.viewport import Viewport
from .listing import as_listed, ids_of, moves_of, standing, summary_lines, warnings
from .paging import Pager

LIST_COMMANDS = ("help", "menu", "quit")


def choose_game(console: Console, summaries: list[Summary]) -> tuple[Summary, bool]:
    """The game, and whether to review it."""
    bookmark = console.bookmark
    bookmark.move_to({"games": True})
    games = as_listed(summaries, bookmark.recall("ids", []))
    if not games:
        raise Refused("You have no games yet.")
    pager = Pager(bookmark.recall("first", 0))

    def body(rows: int) -> list[Line]:
        items = [_item(games, index, pager.first, console.screen) for index in range(len(games))]
        return pager.window(items, rows)

    page = Page("Your games", body, "number", LIST_COMMANDS, notices=warnings(games))
    while True:
        bookmark.state = {"first": pager.first, "ids": ids_of(games)}
        answer = tidied(console.ask(lambda: page))
        number = whole_number(rest := answer.lower().removeprefix("review").strip()) or 0
        if answer.lower() == "more":
            pager.turn()
        elif 1 <= number <= len(games):
            return games[number - 1], rest != answer
        else:
            console.say(f"Type a number from 1 to {len(games)}, review and a number, or menu.")


def _item(games: list[Summary], index: int, first: int, screen: Viewport) -> list[Line]:
    game = games[index]
    day = time.localtime(game["updated"])
    date = f"{day.tm_mday} {time.strftime('%b %Y', day)}"
    opponent = f"v {game['opponent']}" if game["online"] and game["opponent"] else game["opponent"]
    state = standing(game) if game["finished"] else standing(game) or moves_of(game)
    lines = summary_lines(str(index + 1), game, screen, state, opponent or game["caption"], date)
    if index not in (0, first) and game["finished"] == games[index - 1]["finished"]:
        return lines
    return [
        [],
        [Span("Replay, review or save" if game["finished"] else "Continue", "strong")],
        *lines,
    ]
