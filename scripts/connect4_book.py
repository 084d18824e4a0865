"""Makes Connect Four's opening book with an exact solver.

    pip install bitbully==0.0.79 && python -m scripts.connect4_book

The book holds the first player's quickest win against every defence, for twelve plies and then
for as long as the win is too far off for the search to be sure of it. It also holds sound replies
to each first move. BitBully is under the AGPL, so it is a tool here and no dependency of the game.
"""

from pathlib import Path

from bitbully import BitBully, Board  # type: ignore[import-not-found]

from app.games.connect4 import GAME, Rack
from app.games.connect4_computer import BOOK, ENTRY_BYTES, book_key

PLIES = 12
VARIED_PLIES = 6
"""So far it keeps every quickest win, and after that only one."""
FAR_OFF = 18
"""In plies."""
CENTRE_FIRST = (3, 2, 4, 1, 5, 0, 6)
EMPTY = Rack(mine=0, theirs=0, turn=0)

Line = tuple[int, ...]
"""Columns from 0, as the solver counts them."""


def rack_after(line: Line) -> Rack:
    rack = EMPTY
    for column in line:
        rack = GAME.apply(rack, str(column + 1))
    return rack


def key_of(line: Line) -> tuple[int, bool]:
    rack = rack_after(line)
    return book_key(rack.mine, rack.theirs)


def sound_replies(solver: BitBully, first: int) -> list[int]:
    """Those with the best result, which they reach within a move of the best time."""
    scores: dict[int, int] = solver.score_all_moves(Board.from_moves([first]))
    best = max(scores.values())
    return [
        column
        for column, score in scores.items()
        if score >= best - 1 and (score > 0, score < 0) == (best > 0, best < 0)
    ]


def quickest_wins(solver: BitBully, line: Line) -> list[int]:
    """Empty where the book may leave the game to the search."""
    board = Board.from_moves(list(line))
    score = solver.mtdf(board, 1)
    # A score of 1 is a win with the 41st disc, and each point more is two plies sooner.
    if len(line) >= PLIES and 43 - 2 * score - len(line) <= FAR_OFF:
        return []
    legal = (column for column in CENTRE_FIRST if board.is_legal_move(column))
    wins = (column for column in legal if solver.score_move(board, column, -score) == score)
    return list(wins) if len(line) < VARIED_PLIES else [next(wins)]


def make_book() -> dict[int, int]:
    solver = BitBully(opening_book="12-ply-dist")
    book: dict[int, int] = {}

    def enter(line: Line, columns: list[int]) -> None:
        key, is_mirrored = key_of(line)
        book[key] = sum(1 << (6 - column if is_mirrored else column) for column in columns)

    def follow(line: Line) -> None:
        if key_of(line)[0] in book:
            return
        enter(line, columns := quickest_wins(solver, line))
        for column in columns:
            if not GAME.outcome(rack := rack_after((*line, column))):
                for reply in GAME.legal_moves(rack):
                    follow((*line, column, int(reply) - 1))

    follow(())
    for first in range(7):
        enter((first,), sound_replies(solver, first))
    return {key: columns for key, columns in book.items() if columns}


def main() -> None:
    entries = sorted(key << 7 | columns for key, columns in make_book().items())
    size = Path(BOOK).write_bytes(b"".join(entry.to_bytes(ENTRY_BYTES) for entry in entries))
    print(f"{len(entries):,} positions in {size:,} bytes")


if __name__ == "__main__":
    main()
