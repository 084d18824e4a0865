"""The computer's levels. Each has a rank, from 1 to the game's `top_rank`, and three have names."""

from random import Random

from .terms import Setting, Thinking

TOP_RANK = 8


def _named_ranks(top: int) -> dict[str, int]:
    return {"easy": 1, "medium": top // 2 + 1, "hard": top}


def level_names(top: int) -> tuple[str, ...]:
    """The name of each level, lowest first: easy, 2, 3, 4, medium, 6, 7, hard."""
    names = {rank: name for name, rank in _named_ranks(top).items()}
    return tuple(names.get(rank, str(rank)) for rank in range(1, top + 1))


def label(level: str) -> str:
    """A level as it is shown, and as scores are stored: easy, level 2, level 3."""
    return f"level {level}" if level.isdigit() else level


def rank_of(level: str, top: int) -> int:
    """The rank of a level that is given by its name, number or label. 0 if there is none."""
    numbers = {str(rank): rank for rank in range(1, top + 1)}
    return (numbers | _named_ranks(top)).get(level.removeprefix("level "), 0)


def ladder(*settings: Setting) -> dict[str, Setting]:
    """A game's settings, given weakest first, as a dictionary by the name of their level."""
    return dict(zip(level_names(len(settings)), settings, strict=True))


def thinking_at(rank: int, top: int, chance: Random) -> Thinking:
    """What the computer is given for one move at this rank.

    A game may know only easy, medium and hard. So a rank between two of these plays as one or the
    other, by chance: the nearer it is to the upper one, the more often.
    """
    exact_level = level_names(top)[rank - 1]
    named = _named_ranks(top)
    if exact_level in named:
        return Thinking(exact_level, chance, exact_level=exact_level)
    lower, upper = ("easy", "medium") if rank < named["medium"] else ("medium", "hard")
    level = upper if chance.randrange(named[lower], named[upper]) < rank else lower
    return Thinking(level, chance, exact_level=exact_level)
