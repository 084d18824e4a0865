"""A list that may be longer than the screen."""

from collections.abc import Sequence

from ...draw.spans import Line, Span, button


class Pager:
    """Shows a list one screenful at a time. The screen's `more` command calls `turn`."""

    def __init__(self, first: int = 0) -> None:
        self.first = max(first, 0)
        """The index of the item at the top."""
        self._next_first = 0

    def visible_lines(self, items: Sequence[list[Line]], rows: int) -> list[Line]:
        """As many items as fit, and at least one, with a `more` button if some are left out."""
        if sum(len(item) for item in items) <= rows:
            self.first = self._next_first = 0
            return [line for item in items for line in item]
        if self.first >= len(items):
            self.first = 0
        lines = list(items[self.first])
        end = self.first + 1
        while end < len(items) and len(lines) + len(items[end]) < rows:
            lines += items[end]
            end += 1
        self._next_first = end if end < len(items) else 0
        position = Span(f"  {self.first + 1} to {end} of {len(items)}", "faint")
        return [*lines, [button("more"), position]]

    def turn(self) -> None:
        """Goes to the next screenful, or from the last one back to the first."""
        self.first = self._next_first
