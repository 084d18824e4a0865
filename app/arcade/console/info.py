"""Text such as the help or the rules, which covers a page's body until Enter is pressed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..draw.controls import Button
from ..draw.page import Page, compose
from ..draw.spans import Line, Span, blank_lines, paragraphs
from ..draw.viewport import Viewport

FRAME_ROWS = 3
"""The heading, and the blank lines above it and under the text."""
NEXT_PAGE = Button("", "Enter: more", "Next page", is_primary=True)
CLOSE = Button("", "Enter: back", "Back", is_primary=True)
LABEL = r"([\w,-]+ ){0,3}[\w-]+:(?= )"
"""Up to four words and a colon, such as "undo:" or "Chess, level 2:"."""


class InfoText(NamedTuple):
    """A heading and some paragraphs. An empty paragraph is a blank line."""

    heading: str
    texts: Sequence[str]


class InfoPager:
    """Shows an InfoText one screenful at a time. The page's prompt stays as it is."""

    def __init__(self, info: InfoText, first_line: int = 0) -> None:
        self.info = info
        self.first_line = first_line
        self._next_line = 0

    def turn(self) -> bool:
        """Goes to the next screenful. Returns False if there is none."""
        if self._next_line:
            self.first_line = self._next_line
        return bool(self._next_line)

    def cover(self, page: Page, viewport: Viewport) -> Page:
        lines = [line for text in self.info.texts for line in _lines_of(text, viewport.prose_width)]

        def body(rows: int) -> list[Line]:
            end = self.first_line + max(rows - FRAME_ROWS, 1)
            self._next_line = end if end < len(lines) else 0
            shown = lines[self.first_line : end]
            if viewport.has_buttons and viewport.is_cramped:  # Buttons keep to a phone's foot.
                shown += blank_lines(end - len(lines))
            return [[], [Span(self.info.heading, "strong")], *shown]

        page = page._replace(body=body, buttons=(), card=None, notices=page.notes())
        if viewport.plain:
            return page
        # Only fitting the page to the window shows whether this screenful is the last.
        compose(page._replace(buttons=[CLOSE]), viewport)
        return page._replace(buttons=[NEXT_PAGE if self._next_line else CLOSE])


def _lines_of(text: str, columns: int) -> list[Line]:
    """A paragraph's lines. A label at its start is bold, so that a list is easy to scan."""
    lines = paragraphs([text], columns)
    start = lines[0][0].text if lines[0] else ""
    if label := re.match(LABEL, start):
        lines[0] = [Span(label[0], "strong"), Span(start[label.end() :])]
    return lines
