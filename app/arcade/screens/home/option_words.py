"""A game's options in a player's words, for the form that the browser draws."""

from ....engine.game import AnyGame
from ....engine.options import Option

LABELS = {"players": "Play against", "first": "Who starts"}
CHOICES = {
    "players": {"1": "Computer", "2": "Same device", "online": "Friend by link"},
    "first": {"other": "Opponent"},
}
LEVEL_NOTES = (
    "for learning the game",
    "makes many mistakes",
    "makes some mistakes",
    "slips now and then",
    "a steady opponent",
    "seldom slips",
    "tough to beat",
    "plays its very best",
)


def drawn_label(option: Option) -> str:
    return LABELS.get(option.name, option.label)


def drawn_choice(option: Option, choice: str) -> str:
    if choice in option.scale:
        return str(option.scale.index(choice) + 1)
    if option.name == "clock" and choice.isdigit():
        return f"{choice} min"
    return CHOICES.get(option.name, {}).get(choice, choice.capitalize())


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
    return option.about if option.name not in CHOICES and not option.check else ""
