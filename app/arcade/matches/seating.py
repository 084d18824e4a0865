"""Who sits where, and what they are called.

A *seat* is a side of the game: seat 0 moves first. A *role* is a person: role 0 set the game up,
and role 1 is their opponent.
"""

from ...engine.levels import label
from ...engine.match import Match
from ...engine.options import Options
from ...engine.spelling import tidied

COMPUTER = "Computer"
YOU = "You"


def players(match: Match) -> str:
    """Who plays: "1" person, "2" at one keyboard, or two friends "online"."""
    return match.options.get("players", "1")


def seat_of(match: Match, role: int) -> int:
    """Role 0 has seat 0, unless they let the other start."""
    return 1 - role if match.options.get("first") == "other" else role


def role_of(match: Match, seat: int) -> int:
    return seat_of(match, seat)  # Seats and roles are either the same or swapped.


def with_sides_swapped(options: Options) -> Options:
    return {**options, "first": "other" if options["first"] == "me" else "me"}


def is_computer(match: Match, seat: int) -> bool:
    return players(match) == "1" and role_of(match, seat) == 1


def given_names(match: Match) -> list[str]:
    """The names that the players typed, by role. One who gave none has an empty name."""
    return _two_names(match.options.get("names", "").split(","))


def set_name(match: Match, role: int, name: str) -> None:
    given = given_names(match)
    given[role] = name
    match.rename(given)


def names(match: Match, lone_player: str = YOU) -> tuple[str, ...]:
    """What to call each seat. `lone_player` is for an unnamed player with no human opponent."""
    if match.full_names:
        return match.full_names
    first, second = given_names(match)
    if players(match) == "1":
        by_role = (first or lone_player, COMPUTER)
    else:
        by_role = (first or "Player 1", second or "Player 2")
    return tuple(by_role[role_of(match, seat)] for seat in range(match.game.seats))


def caption(match: Match) -> str:
    """A few words that tell this match from others of its game: the level, or the names."""
    if match.game.seats == 1:
        return match.game.division(match.options)
    return label(match.options["level"]) if players(match) == "1" else " v ".join(names(match))


def check_options(options: Options) -> None:
    """Raises ValueError if the names do not suit the number of players.

    Call it after a change to any option, since a name that suits two players may not suit one.
    """
    for role in (0, 1):
        check_name(options.get("names", "").split(","), role, options.get("players", "1"))


def check_name(given: list[str], role: int, players: str) -> None:
    """Raises ValueError if that role's name would make the screen's words ambiguous."""
    by_role = names_by_role(given, players)
    if _alike(by_role[role], YOU):
        raise ValueError("A name cannot be You: the screen uses that for whoever is reading.")
    if _alike(*by_role):
        raise ValueError(f"The other player is called {by_role[1 - role]}: the names must differ.")


def names_by_role(given: list[str], players: str) -> tuple[str, str]:
    """What to call the two players, with a stand-in for any name that was not given."""
    first, second = _two_names(given)
    return first or "Player 1", COMPUTER if players == "1" else second or "Player 2"


def _two_names(given: list[str]) -> list[str]:
    return [given[0], given[1] if len(given) > 1 else ""]


def _alike(one: str, other: str) -> bool:
    return tidied(one).casefold() == tidied(other).casefold()
