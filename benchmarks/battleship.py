"""Mean shots to sink a fleet, and what the hard computer's own fleets cost a shooter."""

import argparse
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import combinations
from multiprocessing import Pool
from random import Random

from app import new_match
from app.engine.levels import TOP_RANK, level_names, rank_of, thinking_at
from app.games.battleship.computer import choose_shot
from app.games.battleship.fleet import (
    CELLS,
    RIM,
    cells_of,
    placements,
    ship_from,
    with_surroundings,
)
from app.games.battleship.state import BattleView, Board, Rules

from .figures import with_error

Lengths = tuple[int, ...]
Fleet = tuple[int, ...]

STANDARD, CLASSIC = (5, 4, 3, 3, 2, 2), (5, 4, 3, 3, 2)
HIT_WEIGHT = 50


def uniform_fleet(lengths: Lengths, seed: int, allowed: int = -1, apart: bool = False) -> Fleet:
    """Every arrangement is as likely: a fleet with an overlap is thrown away whole."""
    chance = Random(f"fleet {seed}")
    choices = [[ship for ship in placements(n) if not ship & ~allowed] for n in lengths]
    while True:
        fleet = tuple(map(chance.choice, choices))
        touches = apart and any(with_surroundings(a) & b for a, b in combinations(fleet, 2))
        if sum(fleet).bit_count() == sum(lengths) and not touches:
            return fleet


def hard_fleet(lengths: Lengths, seed: int) -> Fleet:
    match = new_match("battleship", seed, fleet=lengths)
    for _ in lengths:
        match.play(match.suggest("hard"))
    return tuple(map(ship_from, match.moves))


def random_fleet_apart(seed: int) -> Fleet:
    """As `random` places it: a ship at a time, which keeps less to the rim than a uniform one."""
    match = new_match("battleship", seed, touching="off")
    match.play("random")
    return tuple(map(ship_from, match.moves))


@cache
def _cells(ship: int) -> list[int]:
    return cells_of(ship)


def density_shot(waters: Board, lengths: Lengths, chance: Random) -> int:
    """The plain method: count the placements that fit, favouring those over open hits."""
    hits, readings = 0, {0}
    for shot in waters.shots:
        hits |= shot.hit << shot.cell
        if shot.sank:
            wrecks = [s for s in placements(shot.sank) if s >> shot.cell & 1 and not s & ~hits]
            readings = {sunk | ship for sunk in readings for ship in wrecks if not sunk & ship}
    counts = [0] * len(CELLS)
    for sunk in readings:
        blocked = waters.shot_at & ~hits | sunk | waters.clear
        for length, ships in Counter(waters.afloat(lengths)).items():
            for ship in placements(length):
                if not ship & blocked:
                    weight = ships * HIT_WEIGHT ** (ship & hits).bit_count()
                    for cell in _cells(ship):
                        counts[cell] += weight
    free = waters.untried
    best = max(counts[cell] for cell in free)
    return chance.choice([cell for cell in free if counts[cell] == best])


def shots_needed(
    shooter: str, place: Callable[[int], Fleet], seed: int, apart: bool = False
) -> int:
    waters, chance = Board(place(seed)), Random(seed)
    lengths = tuple(ship.bit_count() for ship in waters.ships)
    while waters.taken & ~waters.shot_at:
        seen = waters._replace(ships=())
        if shooter == "density":
            cell = density_shot(seen, lengths, chance)
        else:
            thinking = thinking_at(rank_of(shooter, TOP_RANK), TOP_RANK, chance)
            cell = choose_shot(
                BattleView(lengths, Board(), seen, 0, False, Rules(apart=apart)), thinking
            )
        waters = waters.after_shot(cell, apart)
    return len(waters.shots)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fleets", type=int, default=3000)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    seeds, levels = range(arguments.fleets), level_names(TOP_RANK)
    uniform, hard = partial(uniform_fleet, STANDARD), partial(hard_fleet, STANDARD)
    rows: list[tuple[str, str, Callable[[int], Fleet]]] = [
        *((level, "uniform 5,4,3,3,2,2", uniform) for level in levels),
        ("hard", "uniform 5,4,3,3,2", partial(uniform_fleet, CLASSIC)),
        ("hard", "all on the rim", partial(uniform_fleet, STANDARD, allowed=RIM)),
        ("density", "uniform 5,4,3,3,2,2", uniform),
        ("density", "placed by hard", hard),
    ]
    rows_apart: list[tuple[str, str, Callable[[int], Fleet]]] = [
        *((shooter, "random, apart", random_fleet_apart) for shooter in (*levels, "density")),
        *((s, "uniform, apart", partial(uniform, apart=True)) for s in ("hard", "density")),
    ]
    print(f"Mean shots over {arguments.fleets} fleets, ± one standard error")
    with Pool(arguments.jobs) as pool:
        for shooter, label, place in rows + rows_apart:
            apart = label.endswith("apart")
            shots = pool.map(partial(shots_needed, shooter, place, apart=apart), seeds)
            print(f"{shooter:8} {label:22} {with_error(shots, 2)}", flush=True)
    uses = Counter(cell for seed in seeds for cell in cells_of(sum(hard(seed))))
    shares = [uses[cell] / len(seeds) for cell in CELLS]
    print(f"Hard uses each cell in {min(shares):.1%} to {max(shares):.1%} of its fleets")


if __name__ == "__main__":
    main()
