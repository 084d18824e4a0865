"""Wording for a touch screen, where a player should not be sent to look for a keyboard."""

import re

SENTENCE_END = r"(?<=[.!?]) "
TYPING = r"\b([Tt]ype|Enter)\b"
ADVICE_TO_TYPE = r"(^|[.:,;] |\bor |\bso |\bcan |\balso )([Tt]ype) "


def without_typing(text: str) -> str:
    """The text, without its sentences about typing. For rules and guides."""
    sentences = re.split(SENTENCE_END, text)
    return " ".join(sentence for sentence in sentences if not re.search(TYPING, sentence))


def choosing_for_typing(text: str) -> str:
    """Makes "Type yes or no" into "Choose yes or no". For a refusal, whose advice must stay."""

    def reworded(found: re.Match[str]) -> str:
        return found[1] + ("Choose " if found[2] == "Type" else "choose ")

    return re.sub(ADVICE_TO_TYPE, reworded, text)
