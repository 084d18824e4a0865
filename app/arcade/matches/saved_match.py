"""A match that is saved at every step, and what a player can do to it."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from ...engine.game import IllegalMove
from ...engine.match import Match
from ...engine.options import Options
from ...games import new_match
from ...store.errors import StoreError
from ...store.models import StoredMatch
from . import clocks, referee, seating
from .actions import ActionKind
from .document import FIRST_RELEASE, Offer, read_document
from .first_tries import counts_one_try
from .store_client import StoreClient
from .synced_match import SyncedMatch


class SavedMatch(SyncedMatch):
    """One player's view of a match in the store.

    `SavedMatch(store, match)` only wraps a match, as a replay of a file needs. `begin` saves one.
    """

    @classmethod
    def begin(
        cls,
        store: StoreClient,
        match: Match,
        clock: Callable[[], float] = time.monotonic,
        match_id: str = "",
    ) -> "SavedMatch":
        """Saves a new match, under a random id unless one is given."""
        saved = cls(store, match, clock)
        saved.id = match_id or saved.id
        saved._begin()
        return saved

    @classmethod
    def from_store(
        cls, store: StoreClient, stored: StoredMatch, clock: Callable[[], float] = time.monotonic
    ) -> "SavedMatch":
        """Wraps a match that the store has sent. Raises DamagedRecord or CannotOpenYet."""
        document = read_document(stored["document"])
        match = document.match
        match.set_date(match.date or _date_of(stored["created"]))
        saved = cls(store, match, clock)
        saved.id, saved.code = stored["id"], stored["code"]
        saved._rebase(stored, document)
        saved._save()
        return saved

    @property
    def shares_keyboard(self) -> bool:
        return seating.players(self.match) == "2"

    @property
    def may_park(self) -> bool:
        """Whether this process could end now with no move lost, and no clock left frozen."""
        is_timed = self.clock_runs or clocks.runs_online(self.document, self.has_friend)
        return self.is_saved and not (self.store_error or is_timed)

    # What a player can do. Each is saved at once, or raises IllegalMove.

    def play(self, seat: int, moves: Sequence[str]) -> None:
        self._do(ActionKind.PLAY, seat, moves)

    def undo(self, seat: int) -> None:
        self._do(ActionKind.UNDO, seat)

    def resign(self, seat: int) -> None:
        """Resigns or, between friends who have not both moved, cancels the game."""
        self._do(ActionKind.CANCEL if referee.may_cancel(self.match) else ActionKind.RESIGN, seat)

    def cancel(self, seat: int) -> None:
        self._do(ActionKind.CANCEL, seat)

    def agree_draw(self, seat: int) -> None:
        """For a draw with the computer. A person is asked with `make_offer`."""
        self._do(ActionKind.AGREE_DRAW, seat)

    def note_hint(self, seat: int) -> None:
        self._do(ActionKind.HINT, seat)

    def rename(self, seat: int, name: str) -> None:
        self._do(ActionKind.RENAME, seat, [name])

    def mark(self, cells: Sequence[str]) -> None:
        self._do(ActionKind.MARK, 0, cells)

    def unmark(self, cells: Sequence[str]) -> None:
        self._do(ActionKind.UNMARK, 0, cells)

    def free_seat(self, seat: int) -> None:
        """Gives the friend's seat to whoever next opens the link."""
        self._do(ActionKind.FREE_SEAT, seat)

    def make_offer(self, seat: int, kind: str) -> None:
        """Asks the other player for an "undo", a "draw" or a "rematch"."""
        self._do(ActionKind.OFFER, seat, [kind])

    def withdraw_offer(self, seat: int) -> None:
        self._do(ActionKind.WITHDRAW, seat)

    def accept(self, seat: int, offer: Offer) -> None:
        """Agrees to `offer`, which must be the one that the player was shown."""
        words = [offer.kind]
        if offer.kind == "rematch":
            words.append(self._start_offered_rematch(offer).id)
        self._do(ActionKind.ACCEPT, seat, words)

    def decline(self, seat: int, offer: Offer) -> None:
        self._do(ActionKind.DECLINE, seat, [offer.kind])

    def rematch(self, **changed: str) -> "SavedMatch":
        """Begins the next game. Friends keep their link and swap sides, as does the computer."""
        options: Options = {**self.match.options, **changed}
        if "first" in options and not self.shares_keyboard:
            options = seating.with_sides_swapped(options)
        match = new_match(self.match.name, self.match.next_seed(), **options)
        if counts_one_try(match):
            match.note_retry()
        rematch = SavedMatch(self.store, match, self._clock)
        if self.online:
            # Its id is this one's plus one, so that two tabs that both agree make one game.
            rematch.id = format(int(self.id, 16) + 1, "x").zfill(len(self.id))
            rematch.code = self.code
            rematch._rematch_of = self.id
        rematch._begin()
        return rematch

    # What the player has seen

    @property
    def clock_waits_to_be_seen(self) -> bool:
        """This player's clock will not run until `note_game_seen` is called."""
        seat, match = self.seat, self.match
        if seat is None or seat not in self.document.unaware or match.outcome:
            return False
        if self.document.written_by == FIRST_RELEASE:
            # The friend may be on that release, which cannot save after a write of ours. So we
            # let them finish their turn, and then write, or their server would time ours.
            return self.has_friend and match.turn == seat and not match.preparing
        return self.has_friend and match.has_played(seat)

    def note_game_seen(self) -> None:
        """The player has been shown that their friend has joined, or that the game is back."""
        if self.seat is not None and self.clock_waits_to_be_seen:
            self._perform(self._action(ActionKind.SEE_GAME, self.seat, (), self.match))
            self._save()

    def note_end_seen(self) -> None:
        """The player has been shown the result, so the menu need not tell them of it."""
        with suppress(StoreError):
            self.store.note_end_seen(self.id)

    # The clock

    @property
    def clock_runs(self) -> bool:
        return self._timer.is_running

    @property
    def is_at_zero(self) -> bool:
        return self.clock_runs and clocks.seconds_left(self.match) == 0

    def run_clock(self, runs: bool) -> None:
        """Starts or stops the clock, except between friends. It is safe in a signal handler."""
        if not self.online:
            self._timer.run(runs and bool(self.match.control) and not self.match.outcome)

    def pause(self) -> None:
        """Stops the clock and saves the time that the turn has taken, except between friends."""
        self.run_clock(False)
        self.tick()
        if not self.online and self.match.used != self.document.match.used:
            self._charge_time()

    def check_flag(self) -> None:
        """Ends the game if time is up. Between friends the store is asked first."""
        self.tick()
        if self.is_at_zero and self.online:
            self.refresh()
        if self.is_at_zero and (not self.online or self.seat == self.match.turn):
            self._charge_time()

    def _charge_time(self) -> None:
        self._perform_unasked(ActionKind.CHARGE_TIME)
        self._save()

    def _begin(self) -> None:
        self.match.set_date(_date_of(time.time()))
        self._do(ActionKind.BEGIN, 0)

    def _do(self, kind: ActionKind, seat: int, words: Sequence[str] = ()) -> None:
        seen = self.match
        self.check_flag()
        if self.match.ending and not seen.ending:
            raise referee.TooLate
        try:
            self._perform(self._action(kind, seat, words, seen))
        finally:
            self._save()

    def _start_offered_rematch(self, offer: Offer) -> "SavedMatch":
        self.refresh()  # A rematch takes over the link, so none is made for a withdrawn offer.
        if self.document.offer != offer:
            raise IllegalMove(referee.OFFER_IS_GONE)
        rematch = self.rematch()
        if not rematch.is_saved:
            raise IllegalMove(f"The rematch cannot start yet: {rematch.store_error}.")
        return rematch


def _date_of(seconds: float) -> str:
    """The day of that time where the player is."""
    return time.strftime("%Y-%m-%d", time.localtime(seconds))
