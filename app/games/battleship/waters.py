"""The state of a battle, and what one side knows of it."""

from typing import NamedTuple

from .fleet import has_room, placements


class Shot(NamedTuple):
    cell: int
    hit: bool
    sank: int
    """The length of the ship that it sank, or 0."""


class Waters(NamedTuple):
    """One side's board: its ships, and the shots that it has received."""

    ships: tuple[int, ...] = ()
    shots: tuple[Shot, ...] = ()
    shot_at: int = 0

    @property
    def taken(self) -> int:
        return sum(self.ships)

    def afloat(self, lengths: tuple[int, ...]) -> list[int]:
        left = list(lengths)
        for shot in self.shots:
            if shot.sank:
                left.remove(shot.sank)
        return left

    def after_shot(self, cell: int) -> "Waters":
        shot_at = self.shot_at | 1 << cell
        struck = next((ship for ship in self.ships if ship >> cell & 1), 0)
        sank = 0 if struck & ~shot_at else struck.bit_count()
        return Waters(self.ships, (*self.shots, Shot(cell, bool(struck), sank)), shot_at)


class Battle(NamedTuple):
    lengths: tuple[int, ...]
    waters: tuple[Waters, ...]
    turn: int


class Sight(NamedTuple):
    """A battle from one side. The ships of `enemy` are left out until the end."""

    lengths: tuple[int, ...]
    own: Waters
    enemy: Waters
    seat: int | None
    placing: bool
    """Either side has ships still to place."""

    @property
    def to_place(self) -> tuple[int, ...]:
        return self.lengths[len(self.own.ships) :] if self.placing and self.seat is not None else ()

    def leaves_room(self, ship: int) -> bool:
        return has_room(self.own.taken | ship, self.to_place[1:])

    def free_berths(self) -> list[int]:
        """Where the next ship overlaps no other."""
        taken = self.own.taken
        return [ship for ship in placements(self.to_place[0]) if not ship & taken]
