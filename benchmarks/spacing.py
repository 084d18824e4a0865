"""Shows that the short search for room, with `touching off`, refuses no fleet that fits.

Taking a ship away or shortening it leaves a fleet that fits. So among those refused, only the
least need a search with no limit: the ones whose every smaller neighbour is accepted.
"""

import math
import time
from collections.abc import Iterator

from app.games.battleship.fleet import MAX_SHIPS, SIZE
from app.games.battleship.spacing import SIDE, WHOLE, Search, Ships, berths_for_rest


def fleets(ships: int, longest: int = SIZE, area: int = SIDE * SIDE) -> Iterator[Ships]:
    """All whose plots have no more cells than the board, each after its smaller neighbours."""
    yield ()
    for length in range(1, longest + 1) if ships else ():
        if (left := area - 2 * (length + 1)) >= 0:
            yield from ((length, *rest) for rest in fleets(ships - 1, length, left))


def smaller(fleet: Ships) -> Iterator[Ships]:
    for index, length in enumerate(fleet):
        lengths = (*fleet[:index], length - 1, *fleet[index + 1 :])
        yield tuple(sorted(filter(None, lengths), reverse=True))


def main() -> None:
    refused: set[Ships] = set()
    wronged, slowest, total = [], 0.0, 0
    for fleet in fleets(MAX_SHIPS):
        started = time.process_time()
        plan = berths_for_rest((), fleet)
        slowest, total = max(slowest, time.process_time() - started), total + 1
        if plan is None:
            is_least = refused.isdisjoint(smaller(fleet))
            if is_least and Search(math.inf).pack(WHOLE, 0, fleet) is not None:
                wronged.append(fleet)
            else:
                refused.add(fleet)
    print(f"Of {total} fleets, {len(refused)} cannot fit. The slowest answer took {slowest:.2f} s.")
    print(f"Refused though they fit: {wronged or 'none'}")


if __name__ == "__main__":
    main()
