"""A list that may be longer than the window."""

from collections.abc import Callable

MOST_AT_ONCE = 30


class Pager:
    """Remembers which part of a long list is in sight."""

    def __init__(self, first: int = 0) -> None:
        self.first = max(first, 0)
        self._next = 0

    def shown(self, count: int, height_of: Callable[[int], int], room: int, more: int) -> range:
        """The indexes of the items to show, at least one.

        `height_of` measures the item at an index. `more` is the height of the button that leads
        to the rest, if not all of them fit in `room`.
        """
        all_fit = count <= MOST_AT_ONCE and sum(map(height_of, range(count))) <= room
        if all_fit or self.first >= count:
            self.first = 0
        end = count if all_fit else self.first + 1
        used = more + sum(map(height_of, range(self.first, end)))
        while end < min(count, self.first + MOST_AT_ONCE) and used + height_of(end) <= room:
            used += height_of(end)
            end += 1
        self._next = end if end < count else 0
        return range(self.first, end)

    def turn(self) -> None:
        """Goes on to the next items, or from the last back to the first."""
        self.first = self._next


def position(shown: range, count: int) -> str:
    return f"{shown.start + 1} to {shown.stop} of {count}"
