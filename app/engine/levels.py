"""The computer's levels. Each has a rank, from 1 to the game's `top_rank`, and three have names."""

from random import Random

from .terms import Setting, Thinking

TOP_RANK = 8


def _named_ranks(top: int) -> dict[str, int]:
    return {"easy": 1, "medium": top // 2 + 1, "hard": top}


def level_names(top: int) -> tuple[str, ...]:
    """Lowest first: easy, 2, 3, 4, medium, 6, 7, hard."""
    names = {rank: name for name, rank in _named_ranks(top).items()}
    return tuple(names.get(rank, str(rank)) for rank in range(1, top + 1))


def label(level: str) -> str:
    """As it is shown, and as scores are filed: easy, level 2, level 3."""
    return f"level {level}" if level.isdigit() else level


def rank_of(level: str, top: int) -> int:
    """For a level given by its name, its number or its label. 0 if there is no such level."""
    numbers = {str(rank): rank for rank in range(1, top + 1)}
    return (numbers | _named_ranks(top)).get(level.removeprefix("level "), 0)


def ladder(*settings: Setting) -> dict[str, Setting]:
    """Files a game's settings, lowest first, under the names of their levels."""
    return dict(zip(level_names(len(settings)), settings, strict=True))


def thinking_at(rank: int, top: int, chance: Random) -> Thinking:
    """Between two named levels, chance picks one for each move, so three levels make a ladder."""
    rung, named = level_names(top)[rank - 1], _named_ranks(top)
    if rung in named:
        return Thinking(rung, chance, rung=rung)
    lower, upper = ("easy", "medium") if rank < named["medium"] else ("medium", "hard")
    level = upper if chance.randrange(named[lower], named[upper]) < rank else lower
    return Thinking(level, chance, rung=rung)
