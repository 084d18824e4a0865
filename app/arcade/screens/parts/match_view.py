"""How a match looks: its board, its players and their clocks."""

from ....engine.clock import clock_face
from ....engine.levels import label
from ....engine.match import Match
from ....engine.picture import Grid, Look, Picture
from ...draw.marks import with_moves_marked
from ...draw.panel import Player
from ...draw.scene import Scene
from ...draw.spans import Span
from ...draw.touch import choosing_for_typing, without_typing
from ...draw.viewport import Viewport
from ...matches import seating
from .history import latest_rounds, news

LOW_TIME_MILLISECONDS = 10_000
_can_flip: dict[str, bool] = {}


def scene(
    match: Match,
    seat: int | None,
    viewport: Viewport,
    *,
    chosen: str = "",
    hint: str = "",
    takes_taps: bool = True,
    is_flipped: bool = False,
    own_seat: int | None = None,
) -> Scene:
    """The match as `seat` may see it. Online, `own_seat` is marked as the player's."""
    look = look_at(match, seat, is_flipped)._replace(chosen=chosen, hint=hint)
    if hint:
        look = look._replace(better=match.game.parse(match.view(seat), hint))
    shown = picture(match, seat, look)
    needs_guide = takes_taps and _has_yet_to_move(match, seat)
    return Scene(
        picture=shown,
        players=players(match, own_seat),
        facing=look.seat,
        news=news(match),
        rounds=lambda count: latest_rounds(match, count),
        guides=_guides(match, shown, viewport) if needs_guide else (),
        takes_taps=takes_taps,
        is_mid_move=bool(chosen),
        is_watched=seat is None,
    )


def look_at(match: Match, seat: int | None, is_flipped: bool = False) -> Look:
    """How to draw the board for `seat`. Two people at one open board share one side of it."""
    is_open = not match.game.has_secrets
    if is_open and seating.players(match) == "2":
        facing = seating.seat_of(match, 0)
    else:
        facing = seat or 0
    return Look(
        seat=1 - facing if is_flipped else facing,
        names=seating.names(match),
        last=match.steps[-1].move if match.steps and is_open else "",
        is_over=match.outcome is not None,
    )


def picture(match: Match, seat: int | None, look: Look) -> Picture:
    return with_moves_marked(match.game.picture(match.view(seat), look), look)


def can_flip(match: Match) -> bool:
    """Whether the game draws its board differently for each seat."""
    if match.name not in _can_flip:
        view = match.game.view(match.start, None)
        from_seat_0 = match.game.picture(view, Look(seat=0))
        from_seat_1 = match.game.picture(view, Look(seat=1))
        _can_flip[match.name] = from_seat_0.grids != from_seat_1.grids
    return _can_flip[match.name]


def clocks(match: Match) -> list[Span]:
    """Each seat's time left."""
    return [
        Span(clock_face(left), "bad" if left < LOW_TIME_MILLISECONDS else "strong", clock_of=seat)
        for seat, left in enumerate(match.clocks)
    ]


def players(match: Match, own_seat: int | None = None) -> list[Player]:
    """Each seat's name, side, level and clock."""
    sides, times = match.game.sides(match.options), clocks(match)
    found = []
    for seat, name in enumerate(seating.names(match)):
        details = ["you"] if seat == own_seat else []
        if sides[seat] not in ("", name):
            details.append(sides[seat])
        if seating.is_computer(match, seat):
            level = label(match.options["level"])
            details.append(f"level {level}" if level.isdigit() else level)
        if own_seat is None:
            is_to_move = not match.outcome and seat == match.turn
        else:
            is_to_move = match.may_move(seat)  # Friends may place their fleets at once.
        found.append(Player(seat, name, details, is_to_move, times[seat] if times else None))
    return found


def _has_yet_to_move(match: Match, seat: int | None) -> bool:
    """Whether the seat has yet to move in this phase. Placing ships is a phase of its own."""
    if seat is None or match.outcome:
        return False
    return not (match.has_moved(seat) if match.preparing else match.has_played(seat))


def how_to_tap(grid: Grid) -> str:
    if grid.confirm:
        return "Tap a cell twice."
    if grid.drags and grid.rows[0][0].ground in ("sea", "hull", "deep"):
        return "Tap a ship's two ends to place it."
    return "Tap a piece, then where it goes." if grid.drags else "Tap the board to play."


def _guides(match: Match, shown: Picture, viewport: Viewport) -> list[str]:
    """Ways to say how to move, the fullest first."""
    typing = shown.guide or match.game.how_to_move
    has_taps = any(cell.tap for grid in shown.grids for row in grid.rows for cell in row)
    if not (viewport.has_shapes and has_taps):
        return [choosing_for_typing(typing) if viewport.is_touch else typing]
    if viewport.is_touch:
        advice = "" if shown.guide else without_typing(typing)
        return [f"{advice} {how_to_tap(shown.grids[0])}".strip()]
    if viewport.narrow:
        return [f"Tap the board to play. {typing}", typing]
    return [f"{typing} Or click or tap the board.", typing]
