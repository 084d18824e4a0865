"""The menu: the day's puzzle, the games to go on with, and the games to start."""

from typing import Any

from ....engine.picture import Note
from ....engine.spelling import tidied
from ....engine.text import quoted, whole_number
from ....games import UnknownGame, entries, find_entry
from ....store.models import Summary
from ...console.bookmark import Bookmark
from ...console.info import InfoText
from ...draw.controls import Control, Logo, Tile, Tiles
from ...draw.page import Page
from ...draw.paging import Pager
from .. import routes
from ..arcade import Arcade
from ..commands import command
from ..daily import on_the_menu as daily
from ..files.pasting import open_pasted, starts_a_game
from ..files.paths import as_path
from ..parts import lists
from ..routes import Route
from ..screen import Screen
from .news import GameListMonitor, is_awaited, most_pressing
from .scores import score_lines

LOGO = r"""
  _,__   __,  ,_  |  __        ,_
  |  |  /  |  |   | /  \ |  |  |
  |__/  \_/|_ |   | \__/ \_/|_ |
  |      pull up a chair
"""
LETTERS = "abc"
"""The keys of the games to go on with."""
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"


class MenuScreen(Screen):
    """The first screen, and the one that `menu` leads to."""

    introduction = (
        "Type a game's number or its name to play it, or an unfinished game's letter to go on."
    )
    monitor: GameListMonitor

    def __init__(self, arcade: Arcade, route: Route) -> None:
        super().__init__(arcade, route)
        self.monitor = GameListMonitor(arcade.saved_games)
        self.pager = Pager()
        self.summaries: list[Summary] = []
        self.to_continue: dict[str, Summary] = {}
        """The games to go on with, by their letters."""
        self.puzzle = daily.Standing()
        self.notices: list[Note] = []
        self._ids_shown_before: list[str] = []

    def state(self) -> dict[str, Any]:
        ids = [lists.short_id(summary) for summary in self.to_continue.values()]
        return {"first": self.pager.first, "ids": ids}

    def restore(self, bookmark: Bookmark) -> None:
        self.pager = Pager(bookmark.recall("first", 0))
        self._ids_shown_before = bookmark.recall("ids", list[str]())

    def update(self) -> None:
        self.monitor.read()
        self.summaries = self.monitor.summaries
        self.notices = lists.pruning_warnings(self.summaries)
        if error := self.monitor.store_error:
            self.notices = [Note(f"Games are not being saved: {error}.", "bad")]
        self.puzzle = daily.find_standing(self.arcade.saved_games, self.summaries)
        self._letter_games()
        is_your_turn = any(is_awaited(summary) for summary in self.summaries)
        self.console.tell_host("invitation", code=None, is_your_turn=is_your_turn)

    def close(self) -> None:
        if not self.console.is_parked:  # A friend's move wakes a parked menu.
            self.monitor.stop()

    def _letter_games(self) -> None:
        pressing = most_pressing(self.summaries, len(LETTERS))
        games = self._as_shown_before() or pressing
        if games != pressing and any(summary["online"] for summary in pressing):
            self.monitor.redraw_soon()
        # A letter that is typed but not yet entered must not open some other game.
        typed = self.console.typed.strip().lower()
        meant = self.to_continue.get(typed)
        self.to_continue = dict(zip(LETTERS, games, strict=False))
        now_means = self.to_continue.get(typed)
        if meant and not (now_means and now_means["id"] == meant["id"]):
            self.console.drop_typing()

    def _as_shown_before(self) -> list[Summary]:
        """After a restart, the games in their former order, so each letter opens the same one."""
        if not self.console.bookmark.is_resuming:
            return []
        ids = self._ids_shown_before
        shown = [summary for summary in self.summaries if lists.short_id(summary) in ids]
        return lists.in_order_of(ids, shown)

    def page(self) -> Page:
        puzzle = daily.menu_tiles(self.puzzle, list(self.to_continue.values()), self.viewport)
        unfinished = [self._saved_tile(letter) for letter in self.to_continue]
        games = [
            lists.game_tile(str(number), entry, self.viewport)._replace(group="New game")
            for number, entry in enumerate(entries(), 1)
        ]
        controls: list[Control] = [
            Logo("PARLOUR", "pull up a chair", LOGO),
            Tiles(puzzle + unfinished, "banner"),
            Tiles(games, "grid", self.pager),
        ]
        row = ["help", *self.offered_commands(), "quit"]
        if puzzle and not self.viewport.has_buttons:
            row.remove("days")  # In a narrow terminal it would take the row that the puzzle needs.
        return Page("", controls, "game", row, notices=self.notices)

    def _saved_tile(self, letter: str) -> Tile:
        summary = self.to_continue[letter]
        status, length = lists.status_of(summary), lists.length_of(summary)
        clock = lists.clock_of(summary)
        details = (status, clock, summary["caption"], length)
        tile = lists.summary_tile(letter, summary, self.viewport, *details)
        standing = status or "continue"
        if summary["online"] and summary["opponent"]:
            tile = tile._replace(drawn_title=f"{tile.title} with {summary['opponent']}")
            standing = status or "waiting"
        # A narrow tile breaks its line before these words, and not between them.
        progress = (clock or length).replace(" ", NO_BREAK_SPACE)
        if not lists.has_news(summary):  # News needs all of a small tile.
            standing += f", {progress}"
        return tile._replace(
            group="Continue",
            drawn_details=standing[0].upper() + standing[1:],
            is_brief=not lists.has_news(summary),
        )

    def help(self) -> InfoText:
        lines = [each.help_line for each in self.commands() if each.help]
        leaving = "quit: leave. Every move is saved as it is made."
        return InfoText("Help", [self.introduction, "", *lines, leaving])

    def is_pasted(self, answer: str) -> bool:
        return starts_a_game(answer)

    def handle(self, answer: str) -> Route | None:
        if starts_a_game(answer):
            return open_pasted(self.console, answer)
        answer, games = tidied(answer), entries()
        number = whole_number(answer) or 0
        if 1 <= number <= len(games):
            return routes.SetUp(games[number - 1].name)
        letter = LETTERS[0] if answer.lower() == "continue" else answer.lower()
        if letter in self.to_continue:
            return routes.Play(self.to_continue[letter]["id"])
        try:
            return routes.SetUp(find_entry(answer).name)
        except UnknownGame:
            cause = f"{quoted(answer)} is not on the menu. " if answer else ""
            self.console.say(f"{cause}Type a number from 1 to {len(games)}, or a game's name.")
            return None

    @command("games", help="all your games, to resume, replay, review or save", in_row=True)
    def list_games(self) -> Route:
        return routes.Games()

    @command("scores", help="your wins, losses and best scores", only_shows=True, in_row=True)
    def show_scores(self) -> None:
        tallies = self.arcade.saved_games.tallies()
        streak = daily.streak_lines(self.arcade.saved_games, tallies)
        self.console.show_info(InfoText("Your scores", [*streak, *score_lines(tallies)]))

    @command("daily", daily.KEY, help="today's puzzle, or your result to share", takes_text=True)
    def open_daily(self, date: str) -> Route:
        return daily.route_for(date)

    @command("days", help="the puzzles of earlier days", in_row=True)
    def list_days(self) -> Route:
        return routes.Days()

    @command("join", help="join a friend's game", takes_text=True, example="CODE", in_row=True)
    def join(self, code: str) -> Route:
        return routes.Join(tidied(code)) if code else routes.AskForCode()

    @command("open", help="replay or review a file of games", takes_text=True, in_row=True)
    def open_file(self, typed: str) -> Route:
        path = as_path(typed)
        if path and not self.console.host:  # A visitor may not name the server's files.
            return routes.FileContents(path)
        return routes.ChooseFile()

    @command("more")
    def turn_page(self) -> None:
        self.pager.turn()
