"""Time controls. Times are whole milliseconds, so a record adds up exactly."""

from math import ceil
from typing import NamedTuple

SECOND = 1000
MINUTE = 60 * SECOND
MAX_NUMBER_LENGTH = 8
MAX_MINUTES = 600
MAX_INCREMENT_SECONDS = 600


class TimeControl(NamedTuple):
    """The milliseconds that each player starts with, and those that each turn adds."""

    allowance: int
    increment: int


def time_control(text: str) -> TimeControl | None:
    """Reads `off`, `5`, `0.5` or `3+2`. With `0+5`, each player starts with 5 seconds."""
    if text == "off":
        return None
    minutes, plus, seconds = text.partition("+")
    if not plus:
        seconds = "0"
    if not (_is_number(minutes) and _is_number(seconds)):
        raise ValueError("The clock is off, or minutes and an increment in seconds: 5, 3+2, 0.5.")
    increment = round(float(seconds) * SECOND)
    allowance = round(float(minutes) * MINUTE) or increment
    if not 0 < allowance <= MAX_MINUTES * MINUTE:
        raise ValueError(f"The clock needs more than 0 minutes, and at most {MAX_MINUTES}.")
    if increment > MAX_INCREMENT_SECONDS * SECOND:
        raise ValueError(f"The clock's increment is at most {MAX_INCREMENT_SECONDS} seconds.")
    return TimeControl(allowance, increment)


def _is_number(text: str) -> bool:
    digits = text.replace(".", "", 1)
    return digits.isascii() and digits.isdigit() and len(text) <= MAX_NUMBER_LENGTH


def clock_face(milliseconds: int) -> str:
    """A time as 4:59. It rounds up, so that 0:00 shows only when the time has run out."""
    minutes, seconds = divmod(ceil(milliseconds / SECOND), 60)
    return f"{minutes}:{seconds:02}"
