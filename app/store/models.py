"""What goes into the store and comes out. It is plain data, since it also crosses the channel.

A *role* is 0 for the player who started a game, and 1 for the friend who joined it. A *host* is a
web server, or a terminal's own process, that makes store calls for players.
"""

from typing import Any, TypedDict

LAPSE_SECONDS = 2.5
"""A host sends the store a heartbeat every second. After this long without one, it is cut off."""
YOUR_MOVE = "your move"


class Result(TypedDict):
    """How a match ended for one player, as their scores count it."""

    role: int
    division: str
    """The line of the scores that it belongs to, such as a level or "friend"."""
    result: str
    """won, lost, drawn or scored."""
    score: int | None
    assisted: bool
    rank: int
    """How strong the opponent was. A player's highest unaided win is never pruned."""


class RoleSummary(TypedDict):
    """The words that a list of games shows to one of a match's players."""

    opponent: str
    state: str
    """YOUR_MOVE, the result, or nothing."""
    offer: str
    """What the opponent asks, such as "offers a draw"."""


class RunningClock(TypedDict):
    """The clock that a save leaves running, in a game between friends."""

    role: int
    seconds_left: float
    restarts: bool
    """The clock starts with this save. Otherwise it runs on from an earlier one."""


class SaveRequest(TypedDict):
    """A match to write to the store."""

    id: str
    base: int
    """The revision that the writer last read, or 0 for a new match."""
    revision: int
    writer: str
    """A random id for the process that is writing."""
    code: str | None
    """The invitation code, in a game between friends."""
    rematch_of: str | None
    """The id of the match that a rematch takes its players from."""
    game: str
    caption: str
    finished: bool
    moves: int
    summaries: list[RoleSummary]
    length: str
    """How long the game is so far, in its own words: "3 shots"."""
    time_left: str
    """A lone player's clock, such as "4:12", or nothing."""
    results: list[Result]
    running: RunningClock | None
    frees_seat: bool
    restores: bool
    """The referee has dealt with `StoredMatch.was_set_aside`."""
    actions: list[Any]
    """What was done since `base`, in case it must be done again."""
    document: str


class Timing(TypedDict):
    """What the store knows of the clock that is running. All are by the store's time."""

    since: float
    """When the turn began, moved later by any outage."""
    last_heartbeat: float | None
    """From the host of the player to move, if they have one."""
    here_since: float | None
    """When the player to move arrived, if they are at the game."""


class StoredMatch(TypedDict):
    """A match as the store holds it, for one reader."""

    id: str
    revision: int
    code: str | None
    role: int | None
    """The reader's role, or None for a spectator."""
    present: list[bool]
    """Who is at the game, by role. It has one item until the friend joins."""
    timing: Timing | None
    now: float
    created: float
    document: str
    was_set_aside: bool
    """An older server could not read it and marked it damaged, though it is sound."""
    unsaved: list[Any]
    """The reader's actions that were shown, and that the host could not write."""


class Summary(RoleSummary):
    """One line in a player's list of games."""

    id: str
    game: str
    caption: str
    moves: int
    length: str
    """As it was saved, or empty for a game that an earlier release saved."""
    time_left: str
    """As it was saved. It is empty between friends, whose clocks do not wait."""
    is_clock_running: bool
    """This player is using up their time in a game with a friend."""
    finished: bool
    online: bool
    updated: float
    is_friend_waiting: bool
    """A friend has joined, and it is this player's move."""
    is_unseen_result: bool
    """It ended without this player seeing that."""
    needs_referee: bool
    """The line may be out of date: a clock has run out, or the match has just been restored."""
    pruning_warning: str
    """Why it will soon be pruned, as a clause, or nothing."""


class ScoreTally(TypedDict):
    """One line of a player's scores."""

    game: str
    division: str
    assisted: bool
    played: int
    won: int
    lost: int
    drawn: int
    best: int | None
    """The highest score, in a game that has scores."""
    rank: int
    """The strongest opponent that was beaten."""
