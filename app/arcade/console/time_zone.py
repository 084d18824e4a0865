"""Puts this process in its visitor's time zone, so that every local date in it is theirs."""

import os
import time


def use_time_zone(name: str, utc_offset: int) -> None:
    """`name` is such as Europe/Dublin, and `utc_offset` is its minutes east of UTC just now.

    The name also gives the right offset for past dates, but this machine may not know it.
    """
    _set_zone(name)
    if time.localtime().tm_gmtoff != utc_offset * 60:
        hours, minutes = divmod(abs(utc_offset), 60)
        sign = "-" if utc_offset > 0 else "+"  # The TZ variable counts westwards.
        _set_zone(f"LOCAL{sign}{hours}:{minutes:02}")


def _set_zone(zone: str) -> None:
    os.environ["TZ"] = zone
    time.tzset()
