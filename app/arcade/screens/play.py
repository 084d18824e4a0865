"""The one loop that plays every game, whoever is in its seats."""

import time
from contextlib import suppress
from random import Random

from ...engine.game import IllegalMove, Incomplete, Taken
from ...games import find_entry
from ..console.bookmark import Place
from ..console.dialogue import Console, Reading
from ..draw.page import Page
from ..matches import seating
from ..matches.document import Offer
from ..matches.saved_match import Table
from . import exports, offers
from .help import game_topics
from .play_page import Turn
from .play_watch import Lookout

MOVES_TO_BUDGET_FOR = 25


class Play:
    def __init__(self, console: Console, table: Table) -> None:
        self._console = console
        self._table = table
        self._lookout = Lookout(console, table, lambda: self._turn().bar())
        self._keyboard = None if table.match.steps else table.match.turn
        """Whose secrets may be on a shared screen."""
        self._partial: Incomplete | None = None
        self._hint = ""
        # A friend may know the seed, so online it must not decide where a random fleet goes.
        self._chance = Random(None if table.online else f"{table.match.seed} shortcuts")
        self._next: Table | None = None

    def run(self) -> Table | None:
        """Returns the rematch, or None if that must be fetched from the store."""
        console, table = self._console, self._table
        console.topics = game_topics(table.match.game, find_entry(table.match.name).title)
        place: Place = {}
        try:
            while self._next is None and table.sequel is None:
                self._lookout.holds_clock = self._is_changing_hands()
                self._lookout.catch_up()
                if place != (place := table.place()):
                    self._partial, self._hint = None, ""
                console.bookmark.move_to(place)
                if console.host:
                    console.host.tell("invitation", code=table.code)
                if table.was_overtaken:
                    table.was_overtaken = False
                    console.say("The game had moved on elsewhere. This is how it stands now.")
                try:
                    self._take_turn()
                except IllegalMove as refusal:
                    console.say(str(refusal))
        finally:
            if self._next is None and table.sequel is None:
                self._lookout.leave()
        return self._next

    @property
    def _seat(self) -> int | None:
        """The seat of whoever is at the keyboard."""
        match = self._table.match
        if not self._table.shares_keyboard:
            return self._table.seat
        return self._keyboard if match.outcome and self._keyboard is not None else match.turn

    def _turn(self) -> Turn:
        return Turn(self._console, self._table, self._seat, self._partial, self._hint)

    def _page(self) -> Page:
        return self._turn().page()

    def _is_changing_hands(self) -> bool:
        match = self._table.match
        is_private = self._table.shares_keyboard and match.game.has_secrets and not match.outcome
        return is_private and self._keyboard != match.turn

    def _take_turn(self) -> None:
        match = self._table.match
        was_over = match.outcome is not None
        if not was_over and seating.is_computer(match, match.turn):
            self._move_for_computer()
        elif self._is_changing_hands():
            self._hand_over()
        elif (answer := self._console.ask_or_hear(self._page, self._lookout)) is not None:
            self._obey(answer)
        elif self._table.match.outcome and not was_over:
            self._console.drop_typing()  # Half a move is no start for the next answer.

    def _move_for_computer(self) -> None:
        table, match = self._table, self._table.match
        if not match.preparing:
            self._console.show(self._page())
        deadline = float("inf")
        if match.control:
            left = match.clocks[match.turn]
            share = min(left / MOVES_TO_BUDGET_FOR + match.control.increment / 2, left / 2)
            deadline = time.monotonic() + share / 1000
        move = match.suggest(
            match.options["level"], out_of_time=lambda: time.monotonic() > deadline
        )
        with suppress(IllegalMove):  # Its flag fell while it thought.
            table.play(match.turn, [move])

    def _hand_over(self) -> None:
        match = self._table.match
        answer = self._console.ask_or_hear(self._turn().hand_over_page, self._lookout)
        if answer == "":
            self._keyboard = match.turn
        elif answer and answer.lower() == "undo":
            self._keyboard = None  # Either player may be holding it by now.
            self._undo(1 - match.turn)
        elif answer:
            self._console.say(f"{seating.names(match)[match.turn]}, press Enter to see your board.")

    def _obey(self, answer: str) -> None:
        table, match, seat = self._table, self._table.match, self._seat
        word = " ".join(answer.lower().split())
        if exports.obey(self._console, match, word):
            return
        if seat is None:
            raise IllegalMove("You are watching: both seats are taken.")
        if (offer := offers.awaiting(table)) and word in (*offers.YES, *offers.NO, offer.kind):
            self._answer_offer(offer, agreed=word not in offers.NO)
        elif word == "undo":
            self._undo(seat)
        elif word.partition(" ")[0] == "name" and match.game.seats == 2:
            table.rename(seat, answer[len("name") :])
        elif match.outcome:
            self._go_on(seat, word)
        elif word == "back":
            self._partial = None
        elif word == "resign":
            self._keyboard = seat
            table.change(lambda: table.match.resign(seat))
        elif word == "draw":
            if seating.players(match) == "1":
                raise IllegalMove("A draw can be agreed only between two people.")
            self._propose(Offer("draw", seat))
        elif not match.may_move(seat):
            raise IllegalMove(f"It is not your turn: wait for {seating.names(match)[1 - seat]}.")
        elif word == "hint":
            self._give_hint(seat)
        elif word == "moves":
            view = match.view(seat)
            moves = [match.game.spell(view, move) for move in match.game.legal_moves(view)]
            self._console.read(Reading("Legal moves", [" ".join(moves)]))
        else:
            self._move(seat, answer)

    def _move(self, seat: int, answer: str) -> None:
        match = self._table.match
        chosen = self._partial.chosen if self._partial else ""
        try:
            moves = match.read(seat, answer, chosen, self._chance)
        except Incomplete as partial:
            self._partial = partial
            self._console.say(str(partial), "bad" if partial.chosen == chosen else "strong")
            return
        except Taken:
            self._partial = None
            raise
        self._keyboard = seat
        self._table.play(seat, moves)

    def _give_hint(self, seat: int) -> None:
        table, match = self._table, self._table.match
        self._console.say("Thinking...", "faint")
        self._console.show(self._page())
        move = match.suggest("hard", seat=seat, chance=self._chance if table.online else None)
        self._partial, self._hint = None, match.game.spell(match.view(seat), move)
        table.change(lambda: table.match.aids.add("hint"))
        self._console.say(f"Hint: try {self._hint}.", "good")

    def _undo(self, seat: int) -> None:
        table, match = self._table, self._table.match
        self._partial = None
        if self._table.shares_keyboard and not match.has_moved(seat) and not match.preparing:
            seat = 1 - seat
        if not (match.ending or match.has_moved(seat)):
            raise IllegalMove("There is nothing to undo.")
        reveals = match.game.has_secrets and self._table.shares_keyboard
        if (table.online or reveals) and (match.ending or not match.preparing):
            self._propose(Offer("undo", seat))
        else:
            table.change_position(seat, lambda: table.match.take_back(seat))
            self._console.say("Undone.", "good")

    def _propose(self, offer: Offer) -> None:
        table = self._table
        if not table.online:
            offers.ask_across_table(self._console, table, offer)
            self._keyboard = None
        elif table.has_friend:
            offers.propose(table, offer)
        elif offer.kind == "undo":
            table.change_position(offer.seat, lambda: table.match.take_back(offer.seat))
        else:
            raise IllegalMove("Nobody has joined yet.")

    def _answer_offer(self, offer: Offer, *, agreed: bool) -> None:
        table = self._table
        if not (agreed and offer.kind == "rematch"):
            offers.settle(table, offer, agreed=agreed)
            return
        rematch = table.rematch()
        if not rematch.is_saved:
            raise IllegalMove(f"The rematch cannot start yet: {rematch.trouble}.")
        offers.settle(table, offer, agreed=True, sequel=rematch.id)

    def _go_on(self, seat: int, word: str) -> None:
        if word not in ("rematch", "r", "again", "yes", "y"):
            raise IllegalMove("The game is over. Type rematch to play again, or menu.")
        if self._table.online:
            self._propose(Offer("rematch", seat))
        else:
            self._next = self._table.rematch()
