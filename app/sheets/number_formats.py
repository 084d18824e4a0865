"""Shows a number as a spreadsheet's format says, such as 0.00, 0% or dd/mm/yyyy."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal

from .cells import DAY_ZERO, Cell, number_cell

# The formats that an .xlsx file names by a number alone. Dates are as Google shows them in the US.
BUILT_IN = {
    0: "General",
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    14: "m/d/yyyy",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "m/d/yyyy h:mm",
    45: "mm:ss",
    49: "@",
}
TOKEN = re.compile(
    r'"[^"]*"|\\.|[_*].|\[[^]]*]|am/pm|y+|m+|d+|h+|s+|[#0][#0,]*(?:\.[#0]+)?|.', re.IGNORECASE
)
COLOUR = re.compile(r"\[(red|green|blue|black|white|yellow|cyan|magenta|color ?\d+)]", re.I)
ISO_DATES = ("yyyy-mm-dd", "yyyy-mm-dd hh:mm", "yyyy-mm-dd hh:mm:ss")
DATE_LETTERS = "ymdhs"
DIGITS = "#0"
PLAIN_SIGNS = " -/:.,()$£€%+"
MAX_DIGITS = 25
SECONDS_A_DAY = 86_400


def formatted_cell(number: float, pattern: str) -> Cell:
    """Raises ValueError for a pattern that is not known here."""
    cell = number_cell(number)
    if pattern.lower() in ("general", "@"):
        return cell
    sections = pattern.split(";")
    sign = "-" if number < 0 else ""
    section = sections[0]
    if number < 0 and len(sections) > 1 and sections[1] != "@":
        section, sign = sections[1], ""
    elif number == 0 and len(sections) > 2:
        section = sections[2]
    tokens = TOKEN.findall(section)
    if any(token[0].lower() in DATE_LETTERS for token in tokens):
        try:
            moment = DAY_ZERO + timedelta(seconds=round(number * SECONDS_A_DAY))
        except OverflowError:
            raise ValueError(pattern) from None
        return cell._replace(text=_date_text(moment, tokens), is_date=True)
    if sum(token[0] in DIGITS for token in tokens) > 1:
        raise ValueError(pattern)
    size = abs(Decimal(repr(number))) * (100 if "%" in tokens else 1)
    parts = [_digits(size, token) if token[0] in DIGITS else _literal(token) for token in tokens]
    return cell._replace(text=sign + "".join(parts))


def pattern_showing(cell: Cell) -> str | None:
    """A format that shows the cell's number as its text, if it is a number and there is one."""
    if isinstance(cell.value, bool) or not isinstance(cell.value, (int, float)):
        return None
    whole, point, decimals = re.sub(r"[^\d.]", "", cell.text).partition(".")
    currency = "".join(f'"{sign}"' for sign in "$£€" if sign in cell.text)
    digits = ("#,##0" if "," in cell.text else "0") + point + "0" * len(decimals)
    percent = "%" if cell.text.endswith("%") else ""
    for pattern in ("General", currency + digits + percent, "0" * len(whole), *ISO_DATES):
        with suppress(ValueError):
            if formatted_cell(cell.value, pattern).text == cell.text:
                return pattern
    return None


def _digits(size: Decimal, pattern: str) -> str:
    whole_pattern, _, decimals_pattern = pattern.partition(".")
    if whole_pattern.endswith(",") or len(pattern) + size.adjusted() > MAX_DIGITS:
        raise ValueError(pattern)
    rounded = size.quantize(Decimal(1).scaleb(-len(decimals_pattern)), ROUND_HALF_UP)
    whole, _, decimals = format(rounded, ",f" if "," in whole_pattern else "f").partition(".")
    whole = whole.lstrip("0").rjust(whole_pattern.count("0"), "0")
    decimals = decimals.rstrip("0").ljust(decimals_pattern.count("0"), "0")
    return f"{whole}.{decimals}" if decimals_pattern else whole


def _date_text(moment: datetime, tokens: list[str]) -> str:
    codes = [token.lower() for token in tokens]
    hour = (moment.hour % 12 or 12) if "am/pm" in codes else moment.hour
    numbers = {"d": moment.day, "m": moment.month, "h": hour, "s": moment.second}
    names = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A"}
    parts = []
    for place, code in enumerate(codes):
        if code == "am/pm":
            parts.append("AM" if moment.hour < 12 else "PM")
        elif code in names:
            parts.append(moment.strftime(names[code]))
        elif code[0] in numbers and len(code) <= 2:
            is_minute = code[0] == "m" and _is_beside_a_time(codes, place)
            parts.append(str(moment.minute if is_minute else numbers[code[0]]).zfill(len(code)))
        else:
            parts.append(_literal(tokens[place]))
    return "".join(parts)


def _is_beside_a_time(codes: list[str], place: int) -> bool:
    """An m is a month, unless it follows the hour or comes before the seconds."""
    before = [code[0] for code in codes[:place] if code[0] in DATE_LETTERS]
    after = [code[0] for code in codes[place + 1 :] if code[0] in DATE_LETTERS]
    return before[-1:] == ["h"] or after[:1] == ["s"]


def _literal(token: str) -> str:
    if token.startswith('"'):
        return token.strip('"')
    if token.startswith("\\"):
        return token[1:]
    if token.startswith("[$"):  # A currency and its country, as in [$£-809].
        return token[2:-1].partition("-")[0]
    if token.startswith("_"):  # A gap as wide as the next character.
        return " "
    if token.startswith("*") or COLOUR.fullmatch(token):
        return ""
    if token in PLAIN_SIGNS:
        return token
    raise ValueError(token)
