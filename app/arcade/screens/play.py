"""The one loop that plays every game, whoever is in its seats."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ...engine.game import IllegalMove
from ...engine.spelling import tidied
from ...games import find_entry
from ...store.errors import StoreError
from ..console.dialogue import Console, Parked
from ..draw.page import Page
from ..matches import seating
from ..matches.saved_games import SavedGames
from ..matches.saved_match import SavedMatch
from . import commands, daily
from .faults import blaming
from .help import game_topics
from .play_page import consent_page, hand_over_page, play_page
from .play_watch import PlayWatch
from .sitting import Sitting
from .switch import Switch

MOVES_TO_BUDGET_FOR = 25


def play(console: Console, table: SavedMatch) -> None:
    """Plays the match and its rematches. Ends only by an exception, such as ToMenu."""
    with attending(table), blaming(table.match.name):
        while True:
            table = Play(Sitting(console, table)).run()


@contextmanager
def attending(table: SavedMatch) -> Iterator[None]:
    """Tells the store when the player leaves. One who reviews the game is still at it."""
    try:
        yield
    except Parked:
        raise  # The server goes on following the match, and its player is still there.
    except BaseException as way_out:
        if not (isinstance(way_out, Switch) and "play" in (way_out.to, way_out.came_from)):
            with suppress(StoreError, OSError):
                table.store.leave()
        raise


class Play:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._console = sitting.console
        self._table = sitting.table
        self._watch = PlayWatch(sitting)
        self._place: object = None
        self._has_shown_end = False

    def run(self) -> SavedMatch:
        """Returns the rematch."""
        sitting, table, match = self._sitting, self._table, self._table.match
        self._console.topics = game_topics(match.game, match.options, find_entry(match.name).title)
        try:
            while sitting.rematch is None:
                if sequel := table.document.rematch_id:
                    return SavedGames(table.store).open(sequel, table.code)
                self._watch.keep_time()
                self._keep_place()
                try:
                    self._take_turn()
                except IllegalMove as refusal:
                    self._console.say(str(refusal))
        finally:
            table.pause()
        return sitting.rematch

    def _keep_place(self) -> None:
        sitting, console, table = self._sitting, self._console, self._table
        bookmark, place = console.bookmark, sitting.place()
        if place != self._place:
            sitting.drop_partial()
            sitting.hint, sitting.pointed = "", []
            if table.match.outcome and place != bookmark.place:
                console.drop_typing()  # Half a move is no start for the next answer.
            bookmark.move_to(place)
            if self._place is None:
                sitting.recall()
            self._place = place
        bookmark.state = sitting.state()
        if daily.is_daily(table.match.game):
            daily.offer_result(sitting)
        if table.online:
            is_due = table.has_friend and (sitting.may_move or sitting.awaiting is not None)
            console.tell_host("invitation", code=table.code, is_your_turn=is_due)
            is_end_shown = bool(table.match.outcome) and console.visitor_is_here
            if is_end_shown and not self._has_shown_end and table.role is not None:
                table.note_end_seen()
            self._has_shown_end = is_end_shown
        if table.had_conflict:
            table.had_conflict = False
            console.say("The game had moved on elsewhere. This is how it stands now.")

    def _take_turn(self) -> None:
        sitting, match = self._sitting, self._table.match
        if not match.outcome and seating.is_computer(match, match.turn):
            self._move_for_computer()
        elif (answer := self._console.ask_or_hear(self._page, self._watch)) is None:
            if sitting.place() != self._place:
                self._console.hush()
        elif self._table.shares_keyboard and sitting.awaiting:
            self._take_consent(answer)
        elif sitting.is_changing_hands:
            self._hand_over(answer)
        else:
            commands.obey(sitting, answer)

    def _page(self) -> Page:
        sitting = self._sitting
        if self._table.shares_keyboard and sitting.awaiting:
            return consent_page(sitting)
        if sitting.is_changing_hands:
            return hand_over_page(sitting)
        return play_page(sitting, commands.row(sitting))

    def _move_for_computer(self) -> None:
        match = self._table.match
        if is_shown := not (match.preparing or match.is_mid_turn):
            self._console.show(self._page())
        deadline = float("inf")
        if match.control:
            left = match.clocks[match.turn]
            share = min(left / MOVES_TO_BUDGET_FOR + match.control.increment / 2, left / 2)
            deadline = time.monotonic() + share / 1000

        def out_of_time() -> bool:
            if is_shown:
                self._console.follow_size(self._page)
            return time.monotonic() > deadline

        move = match.suggest(match.options["level"], out_of_time=out_of_time)
        with suppress(IllegalMove):  # Its flag fell while it thought.
            self._table.play(match.turn, [move])

    def _take_consent(self, answer: str) -> None:
        word = tidied(answer).lower()
        if word == "undo":
            self._table.withdraw_offer(1 - self._sitting.own_seat)
        elif word in commands.ANSWERS:
            commands.obey(self._sitting, word)
        else:
            self._console.say("Type yes or no.")

    def _hand_over(self, answer: str) -> None:
        sitting = self._sitting
        if not answer:
            sitting.keyboard = sitting.match.turn
        elif tidied(answer).lower() == "undo":
            commands.obey(sitting, answer)
        else:
            self._console.say(
                f"{sitting.name_of(sitting.match.turn)}, press Enter to see your board."
            )
