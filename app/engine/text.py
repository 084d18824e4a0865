"""Text that came from a user: how wide it is, and how to show it safely."""

import unicodedata

JOINERS = "\u200c\u200d"  # Persian and the Indic scripts need these to spell names
MAX_NAME_WIDTH = 16
MAX_NAME_LENGTH = 48
MAX_FULL_NAME_WIDTH = 36
MAX_QUOTATION_WIDTH = 16
MAX_DIGITS = 9
VERY_UNLIKELY, VERY_LIKELY = 0.01, 0.95
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def width(text: str) -> int:
    """The columns that a terminal gives to `text`."""
    if text.isascii():
        return len(text)
    return sum(map(_character_width, text))


def _character_width(character: str) -> int:
    # These Korean letters join the one before, and so do accents and format codes.
    is_trailing_jamo = "\u1160" <= character <= "\u11ff"
    if is_trailing_jamo or unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def printable(text: str) -> str:
    """`text` with a question mark for each character that a terminal might obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in JOINERS else "?" for c in text)


def clip(text: str, columns: int) -> str:
    """The longest start of `text` that fits."""
    if text.isascii():
        return text[:columns]
    for index, character in enumerate(text):
        columns -= _character_width(character)
        if columns < 0:
            return text[:index]
    return text


def quoted(value: object) -> str:
    """A short, safe quotation for a message."""
    text = printable(str(value)[:100].strip())
    short = clip(text, MAX_QUOTATION_WIDTH)
    return f"'{text}'" if short == text else f"'{short}...'"


def listed(words: tuple[str, ...] | list[str], last: str = "or") -> str:
    """Words as a list in a sentence: "a, b or c"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 ship", "2 ships"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def in_words(number: int) -> str:
    """A small number as a word, and a large one in digits."""
    return NUMBERS[number] if number < len(NUMBERS) else str(number)


def spell_odds(odds: float) -> str:
    """A shot's odds as a percentage. They are estimates, so they are never called 0% or 100%."""
    if odds > VERY_LIKELY:
        return f"over {VERY_LIKELY:.0%}"
    if odds < VERY_UNLIKELY:
        return f"under {VERY_UNLIKELY:.0%}"
    return f"{odds:.0%}"


def whole_number(text: str) -> int | None:
    """The number that `text` spells in a few plain digits, if it does."""
    return int(text) if text.isascii() and text.isdigit() and len(text) <= MAX_DIGITS else None


def clean_name(text: str) -> str:
    """A player's name, tidied. Raises ValueError if it cannot be one."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if printable(name) != name or "," in name:
        raise ValueError("A name cannot hold a control code or a comma.")
    if not width(name):
        raise ValueError("A name needs at least one letter.")
    if width(name) > MAX_NAME_WIDTH or len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"That name is too long: the most is {MAX_NAME_WIDTH} letters.")
    return name


def full_name(text: str) -> str:
    """A name from a file, made safe and cut to fit, since nobody is there to type another."""
    name = printable(" ".join(unicodedata.normalize("NFC", text[:200]).split()))
    return clip(name, MAX_FULL_NAME_WIDTH).strip() if width(name) else ""
