"""A list that may be longer than the screen."""

from collections.abc import Sequence

from ..draw.spans import Line, Span, button


class Pager:
    def __init__(self, first: int = 0) -> None:
        self.first = max(first, 0)
        self._next = 0

    def window(self, items: Sequence[list[Line]], rows: int) -> list[Line]:
        """As many items as fit, and at least one, with a way to the rest."""
        if sum(map(len, items)) <= rows:
            self.first = self._next = 0
            return [line for item in items for line in item]
        self.first = self.first if self.first < len(items) else 0
        lines, end = list(items[self.first]), self.first + 1
        while end < len(items) and len(lines) + len(items[end]) < rows:
            lines += items[end]
            end += 1
        self._next = end % len(items)
        return [
            *lines,
            [button("more"), Span(f"  {self.first + 1} to {end} of {len(items)}", "faint")],
        ]

    def turn(self) -> None:
        self.first = self._next
