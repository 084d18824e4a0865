"""The page of a game in play: its board, its prompt, and the answers on offer."""

from typing import NamedTuple

from ...engine.game import Incomplete
from ...engine.picture import Note
from ...engine.text import width
from ...games import find_entry
from ..console.dialogue import Console
from ..draw.page import Page
from ..draw.spans import Line, Span, button, wrapped
from ..matches import seating
from ..matches.saved_match import Table
from . import exports, match_view, offers
from .help import GAME_COMMANDS
from .standing import standing

MAX_PROMPT_SHARE = 0.7


class Turn(NamedTuple):
    console: Console
    table: Table
    seat: int | None
    """Of whoever is at the keyboard. None for a spectator."""
    partial: Incomplete | None
    hint: str

    @property
    def may_move(self) -> bool:
        return self.seat is not None and self.table.match.may_move(self.seat)

    def page(self) -> Page:
        match = self.table.match
        notices = standing(self.console, self.table)
        if outcome := match.outcome:
            present = (0, 1) if self.table.shares_keyboard else (self.seat,)
            is_winner_here = outcome.winner is not None and outcome.winner in present
            notices.insert(0, Note(seating.verdict(match, outcome, is_winner_here), "second"))
        title = find_entry(match.name).title
        return Page(
            title,
            self._body,
            self._prompt(),
            self._commands(),
            self._buttons(),
            notices,
            self.bar(),
        )

    def hand_over_page(self) -> Page:
        match = self.table.match
        request = Note(f"Pass the keyboard to {seating.names(match)[match.turn]}.", "strong")

        def body(rows: int) -> list[Line]:
            notes = [*match_view.news(match)[-1:], request]
            paragraphs = (wrapped(text, self.console.screen.room, ink) for text, ink in notes)
            return [line for paragraph in paragraphs for line in ([], *paragraph)]

        title, ready = find_entry(match.name).title, [button("", "Ready")]
        return Page(title, body, "Enter when ready", GAME_COMMANDS, ready, hides_past=True)

    def bar(self) -> Line:
        own_seat = self.table.seat if self.table.online else None
        return match_view.players_bar(self.table.match, self.console.screen, own_seat)

    def _body(self, rows: int) -> list[Line]:
        return match_view.board(
            self.table.match,
            self.seat,
            self.console.screen,
            rows,
            chosen=self.partial.chosen if self.partial else "",
            hint=self.hint,
            takes_taps=self.may_move,
        )

    def _buttons(self) -> list[Span]:
        match = self.table.match
        if offers.awaiting(self.table):
            return [button("yes"), button("no")]
        if match.outcome:
            again = [] if self.seat is None else ["rematch"]
            return list(map(button, [*again, "menu", *exports.words_for(match)]))
        if self.partial:
            return list(map(button, [*self.partial.choices, "back"]))
        shortcuts = match.game.shortcuts(match.view(self.seat)) if self.may_move else ()
        return [
            *map(button, shortcuts),
            *([button(self.hint, f"play {self.hint}")] if self.hint else []),
        ]

    def _prompt(self) -> str:
        match, seat = self.table.match, self.seat
        if offers.awaiting(self.table):
            return offers.PROMPT
        if seat is None:
            return "watching"
        if match.outcome:
            return "rematch or menu"
        if not self.may_move:
            return "waiting"
        wanted = self.partial.wanted if self.partial else match.game.prompt(match.view(seat))
        named = f"{seating.names(match)[seat]}, {wanted}"
        fits = width(named) <= self.console.screen.room * MAX_PROMPT_SHARE
        return named if self.table.shares_keyboard and fits else wanted

    def _commands(self) -> list[str]:
        match = self.table.match
        if self.seat is None:
            return [word for word in GAME_COMMANDS if word != "undo"]
        extra = [] if match.outcome else ["hint", "moves", "resign"]
        extra += ["draw"] if extra and seating.players(match) != "1" else []
        return [*GAME_COMMANDS[:3], *extra, *GAME_COMMANDS[3:]]
