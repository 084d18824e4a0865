"""Finds the way between the menu, the games and the saves."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from ...engine.options import Options
from ...engine.picture import Note
from ...engine.record import FaultyGame, NewerRecord
from ...engine.text import quoted, whole_number
from ...games import MissingLibrary, UnknownGame, find_entry, find_game, new_match
from ...games.catalogue import CATALOGUE
from ...store.codes import read_code
from ...store.errors import Refused, StoreError, Unavailable
from ...store.shapes import Saved, Summary
from ..console.dialogue import Console, Reading, ToMenu
from ..draw.page import Page
from ..draw.spans import Line, Span, button, wrapped
from ..matches.store_client import Saves, as_guest
from .help import MENU_HELP, game_topics
from .menu import LETTERS, menu_page, score_lines, summary_line

if TYPE_CHECKING:
    from ..matches.saved_match import Table

GAMES_A_PAGE = 12
LIST_COMMANDS = ("help", "menu", "quit")


class Arcade:
    """What the menu does not need is imported later, so that the menu comes up quickly."""

    def __init__(self, console: Console, seed: int | None = None) -> None:
        self._console = console
        self._seed = seed

    def run(self, opening: Callable[[], None]) -> None:
        """Ends only by an exception, such as Quit."""
        self._attempt(opening)
        while True:
            self._attempt(self._menu)

    def follow_welcome(self) -> None:
        """Opens what the visitor's bookmark or link asks for."""
        console = self._console
        place, welcome = console.bookmark.place, console.host.welcome if console.host else {}
        if "save" in place:
            self._resume_when_able(str(place["save"]), place.get("code") and str(place["code"]))
        elif "replay" in place:
            self._review(str(place["replay"]), whole_number(str(place.get("step"))) or 0)
        elif "games" in place:
            self._list_games()
        elif game := (place or welcome).get("game"):
            self.start(str(game), {})
        elif not place and welcome.get("join"):
            self.play(self.joined(welcome["join"]))

    def start(self, name: str, given: Options, *, skips_form: bool = False) -> None:
        from ..matches.saved_match import Table
        from .setup import SetUp

        console, entry, game = self._console, find_entry(name), find_game(name)
        console.bookmark.move_to({"game": entry.name})
        console.topics = game_topics(game, entry.title)
        set_up = SetUp(console, game, entry.title, given)
        match = new_match(name, self._seed, **set_up.run(skips_form=skips_form))
        table = Table(console.saves, match)
        table.change()
        self.play(table)

    def joined(self, text: str) -> "Table":
        code = read_code(text)
        saves = self._console.host or as_guest(code)
        return self._table(saves, saves.call("join", code=code))

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except ToMenu:
            pass
        except Unavailable as error:
            self._console.say(f"Saved games are out of reach: {error}.")
        except (Refused, UnknownGame, MissingLibrary, FaultyGame) as error:
            if isinstance(error, FaultyGame) and sys.flags.dev_mode:
                raise
            self._console.say(str(error))

    def _menu(self) -> None:
        console, unfinished, trouble = self._console, [], []
        console.bookmark.move_to({"menu": True})
        console.topics = {"help": MENU_HELP, "rules": MENU_HELP}
        if console.host:
            console.host.tell("invitation", code=None)
        try:
            unfinished = console.saves.call("summaries", finished=False)
        except StoreError as error:
            trouble = [Note(f"Games are not being saved: {error}.", "bad")]
        answer = console.ask(
            lambda: menu_page(console.screen, unfinished)._replace(notices=trouble)
        )
        word, _, rest = answer.lower().partition(" ")
        saves = dict(zip(LETTERS, unfinished, strict=False))
        number = whole_number(answer) or 0
        if 1 <= number <= len(CATALOGUE):
            self.start(CATALOGUE[number - 1].name, {})
        elif save := saves.get("a" if word == "continue" else answer.lower()):
            self._resume(save["id"])
        elif word == "games":
            self._list_games()
        elif word == "scores":
            console.read(Reading("Your scores", score_lines(console.saves.call("tallies"))))
        elif word == "join":
            self.play(self.joined(rest) if rest else self._ask_for_code())
        else:
            try:
                self.start(answer, {})
            except UnknownGame:
                cause = f"{quoted(answer)} is not on the menu. " if answer else ""
                console.say(f"{cause}Type a number from 1 to {len(CATALOGUE)}, or a game's name.")

    def _ask_for_code(self) -> "Table":
        console = self._console
        text = "Type the code that your friend sent, or paste the link."
        page = Page(
            "Join", lambda rows: [[], *wrapped(text, console.screen.room)], "code", LIST_COMMANDS
        )
        while True:
            try:
                return self.joined(console.ask(lambda: page))
            except Refused as error:
                console.say(str(error))

    def _list_games(self) -> None:
        console, first = self._console, 0
        console.bookmark.move_to({"games": True})
        unfinished: list[Summary] = console.saves.call("summaries", finished=False)
        games = unfinished + console.saves.call("summaries", finished=True)
        if not games:
            raise Refused("You have no games yet.")

        def body(rows: int) -> list[Line]:
            lines: list[Line] = []
            for index in range(first, min(first + GAMES_A_PAGE, len(games))):
                is_over = index >= len(unfinished)
                if index in (first, len(unfinished)):
                    lines += [[], [Span("Replay or save" if is_over else "Continue", "strong")]]
                summary = games[index] | {"your_turn": games[index]["your_turn"] and not is_over}
                lines.append(summary_line(str(index + 1), summary, console.screen))
            return lines

        more = [button("more")] if len(games) > GAMES_A_PAGE else []
        while True:
            answer = console.ask(lambda: Page("Your games", body, "number", LIST_COMMANDS, more))
            number = whole_number(answer) or 0
            if more and answer.lower() == "more":
                first = first + GAMES_A_PAGE if first + GAMES_A_PAGE < len(games) else 0
            elif not 1 <= number <= len(games):
                console.say(f"Type a number from 1 to {len(games)}, or menu.")
            elif number <= len(unfinished):
                return self._resume(games[number - 1]["id"])
            else:
                return self._review(games[number - 1]["id"])

    def _resume(self, match_id: str, code: str | None = None) -> None:
        saves = self._console.saves
        self.play(self._table(saves, saves.call("open", match_id=match_id, code=code)))

    def _resume_when_able(self, match_id: str, code: str | None) -> None:
        """After a restart, the store may be back later than the server."""
        from .store_outage import wait_for_store

        wait_for_store(self._console)
        self._resume(match_id, code)

    def _review(self, match_id: str, step: int = 0) -> None:
        from .replay import replay

        saves = self._console.saves
        table = self._table(saves, saves.call("open", match_id=match_id))
        if table.match.outcome:
            replay(self._console, table.match, table.seat or 0, {"replay": match_id}, step)
        else:
            self.play(table)

    def play(self, table: "Table") -> None:
        from .play import Play

        while True:
            saves, code = table.saves, table.code
            table = Play(self._console, table).run() or self._table(
                saves, saves.call("open", match_id=table.sequel, code=code)
            )

    def _table(self, saves: Saves, saved: Saved) -> "Table":
        from ..matches.saved_match import Table

        try:
            return Table.opened(saves, saved)
        except FaultyGame:
            raise
        except (NewerRecord, MissingLibrary, UnknownGame) as error:
            raise Refused(str(error)) from None
        except ValueError as error:
            with suppress(StoreError):
                saves.call("set_aside", match_id=saved["id"])
            raise Refused(f"That game has been set aside. {error}") from None
