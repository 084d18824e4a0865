"""All the arcade's timekeeping: whose clock runs, what a turn has taken, and when time is up.

At one keyboard the time is counted here. Between friends the store's time decides, and it is
counted on here between one answer from the store and the next. `store/heartbeat.py` takes outages
off the store's time.
"""

from collections.abc import Callable

from ...engine.match import Match
from ...store.models import LAPSE_SECONDS, Timing
from . import seating
from .document import FIRST_RELEASE, SECOND_RELEASE, Document

MILLISECONDS = 1000
EXCUSED_SECONDS = 8
"""The most time in one turn that is refunded for a slow store or a slow screen."""
GRACE_SECONDS = 12
"""A player who is present reports their own loss on time. Others allow this long for a save."""


def is_timed_online(match: Match) -> bool:
    return bool(match.control) and seating.players(match) == "online"


def runs_online(document: Document, has_friend: bool) -> bool:
    """Whether the store should be timing the player to move.

    A player's first move is not timed, and nor is any until they have seen that the game is on.
    """
    match = document.match
    if not (is_timed_online(match) and has_friend) or match.outcome or match.preparing:
        return False
    return match.has_played(match.turn) and match.turn not in document.unaware


def unaware_seats(document: Document, is_starter_here: bool) -> frozenset[int]:
    """`Document.unaware`, or the best guess at it if an earlier release wrote the document."""
    match = document.match
    if not is_timed_online(match):
        return frozenset()
    if document.written_by == FIRST_RELEASE:
        # Its servers leave no sign of when they stopped, and cannot read this release's moves.
        return frozenset({0, 1})
    starter, friend = seating.seat_of(match, 0), seating.seat_of(match, 1)
    if document.written_by == SECOND_RELEASE and not (is_starter_here or match.has_played(friend)):
        return frozenset({starter})
    return document.unaware


def seconds_left(match: Match) -> float:
    """The seconds on the clock of the player to move."""
    return match.clocks[match.turn] / MILLISECONDS


def is_cut_off(timing: Timing, now: float) -> bool:
    """Whether the host of the player to move has lost touch with the store, so that they wait."""
    last_heartbeat = timing["last_heartbeat"]
    if last_heartbeat is None:
        return False
    return now - max(last_heartbeat, timing["since"]) > LAPSE_SECONDS


def time_used(match: Match, timing: Timing, now: float) -> int:
    """The milliseconds that the turn has taken, by the store's time."""
    until = now
    if is_cut_off(timing, now):
        until = timing["last_heartbeat"] or now
    return match.used + max(round((until - timing["since"]) * MILLISECONDS), 0)


def has_flag_fallen(match: Match, timing: Timing, now: float) -> bool:
    """Whether the player to move is out of time. Only time up to the last heartbeat counts."""
    deadline = timing["since"] + seconds_left(match)
    if timing["here_since"] is not None and timing["here_since"] < deadline:
        deadline += GRACE_SECONDS
    return (timing["last_heartbeat"] or now) >= deadline


def turn_key(match: Match) -> object:
    """A value that tells one turn from the next, and from the same one taken back."""
    last_move = match.steps[-1].move if match.steps else ""
    return len(match.steps), last_move, match.ending


class TurnTimer:
    """A stopwatch for the turn that is being played."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._counted = 0
        self._started: float | None = None
        self._last_turn: object = None
        """The turn that the match was at when the store last answered."""

    @property
    def is_running(self) -> bool:
        return self._started is not None

    @property
    def milliseconds(self) -> int:
        started = self._started  # Read once, since a signal handler may change it.
        if started is None:
            return self._counted
        return self._counted + round((self._clock() - started) * MILLISECONDS)

    def set(self, milliseconds: int, *, running: bool = False) -> None:
        self._counted, self._started = milliseconds, self._clock() if running else None

    def run(self, running: bool) -> None:
        """Starts or stops it, and keeps what it has counted."""
        if running != self.is_running:
            self.set(self.milliseconds, running=running)

    def follow_store(
        self, match: Match, timing: Timing | None, now: float, *, is_own_turn: bool
    ) -> None:
        """Sets the stopwatch by the store's answer. `timing` is None if no clock runs."""
        last_turn, self._last_turn = self._last_turn, turn_key(match)
        if timing is None:
            self.set(match.used)
            return
        if has_flag_fallen(match, timing, now):
            self.set(match.used + match.clocks[match.turn])
            return
        used = time_used(match, timing, now)
        if is_own_turn and last_turn is not None:
            # What passed before this screen had the board, or while it waited, is refunded.
            counted_here = self.milliseconds if last_turn == turn_key(match) else match.used
            used -= min(max(used - counted_here, 0), EXCUSED_SECONDS * MILLISECONDS)
        self.set(used, running=not is_cut_off(timing, now))
