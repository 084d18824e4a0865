"""Checks that a view, which is all that the computer gets, holds no more than a player sees."""

from collections.abc import Iterator, Mapping
from random import Random

from ...engine.match import Match
from ...engine.picture import Look
from ...games import new_match
from .trials import require

DEALS, DEALS_WITH_PREPARATION = 60, 4
SMALLEST_SEED = 2**16
ADVICE = "Subclass Game, and leave it out of what `view` returns."


def a_view_holds_no_more_than_its_picture_shows(name: str) -> None:
    """Two deals that look alike to a seat must give it the same view."""
    game = new_match(name, 0).game
    for seat in (*range(game.seats), None):
        seen: dict[str, Match] = {}
        for match in _deals(name, seat):
            view = match.view(seat)
            twin = seen.setdefault(repr((match.turn, game.picture(view, Look(seat or 0)))), match)
            who = "A spectator's view" if seat is None else f"The view of seat {seat}"
            require(twin.view(seat) == view, f"{who} holds what is not shown. {ADVICE}")
            is_declared = twin.state == match.state or game.hides_something
            require(is_declared, "Something is hidden, so set `has_chance` or `has_secrets`.")


def a_view_holds_no_seed_or_deck(name: str) -> None:
    """For games in which no two deals look alike, as with a hand of cards."""
    matches = [new_match(name, seed) for seed in range(8)]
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
    if id(value) in seen:
        return
    seen.add(id(value))
    yield value
    inner = value if isinstance(value, Mapping) else getattr(value, "__dict__", {})
    for part in value if isinstance(value, list | tuple | set | frozenset) else inner.values():
        yield from _parts(part, seen)


CHECKS = (a_view_holds_no_more_than_its_picture_shows, a_view_holds_no_seed_or_deck)
