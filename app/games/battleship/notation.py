"""Reads a typed shot or ship, and says why not where it cannot."""

import re
from contextlib import suppress

from ...engine.game import IllegalMove, Incomplete
from ...engine.text import quoted, whole_number
from .fleet import CELLS, SIZE, cells_of, ship_between, spelled, with_surroundings
from .state import BattleView

STEPS = {"across": 1, "a": 1, "down": SIZE, "d": SIZE}
DASH_BETWEEN_CELLS = re.compile(r"(?<=\d)\s*(?:[-\u2013]|to)\s*(?=\d)")
SEVERAL_CELLS = re.compile(r"\d+([\s,]+\d+)+")
WORDS = re.compile(r"[a-z]+|[^a-z\s,]+")


def read_cell(text: str) -> int:
    cell = whole_number(text)
    if cell is None or cell not in CELLS:
        raise IllegalMove(f"A cell is a number from 0 to 99, not {quoted(text)}.")
    return cell


def read_shot(view: BattleView, text: str) -> str:
    if view.rules.shots == "salvo" and SEVERAL_CELLS.fullmatch(text):
        raise IllegalMove("Fire a salvo one shot at a time: type one cell, then Enter.")
    cell = read_cell(text)
    if view.enemy.shot_at >> cell & 1:
        raise IllegalMove(f"You have already shot at {cell}. Pick another cell.")
    if view.enemy.clear >> cell & 1:
        raise IllegalMove(f"Cell {cell} touches a sunk ship, so it is clear. Pick another cell.")
    return str(cell)


def words_of(text: str) -> list[str]:
    return WORDS.findall(DASH_BETWEEN_CELLS.sub(" ", text.lower()))


def read_ship(view: BattleView, text: str) -> str:
    length, words = view.to_place[0], words_of(text)
    if not words or words[0].isalpha():
        raise IllegalMove("Type a ship as 12-16, 12 across or 12 down, from 0 to 99; or random.")
    if len(words) == 2 and words[1] in STEPS:
        ship = _ship_along(read_cell(words[0]), STEPS[words[1]], length)
    elif len(words) == 1 and length > 1:
        first = read_cell(words[0])
        _check_free(view, 1 << first)
        message = f"From {first}: now choose the ship's other end."
        raise Incomplete(message, str(first), "other end", _ways_from(view, first))
    else:
        ship = _ship_through(sorted(map(read_cell, words)), length)
    _check_free(view, ship)
    if not view.leaves_room(ship):
        raise IllegalMove("A ship there leaves too little room for the rest of the fleet.")
    return spelled(ship)


def _ways_from(view: BattleView, first: int) -> list[str]:
    ways = []
    for way in ("across", "down"):
        with suppress(IllegalMove):
            read_ship(view, f"{first} {way}")
            ways.append(way)
    return ways


def _ship_along(first: int, step: int, length: int) -> int:
    place = first % SIZE if step == 1 else first // SIZE
    if place + length > SIZE:
        raise IllegalMove(f"A ship of {length} from {first} would run off the edge of the board.")
    return ship_between(first, first + step * (length - 1))


def _ship_through(cells: list[int], length: int) -> int:
    """Takes a ship's two ends, or all its cells."""
    first, last = cells[0], cells[-1]
    if len({cell // SIZE for cell in cells}) > 1 and len({cell % SIZE for cell in cells}) > 1:
        if last - first == length - 1:
            raise IllegalMove(
                "A ship cannot wrap round the edge: it lies in one row or one column."
            )
        raise IllegalMove("A ship cannot bend: it lies straight, in one row or one column.")
    ship = ship_between(first, last)
    if len(cells) > 2 and len(set(cells)) < len(cells):
        raise IllegalMove("That names a cell twice.")
    if len(cells) > 2 and cells_of(ship) != cells:
        raise IllegalMove("A ship cannot have a gap in it.")
    if ship.bit_count() != length:
        raise IllegalMove(
            f"The next ship's length is {length}, and that covers {ship.bit_count()}."
        )
    return ship


def _check_free(view: BattleView, ship: int) -> None:
    if overlap := ship & view.own.taken:
        raise IllegalMove(f"Ships cannot overlap: cell {cells_of(overlap)[0]} already holds one.")
    if ship & view.barred:
        touched = cells_of(with_surroundings(ship) & view.own.taken)[0]
        raise IllegalMove(
            f"Ships cannot touch, even at a corner: that would touch the one at {touched}."
        )
