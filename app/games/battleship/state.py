"""The state of a battle, and what one side knows of it."""

from typing import NamedTuple

from .fleet import CELLS, has_room, placements, with_surroundings
from .spacing import placements_for_rest


class Rules(NamedTuple):
    """The house rules that a game of Battleship is played by."""

    shots: str = "one"
    """one, again or salvo."""
    apart: bool = False
    """Ships may not touch."""


class Shot(NamedTuple):
    """One shot, and what came of it."""

    cell: int
    hit: bool
    sank: int
    """The length of the ship that it sank, or 0."""


class Board(NamedTuple):
    """One side's board: its ships, and the shots that it has received."""

    ships: tuple[int, ...] = ()
    shots: tuple[Shot, ...] = ()
    shot_at: int = 0
    clear: int = 0
    """The cells that no shot need try, since they touch a sunk ship where ships may not."""
    last_turn_shots: int = 0
    """How many of the shots came in the latest turn."""

    @property
    def taken(self) -> int:
        """The cells that hold a ship."""
        return sum(self.ships)

    @property
    def hits(self) -> int:
        return sum(1 << shot.cell for shot in self.shots if shot.hit)

    @property
    def untried(self) -> list[int]:
        known = self.shot_at | self.clear
        return [cell for cell in CELLS if not known >> cell & 1]

    def afloat(self, lengths: tuple[int, ...]) -> list[int]:
        """The lengths of the ships that have not been sunk."""
        left = list(lengths)
        for shot in self.shots:
            if shot.sank:
                left.remove(shot.sank)
        return left

    def after_shot(self, cell: int, apart: bool = False) -> "Board":
        shot_at = self.shot_at | 1 << cell
        struck = next((ship for ship in self.ships if ship >> cell & 1), 0)
        sank = 0 if struck & ~shot_at else struck.bit_count()
        clear = self.clear | (with_surroundings(struck) & ~shot_at if apart and sank else 0)
        shots = (*self.shots, Shot(cell, bool(struck), sank))
        return Board(self.ships, shots, shot_at, clear, self.last_turn_shots + 1)


class Battle(NamedTuple):
    """A game of Battleship, with nothing hidden: the ships' lengths, and each seat's board."""

    lengths: tuple[int, ...]
    boards: tuple[Board, ...]
    turn: int
    rules: Rules = Rules()
    fired: int = 0
    """The shots of this turn so far."""


class BattleView(NamedTuple):
    """What one seat knows of a battle. The ships of `enemy` are left out until the end."""

    lengths: tuple[int, ...]
    own: Board
    enemy: Board
    seat: int | None
    placing: bool
    """Either side has ships still to place."""
    rules: Rules = Rules()
    shooter: int | None = None
    """The seat to shoot, while the battle lasts."""
    fired: int = 0

    @property
    def salvo_left(self) -> int:
        firing = self.own if self.shooter == (self.seat or 0) else self.enemy
        return len(firing.afloat(self.lengths)) - self.fired

    @property
    def barred(self) -> int:
        """The cells where no further ship may lie."""
        return with_surroundings(self.own.taken) if self.rules.apart else self.own.taken

    @property
    def to_place(self) -> tuple[int, ...]:
        return self.lengths[len(self.own.ships) :] if self.placing and self.seat is not None else ()

    def leaves_room(self, ship: int) -> bool:
        """Whether the rest of the fleet would still fit, with the next ship placed so."""
        if self.rules.apart:
            return placements_for_rest((*self.own.ships, ship), self.lengths) is not None
        return has_room(self.own.taken | ship, self.to_place[1:])

    def free_placements(self) -> list[int]:
        """Where the next ship keeps clear of the others."""
        barred = self.barred
        return [ship for ship in placements(self.to_place[0]) if not ship & barred]
