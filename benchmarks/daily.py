"""Checks a year of daily puzzles: no guess is needed, luck will not do, and the week grows harder.

The solver shares no code with the game. It reads the picture that a player sees, and searches
every layout that fits the numbers.
"""

import argparse
import time
from collections.abc import Callable
from datetime import date, timedelta
from math import comb
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from app import new_match
from app.engine.match import Match
from app.engine.picture import Look

Place = tuple[int, int]
Known = dict[Place, bool]
"""Whether each place holds a ship."""
Count = tuple[list[Place], int]
STEPS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


class Board(NamedTuple):
    """A puzzle as the solver reads it from the player's picture."""

    names: dict[Place, str]
    shot: Known
    counts: list[Count]


def read(match: Match) -> Board:
    [grid] = match.game.picture(match.view(0), Look()).grids
    texts = {(r, c): cell.text for r, row in enumerate(grid.rows) for c, cell in enumerate(row)}
    shot = {place: text[0] == "#" for place, text in texts.items() if text != "."}
    counts = [
        ([near for d, a in STEPS if (near := (r + d, c + a)) in texts], int(texts[r, c][-1]))
        for r, c in shot
    ]
    return Board({place: grid.name_of(*place) for place in texts}, shot, counts)


def filled_in(counts: list[Count], known: Known) -> Known | None:
    """With all that follows from one number at a time. None if a number cannot be met."""
    known, size = dict(known), -1
    while size != (size := len(known)):
        for places, ships in counts:
            free = [place for place in places if place not in known]
            wanted = ships - sum(known.get(place, False) for place in places)
            if not 0 <= wanted <= len(free):
                return None
            if wanted in (0, len(free)):
                known |= dict.fromkeys(free, wanted > 0)
    return known


def can_be(counts: list[Count], given: Known) -> bool:
    """Whether any layout agrees with `given` and with every number."""
    if (known := filled_in(counts, given)) is None:
        return False
    gaps = [free for places, _ in counts if (free := [p for p in places if p not in known])]
    return not gaps or any(
        can_be(counts, known | {min(gaps, key=len)[0]: is_ship}) for is_ship in (False, True)
    )


def solve(match: Match) -> int:
    """Fires only where every layout has a ship. Returns how often one number was not enough."""
    stalls = 0
    while not match.outcome:
        names, shot, counts = read(match)
        known = filled_in(counts, shot) or {}
        ships = [place for place in known if known[place] and place not in shot]
        if not ships:
            stalls += 1
            heard = sorted({place for places, _ in counts for place in places} - known.keys())
            ships = [next((p for p in heard if not can_be(counts, known | {p: False})), (-1, -1))]
        if ships[0] not in names:
            raise AssertionError(f"The puzzle of {match.options['date']} needs a guess.")
        for place in ships:
            match.play(names[place])
    return stalls


def blind_chance(match: Match) -> float:
    """Of a win for someone who ignores the numbers."""
    chart = match.view(0)
    ships = chart.mission.ships
    return comb(chart.shots_left, ships) / comb(len(match.legal_moves()), ships)


def beside_a_number(board: Board) -> set[Place]:
    """A guesser's targets: beside a number, and not beside a 0."""
    heard = {place for places, _ in board.counts for place in places}
    silent = {place for places, ships in board.counts if not ships for place in places}
    return heard - silent - board.shot.keys()


def half_reasoned(board: Board) -> set[Place]:
    """The ships that one number at a time proves, or else the cells that it leaves in doubt."""
    known = filled_in(board.counts, board.shot) or {}
    ships = {place for place in known if known[place]} - board.shot.keys()
    return ships or beside_a_number(board) - known.keys()


def wins(match: Match, targets: Callable[[Board], set[Place]], chance: Random) -> bool:
    while not (outcome := match.outcome):
        board = read(match)
        match.play(board.names[chance.choice(sorted(targets(board)))])
    return outcome.winner == 0


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def hard_moves(name: str, count: int) -> list[float]:
    match, times = new_match(name, 1), list[float]()
    while len(times) < count and not match.outcome:
        if not match.preparing:
            times.append(seconds(match.suggest))
        match.play(match.suggest("medium"))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--tries", type=int, default=10, help="for each guesser, at each board")
    given = parser.parse_args()
    last = date.fromisoformat(new_match("daily").options["date"])
    days = [last - timedelta(ago) for ago in range(1, given.days + 1)]
    making = [seconds(lambda day=day: new_match("daily", date=day)) for day in days]  # type: ignore[misc]
    chance = Random(1)
    for weekday in range(7):
        starts = [new_match("daily", date=day) for day in days if day.weekday() == weekday]
        solved = [start.copy() for start in starts]
        stalls = list(map(solve, solved))
        clean = sum(len(match.moves) == match.view(0).hits for match in solved)
        rates = [
            fmean(wins(start.copy(), targets, chance) for start in starts * given.tries)
            for targets in (beside_a_number, half_reasoned)
        ]
        print(
            f"{date.fromisoformat(starts[0].options['date']):%a}: "
            f"{clean} of {len(starts)} solved with no miss; {fmean(stalls):.1f} stalls; "
            f"blind, at best 1 in {1 / max(map(blind_chance, starts)):.1e}; "
            f"a guesser wins {rates[0]:.1%}, and a half reasoner {rates[1]:.0%}"
        )
    for name in ("chess", "checkers", "connect4", "reversi", "battleship"):
        move = median(hard_moves(name, 20))
        print(
            f"Making one, over the median hard move in {name}: "
            f"median {median(making) / move:.2g}, slowest {max(making) / move:.2g}"
        )


if __name__ == "__main__":
    main()
