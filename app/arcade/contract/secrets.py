"""Checks that a view, which is all that the computer gets, holds no more than a player sees."""

from collections.abc import Iterator, Mapping
from random import Random

from ...engine.match import Match
from ...engine.picture import Look
from ...games import new_match
from .trials import require

DEALS = 60
DEALS_WITH_PREPARATION = 4
SETUPS = 8
SMALLEST_SEED = 2**16
"""A number this large in a game's setup is taken to be a seed."""
ADVICE = "Subclass Game, and leave it out of what `view` returns."


def a_view_holds_no_more_than_its_picture_shows(name: str) -> None:
    """Two matches whose pictures look alike to a seat must give that seat the same view."""
    game = new_match(name, 0).game
    for seat in (*range(game.seats), None):
        first_to_look: dict[str, Match] = {}
        for match in _deals(name, seat):
            view = match.view(seat)
            looks = repr((match.turn, game.picture(view, Look(seat or 0))))
            twin = first_to_look.setdefault(looks, match)
            who = "A spectator's view" if seat is None else f"The view of seat {seat}"
            require(twin.view(seat) == view, f"{who} holds what is not shown. {ADVICE}")
            is_declared = twin.state == match.state or game.hides_something
            require(is_declared, "Something is hidden, so set `has_chance` or `has_secrets`.")


def a_view_holds_no_seed_or_deck(name: str) -> None:
    """Catches a leak in games where no two matches look alike, as with a hand of cards."""
    matches = [new_match(name, seed) for seed in range(SETUPS)]
    game = matches[0].game
    if game.hides_something and any(match.setup != matches[0].setup for match in matches):
        for seat in (*range(game.seats), None):
            leaks = all(_holds(match.view(seat), match.setup) for match in matches)
            require(not leaks, f"A view holds what `setup` drew. {ADVICE}")


def _deals(name: str, seat: int | None) -> Iterator[Match]:
    """Matches as play begins, which differ in what chance and the other seat chose."""
    for seed in range(DEALS_WITH_PREPARATION if new_match(name, 0).preparing else DEALS):
        match, own, others = new_match(name, seed), Random("own"), Random(seed)
        while match.preparing:
            chance = own if match.turn == seat else others
            match.commit(match.turn, [chance.choice(match.legal_moves())])
        yield match


def _holds(view: object, setup: object) -> bool:
    """Whether the view has all of `setup`, a seed from it, or most of its list in order."""
    seeds = [part for part in _parts(setup, set()) if type(part) is int and part >= SMALLEST_SEED]
    for part in _parts(view, set()):
        if isinstance(part, Random) or (isinstance(part, int | str) and part in (setup, *seeds)):
            return True
        if isinstance(setup, list) and isinstance(part, list | tuple):
            runs = (setup[start : start + len(part)] for start in range(len(setup)))
            if len(part) > len(setup) / 2 and list(part) in runs:
                return True
    return False


def _parts(value: object, seen: set[int]) -> Iterator[object]:
    """The value and everything inside it, however deep. `seen` keeps it from going in circles."""
    if id(value) in seen:
        return
    seen.add(id(value))
    yield value
    if isinstance(value, list | tuple | set | frozenset):
        contents = list(value)
    elif isinstance(value, Mapping):
        contents = list(value.values())
    else:
        contents = list(getattr(value, "__dict__", {}).values())
    for part in contents:
        yield from _parts(part, seen)


CHECKS = (a_view_holds_no_more_than_its_picture_shows, a_view_holds_no_seed_or_deck)
