"""What goes into the store and comes out: plain data, since it also crosses the channel.

A *role* is 0 for the player who started a game, and 1 for the friend who joined it. A *host* is a
server, or a terminal's own process, that makes store calls for players.
"""

from typing import Any, TypedDict

LAPSE_SECONDS = 2.5
"""A host reports to the store every second. One that has not for this long is cut off."""


class Result(TypedDict):
    role: int
    division: str
    result: str
    """won, lost, drawn or scored."""
    score: int | None
    assisted: bool
    rank: int
    """How strong the opponent was. A player's highest unaided win is never pruned."""


class RoleSummary(TypedDict):
    """What a list of games tells one player."""

    opponent: str
    state: str
    """Such as "your move", or the result."""
    offer: str
    """What the opponent asks, such as "offers a draw"."""


class Running(TypedDict):
    """The clock that a write leaves running."""

    role: int
    seconds_left: float
    restarts: bool
    """A new turn begins with this write."""


class SaveRequest(TypedDict):
    """A match to write."""

    id: str
    base: int
    """The revision that the writer last read, or 0 for a new match."""
    revision: int
    writer: str
    code: str | None
    sequel_of: str | None
    """A rematch takes its players from this match."""
    game: str
    caption: str
    finished: bool
    moves: int
    glances: list[RoleSummary]
    results: list[Result]
    running: Running | None
    frees_seat: bool
    acts: list[Any]
    """What was done since `base`, in case it must be done again."""
    document: str


class Timing(TypedDict):
    """What the store knows of the clock that runs, all by the store's time."""

    since: float
    contact: float | None
    """When the mover's host last reported, if they have one."""
    here_since: float | None


class StoredMatch(TypedDict):
    id: str
    revision: int
    code: str | None
    role: int | None
    """None for a spectator."""
    present: list[bool]
    """By role. It has one item until the friend joins."""
    timing: Timing | None
    now: float
    created: float
    document: str
    unsaved: list[Any]
    """This player's acts that were shown, and that the host could not write."""


class Summary(RoleSummary):
    id: str
    game: str
    caption: str
    moves: int
    finished: bool
    online: bool
    updated: float
    is_unseen_result: bool
    """It ended without this player seeing that."""
    is_overdue: bool
    """Its flag may have fallen, which is for the referee to say."""
    pruning_warning: str
    """Why it will soon be pruned, as a clause, or nothing."""


class Tally(TypedDict):
    game: str
    division: str
    assisted: bool
    played: int
    won: int
    lost: int
    drawn: int
    best: int | None
    rank: int
    """The highest of the games that were won."""
