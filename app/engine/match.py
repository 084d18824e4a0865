"""A game being played: its history, undo, clocks and outcome."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from .clock import time_control
from .endings import AGREEMENT, CANCELLATION, FROM_FILES, ON_TIME, RESIGNATION, Ending
from .game import AnyGame, IllegalMove, Outcome
from .levels import rank_of, thinking_at
from .options import Options
from .spelling import tidied

MAX_MOVE_LENGTH = 200


class Step(NamedTuple):
    """One move of a match, with the state and the clocks that it led to."""

    seat: int
    move: str
    took: int
    """Milliseconds."""
    chained: bool
    """Came from the same answer as the move before, so a take-back removes both."""
    state: Any
    clocks: tuple[int, ...]


class Match:
    """One game being played: its options, every move so far, the clocks and the result.

    Only its own methods change it. They replace values and never edit them, so a copy is cheap.
    """

    def __init__(self, name: str, game: AnyGame, options: Options, seed: int, setup: Any) -> None:
        self.name = name
        self.game = game
        self.options: Options = dict(options)
        self.seed = seed
        self.setup = setup
        self.start = game.start(options, setup)
        self.control = time_control(options["clock"])
        self.steps: tuple[Step, ...] = ()
        self.early: tuple[str, ...] = ()
        """Preparations made by the seat that is not yet to move."""
        self.used = 0
        """Milliseconds that the current turn has taken."""
        self.ending: Ending | None = None
        self.aids: frozenset[str] = frozenset()
        self.hinted: frozenset[int] = frozenset()
        """The seats that have had a hint."""
        self.date = ""
        """The day that it began, as 2026-12-25, if that is known."""
        self.full_names: tuple[str, ...] = ()
        """By seat, for a game from elsewhere, whose names need not suit the option."""
        self.is_retry = False
        """It began part of the way through another game, so it is not scored."""
        self.reading_fault = ""
        """For a game from a file that could not be read to its end: why not."""
        self.overruled_result = ""
        """For a game from a file: the result that the file gives, if the board shows another."""
        self.owner_seat: int | None = None
        """For a game from a file: the seat of whoever the file seems to belong to."""

    @property
    def state(self) -> Any:
        return self.steps[-1].state if self.steps else self.start

    @property
    def states(self) -> list[Any]:
        """The state at the start, and then the state after each move."""
        return [self.start, *(step.state for step in self.steps)]

    @property
    def turn(self) -> int:
        return int(self.state.turn)

    @property
    def moves(self) -> list[str]:
        return [step.move for step in self.steps]

    @property
    def outcome(self) -> Outcome | None:
        if self.ending is None:
            return self.game.outcome(self.state)
        reason, seat = self.ending
        if seat is None or reason in (AGREEMENT, CANCELLATION):
            return Outcome(None, reason)
        if reason in FROM_FILES:
            return Outcome(1 - seat, reason)
        return self.game.forfeit(self.state, seat, reason)

    @property
    def is_cancelled(self) -> bool:
        return self.ending is not None and self.ending.reason == CANCELLATION

    @property
    def preparing(self) -> bool:
        """Whether the seat to move still has private moves to make, such as placing ships."""
        return self.game.prepare(self.state, self.turn) is not None

    @property
    def is_mid_turn(self) -> bool:
        return not self.outcome and self._is_mid_turn(self.state)

    def legal_moves(self) -> list[str]:
        return [] if self.outcome else self.game.legal_moves(self.view(self.turn))

    def view(self, seat: int | None) -> Any:
        """What `seat` may know now. None is a spectator."""
        if self.outcome:
            return self.game.reveal(self.state, seat)
        return self.game.view(self._state_for(seat), seat)

    def may_move(self, seat: int) -> bool:
        """True on the seat's turn, and while it has preparations to make."""
        if self.outcome:
            return False
        return seat == self.turn or self.game.prepare(self._state_for(seat), seat) is not None

    def play(self, text: str) -> None:
        """Plays for the seat to move. Raises IllegalMove, and changes nothing, if it cannot."""
        self.commit(self.turn, self.read(self.turn, text))

    def read(
        self, seat: int, text: str, chosen: str = "", chance: Random | None = None
    ) -> list[str]:
        """The moves that an answer stands for: one, unless it is a shortcut."""
        self._check_playing()
        if not self.may_move(seat):
            raise IllegalMove("It is not your turn.")
        if not isinstance(text, str):
            raise IllegalMove(f"A move is text. {self.game.how_to_move}")
        if len(text) > MAX_MOVE_LENGTH:
            raise IllegalMove(f"That is too long: a move has at most {MAX_MOVE_LENGTH} letters.")
        text, tidy = text.strip(), tidied(text)
        if tidy != text:
            # What looks like a move number or a mark may be this game's own way to write a move.
            with suppress(IllegalMove):
                return self._read(seat, text, chosen, chance)
        return self._read(seat, tidy, chosen, chance)

    def _read(self, seat: int, text: str, chosen: str, chance: Random | None) -> list[str]:
        view = self.view(seat)
        if text.lower() in self.game.shortcuts(view):
            return self.game.expand(view, text.lower(), chance or self._chance(seat, "shortcut"))
        if chosen:
            return [self.game.parse_rest(view, chosen, text)]
        if not text:
            raise IllegalMove(self.game.how_to_move)
        return [self.game.parse(view, text)]

    def commit(self, seat: int, moves: Sequence[str], chained: bool = False) -> None:
        """Makes moves that `read` or `suggest` returned."""
        if seat != self.turn:
            self.early += tuple(moves)
            return
        for index, move in enumerate(moves):
            clocks = list(self.clocks)
            after = self.game.apply(self.state, move)
            if self.control and not (self.preparing or self._is_mid_turn(after)):
                clocks[seat] += self.control.increment
            self.steps += (Step(seat, move, self.used, chained or index > 0, after, tuple(clocks)),)
            self.used = 0
        if self.early and self.turn != seat:
            early, self.early = self.early, ()
            self.commit(self.turn, early)

    def undo(self) -> None:
        """Takes back one move, and with it a resignation, an agreed draw or a fallen flag."""
        if not (self.steps or self.ending):
            raise IllegalMove("There is nothing to undo.")
        self.ending, self.used = None, 0
        self.steps = self.steps[:-1]

    def has_moved(self, seat: int) -> bool:
        is_early = bool(self.early) and seat != self.turn
        return is_early or any(step.seat == seat for step in self.steps)

    def has_played(self, seat: int) -> bool:
        """Whether the seat has made a real move, and not only a preparation such as placing a
        ship."""
        own = (index for index, step in enumerate(self.steps) if step.seat == seat)
        return any(not self.is_preparation(index) for index in own)

    def take_back(self, seat: int) -> None:
        """Returns to just before the seat's last answer, be that a move or a resignation."""
        if not (self.ending or self.has_moved(seat)):
            raise IllegalMove("There is nothing to undo.")
        if self.ending or (self.steps and not self.is_preparation(len(self.steps) - 1)):
            self.note_aid("undo", seat)
        if self.ending:
            self.ending, self.used = None, 0
        elif self.early and seat != self.turn:
            self.early = self.early[:-1]
        else:
            self._rewind(seat)

    def _rewind(self, seat: int) -> None:
        """Undoes moves until the seat's last answer is gone. The other's preparations are kept."""
        keeps_other = self.preparing
        while True:
            step = self.steps[-1]
            self.undo()
            if step.seat != seat and keeps_other:
                self.early = (step.move, *self.early)
            if step.seat == seat and not step.chained:
                return

    def suggest(
        self,
        level: str = "hard",
        *,
        seat: int | None = None,
        chance: Random | None = None,
        out_of_time: Callable[[], bool] = lambda: False,
    ) -> str:
        """The computer's move. The same seed and the same view give the same answer."""
        level, top = self.game.level_option.read(level), self.game.top_rank
        self._check_playing()
        seat = self.turn if seat is None else seat
        thinking = thinking_at(rank_of(level, top), top, chance or self._chance(seat, level))
        view = self.view(seat)
        move = self.game.suggest(view, thinking._replace(out_of_time=out_of_time))
        try:
            return self.game.parse(view, move)
        except IllegalMove as refusal:  # Played, it would make a save that never opens.
            raise RuntimeError(f"The game suggested {move!r}, which is not legal.") from refusal

    @property
    def clocks(self) -> tuple[int, ...]:
        """Each seat's milliseconds left. Empty without a clock."""
        if self.control is None:
            return ()
        left = self.steps[-1].clocks if self.steps else (self.control.allowance,) * self.game.seats
        return tuple(ms - self.used if seat == self.turn else ms for seat, ms in enumerate(left))

    def spend(self, milliseconds: int) -> None:
        """Charges time to the seat to move, whose flag may fall."""
        if self.control is None or self.outcome:
            return
        self.used += min(max(milliseconds, 0), self.clocks[self.turn])
        if self.clocks[self.turn] == 0:
            self.ending = Ending(ON_TIME, self.turn)

    def show_time(self, used: int) -> None:
        """Sets what the current turn has taken. Unlike `spend`, it lets no flag fall."""
        if self.control and not self.outcome:
            self.used = min(max(used, 0), self.used + self.clocks[self.turn])

    def resign(self, seat: int) -> None:
        self.end(Ending(RESIGNATION, seat))

    def agree_draw(self) -> None:
        self.end(Ending(AGREEMENT, self.turn))

    def end(self, ending: Ending) -> None:
        self._check_playing()
        self.ending = ending

    def rename(self, names: Sequence[str]) -> None:
        self.options = {**self.options, "names": ",".join(names)}
        self.full_names = ()

    def set_date(self, date: str) -> None:
        self.date = date

    def set_full_names(self, names: Sequence[str]) -> None:
        self.full_names = tuple(names)

    def note_reading_fault(self, cause: str) -> None:
        self.reading_fault = cause

    def note_overruled_result(self, result: str) -> None:
        self.overruled_result = result

    def set_owner(self, seat: int | None) -> None:
        self.owner_seat = seat

    def note_retry(self) -> None:
        self.is_retry = True

    def note_aid(self, aid: str, seat: int) -> None:
        self.aids |= {aid}
        if aid == "hint":
            self.hinted |= {seat}

    def forget_hints(self, seat: int) -> None:
        """For a seat that passes to someone else."""
        self.hinted -= {seat}
        if not self.hinted:
            self.aids -= {"hint"}

    def aids_of(self, seat: int) -> frozenset[str]:
        """The help that a seat has had. An undo counts for both seats, and a hint only for one."""
        return self.aids if seat in self.hinted else self.aids - {"hint"}

    def copy(self) -> "Match":
        twin = object.__new__(Match)
        vars(twin).update(vars(self))
        return twin

    def branch(self, moves: int | None = None) -> "Match":
        """A match of its own, to play on from the first `moves` moves or from all of them."""
        branch = self.copy()
        branch.steps, branch.ending, branch.used = self.steps[:moves], None, 0
        branch.early = self.early if moves is None else ()
        return branch

    def as_it_was(self, moves: int) -> "Match":
        """A copy as it stood after that many moves. After the last, it has its ending too."""
        return self.copy() if moves == len(self.steps) else self.branch(moves)

    def follow(self, other: "Match", moves: int) -> None:
        """Takes over the first moves of a match that began in the same way."""
        self.steps = other.steps[:moves]

    def next_seed(self) -> int:
        """The seed for a rematch, so that a whole series follows from its first seed."""
        return Random(f"{self.seed} rematch").getrandbits(48)

    def is_preparation(self, index: int) -> bool:
        return self.game.prepare(self._state_before(index), self.steps[index].seat) is not None

    @property
    def preparations_made(self) -> int:
        """How many of the moves were preparations. They all come before the first real move."""
        count = 0
        while count < len(self.steps) and self.is_preparation(count):
            count += 1
        return count

    def describe(self, index: int) -> str:
        """Move number `index` in words that both players may read."""
        game, step, before = self.game, self.steps[index], self._state_before(index)
        return game.describe(game.view(before, None), step.move, game.view(step.state, None))

    def describe_turn(self, indexes: Sequence[int]) -> str:
        """One seat's moves in a row, if the game has words for them together."""
        states = self._state_before(indexes[0]), self.steps[indexes[-1]].state
        before, after = (self.game.view(state, None) for state in states)
        return self.game.describe_turn(before, [self.steps[i].move for i in indexes], after)

    def record(self) -> dict[str, Any]:
        """The match as plain JSON data. See docs/records.md."""
        record = {
            # The lowest format that can hold this match, so that older releases can read it.
            "format": self.ending.record_format if self.ending else 1,
            "game": self.name,
            "options": dict(self.options),
            "seed": self.seed,
            "setup": _as_json_data(self.setup),
            "moves": self.moves,
            "times": [step.took for step in self.steps] if self.control else [],
            "used": self.used,
            "chained": [index for index, step in enumerate(self.steps) if step.chained],
            "early": list(self.early),
            "ending": self.ending._asdict() if self.ending else None,
            "aids": sorted(self.aids),
            "hinted": sorted(self.hinted),
            "date": self.date,
        }
        if self.full_names:
            record["full_names"] = list(self.full_names)
        if self.is_retry:
            record["retry"] = True
        return record

    def _is_mid_turn(self, state: Any) -> bool:
        return self.game.is_mid_turn(self.game.view(state, None))

    def _state_before(self, index: int) -> Any:
        return self.steps[index - 1].state if index else self.start

    def _state_for(self, seat: int | None) -> Any:
        """The state as `seat` has it: with the preparations that it made out of turn."""
        state = self.state
        if seat is None or seat == self.turn:
            return state
        for move in self.early:
            state = self.game.apply(self.game.prepare(state, seat), move)
        prepared = self.game.prepare(state, seat)
        return state if prepared is None else prepared

    def _chance(self, seat: int, purpose: str) -> Random:
        return Random(f"{self.seed} {seat} {purpose} {len(self.steps)}")

    def _check_playing(self) -> None:
        if self.outcome:
            raise IllegalMove("The game is over.")


def _as_json_data(data: Any) -> Any:
    """A deep copy, with a list for each tuple."""
    if isinstance(data, dict):
        return {key: _as_json_data(value) for key, value in data.items()}
    return [_as_json_data(item) for item in data] if isinstance(data, list | tuple) else data
