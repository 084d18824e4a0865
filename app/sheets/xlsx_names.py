"""Tab names in an .xlsx file, where Excel allows fewer than Google does.

A tab whose title Excel would refuse is saved under another name. Its real title is kept in one of
the file's custom properties, which Excel leaves alone.
"""

from __future__ import annotations

import re

PROPERTIES_FILE = "docProps/custom.xml"
FORBIDDEN = re.compile(r"[\\/?*\[\]:\x00-\x1f\ud800-\udfff\ufffe\uffff]|^'|'$")
RESERVED = ("", "history")
MAX_LENGTH = 31
"""In UTF-16's units of two bytes, of which an emoji takes two."""


def title_property(name: str) -> str:
    """The custom property that holds the real title of the tab with this name in the file."""
    return f"Title of tab {name}"


def excel_names(titles: list[str]) -> list[str]:
    """A name that Excel allows for each title, no two of them alike."""
    names = {}
    taken = set(RESERVED)
    # The titles that need no change go first, so that no other takes their name.
    for title in sorted(titles, key=lambda title: title != _allowed(title)):
        name, count = _allowed(title), 1
        while name.casefold() in taken:
            count += 1
            name = _allowed(title, suffix=f" {count}")
        taken.add(name.casefold())
        names[title] = name
    return [names[title] for title in titles]


def _allowed(title: str, suffix: str = "") -> str:
    name = title[:MAX_LENGTH]
    while len((name + suffix).encode("utf-16-le", "replace")) > 2 * MAX_LENGTH:
        name = name[:-1]
    return FORBIDDEN.sub("_", name + suffix)
