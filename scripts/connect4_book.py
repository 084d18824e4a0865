"""Makes Connect Four's opening book with an exact solver.

    pip install bitbully==0.0.79 && python -m scripts.connect4_book

The book holds the first player's quickest wins against every defence, and sound replies to each
first move. BitBully is under the AGPL, so it is a tool here and no dependency of the game.
"""

from pathlib import Path

from bitbully import BitBully, Board  # type: ignore[import-not-found]

from app.games.connect4 import GAME, Rack
from app.games.connect4_computer import BOOK, ENTRY_BYTES, book_key

PLIES = 12
EMPTY = Rack(mine=0, theirs=0, turn=0)

Line = tuple[int, ...]
"""Columns from 0, as the solver counts them."""


def rack_after(line: Line) -> Rack:
    rack = EMPTY
    for column in line:
        rack = GAME.apply(rack, str(column + 1))
    return rack


def best_columns(solver: BitBully, line: Line, slack: int = 0) -> list[int]:
    """Those with the best result, which they reach within `slack` moves of the best time."""
    scores: dict[int, int] = solver.score_all_moves(Board.from_moves(list(line)))
    best = max(scores.values())
    return [
        column
        for column, score in scores.items()
        if score >= best - slack and (score > 0, score < 0) == (best > 0, best < 0)
    ]


def make_book() -> dict[int, int]:
    solver = BitBully(opening_book="12-ply-dist")
    book: dict[int, int] = {}

    def enter(line: Line, slack: int = 0) -> list[int]:
        """The columns that it filed: none for a position that is over, or filed already."""
        rack = rack_after(line)
        key, is_mirrored = book_key(rack.mine, rack.theirs)
        if key in book or GAME.outcome(rack):
            return []
        columns = best_columns(solver, line, slack)
        book[key] = sum(1 << (6 - column if is_mirrored else column) for column in columns)
        return columns

    def follow(line: Line) -> None:
        for column in enter(line):
            rack = rack_after((*line, column))
            if len(line) + 2 < PLIES and not GAME.outcome(rack):
                for reply in GAME.legal_moves(rack):
                    follow((*line, column, int(reply) - 1))

    follow(())
    for first in range(7):
        enter((first,), slack=1)
    return book


def main() -> None:
    entries = sorted(key << 7 | columns for key, columns in make_book().items())
    size = Path(BOOK).write_bytes(b"".join(entry.to_bytes(ENTRY_BYTES) for entry in entries))
    print(f"{len(entries):,} positions in {size:,} bytes")


if __name__ == "__main__":
    main()
