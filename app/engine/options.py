"""A game's options. The form, the flags and their validation are all made from these."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from .clock import time_control
from .levels import TOP_RANK, level_names
from .spelling import tidied
from .text import clean_name, listed, quoted, whole_number

Options = Mapping[str, str]

MAX_VALUE_LENGTH = 200


class Option(NamedTuple):
    """One setting of a game, such as its level: the values that it takes, and how it is asked
    for."""

    name: str
    label: str
    choices: tuple[str, ...]
    """The first is the default."""
    check: Callable[[str], str] | None = None
    """Admits values beyond the choices: returns the value tidied, or raises ValueError."""
    place: Literal["form", "question", "flag"] = "form"
    about: str = ""
    notes: tuple[str, ...] = ()
    """A line on each choice. A question with notes is a numbered list, with a default."""
    refusal: str = ""
    applies: Callable[[Options], bool] = lambda options: True
    scale: tuple[str, ...] = ()
    """Every value, lowest first, where each may also be given by its number from 1."""
    check_with_others: Callable[[Options], None] = lambda options: None
    """Gets every option's value, and raises ValueError if they do not go together."""

    def choice_for(self, text: str) -> str | None:
        for typed in (text.lower(), tidied(text).lower()):
            for choice in self.choices:
                if choice.lower() == typed:
                    return choice
        return None

    def read(self, value: object) -> str:
        """The value in its standard spelling, or the default for None. Raises ValueError."""
        if value is None:
            return self.choices[0]
        parts = value if isinstance(value, list | tuple) else [value]
        text = ",".join(map(str, parts)).strip()
        if len(text) > MAX_VALUE_LENGTH:
            raise ValueError(
                f"The {self.name} is too long: the most is {MAX_VALUE_LENGTH} letters."
            )
        if (choice := self.choice_for(text)) is not None:
            return choice
        number = whole_number(tidied(text))
        if number and number <= len(self.scale):
            return self.scale[number - 1]
        if self.check:
            return self.check(text)
        cause = self.refusal or f"{quoted(text)} is not a choice for {self.name}"
        numbers = f", or a number from 1 to {len(self.scale)}" if self.scale else ""
        raise ValueError(f"Sorry, {cause}: type {listed(self.choices)}{numbers}.")


def _check_clock(text: str) -> str:
    tidy = "+".join(part.strip() for part in tidied(text).split("+"))
    time_control(tidy)
    return tidy


def _check_names(text: str) -> str:
    names = text.split(",")
    if len(names) > 2:
        raise ValueError("Give at most two names, with a comma between them.")
    return ",".join(clean_name(name) if name.strip() else "" for name in names)


PLAYERS = Option(
    "players",
    "Players",
    ("1", "2", "online"),
    about="1 plays the computer, 2 share this keyboard, and online invites a friend.",
    refusal="incorrect number of players",
)
LEVEL = Option(
    "level",
    "Level",
    ("medium", "easy", "hard"),
    applies=lambda options: options["players"] == "1",
    scale=level_names(TOP_RANK),
)
NAMES = Option(
    "names",
    "Names",
    ("",),
    _check_names,
    about="Your name, then a comma and the other player's, as in: Ann, Bob",
    applies=lambda options: options["players"] != "1",
)
FIRST = Option("first", "Starts", ("me", "other"))
CLOCK = Option(
    "clock",
    "Clock",
    ("off", "1", "3+2", "5", "10"),
    _check_clock,
    about="Minutes for each player. 3+2 gives 3 minutes, and adds 2 seconds a move.",
)
FOR_TWO = (PLAYERS, LEVEL, NAMES, FIRST, CLOCK)


def read_options(known: tuple[Option, ...], given: Mapping[str, object]) -> dict[str, str]:
    """Every option's value: the one given, validated, or else the default."""
    names = [option.name for option in known]
    for name in given:
        if name not in names:
            raise ValueError(
                f"This game has no option {quoted(name)}. It has {listed(names, 'and')}."
            )
    values = {option.name: option.read(given.get(option.name)) for option in known}
    for option in known:
        option.check_with_others(values)
    return values
