"""The games that the checks play, and how a check fails."""

from collections.abc import Iterator
from itertools import islice, product
from random import Random

from ...engine.match import Match
from ...engine.options import FOR_TWO
from ...games import find_game, new_match

LONGEST_GAME = 6000
MOST_VARIANTS = 24
SHARED = {option.name for option in FOR_TWO}


class Breach(AssertionError):
    """A game has broken the contract."""


def require(condition: object, fault: str, match: Match | None = None) -> None:
    if not condition:
        raise Breach(f"{fault} {whereabouts(match)}" if match else fault)


def whereabouts(match: Match) -> str:
    if not match.steps:
        return "(At the start.)"
    return f"(After move {len(match.steps)}: {', '.join(match.moves[-6:])}.)"


def variants(name: str) -> list[dict[str, str]]:
    """Every mix of the game's own choices, or a sample that begins with the defaults."""
    own = [option for option in find_game(name).own_options if option.name not in SHARED]
    choices = product(*(option.choices for option in own))
    default, *others = (
        {option.name: value for option, value in zip(own, values, strict=True)}
        for values in choices
    )
    return [default, *Random(0).sample(others, min(len(others), MOST_VARIANTS - 1))]


def random_game(name: str, seed: int, **options: str) -> Iterator[Match]:
    """Yields the match before each move, and once more at the end."""
    match, chance = new_match(name, seed, **options), Random(seed)
    while not match.outcome:
        moves = match.legal_moves()
        require(moves, "There is no legal move, yet no outcome. Offer one, such as pass.", match)
        require(len(match.steps) < LONGEST_GAME, "A random game does not end.", match)
        yield match
        if not match.outcome:
            match.commit(match.turn, [chance.choice(moves)])
    yield match


def positions(name: str, seed: int, most: int) -> Iterator[Match]:
    """The first positions of a random game that have a move to make."""
    return (match for match in islice(random_game(name, seed), most) if not match.outcome)
