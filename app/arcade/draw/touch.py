"""Wording for a touch screen, where a player should not be sent to look for a keyboard."""

import re

from .controls import Button

SENTENCE_END = r"(?<=[.!?]) "
TYPING = r"\b([Tt]ype|Enter)\b"
ADVICE_TO_TYPE = r"(^|[.:,;] |\bor |\bso |\bcan |\balso )([Tt]ype) "


def without_typing(text: str) -> str:
    """The text, without its sentences about typing. For rules and guides."""
    lines = []
    for line in text.split("\n"):
        sentences = re.split(SENTENCE_END, line)
        lines.append(" ".join(each for each in sentences if not re.search(TYPING, each)))
    # Where a whole paragraph has gone, one blank line is enough.
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")


def without_enter(button: Button) -> Button:
    """A button whose text, such as "Enter: back", no longer names a key."""
    return button._replace(label=button.drawn_text) if re.search(TYPING, button.label) else button


def choosing_for_typing(text: str) -> str:
    """Makes "Type yes or no" into "Choose yes or no". For a refusal, whose advice must stay."""

    def reworded(found: re.Match[str]) -> str:
        return found[1] + ("Choose " if found[2] == "Type" else "choose ")

    return re.sub(ADVICE_TO_TYPE, reworded, text)
