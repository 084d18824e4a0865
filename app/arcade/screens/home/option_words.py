"""A game's options in a player's words, for the form that the browser draws."""

from ....engine.game import AnyGame
from ....engine.options import Option, Options
from ...matches.seating import names_by_role

LABELS = {"players": "Play against", "first": "Who starts"}
OPPONENTS = {"1": "Computer", "2": "Same device", "online": "Friend by link"}
LEVEL_NOTES = (
    "for learning the game",
    "makes many mistakes",
    "makes fewer mistakes",
    "a casual opponent",
    "a steady opponent",
    "a careful opponent",
    "tough to beat",
    "plays its very best",
)
"""For a game with no notes of its own, so they must be true of any game's levels."""


def drawn_label(option: Option) -> str:
    return LABELS.get(option.name, option.label)


def drawn_choice(option: Option, choice: str, values: Options) -> str:
    """The words on a choice's button. `values` holds what has been chosen for every option."""
    if option.name == "players":
        return OPPONENTS.get(choice, choice)
    if option.name == "first" and choice in ("me", "other"):
        me, other = _who_may_start(values)
        return me if choice == "me" else other
    if choice in option.scale:
        return str(option.scale.index(choice) + 1)
    if option.name == "clock" and choice.isdigit():
        return f"{choice} min"
    return choice.capitalize()


def _who_may_start(values: Options) -> tuple[str, str]:
    players = values.get("players", "1")
    if players == "2":  # Both are reading the form, so neither is "Me".
        return names_by_role(values.get("names", "").split(","), players)
    return "Me", "Computer" if players == "1" else "Friend"


def note_on(game: AnyGame, option: Option, value: str) -> str:
    """What the option's value means, in a few words, or nothing."""
    if option.name == "level" and value in option.scale:
        index, top = option.scale.index(value), len(option.scale)
        notes = game.level_notes if len(game.level_notes) == top else LEVEL_NOTES
        note = notes[round(index * (len(notes) - 1) / max(top - 1, 1))]
        return f"{index + 1} of {top}: {note}"
    if option.name == "clock" and "+" in value:
        minutes, _, seconds = value.partition("+")
        return f"{minutes} min, plus {seconds} s a move"
    return option.about if option.name not in LABELS and not option.check else ""
