"""The trial games that the checks play, and the way that a check fails."""

from collections.abc import Iterator
from itertools import islice, product
from random import Random

from ...engine.match import Match
from ...engine.options import FOR_TWO
from ...games import find_game, new_match

LONGEST_GAME = 6000
MOST_VARIANTS = 24
MOVES_QUOTED = 6
SHARED_OPTIONS = {option.name for option in FOR_TWO}


class Breach(AssertionError):
    """A game has failed a check. The message tells its author what to change."""


def require(condition: object, fault: str, match: Match | None = None) -> None:
    """Fails the check unless the condition holds. With a match, it also says where."""
    if not condition:
        raise Breach(f"{fault} {whereabouts(match)}" if match else fault)


def whereabouts(match: Match) -> str:
    """How far a match has got, so that a game's author can find the same position."""
    if not match.steps:
        return "(At the start.)"
    return f"(After move {len(match.steps)}: {', '.join(match.moves[-MOVES_QUOTED:])}.)"


def variants(name: str) -> list[dict[str, str]]:
    """Each mix of the game's own options, the defaults first. Of very many, only a sample."""
    own = [option for option in find_game(name).own_options if option.name not in SHARED_OPTIONS]
    names = [option.name for option in own]
    mixes = product(*(option.choices for option in own))
    default, *others = [dict(zip(names, values, strict=True)) for values in mixes]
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


def viewers(match: Match) -> list[int | None]:
    """Every seat, and then None, which stands for a spectator."""
    return [*range(match.game.seats), None]


def positions(name: str, seed: int, most: int) -> Iterator[Match]:
    """The first `most` positions of a random game, without the one in which it is over."""
    return (match for match in islice(random_game(name, seed), most) if not match.outcome)
