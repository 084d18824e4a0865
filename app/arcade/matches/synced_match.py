"""Keeps a match in step with the store: every change is written before it is shown.

If the store turns out to be ahead, the actions not yet saved are done again on what it holds.
That one rule serves two tabs, two friends, and a store that was down.
"""

import os
import time
from collections.abc import Callable, Sequence

from ...engine.game import IllegalMove
from ...engine.match import Match
from ...store.codes import new_code
from ...store.errors import Refused, StoreError, Unavailable
from ...store.models import RunningClock, SaveRequest, StoredMatch
from . import clocks, referee, seating
from .actions import Action, ActionKind
from .clocks import TurnTimer, turn_key
from .document import Document, read_document
from .store_client import StoreClient
from .summaries import length, summaries, time_left

ID_BYTES = 16
ENDS_THE_TURN = {ActionKind.PLAY, ActionKind.CHARGE_TIME, ActionKind.RESIGN, ActionKind.ACCEPT}
"""Between friends, only these actions write the turn's time. Others leave the clock running."""


class SyncedMatch:
    """The saving and loading behind `SavedMatch`, which adds what a player can do."""

    def __init__(
        self, store: StoreClient, match: Match, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.store = store
        self.id = os.urandom(ID_BYTES).hex()
        self.online = seating.players(match) == "online"
        self.code = new_code() if self.online else None
        self.document = Document(match)
        self.match = match
        """The document's match, with the running clock brought up to date by `tick`."""
        self.role: int | None = 0
        """This player's role, or None for a spectator."""
        self.present = [True]
        """Who is at the game, by role. It has one item until the friend joins."""
        self.store_error = ""
        """Why the store cannot be used just now, or nothing."""
        self.had_conflict = False
        """Something done here was dropped, since the game had moved on elsewhere."""
        self._clock = clock
        self._timer = TurnTimer(clock)
        self._writer = os.urandom(ID_BYTES).hex()
        self._rematch_of: str | None = None
        self._base = self.document
        """The document as the store last had it."""
        self._base_revision = 0
        self._revision = 0
        self._unsaved: list[Action] = []
        """What has been done since `_base`."""
        self._shown: set[str] = set()
        """The ids of actions that the player saw done while they could not be saved."""

    @property
    def seat(self) -> int | None:
        """This player's seat, or None for a spectator."""
        return None if self.role is None else seating.seat_of(self.match, self.role)

    @property
    def revision(self) -> int:
        """Rises with every save of the match, by anyone."""
        return self._base_revision

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    @property
    def has_friend(self) -> bool:
        return len(self.present) == 2

    def tick(self) -> None:
        """Brings the clock of `match` up to date. It is safe in a signal handler."""
        match = self.document.match.copy()
        match.show_time(self._timer.milliseconds)
        self.match = match

    def refresh(self) -> None:
        """Takes in what others have done, and saves anything that is waiting."""
        if self.is_saved and self._base_revision:
            stored = self._read()
            if stored:
                self._load(stored)
        self._save()

    def _action(self, kind: ActionKind, seat: int, words: Sequence[str], seen: Match) -> Action:
        """An action by a player whose screen showed `seen`."""
        writes_time = kind in ENDS_THE_TURN or not self.online
        return Action(
            id=os.urandom(4).hex(),
            kind=kind,
            seat=seat,
            words=list(words),
            position=referee.position(seen, seat),
            ending=referee.ending_of(seen),
            has_friend=self.has_friend,
            time_used=self._timer.milliseconds if writes_time else None,
        )

    def _perform(self, action: Action) -> None:
        """Has the referee do the action here. It reaches the store at the next `_save`."""
        before = self.document.match
        self.document = referee.perform(self.document, action, was_shown=action.id in self._shown)
        if self.role is not None:  # A spectator sees a flag fall, but cannot write.
            self._unsaved.append(action)
        if turn_key(self.document.match) != turn_key(before):
            self._timer.set(self.document.match.used)
        self.tick()

    def _perform_unasked(self, kind: ActionKind) -> None:
        """Does something that no player asked for, such as letting a flag fall."""
        match = self.document.match
        self._perform(self._action(kind, match.turn, (), match))

    # Talking to the store

    def _save(self) -> None:
        """Writes until nothing is unsaved, or until the store fails and `store_error` says why."""
        while self._unsaved:
            self._revision += 1
            request = self._save_request()
            try:
                stored = self._ask_store(self.store.save, request)
            except StoreError as error:
                if not (isinstance(error, Refused) and self._give_up_lost_seat()):
                    self._note_error(error)
                self._shown = {action.id for action in self._unsaved}
                return
            if stored["document"] == request["document"]:
                self._base, self._base_revision = self.document, stored["revision"]
                self._unsaved = []
                self._follow(stored)
            elif not self._catch_up(stored):
                return

    def _read(self) -> StoredMatch | None:
        try:
            return self._ask_store(self.store.open, self.id, self.code)
        except StoreError as error:
            self._note_error(error)
            return None

    def _ask_store(self, call: Callable[..., StoredMatch], *arguments: object) -> StoredMatch:
        """Makes a call with the timer stopped. Between friends, only an answer starts it again."""
        was_running = self._timer.is_running
        self._timer.run(False)
        self.store_error = ""
        try:
            return call(*arguments)
        finally:
            self._timer.run(was_running and not self.online)

    def _note_error(self, error: Exception) -> None:
        """A player with no friend and nothing to save need not hear of a passing failure."""
        if self.online or self._unsaved or not isinstance(error, Unavailable):
            self.store_error = str(error).rstrip(".")

    def _give_up_lost_seat(self) -> bool:
        """Becomes a spectator if this player's seat has been freed, and returns whether it had."""
        stored = self._read()
        if stored is None or stored["role"] is not None:
            return False
        self._unsaved = []
        self.had_conflict = True
        self._catch_up(stored)
        return True

    def _save_request(self) -> SaveRequest:
        match = self.document.match
        kinds = {action.kind for action in self._unsaved}
        return SaveRequest(
            id=self.id,
            base=self._base_revision,
            revision=self._revision,
            writer=self._writer,
            code=self.code,
            rematch_of=self._rematch_of,
            game=match.name,
            caption=seating.caption(match),
            finished=match.outcome is not None,
            moves=len(match.steps) + len(match.early),
            summaries=summaries(self.document),
            length=length(match),
            time_left=time_left(match),
            results=list(self.document.scored),
            running=self._running_clock(),
            frees_seat=ActionKind.FREE_SEAT in kinds,
            restores=ActionKind.RESTORE in kinds,
            actions=list(self._unsaved),
            document=self.document.text(),
        )

    def _running_clock(self) -> RunningClock | None:
        match = self.document.match
        if not clocks.runs_online(self.document, self.has_friend):
            return None
        return RunningClock(
            role=seating.role_of(match, match.turn),
            seconds_left=clocks.seconds_left(match),
            restarts=not self._is_store_timing_this_turn(),
        )

    def _is_store_timing_this_turn(self) -> bool:
        is_same_turn = turn_key(self.document.match) == turn_key(self._base.match)
        return is_same_turn and all(
            clocks.runs_online(document, self.has_friend)
            for document in (self._base, self.document)
        )

    # Taking in the store's answers

    def _load(self, stored: StoredMatch) -> None:
        if stored["revision"] == self._base_revision and not stored["unsaved"]:
            self._follow(stored)
        else:
            self._catch_up(stored)

    def _catch_up(self, stored: StoredMatch) -> bool:
        """Starts again from the store's document. Returns False if that cannot be read."""
        try:
            document = read_document(stored["document"], known=self.document.match)
        except ValueError as error:
            self._note_error(error)
            return False
        self._rebase(stored, document)
        return True

    def _rebase(self, stored: StoredMatch, document: Document) -> None:
        """Takes the store's document as the base, and does again the actions that it lacks."""
        actions = self._actions_missing_from(document, stored)
        unaware = clocks.unaware_seats(document, is_starter_here=stored["present"][0])
        self.document = self._base = document._replace(unaware=unaware)
        self._revision = self._base_revision = stored["revision"]
        self._unsaved = []
        self.role = stored["role"]
        time_counted = self._timer.milliseconds
        for action in actions:
            try:
                self._perform(action)
            except IllegalMove:
                self.had_conflict = True
        self._timer.set(time_counted if self.online else self.document.match.used)
        self._follow(stored)

    def _actions_missing_from(self, document: Document, stored: StoredMatch) -> list[Action]:
        """This process's unsaved actions, after any that an earlier one left with the server."""
        left_behind = [Action(*fields) for fields in stored["unsaved"]]
        self._shown |= {action.id for action in left_behind}
        by_id = {action.id: action for action in [*left_behind, *self._unsaved]}
        missing: list[Action] = []
        for action in by_id.values():
            if action.id in document.done:
                missing.clear()  # Actions are saved in order, so the earlier ones are there too.
            else:
                missing.append(action)
        return missing

    def _follow(self, stored: StoredMatch) -> None:
        """Copies from the store's answer who is at the game, and the time on the clock."""
        self.role, self.present = stored["role"], stored["present"]
        if stored["was_set_aside"]:
            self._perform_unasked(ActionKind.RESTORE)
        if self.online:
            match, now = self.document.match, stored["now"]
            timing = stored["timing"] if self._is_store_timing_this_turn() else None
            self._timer.follow_store(match, timing, now, is_own_turn=self.seat == match.turn)
            if timing and clocks.has_flag_fallen(match, timing, now):
                self._perform_unasked(ActionKind.CHARGE_TIME)
        self.tick()
