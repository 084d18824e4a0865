"""Reads the control messages that a page sends. Each reader raises ValueError for a bad one."""

import re

from ...channel import Message
from ..terminal.program import COLUMNS, ROWS
from ..visits.visitor import DisplaySettings, StartMessage, read_bookmark

MAX_CONTROL_LENGTH = 16 * 1024
ADDRESS = re.compile(r"https?://[!-~]{1,200}")
WORD = re.compile(r"[\w -]{0,64}", re.ASCII)
TIME_ZONE = re.compile(r"[A-Z][\w+/-]{0,63}", re.ASCII)
MAX_UTC_OFFSET_MINUTES = 14 * 60
ABSURD_SIZE = 10_000
COLUMNS_RANGE, ROWS_RANGE, ASPECT_RANGE = (20, 250), (10, 100), (1, 4)
USUAL_ASPECT, ASPECT_DIGITS = 2, 3
USUAL_ROW_PIXELS, ROW_PIXELS_RANGE = 24, (8, 200)


def read_display_settings(message: Message) -> DisplaySettings:
    columns, rows = read_count(message, "cols", COLUMNS), read_count(message, "rows", ROWS)
    if not (0 < columns < ABSURD_SIZE and 0 < rows < ABSURD_SIZE):
        raise ValueError("cols and rows are out of range.")
    aspect = _read_length(message, "aspect", USUAL_ASPECT)
    row_pixels = _read_length(message, "row_pixels", USUAL_ROW_PIXELS)
    return DisplaySettings(
        columns=int(_clamp(columns, COLUMNS_RANGE)),
        rows=int(_clamp(rows, ROWS_RANGE)),
        plain=message.get("plain") is True,
        aspect=round(_clamp(aspect, ASPECT_RANGE), ASPECT_DIGITS),
        reader=message.get("reader") is True,
        touch=message.get("touch") is True,
        buttons=message.get("buttons") is True,
        row_pixels=int(_clamp(row_pixels, ROW_PIXELS_RANGE)),
    )


def _read_length(message: Message, name: str, default: float) -> float:
    value: float = message.get(name, default)
    if type(value) not in (int, float) or not value > 0:
        raise ValueError(f"{name} must be a number above 0.")
    return value


def _clamp(number: float, bounds: tuple[int, int]) -> float:
    least, most = bounds
    return min(max(number, least), most)


def read_count(message: Message, name: str, default: int | None = None) -> int:
    value = message.get(name, default)
    if type(value) is not int or value < 0:
        raise ValueError(f"{name} must be a whole number.")
    return value


def read_start(message: Message) -> StartMessage:
    if message["type"] != "start":
        raise ValueError("The first message must be start.")

    def word(name: str) -> str:
        if (value := message.get(name)) is None:
            return ""
        if not isinstance(value, str):
            raise ValueError(f"{name} must be text.")
        return value if WORD.fullmatch(value) else "?"

    address = str(message.get("address"))
    time_zone, utc_offset = _read_time_zone(message)
    return StartMessage(
        display=read_display_settings(message),
        is_page=message.get("page") is True,
        session=word("session"),
        received=read_count(message, "received", 0),
        replaces=word("replaces"),
        address=address.rstrip("/") if ADDRESS.fullmatch(address) else "",
        game=word("game"),
        join=word("join"),
        bookmark=read_bookmark(message),
        can_analyse=message.get("can_analyse") is True,
        rows_used=min(read_count(message, "rows_used", 0), ROWS),
        time_zone=time_zone,
        utc_offset=utc_offset,
        sends_receipts=message.get("receipts") is True,
    )


def _read_time_zone(message: Message) -> tuple[str, int]:
    """The zone's name and offset. Without a possible offset, the server's own zone is used."""
    name, offset = message.get("time_zone"), message.get("utc_offset")
    if type(offset) is not int or abs(offset) > MAX_UTC_OFFSET_MINUTES:
        return "", 0
    return (name if isinstance(name, str) and TIME_ZONE.fullmatch(name) else "UTC"), offset
