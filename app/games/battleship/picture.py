"""The two boards."""

from ...engine.picture import Cell, Grid, Ground, Look, Note, Picture
from .fleet import CELLS, SIZE, cells_of
from .odds import ship_odds
from .waters import Shot, Sight, Waters

COLUMN_LABELS = [str(column) for column in range(SIZE)]
ROW_LABELS = [str(row * SIZE) for row in range(SIZE)]
LEGEND = ("# ship", "x miss", "o hit", "O sank a ship")
SHIP = Cell("#", "black", "hull")
WATER = Cell(".", "faint", "sea", glyph="·")
MISS, HIT = Cell("x", "white", "deep"), Cell("o", "white", "fire")
SANK = Cell("O", "white", "wreck")
NUMBERED = [Cell(str(cell), "faint", "sea", tap=str(cell)) for cell in CELLS]


def result_of(shot: Shot) -> str:
    return f"sank a ship of length {shot.sank}" if shot.sank else "a hit" if shot.hit else "a miss"


def draw(sight: Sight, look: Look) -> Picture:
    if sight.placing and sight.seat is not None:
        return _harbour(sight, look)
    own_name, enemy_name = look.names[sight.seat or 0], look.names[1 - (sight.seat or 0)]
    own_caption, enemy_caption = "YOUR FLEET", "ENEMY WATERS"
    if sight.seat is None:
        own_caption, enemy_caption = f"Fleet: {own_name}", f"Fleet: {enemy_name}"
    is_aiming = sight.seat is not None and not sight.enemy.ships
    target = NUMBERED if is_aiming else [WATER] * len(CELLS)
    if look.hint:
        target, enemy_caption = _heat_map(sight, look.hint), "THE % CHANCE OF A SHIP"
    grids = [
        _grid(_marked(target, sight.enemy), enemy_caption)._replace(confirm=True),
        _grid(_marked([WATER] * len(CELLS), sight.own), own_caption)._replace(minor=True),
    ]
    status = [
        _summary(enemy_name, sight.enemy.afloat(sight.lengths), sight.own),
        _summary(own_name, sight.own.afloat(sight.lengths), sight.enemy),
    ]
    return Picture(grids, status, LEGEND)


def _harbour(sight: Sight, look: Look) -> Picture:
    cells = _marked(NUMBERED, sight.own)
    if look.chosen:
        first = int(look.chosen)
        # With one end chosen, a tap elsewhere starts again from there.
        cells = [cell._replace(tap=cell.tap and f"from {cell.tap}") for cell in cells]
        cells[first] = SHIP._replace(ring="[]")
        for ship in sight.free_berths():
            ends = {cells_of(ship)[0], cells_of(ship)[-1]}
            if first in ends:
                [other] = ends - {first}
                cells[other] = Cell(str(other), "black", "marked", tap=str(other), ring="()")
    status = [Note("Your fleet is ready.", "good")]
    if sight.to_place:
        status = [
            Note(f"Next ship: length {sight.to_place[0]}", "strong"),
            Note(f"To place: {' '.join(map(str, sight.to_place))}"),
        ]
    return Picture([_grid(cells, "YOUR FLEET")], status, LEGEND[:1])


def _heat_map(sight: Sight, hint: str) -> list[Cell]:
    odds = ship_odds(sight.enemy, sight.lengths)
    best = max(odds) or 1.0

    def heated(cell: int) -> Cell:
        share = odds[cell] / best
        ground: Ground = "hot" if share > 0.9 else "warm" if share > 0.6 else "sea"
        ground = "marked" if str(cell) == hint else ground
        percent = str(min(round(odds[cell] * 100), 99))
        return Cell(percent, "faint" if ground == "sea" else "black", ground, tap=str(cell))

    return list(map(heated, CELLS))


def _marked(background: list[Cell], waters: Waters) -> list[Cell]:
    cells = list(background)
    for cell in cells_of(waters.taken):
        cells[cell] = SHIP
    for shot in waters.shots:
        cells[shot.cell] = SANK if shot.sank else HIT if shot.hit else MISS
    for shot in waters.shots[-1:]:
        cells[shot.cell] = cells[shot.cell]._replace(ring="[]")
    return cells


def _grid(cells: list[Cell], caption: str) -> Grid:
    rows = [cells[start : start + SIZE] for start in range(0, len(cells), SIZE)]
    return Grid(rows, COLUMN_LABELS, ROW_LABELS, caption)


def _summary(name: str, afloat: list[int], target: Waters) -> Note:
    last = f", last {target.shots[-1].cell}" if target.shots else ""
    lengths = " ".join(map(str, afloat)) or "none"
    return Note(f"{name}: {lengths} afloat{last}")
