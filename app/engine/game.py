"""What a game provides. See docs/adding-a-game.md."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from .options import CLOCK, FOR_TWO, Option, Options
from .picture import Look, Picture


class IllegalMove(ValueError):
    """A refusal, worded for the player."""


class Taken(IllegalMove):
    """The place named is used up, so the first part of the move must be asked again too."""


class Incomplete(IllegalMove):
    """The start of a move. The console keeps `chosen` and asks for what is `wanted`."""

    def __init__(self, message: str, chosen: str, wanted: str, choices: Sequence[str] = ()):
        super().__init__(message)
        self.chosen = chosen
        self.wanted = wanted
        self.choices = choices


class Outcome(NamedTuple):
    winner: int | None
    reason: str
    score: int | None = None


class Thinking(NamedTuple):
    """All that a computer player has besides its view."""

    level: str
    chance: Random
    out_of_time: Callable[[], bool] = lambda: False


class Story(NamedTuple):
    """A screen before the set-up, which waits for the player."""

    heading: str
    lines: tuple[str, ...]
    line_by_line: bool = False


class Transcript(NamedTuple):
    """What a game needs to write a match down in its own notation."""

    start: Any
    moves: Sequence[str]
    names: Sequence[str]
    outcome: Outcome | None


class HasTurn(Protocol):
    @property
    def turn(self) -> int: ...


State = TypeVar("State", bound=HasTurn)
View = TypeVar("View")


class Game(ABC, Generic[State, View]):
    """Rules over immutable states, with no I/O, clock or global randomness."""

    rules: str
    """A few lines."""
    more_rules: str = ""
    how_to_move: str
    seats: int = 2
    own_options: tuple[Option, ...] = ()
    logo: str = ""
    stories: tuple[Story, ...] = ()
    has_secrets: bool = False
    """One seat knows what another may not, so two at a keyboard hand it over."""
    has_chance: bool = False
    """Chance has chosen what nobody may know yet, such as the rolls to come."""
    for_score: bool = False
    """Counts a score, and neither wins nor losses."""
    notation: str = ""
    """The command, and file ending, for `transcribe`."""

    @property
    def options(self) -> tuple[Option, ...]:
        """A game's own option replaces a shared one of the same name."""
        shared = FOR_TWO if self.seats == 2 else (CLOCK,)
        return tuple({option.name: option for option in shared + self.own_options}.values())

    @property
    def hides_something(self) -> bool:
        """So a record waits for the end, and an undo counts as help."""
        return self.has_secrets or self.has_chance

    def setup(self, options: Options, chance: Random) -> Any:
        """What chance chooses before play, as JSON data. The record keeps it."""
        return None

    @abstractmethod
    def start(self, options: Options, setup: Any) -> State:
        """Raises ValueError if `setup`, which may come from a file, is not valid."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """What `seat` may know. None is a spectator."""

    @abstractmethod
    def legal_moves(self, view: View) -> list[str]: ...

    @abstractmethod
    def parse(self, view: View, text: str) -> str:
        """The legal move that `text` means. Raises IllegalMove with the cause."""

    @abstractmethod
    def apply(self, state: State, move: str) -> State: ...

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    @abstractmethod
    def picture(self, view: View, look: Look) -> Picture: ...

    @abstractmethod
    def suggest(self, view: View, thinking: Thinking) -> str: ...

    def reveal(self, state: State, seat: int | None) -> View:
        """The view once the game is over, when nothing need be hidden."""
        return self.view(state, seat)

    def sides(self, options: Options) -> tuple[str, ...]:
        """What each seat plays, such as White and Black."""
        return ("",) * self.seats

    def prompt(self, view: View) -> str:
        return "move"

    def parse_rest(self, view: View, chosen: str, text: str) -> str:
        """Like `parse`, for the answer that follows an Incomplete."""
        return self.parse(view, f"{chosen} {text}")

    def shortcuts(self, view: View) -> Sequence[str]:
        """Words on offer now that `expand` turns into moves."""
        return ()

    def expand(self, view: View, shortcut: str, chance: Random) -> list[str]:
        raise NotImplementedError

    def spell(self, view: View, move: str) -> str:
        """`move` as a player would write it. `parse` must take it back."""
        return move

    def describe(self, before: View, move: str, after: View) -> str:
        """The move in words, to follow a name. The views are a spectator's."""
        return "made a move" if self.has_secrets else f"played {self.spell(before, move)}"

    def prepare(self, state: State, seat: int) -> State | None:
        """If `seat` has private moves to make before play, `state` with that seat to move."""
        return None

    def forfeit(self, state: State, seat: int, reason: str) -> Outcome:
        """The result when `seat` resigns or runs out of time."""
        return Outcome(1 - seat if self.seats == 2 else None, reason)

    def division(self, options: Options) -> str:
        """The heading that a solo game's results are counted under."""
        return ""

    def transcribe(self, transcript: Transcript) -> str:
        raise NotImplementedError


AnyGame = Game[Any, Any]
