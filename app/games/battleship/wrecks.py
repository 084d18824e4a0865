"""Where the sunk ships lie, as far as the player who sank them can tell."""

from .fleet import placements
from .state import Board


def known_wrecks(board: Board) -> list[int]:
    """The sunk ships whose cells are certain.

    A shot tells only the length of the ship that it sank. Where ships touch, more than one run of
    hits may have that length, and such a ship is left out until other shots have settled it.
    """
    if board.ships:
        return [ship for ship in board.ships if not ship & ~board.shot_at]
    unsettled = _possible_places(board)
    wrecks: list[int] = []
    while settled := [places[0] for places in unsettled if len(places) == 1]:
        wrecks += settled
        taken = sum(wrecks)
        unsettled = [
            [ship for ship in places if not ship & taken] for places in unsettled if len(places) > 1
        ]
    return wrecks


def _possible_places(board: Board) -> list[list[int]]:
    """For each sunk ship, the runs through its last hit that had all been hit by then."""
    possible = []
    hits = 0  # Not those that sank a ship: they belong to that ship, and to no later one.
    for shot in board.shots:
        cell = 1 << shot.cell
        if shot.sank:
            through_cell = [ship for ship in placements(shot.sank) if ship & cell]
            possible.append([ship for ship in through_cell if not ship & ~(hits | cell)])
        elif shot.hit:
            hits |= cell
    return possible
