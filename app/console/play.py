"""The one loop that plays every game, whoever is in its seats."""

import time
from random import Random
from zlib import crc32

from ..engine.game import IllegalMove, Incomplete, Taken
from ..engine.picture import Note
from ..engine.text import clean_name, width
from ..games import find_entry, new_match
from . import exports, offers, scene, seating
from .bookmark import Place
from .console import Console, Reading
from .document import Offer
from .lines import Line, Span, button, wrapped
from .lookout import Lookout
from .page import Page
from .standing import standing
from .table import Table
from .topics import GAME_COMMANDS, game_topics

MOVES_TO_BUDGET_FOR = 25
MAX_PROMPT_SHARE = 0.7


class Play:
    def __init__(self, console: Console, table: Table) -> None:
        self._console = console
        self._table = table
        self._title = find_entry(table.match.name).title
        self._lookout = Lookout(console, table, self._bar)
        self._shares_keyboard = seating.players(table.match) == "2"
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
        console.topics = game_topics(table.match.game, self._title)
        place: Place = {}
        try:
            while self._next is None and table.sequel is None:
                self._lookout.holds_clock = self._is_changing_hands()
                self._lookout.catch_up()
                if place != (place := self._place()):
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
        if not self._shares_keyboard:
            return self._table.seat
        return self._keyboard if match.outcome and self._keyboard is not None else match.turn

    def _place(self) -> Place:
        table, match = self._table, self._table.match
        is_hidden = match.preparing and table.online
        own = [step.move for step in match.steps if not is_hidden or step.seat == table.seat]
        early = match.early if table.seat != match.turn else []
        # The page keeps this, so it may be made only of what this player knows.
        moves = own + early if not match.game.has_secrets else len(own + early)
        position = crc32(repr((moves, match.ending, table.offer)).encode())
        return {"save": table.id, "code": table.code, "position": position}

    def _is_changing_hands(self) -> bool:
        match = self._table.match
        is_private = self._shares_keyboard and match.game.has_secrets and not match.outcome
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
        table.play(match.turn, [move])

    def _hand_over(self) -> None:
        match, console = self._table.match, self._console
        name = seating.names(match)[match.turn]

        def body(rows: int) -> list[Line]:
            notes = [*scene.news(match)[-1:], Note(f"Pass the keyboard to {name}.", "strong")]
            lines = (wrapped(text, console.screen.room, ink) for text, ink in notes)
            return [line for paragraph in lines for line in ([], *paragraph)]

        ready = [button("", "Ready")]
        page = Page(self._title, body, "Enter when ready", GAME_COMMANDS, ready, hides_past=True)
        answer = console.ask_or_hear(lambda: page, self._lookout)
        if answer == "":
            self._keyboard = match.turn
        elif answer and answer.lower() == "undo":
            self._undo(1 - match.turn)
        elif answer:
            console.say(f"{name}, press Enter to see your board.")

    def _bar(self) -> Line:
        table = self._table
        return scene.players_bar(
            table.match, self._console.screen, table.seat if table.online else None
        )

    def _page(self) -> Page:
        table, match, seat = self._table, self._table.match, self._seat
        may_move = seat is not None and match.may_move(seat)
        notices = standing(self._console, table)
        buttons: list[Span] = []
        if outcome := match.outcome:
            winners = (0, 1) if self._shares_keyboard else () if seat is None else (seat,)
            notices.insert(0, Note(seating.verdict(match, outcome, winners), "second"))
            buttons += [] if seat is None else [button("rematch")]
            buttons += map(button, ["menu", *exports.words_for(match)])
        elif self._partial:
            buttons += map(button, [*self._partial.choices, "back"])
        elif may_move:
            buttons += map(button, match.game.shortcuts(match.view(seat)))
            buttons += [button(self._hint, f"play {self._hint}")] if self._hint else []
        if offers.awaiting(table):
            buttons = [button("yes"), button("no")]

        def body(rows: int) -> list[Line]:
            return scene.board(
                match,
                seat,
                self._console.screen,
                rows,
                chosen=self._partial.chosen if self._partial else "",
                hinted=bool(self._hint),
                takes_taps=may_move,
            )

        return Page(
            self._title, body, self._prompt(), self._commands(), buttons, notices, self._bar()
        )

    def _prompt(self) -> str:
        match, seat = self._table.match, self._seat
        if offers.awaiting(self._table):
            return "agree (yes or no)"
        if seat is None:
            return "watching"
        if match.outcome:
            return "rematch or menu"
        if not match.may_move(seat):
            return "waiting"
        wanted = self._partial.wanted if self._partial else match.game.prompt(match.view(seat))
        named = f"{seating.names(match)[seat]}, {wanted}"
        fits = width(named) <= self._console.screen.room * MAX_PROMPT_SHARE
        return named if self._shares_keyboard and fits else wanted

    def _commands(self) -> list[str]:
        match = self._table.match
        if self._seat is None:
            return [word for word in GAME_COMMANDS if word != "undo"]
        extra = [] if match.outcome else ["hint", "moves", "resign"]
        extra += ["draw"] if extra and seating.players(match) != "1" else []
        return [*GAME_COMMANDS[:3], *extra, *GAME_COMMANDS[3:]]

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
            self._rename(seat, answer[len("name") :])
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
        move = match.suggest("hard", seat=seat, chance=self._chance if table.online else None)
        self._partial, self._hint = None, match.game.spell(match.view(seat), move)
        table.change(lambda: table.match.aids.add("hint"))
        self._console.say(f"Hint: try {self._hint}.", "good")

    def _undo(self, seat: int) -> None:
        table, match = self._table, self._table.match
        self._partial = None
        if self._shares_keyboard and not match.has_moved(seat) and not match.preparing:
            seat = 1 - seat
        if not (match.ending or match.has_moved(seat)):
            raise IllegalMove("There is nothing to undo.")
        reveals = match.game.has_secrets and self._shares_keyboard
        if (table.online or reveals) and (match.ending or not match.preparing):
            self._propose(Offer("undo", seat))
        else:
            table.change_position(seat, lambda: table.match.take_back(seat))
            self._console.say("Undone.", "good")

    def _propose(self, offer: Offer) -> None:
        table = self._table
        if not table.online:
            offers.ask_across_table(self._console, table, self._title, offer)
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
        rematch = self._rematch()
        if not rematch.is_saved:
            raise IllegalMove(f"The rematch cannot start yet: {rematch.trouble}.")
        offers.settle(table, offer, agreed=True, sequel=rematch.id)

    def _go_on(self, seat: int, word: str) -> None:
        if word not in ("rematch", "r", "again", "yes", "y"):
            raise IllegalMove("The game is over. Type rematch to play again, or menu.")
        if self._table.online:
            self._propose(Offer("rematch", seat))
        else:
            self._next = self._rematch()

    def _rematch(self) -> Table:
        table, match = self._table, self._table.match
        options = dict(match.options)
        if table.online:
            options["first"] = "other" if options["first"] == "me" else "me"
        rematch = Table(table.saves, new_match(match.name, match.next_seed(), **options))
        if table.online:
            rematch.code, rematch.sequel_of = table.code, table.id
        rematch.change()
        return rematch

    def _rename(self, seat: int, text: str) -> None:
        table = self._table
        try:
            name = clean_name(text)
        except ValueError as error:
            raise IllegalMove(str(error)) from None

        def action() -> None:
            names = seating.given_names(table.match)
            names[seating.swap(table.match, seat)] = name
            table.match.options["names"] = ",".join(names)

        table.change(action)
