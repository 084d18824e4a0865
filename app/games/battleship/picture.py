"""What Battleship shows: the player's own board, and the enemy's."""

from collections.abc import Sequence

from ...engine.picture import Cell, Grid, Look, Mark, Note, Picture, Tally, Thing
from ...engine.text import counted, spell_odds
from .fleet import CELLS, SIZE, cells_of, ship_from
from .odds import ship_odds
from .state import BattleView, Board, Shot
from .wrecks import known_wrecks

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
    if shot.sank:
        return f"sank a ship of length {shot.sank}"
    return "a hit" if shot.hit else "a miss"


def results_of(shots: Sequence[Shot]) -> str:
    """A whole turn, briefly enough for a phone."""
    missed = ", ".join(str(shot.cell) for shot in shots if not shot.hit)
    hit = ", ".join(str(shot.cell) for shot in shots if shot.hit and not shot.sank)
    sank = " and one of ".join(f"{shot.sank} at {shot.cell}" for shot in shots if shot.sank)
    parts = (("hit", hit), ("sank a ship of length", sank), ("missed", missed))
    return "; ".join(f"{verb} {cells}" for verb, cells in parts if cells)


def draw(view: BattleView, look: Look) -> Picture:
    if view.placing and view.seat is not None:
        return _placing_picture(view, view.seat, look)
    seat = view.seat or 0
    own_caption, enemy_caption = "YOUR FLEET", "ENEMY WATERS"
    if view.seat is None:
        own_caption, enemy_caption = (f"Fleet: {look.names[side]}" for side in (seat, 1 - seat))
    target, status = _with_odds(view, look.better) if look.better else (NUMBERED, [])
    grids = [
        _grid(target, view.enemy, enemy_caption)._replace(confirm=True),
        _grid(WATER, view.own, own_caption)._replace(minor=True),
    ]
    tallies = [
        _ships(side, "ships left", board.afloat(view.lengths))
        for side, board in ((seat, view.own), (1 - seat, view.enemy))
    ]
    legend = _legend(view, LEGEND)
    return Picture(grids, _turn(view) + status, legend, tallies=tallies, guide=HOW_TO_SHOOT)


def _turn(view: BattleView) -> list[Note]:
    is_enemy = view.seat is not None and view.shooter != view.seat
    if view.shooter is not None and view.rules.shots == "salvo":
        salvo = "Enemy salvo" if is_enemy else "Salvo"
        return [Note(f"{salvo}: {counted(view.salvo_left, 'shot')} left", "strong")]
    return [Note(SHOT_RULES["again"], "strong")] if view.fired else []


def _legend(view: BattleView, keys: tuple[str, ...]) -> tuple[str, ...]:
    return (*keys, f"{CLEAR.text} clear water") if view.rules.apart else keys


def _placing_picture(view: BattleView, seat: int, look: Look) -> Picture:
    cells = list(NUMBERED)
    marks = [Mark(kind, _names(ship_from(move))) for kind, move in look.moves()]
    if first := look.chosen:
        # With one end chosen, a tap elsewhere starts again from there.
        cells = [cell._replace(tap=f"from {cell.tap}") for cell in cells]
        marks.append(Mark("chosen", [first]))
        for ship in view.free_placements():
            ship_cells = _names(ship)
            if first in (ship_cells[0], ship_cells[-1]) and view.leaves_room(ship):
                ship_cells = ship_cells if first == ship_cells[0] else ship_cells[::-1]
                cells[int(ship_cells[-1])] = NUMBERED[int(ship_cells[-1])]
                marks += [Mark("preview", ship_cells), Mark("possible", ship_cells[-1:])]
    if view.to_place:
        for cell in cells_of(view.barred & ~view.own.taken):
            cells[cell] = CLEAR._replace(name=NAMES[cell], tap=cells[cell].tap)
    grid = _grid(cells, view.own, "YOUR FLEET")._replace(marks=marks, drags=True)
    legend = _legend(view, LEGEND[:1])
    if not view.to_place:
        return Picture([grid], [Note("Your fleet is ready.", "good")], legend)
    status = [Note(f"Next ship: length {view.to_place[0]}", "strong")]
    rules = SHOT_RULES.get(view.rules.shots, "")
    if view.rules.apart:
        rules = f"Ships may not touch. {rules}"
    if rules and not view.own.ships:  # A friend who joins has not seen the form.
        status.append(Note(rules.strip()))
    tallies = [_ships(seat, "to place", view.to_place)]
    return Picture([grid], status, legend, tallies=tallies, guide=HOW_TO_PLACE)


def _with_odds(view: BattleView, hinted: str) -> tuple[list[Cell], list[Note]]:
    odds = ship_odds(view.enemy, view.lengths, view.rules.apart)
    best = sorted(view.enemy.untried, key=lambda c: (-round(odds[c], 2), NAMES[c] != hinted))
    words = ", ".join(f"{cell} ({spell_odds(odds[cell])})" for cell in best[:BEST_ODDS_TOLD])
    cells = [cell._replace(odds=round(odds[number], 2)) for number, cell in enumerate(NUMBERED)]
    return cells, [Note(f"Best odds: {words}")]


def _grid(background: list[Cell], board: Board, caption: str) -> Grid:
    cells = list(background)
    for cell in cells_of(board.taken):
        cells[cell] = SHIP._replace(name=NAMES[cell])
    for cell in cells_of(board.clear):
        cells[cell] = CLEAR._replace(name=NAMES[cell])
    for shot in board.shots:
        result = HIT if shot.hit else MISS
        if shot.sank:
            result = SANK
        cells[shot.cell] = result._replace(name=NAMES[shot.cell])
    marks = [Mark("sunk", _names(ship)) for ship in known_wrecks(board)]
    marks += [Mark("last", [NAMES[shot.cell]]) for shot in board.shots[-board.last_turn_shots :]]
    return Grid(
        [cells[start : start + SIZE] for start in range(0, len(cells), SIZE)],
        COLUMN_LABELS,
        ROW_LABELS,
        caption,
        marks=marks,
        ships=list(map(_names, board.ships)),
    )


def _names(ship: int) -> list[str]:
    return [NAMES[cell] for cell in cells_of(ship)]


def _ships(seat: int, label: str, lengths: list[int] | tuple[int, ...]) -> Tally:
    return Tally(seat, label, [Thing("ship", length=length) for length in lengths])
