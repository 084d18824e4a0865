"""The two boards."""

from collections.abc import Sequence

from ...engine.picture import Cell, Grid, Look, Mark, Note, Picture, Tally, Thing
from ...engine.text import counted
from .fleet import CELLS, SIZE, cells_of, ship_from
from .odds import ship_odds
from .waters import Shot, Sight, Waters

COLUMN_LABELS = [str(column) for column in range(SIZE)]
ROW_LABELS = [str(row * SIZE) for row in range(SIZE)]
NAMES = [str(cell) for cell in CELLS]
LEGEND = ("# ship", "x miss", "o hit", "O sank a ship")
BEST_ODDS_TOLD = 3
HOW_TO_PLACE = "Place a ship as 12-16, 12 across or 12 down."
HOW_TO_SHOOT = "Shoot at a cell from 0 to 99."
SHOT_RULES = {"again": "A hit earns another shot.", "salvo": "Salvo: a shot for each ship afloat."}

NUMBERED = [Cell(name, "faint", "sea", tap=name, name=name) for name in NAMES]
WATER = [Cell(".", "faint", "sea", glyph="·", name=name) for name in NAMES]
SHIP = Cell("#", "black", "hull")
CLEAR = Cell("-", "faint", "deep")
MISS = Cell("x", "white", "deep", thing=Thing("miss"))
HIT = Cell("o", "white", "fire", thing=Thing("hit"))
SANK = Cell("O", "white", "wreck", thing=Thing("sinking"))


def result_of(shot: Shot) -> str:
    return f"sank a ship of length {shot.sank}" if shot.sank else "a hit" if shot.hit else "a miss"


def results_of(shots: Sequence[Shot]) -> str:
    """A whole turn, briefly enough for a phone."""
    missed = ", ".join(str(shot.cell) for shot in shots if not shot.hit)
    hit = ", ".join(str(shot.cell) for shot in shots if shot.hit and not shot.sank)
    sank = " and one of ".join(f"{shot.sank} at {shot.cell}" for shot in shots if shot.sank)
    parts = (("hit", hit), ("sank a ship of length", sank), ("missed", missed))
    return "; ".join(f"{verb} {cells}" for verb, cells in parts if cells)


def draw(sight: Sight, look: Look) -> Picture:
    if sight.placing and sight.seat is not None:
        return _harbour(sight, sight.seat, look)
    seat = sight.seat or 0
    own_caption, enemy_caption = "YOUR FLEET", "ENEMY WATERS"
    if sight.seat is None:
        own_caption, enemy_caption = (f"Fleet: {look.names[side]}" for side in (seat, 1 - seat))
    target, status = _with_odds(sight, look.better) if look.better else (NUMBERED, [])
    grids = [
        _grid(target, sight.enemy, enemy_caption)._replace(confirm=True),
        _grid(WATER, sight.own, own_caption)._replace(minor=True),
    ]
    tallies = [
        _ships(side, "ships left", waters.afloat(sight.lengths))
        for side, waters in ((seat, sight.own), (1 - seat, sight.enemy))
    ]
    legend = _legend(sight, LEGEND)
    return Picture(grids, _turn(sight) + status, legend, tallies=tallies, guide=HOW_TO_SHOOT)


def _turn(sight: Sight) -> list[Note]:
    is_enemy = sight.seat is not None and sight.shooter != sight.seat
    if sight.shooter is not None and sight.rules.shots == "salvo":
        salvo = "Enemy salvo" if is_enemy else "Salvo"
        return [Note(f"{salvo}: {counted(sight.salvo_left, 'shot')} left", "strong")]
    return [Note(SHOT_RULES["again"], "strong")] * bool(sight.fired)


def _legend(sight: Sight, keys: tuple[str, ...]) -> tuple[str, ...]:
    return (*keys, f"{CLEAR.text} clear water") if sight.rules.apart else keys


def _harbour(sight: Sight, seat: int, look: Look) -> Picture:
    cells = list(NUMBERED)
    marks = [Mark(kind, _names(ship_from(move))) for kind, move in look.moves()]
    if first := look.chosen:
        # With one end chosen, a tap elsewhere starts again from there.
        cells = [cell._replace(tap=f"from {cell.tap}") for cell in cells]
        marks.append(Mark("chosen", [first]))
        for ship in sight.free_berths():
            berth = _names(ship)
            if first in (berth[0], berth[-1]) and sight.leaves_room(ship):
                berth = berth if first == berth[0] else berth[::-1]
                cells[int(berth[-1])] = NUMBERED[int(berth[-1])]
                marks += [Mark("preview", berth), Mark("possible", berth[-1:])]
    for cell in cells_of(sight.barred & ~sight.own.taken) if sight.to_place else ():
        cells[cell] = CLEAR._replace(name=NAMES[cell], tap=cells[cell].tap)
    grid = _grid(cells, sight.own, "YOUR FLEET")._replace(marks=marks, drags=True)
    legend = _legend(sight, LEGEND[:1])
    if not sight.to_place:
        return Picture([grid], [Note("Your fleet is ready.", "good")], legend)
    status = [Note(f"Next ship: length {sight.to_place[0]}", "strong")]
    rules = "Ships may not touch. " * sight.rules.apart + SHOT_RULES.get(sight.rules.shots, "")
    if rules and not sight.own.ships:  # A friend who joins has not seen the form.
        status.append(Note(rules.strip()))
    tallies = [_ships(seat, "to place", sight.to_place)]
    return Picture([grid], status, legend, tallies=tallies, guide=HOW_TO_PLACE)


def _with_odds(sight: Sight, hinted: str) -> tuple[list[Cell], list[Note]]:
    odds = ship_odds(sight.enemy, sight.lengths, sight.rules.apart)
    best = sorted(sight.enemy.untried, key=lambda c: (-round(odds[c], 2), NAMES[c] != hinted))
    words = ", ".join(f"{cell} ({odds[cell]:.0%})" for cell in best[:BEST_ODDS_TOLD])
    cells = [cell._replace(odds=round(odds[number], 2)) for number, cell in enumerate(NUMBERED)]
    return cells, [Note(f"Best odds: {words}")]


def _grid(background: list[Cell], waters: Waters, caption: str) -> Grid:
    cells = list(background)
    for cell in cells_of(waters.taken):
        cells[cell] = SHIP._replace(name=NAMES[cell])
    for cell in cells_of(waters.clear):
        cells[cell] = CLEAR._replace(name=NAMES[cell])
    for shot in waters.shots:
        result = SANK if shot.sank else HIT if shot.hit else MISS
        cells[shot.cell] = result._replace(name=NAMES[shot.cell])
    return Grid(
        [cells[start : start + SIZE] for start in range(0, len(cells), SIZE)],
        COLUMN_LABELS,
        ROW_LABELS,
        caption,
        marks=[Mark("last", [NAMES[shot.cell]]) for shot in waters.shots[-waters.volley :]],
        ships=list(map(_names, waters.ships)),
    )


def _names(ship: int) -> list[str]:
    return [NAMES[cell] for cell in cells_of(ship)]


def _ships(seat: int, label: str, lengths: list[int] | tuple[int, ...]) -> Tally:
    return Tally(seat, label, [Thing("ship", length=length) for length in lengths])
