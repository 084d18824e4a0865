"""A match kept in step with the store: every change is written before it is shown."""

import os
import time
from collections.abc import Callable
from zlib import crc32

from ...engine.game import IllegalMove
from ...engine.match import Match
from ...engine.text import clean_name
from ...games import new_match
from ...store.codes import new_code
from ...store.errors import StoreError
from ...store.shapes import Draft, Saved
from . import seating
from .document import Document, Offer, read_document
from .store_client import Saves

Action = Callable[[], None]


class Table:
    def __init__(self, saves: Saves, match: Match) -> None:
        self.saves = saves
        self.match = match
        self.id = os.urandom(16).hex()
        self.online = seating.players(match) == "online"
        self.shares_keyboard = seating.players(match) == "2"
        self.code = new_code() if self.online else None
        self.role: int | None = 0
        self.present = [True]
        """By role. It has one item until the friend joins."""
        self.offer: Offer | None = None
        self.sequel: str | None = None
        self.sequel_of: str | None = None
        self.trouble = ""
        """Why the store cannot be used just now."""
        self.was_overtaken = False
        """Something done here was dropped, since the game had moved on elsewhere."""
        self._writer = os.urandom(8).hex()
        self._base = self._revision = 0
        self._unsaved: list[Action] = []
        self._since: float | None = None
        self._store_lead = time.time() - time.monotonic()

    @classmethod
    def opened(cls, saves: Saves, saved: Saved) -> "Table":
        """Raises ValueError if the document cannot be read."""
        document = read_document(saved["document"])
        table = cls(saves, document.match)
        table.id, table.code = saved["id"], saved["code"]
        table._note(saved)
        table._adopt(saved, document)
        return table

    @property
    def seat(self) -> int | None:
        """This player's seat, or None for a spectator."""
        return None if self.role is None else seating.swap(self.match, self.role)

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    @property
    def has_friend(self) -> bool:
        return len(self.present) == 2

    @property
    def clock_runs(self) -> bool:
        return self._since is not None

    def change(self, action: Action = lambda: None) -> None:
        """Runs `action` and saves. It is run again if the store turns out to be ahead."""
        try:
            self._apply(action)
        finally:
            self.flush()

    def change_position(self, seat: int, action: Action) -> None:
        """Like `change`, for an action that makes sense only in the position now shown."""
        shown = self._position_for(seat)

        def guarded() -> None:
            if self._position_for(seat) != shown:
                raise IllegalMove("Too late: the game had moved on.")
            action()

        self.change(guarded)

    def play(self, seat: int, moves: list[str]) -> None:
        def action() -> None:
            self.match.commit(seat, moves)
            if self.offer != Offer("draw", seat):
                self.offer = None

        self.change_position(seat, action)

    def rename(self, seat: int, text: str) -> None:
        try:
            name = clean_name(text)
        except ValueError as error:
            raise IllegalMove(str(error)) from None

        def action() -> None:
            names = seating.given_names(self.match)
            names[seating.swap(self.match, seat)] = name
            self.match.options["names"] = ",".join(names)

        self.change(action)

    def rematch(self) -> "Table":
        """Friends online keep their link, and swap who starts."""
        options = dict(self.match.options)
        if self.online:
            options["first"] = "other" if options["first"] == "me" else "me"
        table = Table(self.saves, new_match(self.match.name, self.match.next_seed(), **options))
        if self.online:
            table.code, table.sequel_of = self.code, self.id
        table.change()
        return table

    def place(self) -> dict[str, object]:
        """For a bookmark. The page keeps it, so a game with secrets gives only a count of moves."""
        match = self.match
        is_private = match.preparing and self.online
        moves = [step.move for step in match.steps if not is_private or step.seat == self.seat]
        moves += match.early if self.seat != match.turn else []
        known = len(moves) if match.game.has_secrets else moves
        position = crc32(repr((known, match.ending, self.offer)).encode())
        return {"save": self.id, "code": self.code, "position": position}

    def flush(self) -> None:
        try:
            while self._unsaved:
                if self.trouble and self.online and self.clock_runs:
                    self._since = self._now()  # The friend could not see that it was their turn.
                self._revision += 1
                saved: Saved = self.saves.call("save", draft=self._draft())
                self._note(saved)
                if (saved["writer"], saved["revision"]) == (self._writer, self._revision):
                    self._base, self._unsaved = self._revision, []
                else:
                    self._catch_up(saved)
        except (StoreError, ValueError) as error:
            self.trouble = str(error).rstrip(".")

    def refresh(self, present_for: float | None = None) -> None:
        """Takes in what others have done, and says for how long this player counts as here."""
        self.flush()
        if self._unsaved:
            return
        try:
            if present_for is None or self.role is None:
                saved: Saved = self.saves.call("open", match_id=self.id, code=self.code)
            else:
                saved = self.saves.call("attend", match_id=self.id, seconds=present_for)
            self._note(saved)
            if saved["revision"] != self._base:
                self._adopt(saved, read_document(saved["document"]))
        except (StoreError, ValueError) as error:
            self.trouble = str(error).rstrip(".") if self.online else ""

    def run_clock(self) -> None:
        """Charges the time that has passed. A flag that falls is saved."""
        was_running = self.clock_runs
        self._charge_time()
        if was_running and not self.clock_runs:
            self.flush()

    def _apply(self, action: Action) -> None:
        self._charge_time()
        action()
        self._settle_clock()
        self._unsaved.append(action)

    def _charge_time(self) -> None:
        if self._since is None:
            return
        elapsed = int((self._now() - self._since) * 1000)
        if self.online and self.trouble and elapsed >= self.match.clocks[self.match.turn]:
            return  # The store may hold a move that came in time.
        self._since += elapsed / 1000
        self.match.spend(elapsed)
        if self.match.outcome:
            self._since = None
            if self.role is not None:
                self._unsaved.append(lambda: None)

    def start_clock(self) -> None:
        if not self.clock_runs:
            self._settle_clock(starts=True)
            if self.online and self.clock_runs and self.role is not None:
                self.change()

    def stop_clock(self) -> None:
        """Between friends online, it runs on."""
        if self.clock_runs and not self.online:
            self.run_clock()
            self._since = None
            self.change()

    def _settle_clock(self, *, starts: bool = False) -> None:
        match = self.match
        is_early = self.online and (match.preparing or not self.has_friend)
        if not match.control or match.outcome or is_early:
            self._since = None
        elif self._since is None and (starts or self.online):
            self._since = self._now()

    def _now(self) -> float:
        return time.monotonic() + self._store_lead

    def _position_for(self, seat: int) -> object:
        """While both prepare, the other seat's moves are no concern of this one."""
        match = self.match
        return match.view(seat) if match.preparing else match.moves, match.ending

    def _note(self, saved: Saved) -> None:
        self.role, self.present, self.trouble = saved["role"], saved["present"], ""
        if self.online:
            self._store_lead = saved["now"] - time.monotonic()

    def _adopt(self, saved: Saved, document: Document) -> None:
        was_running = self.clock_runs
        self.match, self.offer, self._since, self.sequel = document
        self._base = self._revision = saved["revision"]
        if not self.online:
            self._settle_clock(starts=was_running)

    def _catch_up(self, saved: Saved) -> None:
        document = read_document(saved["document"])
        actions, self._unsaved = self._unsaved, []
        self._adopt(saved, document)
        for action in actions:
            try:
                self._apply(action)
            except IllegalMove:
                self.was_overtaken = True

    def _draft(self) -> Draft:
        match = self.match
        since = self._since if self.online else None
        return Draft(
            id=self.id,
            base=self._base,
            revision=self._revision,
            writer=self._writer,
            code=self.code,
            sequel_of=self.sequel_of,
            game=match.name,
            caption=seating.caption(match),
            finished=match.outcome is not None,
            moves=len(match.steps),
            waiting_for=seating.swap(match, match.turn),
            results=seating.results(match),
            document=Document(match, self.offer, since, self.sequel).text(),
        )
