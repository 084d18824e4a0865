"""Invitation codes: 50 random bits, in symbols that are hard to misread."""

import os

from .errors import Refused

SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LOOKALIKES = str.maketrans("OIL", "011", "- ")
LENGTH = 10


def new_code() -> str:
    return "".join(SYMBOLS[byte % len(SYMBOLS)] for byte in os.urandom(LENGTH))


def read_code(text: str) -> str:
    """Takes a code however it is typed, or the whole link."""
    code = text.rpartition("#join=")[2].strip().upper().translate(LOOKALIKES)
    if len(code) != LENGTH or not set(code) <= set(SYMBOLS):
        raise Refused(f"No game has that code: a code is {LENGTH} letters and digits.")
    return code
