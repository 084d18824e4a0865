"""What a game may add to the seven functions of `Game`, grouped by the need for it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic

from .judgement import Effort, Judge, Judgement, Line
from .levels import TOP_RANK, level_names
from .options import CLOCK, FOR_TWO, LEVEL, Option, Options
from .terms import Outcome, State, Story, Transcript, View


class Seating:
    """The part of a game that says how many play, and what options they choose before it."""

    seats: int = 2
    top_rank: int = TOP_RANK
    """How many levels the computer has: 3 or more."""
    level_notes: tuple[str, ...] = ()
    """For the form: what the computer is like at each level, weakest first."""
    move_noun: str = "move"
    """What a list of games calls one move, as in "3 shots"."""
    own_options: tuple[Option, ...] = ()
    sample_options: ClassVar[Mapping[str, str]] = {}
    """For the match that the small board on the menu is taken from."""

    @property
    def level_option(self) -> Option:
        return LEVEL._replace(scale=level_names(self.top_rank))

    @property
    def options(self) -> tuple[Option, ...]:
        """All of the game's options. One of its own replaces a shared one of the same name."""
        shared = (*FOR_TWO, self.level_option) if self.seats == 2 else (CLOCK,)
        return tuple({option.name: option for option in shared + self.own_options}.values())

    def sides(self, options: Options) -> tuple[str, ...]:
        """What each seat plays, such as White and Black."""
        return ("",) * self.seats


class Hiding(ABC, Generic[State, View]):
    """The part of a game that deals with chance and secrets. An `OpenGame` needs only `setup`."""

    has_secrets: bool = False
    """One seat knows what another may not, so two people at one keyboard take turns to look."""
    has_chance: bool = False
    """Chance has chosen what nobody may know yet, such as the rolls to come."""

    @property
    def hides_something(self) -> bool:
        """If it does, its record cannot be had until the end, and an undo counts as help."""
        return self.has_secrets or self.has_chance

    def setup(self, options: Options, chance: Random) -> Any:
        """What chance chooses before play, as JSON data. The record keeps it."""
        return None

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """What `seat` may know. None is a spectator. It is abstract, so nothing leaks unasked."""

    def reveal(self, state: State, seat: int | None) -> View:
        """The view once the game is over, when nothing need be hidden."""
        return self.view(state, seat)

    def prepare(self, state: State, seat: int) -> State | None:
        """If `seat` has private moves to make before play, `state` with that seat to move."""
        return None


class Asking(Generic[View]):
    """The part of a game that says how a move is asked for: its prompt, steps and buttons."""

    parse: Callable[[View, str], str]

    def prompt(self, view: View) -> str:
        return "move"

    def parse_rest(self, view: View, chosen: str, text: str) -> str:
        """Like `parse`, for the answer that follows an Incomplete."""
        return self.parse(view, f"{chosen} {text}")

    def shortcuts(self, view: View) -> Sequence[str]:
        """The buttons on offer now: moves such as pass, or words for `expand`."""
        return ()

    def expand(self, view: View, shortcut: str, chance: Random) -> list[str]:
        """The moves that a shortcut stands for."""
        return [self.parse(view, shortcut)]

    def is_mid_turn(self, view: View) -> bool:
        """Whether the last move left its turn unfinished, as in a salvo. The view is a
        spectator's."""
        return False


class Wording(Generic[View]):
    """The part of a game that puts its rules and its moves into words."""

    more_rules: str = ""
    logo: str = ""
    stories: tuple[Story, ...] = ()
    notation: str = ""
    """The command, and file ending, for `transcribe`."""
    position_notation: str = ""
    """The command for `write_position`."""
    has_secrets: bool

    def spell(self, view: View, move: str) -> str:
        """`move` as a player would write it. `parse` must take it back."""
        return move

    def describe(self, before: View, move: str, after: View) -> str:
        """The move in words, to follow a name. The views are a spectator's."""
        return "made a move" if self.has_secrets else f"played {self.spell(before, move)}"

    def describe_turn(self, before: View, moves: Sequence[str], after: View) -> str:
        """A turn of several moves, in words. If this is empty, each is described by itself."""
        return ""

    def first_move_number(self, view: View) -> int:
        """The number that the list of moves starts from. The view is a spectator's, of the
        start."""
        return 1

    def write_position(self, view: View) -> str:
        raise NotImplementedError

    def transcribe(self, transcript: Transcript) -> str:
        raise NotImplementedError


class Judging(Generic[View]):
    """The part of a game that says how good moves are, and why, for hints and reviews."""

    winning_word: str = "win"
    """A noun and a verb, for reasons such as "It mates in two"."""
    is_won_by_count: bool = False
    """A count at the end decides the game, so no reason speaks of a quick win or a slow loss."""

    def judge_moves(
        self, view: View, moves: Collection[str] = (), effort: Effort | None = None
    ) -> Judgement | None:
        """The best move for the seat to move, whose view this is, with its score and those of the
        legal `moves`. The same question always gets the same answer, unless `effort` is cut short.

        None where the game cannot say, as of placing a ship. The game must not be over.
        """
        return None

    def material(self, view: View, seat: int) -> Sequence[tuple[str, int]]:
        """The name and worth of each of the seat's pieces, so that a reason can name one."""
        return ()

    def merit(self, line: Line) -> str:
        """What is good about the line's first move, in the game's own words: "takes a corner".

        Say only what the line or the board shows, and otherwise nothing.
        """
        return ""

    def fault(self, line: Line) -> str:
        """Like `merit`, for a move that has been judged an error: "gives up a corner"."""
        return ""

    def was_hit(self, view: View, move: str) -> bool | None:
        """Whether a move that is judged by its odds came off. `view` is `reveal`'s, at the end."""
        return None

    def outside_judge(self, *, searches_path: bool) -> Judge | None:
        """A better judge for a review, if one is set up or, with `searches_path`, installed."""
        return None


class Scoring(Generic[State]):
    """The part of a game that says how results are reached and counted, beyond `outcome`."""

    for_score: bool = False
    """Counts a score, and neither wins nor losses."""
    seats: int

    def forfeit(self, state: State, seat: int, reason: str) -> Outcome:
        """The result when `seat` resigns or runs out of time."""
        return Outcome(1 - seat if self.seats == 2 else None, reason)

    def division(self, options: Options) -> str:
        """The heading that a solo game's results are counted under."""
        return ""
