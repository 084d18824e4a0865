"""Time controls. Times are whole milliseconds, so a record adds up exactly."""

from typing import NamedTuple

MAX_MINUTES = 600
MAX_INCREMENT_SECONDS = 600


class TimeControl(NamedTuple):
    allowance: int
    increment: int


def time_control(text: str) -> TimeControl | None:
    """Reads `off`, `5`, `0.5` or `3+2`. With `0+5`, the increment is the first allowance too."""
    if text == "off":
        return None
    minutes, plus, seconds = text.partition("+")
    parts = (minutes, seconds if plus else "0")
    if not all(p.isascii() and len(p) < 9 and p.replace(".", "", 1).isdigit() for p in parts):
        raise ValueError("The clock is off, or minutes and an increment in seconds: 5, 3+2, 0.5.")
    control = TimeControl(round(float(parts[0]) * 60_000), round(float(parts[1]) * 1000))
    control = control._replace(allowance=control.allowance or control.increment)
    if not 0 < control.allowance <= MAX_MINUTES * 60_000:
        raise ValueError(f"The clock needs more than 0 minutes, and at most {MAX_MINUTES}.")
    if control.increment > MAX_INCREMENT_SECONDS * 1000:
        raise ValueError(f"The clock's increment is at most {MAX_INCREMENT_SECONDS} seconds.")
    return control


def clock_face(milliseconds: int) -> str:
    """Rounds up, so that 0:00 shows only when the flag has fallen."""
    minutes, seconds = divmod(-(-milliseconds // 1000), 60)
    return f"{minutes}:{seconds:02}"
