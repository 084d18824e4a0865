"""What goes into the store and comes out: plain data, since it also crosses the channel.

A *role* is 0 for the player who started a game, and 1 for the friend who joined it.
"""

from typing import TypedDict


class Result(TypedDict):
    role: int
    division: str
    result: str
    """won, lost, drawn or scored."""
    score: int | None
    assisted: bool


class Draft(TypedDict):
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
    waiting_for: int | None
    results: list[Result]
    document: str


class Saved(TypedDict):
    id: str
    revision: int
    writer: str
    code: str | None
    role: int | None
    """None for a spectator."""
    present: list[bool]
    """By role. It has one item until the friend joins."""
    now: float
    document: str


class Summary(TypedDict):
    id: str
    game: str
    caption: str
    moves: int
    your_turn: bool
    online: bool


class Tally(TypedDict):
    game: str
    division: str
    assisted: bool
    played: int
    won: int
    lost: int
    drawn: int
    best: int | None
