"""A cell, and what Google makes of the values that are put into one."""

from __future__ import annotations

import math
import re
from datetime import datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from .errors import ApiError

MAX_CELL_CHARACTERS = 50_000
"""Google's own limit for one cell."""
NO_RESULT = "#ERROR!"
DAY_ZERO = datetime(1899, 12, 30)
"""A spreadsheet keeps a date as the number of days since this one."""
SHOWN_DIGITS, MOST_WHOLE_DIGITS = 10, 15

PLAIN_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)", re.ASCII)
SCIENTIFIC_NUMBER = re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d{1,2}", re.ASCII)
DRESSED_NUMBER = re.compile(r"-?[$£€]?(\d{1,3}(,\d{3})+|\d+)(\.\d+)?%?", re.ASCII)
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d(:\d\d)?)?", re.ASCII)
# Such as 01/02/2024, 9:30 and 1,5. What they are worth depends on the book's country.
LOCAL_NUMBER = re.compile(r"-?\d+([/:.,-]\d+)+( [\d:]+)?( ?[ap]m)?", re.ASCII | re.IGNORECASE)


class Cell(NamedTuple):
    """One cell of a tab: the text that it shows, and the value behind that."""

    text: str
    value: str | float | bool | None
    """None where the stand-in cannot know it, as for a formula's result."""
    formula: str = ""
    is_date: bool = False

    @property
    def is_number(self) -> bool:
        return isinstance(self.value, (int, float)) and not isinstance(self.value, bool)


EMPTY = Cell("", "")


def raw_cell(value: object) -> Cell:
    """A value that is sent as RAW keeps its type, so "007" stays text."""
    if isinstance(value, bool):
        return Cell(str(value).upper(), value)
    if isinstance(value, (int, float)):
        return number_cell(value)
    if not isinstance(value, str):
        raise ApiError(f"Invalid values: a cell cannot hold a {type(value).__name__}.")
    if len(value) > MAX_CELL_CHARACTERS:
        raise ApiError(
            f"Your input contains more than the maximum of {MAX_CELL_CHARACTERS} characters "
            "in a single cell."
        )
    return Cell(value, value)


def typed_cell(value: object) -> Cell:
    """A value that is sent as USER_ENTERED is read as if it were typed, so "007" becomes 7."""
    cell = raw_cell(value)
    if not isinstance(value, str):
        return cell
    text = value.strip()
    if value.startswith("'"):
        return raw_cell(value[1:])
    if text.upper() in ("TRUE", "FALSE"):
        return raw_cell(text.upper() == "TRUE")
    if PLAIN_NUMBER.fullmatch(text) and math.isfinite(float(text)):
        return number_cell(float(text))
    if SCIENTIFIC_NUMBER.fullmatch(text):
        return Cell(f"{float(text):.2E}", _simplest(float(text)))
    if value.startswith(("=", "+")) and len(text) > 1:
        return Cell(NO_RESULT, None, formula=value)
    return shown_cell(value)


def shown_cell(text: str) -> Cell:
    """A cell that shows exactly this text, as one of a CSV file does."""
    if text in ("TRUE", "FALSE"):
        return Cell(text, text == "TRUE")
    if DRESSED_NUMBER.fullmatch(text):
        number = float(re.sub(r"[$£€,%]", "", text))
        if math.isfinite(number):
            return Cell(text, _simplest(number / 100 if text.endswith("%") else number))
    if ISO_DATE.fullmatch(text):
        try:
            days = (datetime.fromisoformat(text) - DAY_ZERO) / timedelta(days=1)
        except ValueError:
            return Cell(text, text)
        return Cell(text, _simplest(days), is_date=True)
    return Cell(text, None if LOCAL_NUMBER.fullmatch(text) else text)


def number_cell(number: float) -> Cell:
    """A number with no format, which Google shows to ten significant digits."""
    try:
        number = float(number)
    except OverflowError:
        number = math.inf
    if not math.isfinite(number):
        raise ApiError("Invalid JSON payload received. A number must be finite.")
    if abs(number) >= 10**MOST_WHOLE_DIGITS:
        text = re.sub(r"\.?0*E", "E", f"{number:.5E}")
    elif abs(number) >= 10**SHOWN_DIGITS or number == 0:
        text = str(round(number))
    else:
        text = format(Decimal(f"{number:.{SHOWN_DIGITS}g}"), "f")
    return Cell(text, _simplest(number))


def _simplest(number: float) -> float:
    """A whole number as an int, since Google sends 2 and never 2.0."""
    return int(number) if number.is_integer() and abs(number) < 10**MOST_WHOLE_DIGITS else number
