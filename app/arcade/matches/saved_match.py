"""A match kept in step with the store: every change is written before it is shown.

If the store is ahead, the acts not yet saved are done again on what it holds. That one rule serves
two tabs, two friends, and a store that was down.
"""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from ...engine.game import IllegalMove
from ...engine.match import Match
from ...engine.options import Options
from ...games import new_match
from ...store.codes import new_code
from ...store.errors import Refused, StoreError
from ...store.models import Running, SaveRequest, StoredMatch
from . import referee, seating
from .document import Document, Offer, read_document
from .first_tries import counts_one_try
from .referee import Action
from .stopwatch import Stopwatch
from .store_client import StoreClient
from .summaries import glances

SETTLE_THE_TURN = ("play", "time", "resign", "agree")
"""Between friends, other acts leave the store's clock alone."""


class SavedMatch:
    def __init__(
        self, store: StoreClient, match: Match, clock: Callable[[], float] = time.monotonic
    ):
        self.store = store
        self.id = os.urandom(16).hex()
        self.online = seating.players(match) == "online"
        self.shares_keyboard = seating.players(match) == "2"
        self.code = new_code() if self.online else None
        self.document = Document(match)
        self.match = match
        """The document's, with the running clock brought up to date by `tick`."""
        self.role: int | None = 0
        self.present = [True]
        """By role. It has one item until the friend joins."""
        self.store_error = ""
        """Why the store cannot be used just now."""
        self.had_conflict = False
        """Something done here was dropped, since the game had moved on elsewhere."""
        self._clock = clock
        self._stopwatch = Stopwatch(clock)
        self._timed_turn: object = None
        self._writer = os.urandom(8).hex()
        self._base = self._revision = 0
        self._stored = self.document
        self._sequel_of: str | None = None
        self._unsaved: list[Action] = []
        self._shown: set[str] = set()
        """The unsaved acts that the player has been left to see."""

    @classmethod
    def begin(
        cls,
        store: StoreClient,
        match: Match,
        clock: Callable[[], float] = time.monotonic,
        match_id: str = "",
    ) -> "SavedMatch":
        match.set_date(_day(time.time()))
        saved = cls(store, match, clock)
        saved.id = match_id or saved.id
        saved._do("begin", 0)
        return saved

    @classmethod
    def from_store(
        cls, store: StoreClient, stored: StoredMatch, clock: Callable[[], float] = time.monotonic
    ) -> "SavedMatch":
        """Raises as `read_document` does."""
        document = read_document(stored["document"])
        document.match.set_date(document.match.date or _day(stored["created"]))
        saved = cls(store, document.match, clock)
        saved.id, saved.code = stored["id"], stored["code"]
        saved._adopt(stored, document)
        saved._hear(stored)
        saved.flush()
        return saved

    @property
    def seat(self) -> int | None:
        """This player's seat, or None for a spectator."""
        return None if self.role is None else seating.seat_of(self.match, self.role)

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    @property
    def has_friend(self) -> bool:
        return len(self.present) == 2

    @property
    def clock_runs(self) -> bool:
        return self._stopwatch.is_running

    @property
    def is_at_zero(self) -> bool:
        return self.clock_runs and self.match.clocks[self.match.turn] == 0

    @property
    def may_park(self) -> bool:
        """Its process could go. A clock that runs changes the screen every second."""
        is_timed = self.online and referee.clock_runs(self.match, self.has_friend)
        return self.is_saved and not (self.store_error or self.clock_runs or is_timed)

    def tick(self) -> None:
        """Brings the clock of `match` up to date. It calls nothing, so a signal handler may."""
        match = self.document.match.copy()
        match.show_time(self._stopwatch.milliseconds)
        self.match = match

    # What a player can do. Each is saved at once, or raises IllegalMove.

    def play(self, seat: int, moves: Sequence[str]) -> None:
        self._do("play", seat, moves)

    def undo(self, seat: int) -> None:
        self._do("undo", seat)

    def resign(self, seat: int) -> None:
        """Between friends nobody loses a game that has not begun: it is cancelled."""
        self._do("cancel" if referee.may_cancel(self.match) else "resign", seat)

    def cancel(self, seat: int) -> None:
        self._do("cancel", seat)

    def agree_draw(self, seat: int) -> None:
        """For a draw with the computer. A person is asked with `make_offer`."""
        self._do("draw", seat)

    def note_hint(self, seat: int) -> None:
        self._do("hint", seat)

    def rename(self, seat: int, name: str) -> None:
        self._do("name", seat, [name])

    def mark(self, cells: Sequence[str]) -> None:
        self._do("mark", 0, cells)

    def unmark(self, cells: Sequence[str]) -> None:
        self._do("unmark", 0, cells)

    def free_seat(self, seat: int) -> None:
        """Gives the friend's seat to whoever next opens the link."""
        self._do("free", seat)

    def make_offer(self, seat: int, kind: str) -> None:
        """Asks the other player for an "undo", a "draw" or a "rematch"."""
        self._do("offer", seat, [kind])

    def withdraw_offer(self, seat: int) -> None:
        self._do("withdraw", seat)

    def accept(self, seat: int, offer: Offer) -> None:
        """Agrees to `offer`, which must be the one that the player was shown."""
        words = [offer.kind]
        if offer.kind == "rematch":
            rematch = self.rematch()
            if not rematch.is_saved:
                raise IllegalMove(f"The rematch cannot start yet: {rematch.store_error}.")
            words.append(rematch.id)
        self._do("agree", seat, words)

    def decline(self, seat: int, offer: Offer) -> None:
        self._do("decline", seat, [offer.kind])

    def _do(self, kind: str, seat: int, words: Sequence[str] = ()) -> None:
        """Has the referee perform an act, and saves. Raises IllegalMove."""
        seen = self.match
        self.check_flag()
        if self.match.ending and not seen.ending:
            raise referee.TooLate
        try:
            self._perform(self._act(kind, seat, words, seen))
        finally:
            self.flush()

    def run_clock(self, runs: bool) -> None:
        """Starts or stops the clock, unless it is the store's. Like `tick`, it calls nothing."""
        runs = runs and bool(self.match.control) and not self.match.outcome
        if not self.online:
            self._stopwatch.run(runs)

    def pause(self) -> None:
        """StoreClient the time that the turn has taken at this keyboard."""
        self.run_clock(False)
        self.tick()
        if not self.online and self.match.used != self.document.match.used:
            self._bank_time()

    def check_flag(self) -> None:
        """Ends the game if time is up. Between friends the store is asked first."""
        self.tick()
        if self.is_at_zero and self.online:
            self.refresh()
        if self.is_at_zero and (not self.online or self.seat == self.match.turn):
            self._bank_time()

    def rematch(self, **changed: str) -> "SavedMatch":
        """Friends online keep their link. They swap who starts, as does the computer."""
        options: Options = {**self.match.options, **changed}
        if "first" in options and not self.shares_keyboard:
            options = seating.with_sides_swapped(options)
        match = new_match(self.match.name, self.match.next_seed(), **options)
        match.set_date(_day(time.time()))
        if counts_one_try(match):
            match.note_retry()  # It is the same board.
        saved = SavedMatch(self.store, match, self._clock)
        if self.online:
            # Its id follows from this one's, so that two tabs that agree make one game.
            saved.id = f"{int(self.id, 16) + 1:032x}"
            saved.code, saved._sequel_of = self.code, self.id
        saved._do("begin", 0)
        return saved

    def flush(self) -> None:
        while self._unsaved:
            self._revision += 1
            draft = self._draft()
            if (stored := self._call(self.store.save, draft)) is None:
                self._shown = {act.id for act in self._unsaved}
                return
            if stored["document"] == draft["document"]:
                self._base, self._stored, self._unsaved = stored["revision"], self.document, []
            elif not self._catch_up(stored):
                return
            self._hear(stored)

    def refresh(self) -> None:
        """Takes in what others have done."""
        if not self._unsaved and self._base:
            stored = self._call(self.store.open, self.id, self.code)
            is_same = stored and stored["revision"] == self._base and not stored["unsaved"]
            if stored and (is_same or self._catch_up(stored)):
                self._hear(stored)
        self.flush()

    def note_end_seen(self) -> None:
        with suppress(StoreError):
            self.store.note_end_seen(self.id)

    def _act(self, kind: str, seat: int, words: Sequence[str], seen: Match) -> Action:
        used = self._stopwatch.milliseconds if kind in SETTLE_THE_TURN or not self.online else None
        position, ending = referee.position(seen, seat), referee.ending_of(seen)
        return Action(os.urandom(4).hex(), kind, seat, list(words), position, ending, used)

    def _bank_time(self) -> None:
        self._perform(self._act("time", self.match.turn, (), self.match))
        self.flush()

    def _perform(self, act: Action) -> None:
        before = self.document.match
        self.document = referee.perform(self.document, act, was_shown=act.id in self._shown)
        if self.role is not None:
            self._unsaved.append(act)
        if _turn(self.document.match) != _turn(before):
            self._stopwatch.set(self.document.match.used, running=False)
        self.tick()

    def _call(self, call: Callable[..., StoredMatch], *arguments: object) -> StoredMatch | None:
        """Waiting for the store costs no time, and between friends nor does going without it."""
        was_running = self.clock_runs
        self._stopwatch.run(False)
        try:
            stored = call(*arguments)
        except Refused as error:
            if call == self.store.save and self._has_lost_seat():
                return None
            self.store_error = str(error).rstrip(".")
        except StoreError as error:
            self.store_error = str(error) if self.online or self._unsaved else ""
        else:
            self.store_error = ""
            return stored
        finally:
            self._stopwatch.run(was_running and not self.online)
        return None

    def _has_lost_seat(self) -> bool:
        """The host may have freed it."""
        stored = self._call(self.store.open, self.id, self.code)
        if stored is None or stored["role"] is not None:
            return False
        self._unsaved, self.had_conflict = [], True
        if self._catch_up(stored):
            self._hear(stored)
        return True

    def _catch_up(self, stored: StoredMatch) -> bool:
        try:
            document = read_document(stored["document"], known=self.document.match)
        except ValueError as error:
            self.store_error = str(error).rstrip(".")
            return False
        self._adopt(stored, document)
        return True

    def _adopt(self, stored: StoredMatch, document: Document) -> None:
        left_behind = [Action(*act) for act in stored["unsaved"]]
        self._shown |= {act.id for act in left_behind}
        acts = list({act.id: act for act in [*left_behind, *self._unsaved]}.values())
        done = [index for index, act in enumerate(acts) if act.id in document.done]
        acts, self._unsaved = acts[max(done, default=-1) + 1 :], []
        self.document = self._stored = document
        self._base = self._revision = stored["revision"]
        self.role, used = stored["role"], self._stopwatch.milliseconds
        for act in acts:
            try:
                self._perform(act)
            except IllegalMove:
                self.had_conflict = True
        match = self.document.match
        self._stopwatch.set(used if self.online else match.used, running=False)

    def _hear(self, stored: StoredMatch) -> None:
        """Takes the store's word on who is here and on the time."""
        self.role, self.present = stored["role"], stored["present"]
        match, timing, now = self.document.match, stored["timing"], stored["now"]
        turn, earlier = _turn(match), self._timed_turn
        self._timed_turn = turn
        is_stored = turn == _turn(self._stored.match)
        if timing and is_stored and referee.clock_runs(match, self.has_friend):
            used = referee.time_used(match, timing, now)
            if earlier is not None and self.seat == match.turn:
                # What passed before this screen had the board, or while it waited, is let off.
                counted = self._stopwatch.milliseconds if turn == earlier else match.used
                used = max(min(counted, used), used - referee.EXCUSED_SECONDS * 1000)
            self._stopwatch.set(used, running=not referee.is_cut_off(timing, now))
            if referee.has_flag_fallen(match, timing, now):
                self._stopwatch.set(match.used + match.clocks[match.turn], running=False)
                self._perform(self._act("time", match.turn, (), match))
        elif self.online:
            self._stopwatch.set(match.used, running=False)
        self.tick()

    def _draft(self) -> SaveRequest:
        document, match, running = self.document, self.document.match, None
        if self.online and referee.clock_runs(match, self.has_friend):
            running = Running(
                role=seating.role_of(match, match.turn),
                seconds_left=match.clocks[match.turn] / 1000,
                restarts=_turn(match) != _turn(self._stored.match),
            )
        return SaveRequest(
            id=self.id,
            base=self._base,
            revision=self._revision,
            writer=self._writer,
            code=self.code,
            sequel_of=self._sequel_of,
            game=match.name,
            caption=seating.caption(match),
            finished=match.outcome is not None,
            moves=len(match.steps) + len(match.early),
            glances=glances(document),
            results=list(document.scored),
            running=running,
            frees_seat=any(act.kind == "free" for act in self._unsaved),
            acts=list(self._unsaved),
            document=document.text(),
        )


def _turn(match: Match) -> object:
    """Tells one turn from the next, and from the same one taken back."""
    return len(match.steps), match.steps[-1].move if match.steps else "", match.ending


def _day(seconds: float) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(seconds))
