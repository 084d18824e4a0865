"""The computer's levels at Connect Four, and its opening book.

The book is a sorted file of 7-byte entries: a position's key, then a bit for each of its best
columns. It is searched where it lies, so it costs no memory. `scripts/connect4_book.py` makes it.
"""

import os
from bisect import bisect_left

from ..engine.judgement import Judgement
from ..engine.levels import ladder
from ..engine.search import Strength

STRENGTHS = ladder(
    Strength(depth=1, nodes=1_000, noise=400, lapses=0.7),
    Strength(depth=1, nodes=1_000, noise=300, lapses=0.3),
    Strength(depth=1, nodes=1_000, noise=400),
    Strength(depth=2, nodes=2_000, noise=200),
    Strength(depth=3, nodes=5_000, noise=130),
    Strength(depth=5, nodes=5_000, noise=50),
    Strength(depth=60, nodes=6_000, noise=15),
    Strength(depth=60, nodes=60_000, noise=2),
)
BOOK = os.path.join(os.path.dirname(__file__), "connect4.book")
ENTRY_BYTES = 7
COLUMNS = range(7)


def book_key(mine: int, theirs: int) -> tuple[int, bool]:
    """The key that a position shares with its mirror image, and whether it is the image's."""
    key = mine + (mine | theirs)
    mirrored = sum((key >> 7 * column & 127) << 7 * (6 - column) for column in COLUMNS)
    return min(key, mirrored), mirrored < key


def book_columns(mine: int, theirs: int) -> list[str]:
    """The best columns in this position, or none if it is not in the book."""
    key, is_mirrored = book_key(mine, theirs)
    with open(BOOK, "rb", buffering=0) as book:

        def entry(index: int) -> int:
            book.seek(index * ENTRY_BYTES)
            return int.from_bytes(book.read(ENTRY_BYTES))

        entries = range(book.seek(0, os.SEEK_END) // ENTRY_BYTES)
        found = entry(bisect_left(entries, key << 7, key=entry))
    if found >> 7 != key:
        return []
    best = [column for column in COLUMNS if (found >> column) & 1]
    return [str(7 - column if is_mirrored else column + 1) for column in best]


def trusting_the_book(judged: Judgement, known: list[str]) -> Judgement:
    """No move is better than the book's, whatever the search makes of it."""
    scores = {**judged.scores, **dict.fromkeys(known, judged.scores[judged.best])}
    return judged._replace(best=judged.best if judged.best in known else known[0], scores=scores)
