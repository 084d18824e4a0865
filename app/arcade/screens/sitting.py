"""Someone at a match, playing, replaying or reviewing it, and what their screen holds."""

from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING, Any
from zlib import crc32

from ...engine.game import IllegalMove, Incomplete, Taken
from ...engine.match import Match
from ...games.catalogue import DAILY
from ..console.bookmark import Place
from ..console.dialogue import Console
from ..matches import referee, seating
from ..matches.document import Offer
from ..matches.saved_match import SavedMatch
from .switch import Screen

if TYPE_CHECKING:
    from .study import Study

MAX_PARTS = 16


class Sitting:
    def __init__(
        self,
        console: Console,
        table: SavedMatch,
        step: int | None = None,
        source: Place | None = None,
        came_from: Screen = "replay",
    ) -> None:
        self.console = console
        self.table = table
        self.step = step
        """The move that a replay or a review has reached. None in play."""
        self.source = source
        """The file and the game's number in it, for a match that is not in the store."""
        self.came_from = came_from
        """Where `done` goes back to. Whoever came from play is still at the game."""
        self.study: Study | None = None
        self.keyboard = None if table.match.steps else table.match.turn
        """Whose secrets may be on a shared screen."""
        self.partial: Incomplete | None = None
        self.hint = ""
        # Unlike the rest of a bookmark's state, this holds though the game has moved on.
        self.is_flipped = console.bookmark.is_resuming and console.bookmark.recall("flipped", False)
        self.is_marking = False
        """At the daily puzzle, a cell that is chosen is marked as clear, and not fired at."""
        self.pointed: list[str] = []
        """The cells whose numbers its hint rests on."""
        self.result = ""
        """Its line to share."""
        self.rematch: SavedMatch | None = None
        # A friend may know the seed, so online it must not decide where a random fleet goes.
        self.chance = Random(None if table.online else f"{table.match.seed} shortcuts")
        self._parts: list[str] = []
        """The answers that led to `partial`."""

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def where(self) -> Screen:
        return "review" if self.study else "play" if self.step is None else "replay"

    @property
    def own_study(self) -> "Study":
        """For a command that only a review has."""
        assert self.study
        return self.study

    @property
    def shown(self) -> Match:
        """The position on the screen."""
        return self.match if self.step is None else self.match.as_it_was(self.step)

    @property
    def seat(self) -> int | None:
        """Of whoever is at the keyboard. None for a spectator."""
        if not self.table.shares_keyboard or self.step is not None:
            return self.table.seat
        if (offer := self.table.document.offer) and not offer.declined:
            return 1 - offer.seat
        is_known = self.match.outcome and self.keyboard is not None
        return self.keyboard if is_known else self.match.turn

    @property
    def own_seat(self) -> int:
        """For a command that only a player has."""
        assert self.seat is not None
        return self.seat

    @property
    def may_move(self) -> bool:
        return self.step is None and self.seat is not None and self.match.may_move(self.seat)

    @property
    def awaiting(self) -> Offer | None:
        """The offer that whoever is at the keyboard has to answer."""
        return referee.offer_to_answer(self.table.document, self.seat)

    @property
    def is_changing_hands(self) -> bool:
        match = self.match
        is_private = self.table.shares_keyboard and match.game.has_secrets and not match.outcome
        return is_private and self.keyboard != match.turn

    def place(self) -> dict[str, Any]:
        """For a bookmark. The page keeps it, so a game that hides something gives only a count."""
        if self.source:
            return {**self.source, "screen": self.where, "step": 0 if self.study else self.step}
        if self.study:
            return {"review": self.table.id, "code": self.table.code, "from": self.came_from}
        if self.step is not None:
            way_back = {"code": self.table.code, "from": "play"} if self.came_from == "play" else {}
            return {"replay": self.table.id, "step": self.step, **way_back}
        moves = referee.moves_known(self.match, self.table.seat)
        known = len(moves) if self.match.game.hides_something else moves
        position = crc32(repr((known, self.match.ending, None)).encode())
        return {"save": self.table.id, "code": self.table.code, "position": position}

    def state(self) -> dict[str, Any]:
        return {
            "parts": self._parts,
            "hint": self.hint,
            "keyboard": self.keyboard,
            "flipped": self.is_flipped,
            **({"marking": True} if self.is_marking else {}),
            **({"pointed": self.pointed} if self.pointed else {}),
            **({"point": self.step, "stopped": self.study.is_stopped} if self.study else {}),
        }

    def recall(self) -> None:
        """Takes up the state of a bookmark for this place."""
        bookmark = self.console.bookmark
        if (keyboard := bookmark.recall("keyboard", -1)) in range(self.match.game.seats):
            self.keyboard = keyboard
        if self.study:
            self.step = bookmark.recall("point", len(self.match.steps))
            self.study.is_stopped = bookmark.recall("stopped", False)
        if not self.may_move:
            return
        if self.match.name == DAILY.name:
            self.is_marking = bookmark.recall("marking", False)
            self.pointed = bookmark.recall("pointed", list[str]())[:MAX_PARTS]
        with suppress(IllegalMove):
            if (hint := bookmark.recall("hint", "")) and self.seat in self.match.hinted:
                self.match.read(self.own_seat, hint)
                self.hint = hint
            for part in bookmark.recall("parts", list[str]())[:MAX_PARTS]:
                self.read(part)

    def read(self, answer: str) -> list[str]:
        """The moves that an answer makes, which are none if it only begins one."""
        chosen = self.partial.chosen if self.partial else ""
        try:
            return self.match.read(self.own_seat, answer, chosen, self.chance)
        except Incomplete as partial:
            if partial.chosen != chosen:
                self._parts = (
                    [partial.chosen] if self._stands_alone(partial) else [*self._parts, answer]
                )
            self.partial = partial
        except Taken:
            self.drop_partial()
            raise
        return []

    def drop_partial(self) -> None:
        self.partial, self._parts = None, []

    def name_of(self, seat: int) -> str:
        return seating.names(self.match)[seat]

    def _stands_alone(self, partial: Incomplete) -> bool:
        """Picking one piece after another must not make a bookmark grow."""
        try:
            self.match.read(self.own_seat, partial.chosen)
        except Incomplete as alone:
            return alone.chosen == partial.chosen
        except IllegalMove:
            pass
        return False
