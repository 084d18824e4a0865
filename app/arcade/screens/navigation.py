"""Finds the way between the menu, the games and the saves."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from ...engine.options import Options
from ...engine.picture import Note
from ...engine.record import FaultyGame
from ...engine.spelling import tidied
from ...engine.text import quoted, whole_number
from ...games import MissingLibrary, UnknownGame, entries, find_entry, find_game, new_match
from ...games.catalogue import DAILY
from ...store.daily import today
from ...store.errors import Refused, StoreError, Unavailable
from ...store.models import Summary
from ..console.bookmark import Place
from ..console.dialogue import Console, Reading, ToMenu
from ..draw.page import Page
from ..draw.spans import wrapped
from ..matches.saved_games import SavedGames
from .faults import blaming
from .listing import as_listed, ids_of, warnings
from .menu import DAILY_KEY, LETTERS, MENU_HELP, menu_page, offers_daily, to_continue
from .paging import Pager
from .saved_games import LIST_COMMANDS, choose_game
from .scores import score_lines
from .store_outage import when_able
from .switch import Screen, Switch, ToList

if TYPE_CHECKING:
    from ..matches.saved_match import SavedMatch
    from .open_file import Opener


class Arcade:
    """What the menu does not need is imported later, so that the menu comes up quickly."""

    def __init__(self, console: Console, saved_games: SavedGames, seed: int | None = None) -> None:
        self.console = console
        self.saved_games = saved_games
        self._seed = seed
        self._opener: Opener | None = None

    def run(self, opening: Callable[[], None]) -> None:
        """Ends only by an exception, such as Quit."""
        self.console.topics = {"help": MENU_HELP, "rules": MENU_HELP}
        self._attempt(opening)
        while True:
            self._attempt(self._menu)

    def follow_welcome(self) -> None:
        """Opens what the visitor's bookmark or link asks for."""
        console, saved_games = self.console, self.saved_games
        place = console.bookmark.place or (console.host.welcome if console.host else {})
        if "save" in place:
            code = place.get("code") and str(place["code"])
            self.play(when_able(console, lambda: saved_games.open(str(place["save"]), code)))
        elif "replay" in place or "review" in place:
            screen: Screen = "replay" if "replay" in place else "review"
            came_from: Screen = "play" if place.get("from") == "play" else "replay"
            reach = saved_games.open if came_from == "play" else saved_games.peek
            code = place.get("code") and str(place["code"])
            table = when_able(console, lambda: reach(str(place[screen]), code))
            self._look_back(table, screen, whole_number(str(place.get("step"))) or 0, came_from)
        elif "file" in place:
            self.open_file(place)
        elif "open" in place:
            self._files().ask()
        elif "games" in place:
            self._list_games()
        elif "days" in place:
            self._list_days()
        elif "asks_code" in place:
            self.play(self._ask_for_code())
        elif game := place.get("game"):
            self.start(str(game), {})
        elif link := place.get("join"):
            console.bookmark.move_to({"join": link})
            self.play(when_able(console, lambda: saved_games.join(str(link))))

    def start(self, name: str, given: Options, *, skips_form: bool = False) -> None:
        from ..matches.opponent import is_set_up, levels_of, suited_level
        from ..matches.saved_match import SavedMatch
        from ..matches.seating import with_sides_swapped
        from .setup import SetUp

        console, entry, game = self.console, find_entry(name), find_game(name)
        if entry is DAILY:
            from .daily import open_puzzle

            self.play(open_puzzle(console, self.saved_games, given))
            return
        console.bookmark.move_to({"game": entry.name})
        if not skips_form and "level" not in given and levels_of(game):
            tallies = []
            with suppress(StoreError):
                tallies = [
                    tally for tally in self.saved_games.tallies() if tally["game"] == entry.name
                ]
            given = {**given, "level": suited_level(game, tallies)}
        with blaming(entry.name):
            options = SetUp(console, game, entry.title, given).run(skips_form=skips_form)
            match = new_match(name, self._seed, **options)
            if match.turn and is_set_up(match):  # Whoever was to start takes the side to move.
                match = new_match(name, self._seed, **with_sides_swapped(options))
            table = SavedMatch.begin(self.saved_games.store, match)
        with suppress(StoreError):
            for text, ink in warnings(self.saved_games.summaries()):
                console.say(text, ink)
        self.play(table)

    def play(self, table: "SavedMatch") -> None:
        from .play import play

        play(self.console, table)

    def open_file(self, source: Place) -> None:
        try:
            self._files().follow(source)
        except ValueError as error:
            self.console.say(str(error))
            self._files().ask()

    def switch(self, switch: Switch) -> None:
        from .passage import pass_to

        pass_to(self.console, self.saved_games, switch)

    def _files(self) -> "Opener":
        from .open_file import Opener

        self._opener = self._opener or Opener(self.console, self.saved_games.store)
        return self._opener

    def _follow(self, action: Callable[[], None]) -> None:
        """A loop, so that going to and fro between screens does not deepen the stack."""
        while True:
            try:
                return action()
            except Switch as switch:
                action = partial(self.switch, switch)
            except ToList as back:
                action = partial(self.open_file, {"file": back.file})

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            self._follow(action)
        except ToMenu:
            pass
        except Unavailable as error:
            self.console.say(f"Saved games are out of reach: {error}.")
        except (Refused, UnknownGame, MissingLibrary, FaultyGame) as error:
            if isinstance(error, FaultyGame) and sys.flags.dev_mode:
                raise
            self.console.say(str(error))

    def _menu(self) -> None:
        console, bookmark = self.console, self.console.bookmark
        bookmark.move_to({"menu": True})
        console.topics = {"help": MENU_HELP, "rules": MENU_HELP}
        console.tell_host("invitation", code=None)
        try:
            summaries = self.saved_games.summaries()
            notices = warnings(summaries)
        except StoreError as error:
            summaries, notices = [], [Note(f"Games are not being saved: {error}.", "bad")]
        seen = bookmark.recall("ids", list[str]()) if bookmark.is_resuming else []
        saves = (
            as_listed([s for s in summaries if ids_of([s])[0] in seen], seen)
            or to_continue(summaries)[: len(LETTERS)]
        )
        pager = Pager(bookmark.recall("first", 0))
        bookmark.state = {"first": pager.first, "ids": ids_of(saves)}
        is_due = offers_daily(summaries, saves)
        answer = tidied(
            console.ask(lambda: menu_page(console.screen, saves, pager, notices, is_due))
        )
        if answer.lower() == "more":
            pager.turn()
            bookmark.state["first"] = pager.first
        else:
            self._choose(answer, dict(zip(LETTERS, saves, strict=False)))

    def _choose(self, answer: str, saves: dict[str, Summary]) -> None:
        console, games = self.console, entries()
        word, _, rest = answer.lower().partition(" ")
        if 1 <= (number := whole_number(answer) or 0) <= len(games):
            self.start(games[number - 1].name, {})
        elif save := saves.get("a" if word == "continue" else answer.lower()):
            self.play(self.saved_games.open(save["id"]))
        elif word == "games":
            self._list_games()
        elif word == "scores":
            lines = score_lines(self.saved_games.tallies(), self.saved_games.store.days(today()))
            console.read(Reading("Your scores", lines))
        elif word in (DAILY_KEY, DAILY.name):
            date = rest.removeprefix("puzzle").strip().removeprefix("--date").strip()
            self.start(DAILY.name, {"date": date} if date else {})
        elif word == "days":
            self._list_days()
        elif word == "open":
            self._files().ask(answer[len(word) :])
        elif word == "join":
            self.play(self.saved_games.join(rest) if rest else self._ask_for_code())
        else:
            try:
                self.start(answer, {})
            except UnknownGame:
                cause = f"{quoted(answer)} is not on the menu. " if answer else ""
                console.say(f"{cause}Type a number from 1 to {len(games)}, or a game's name.")

    def _ask_for_code(self) -> "SavedMatch":
        console = self.console
        console.bookmark.move_to({"asks_code": True})
        text = "Type the code that your friend sent, or paste the link."
        page = Page(
            "Join",
            lambda rows: [[], *wrapped(text, console.screen.prose_width)],
            "code",
            LIST_COMMANDS,
        )
        while True:
            try:
                return self.saved_games.join(tidied(console.ask(lambda: page)))
            except Refused as error:
                console.say(str(error))

    def _list_games(self) -> None:
        game, reviews = choose_game(self.console, self.saved_games.summaries())
        if reviews or (game["finished"] and not game["offer"]):
            self._look_back(self.saved_games.peek(game["id"]), "review" if reviews else "replay")
        else:
            self.play(self.saved_games.open(game["id"]))

    def _list_days(self) -> None:
        from .daily import choose_day

        self.play(choose_day(self.console, self.saved_games))

    def _look_back(
        self, table: "SavedMatch", screen: Screen, step: int = 0, came_from: Screen = "replay"
    ) -> None:
        if table.online and table.match.outcome:
            table.note_end_seen()
        raise Switch(screen, table, step, came_from=came_from)
