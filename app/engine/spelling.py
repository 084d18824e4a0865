"""Tidies an answer that was copied from a book or a site, or typed on another keyboard."""

import re
import unicodedata

SIGNS = {"\u2212": "-", "\u30fc": "-", "\u2192": "-", "\u00d7": "x", "\u2715": "x"}
SIGNS |= {"\u3001": ",", "\u060c": ",", "\u3002": "."}
VARIATION_SELECTORS = "\ufe0e\ufe0f"

# These are not compiled here: most answers never need them, and start-up is quicker.
# In 1.5 the 1 is no move number, but in 1.11-15 and 1.0-0 it is.
MOVE_NUMBER = r"^(?:\d{1,4} ?\.(?!\d)|\d{1,4}\.(?=\d+[-x]\d)|\.\.)[. ]*+(?=.)"
ANNOTATION = r"(?<=[^ .,;!?*])[ .,;!?*]+$"


def tidied(text: str) -> str:
    """`text` in plain letters, digits and signs, with no move number or annotation.

    Case is kept, and an answer that is nothing but a number or a mark stays one.
    """
    if not text.isascii():
        text = "".join(map(_plain, unicodedata.normalize("NFKC", text)))
    text = " ".join(text.split())
    if text.replace(" ", "").isalnum():
        return text
    return re.sub(MOVE_NUMBER, "", re.sub(ANNOTATION, "", text))


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category == "Cf" or character in VARIATION_SELECTORS:
        return ""
    return "-" if category == "Pd" else SIGNS.get(character, character)
