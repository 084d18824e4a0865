"""How a match looks: its board, its players and clocks, and what has just happened."""

from functools import partial
from itertools import groupby, islice, takewhile

from ...engine.clock import clock_face
from ...engine.levels import label
from ...engine.match import Match
from ...engine.picture import Look, Note, Picture
from ..draw.marks import with_moves_marked
from ..draw.panel import Player, Round
from ..draw.scene import Scene
from ..draw.spans import Span
from ..draw.viewport import Viewport
from ..matches import seating

LOW_TIME = 10_000
MAX_NEWS = 5
_TURNS: dict[str, bool] = {}


def scene(
    match: Match,
    seat: int | None,
    screen: Viewport,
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
    is_new = takes_taps and seat is not None and not match.outcome and not _has_played(match, seat)
    shown = picture(match, seat, look)
    return Scene(
        shown,
        players(match, own_seat),
        look.seat,
        news(match),
        partial(_rounds, match),
        _guides(match, shown, screen) if is_new else (),
        takes_taps,
        is_mid_move=bool(chosen),
        is_watched=seat is None,
    )


def look_at(match: Match, seat: int | None, is_flipped: bool = False) -> Look:
    is_open = not match.game.has_secrets
    is_shared_board = is_open and seating.players(match) == "2"
    return Look(
        seat=(seating.seat_of(match, 0) if is_shared_board else seat or 0) ^ is_flipped,
        names=seating.names(match),
        last=match.steps[-1].move if match.steps and is_open else "",
        is_over=match.outcome is not None,
    )


def picture(match: Match, seat: int | None, look: Look) -> Picture:
    return with_moves_marked(match.game.picture(match.view(seat), look), look)


def turns(match: Match) -> bool:
    """Whether the game draws its board differently for each seat."""
    if match.name not in _TURNS:
        view = match.game.view(match.start, None)
        one, other = (match.game.picture(view, Look(seat)).grids for seat in (0, 1))
        _TURNS[match.name] = one != other
    return _TURNS[match.name]


def news(match: Match) -> list[Note]:
    """Each side's last turn, in words. Preparations are no news."""
    names, turns, told = seating.names(match), recent_turns(match), []
    for turn in turns:
        name = names[match.steps[turn[0]].seat]
        whole = match.describe_turn(turn) if len(turn) > 1 else ""
        # While a turn goes on, what matters is how its latest move fared.
        if whole and not (turn is turns[-1] and match.is_mid_turn):
            told.append(f"{name} {whole}.")
        else:
            told += [f"{name} {match.describe(i)}." for i in turn[-(1 if whole else MAX_NEWS) :]]
    notes = [Note(text, "faint") for text in told[-MAX_NEWS:]]
    return notes[:-1] + [note._replace(ink="") for note in notes[-1:]]


def recent_turns(match: Match) -> list[list[int]]:
    """The indexes of the moves in each side's last turn, the earlier first."""
    steps = match.steps
    played = takewhile(lambda index: not match.is_preparation(index), range(len(steps))[::-1])
    if match.game.seats == 1:
        return [[index] for index in islice(played, 1)]
    turns = islice(groupby(played, lambda index: steps[index].seat), 2)
    return sorted(sorted(turn) for _, turn in turns)


def clocks(match: Match) -> list[Span]:
    """By seat."""
    return [
        Span(clock_face(left), "bad" if left < LOW_TIME else "strong", clock_of=seat)
        for seat, left in enumerate(match.clocks)
    ]


def _has_played(match: Match, seat: int) -> bool:
    """Preparations are typed in a way of their own, so they do not count once play begins."""
    return match.has_moved(seat) if match.preparing else match.has_played(seat)


def _guides(match: Match, shown: Picture, screen: Viewport) -> list[str]:
    typing = shown.guide or match.game.how_to_move
    cells = (cell for grid in shown.grids for row in grid.rows for cell in row)
    if not (screen.has_shapes and any(cell.tap for cell in cells)):
        return [typing]
    if screen.narrow:
        return [f"Tap the board to play. {typing}", typing]
    return [f"{typing} Or click or tap the board.", typing]


def players(match: Match, own_seat: int | None = None) -> list[Player]:
    sides, times = match.game.sides(match.options), clocks(match)
    to_move = None if match.outcome else match.turn

    def player(seat: int, name: str) -> Player:
        level = label(match.options["level"]) if seating.is_computer(match, seat) else ""
        level = f"level {level}" if level.isdigit() else level
        details = ["you" * (seat == own_seat), sides[seat], level]
        is_to_move = seat == to_move if own_seat is None else match.may_move(seat)
        clock = times[seat] if times else None
        return Player(seat, name, list(filter(None, details)), is_to_move, clock)

    return [player(seat, name) for seat, name in enumerate(seating.names(match))]


def first_number(match: Match) -> int:
    return match.game.first_move_number(match.game.view(match.start, None))


def numbered_turns(match: Match) -> dict[int, list[list[int]]]:
    """By move number, the indexes of each seat's moves. A move that is a secret has no number."""
    steps = () if match.game.has_secrets else match.steps
    rounds: list[list[list[int]]] = []
    for seat, turn in groupby(range(len(steps)), lambda index: steps[index].seat):
        if seat == 0 or not rounds:
            rounds.append([[]] * seat)
        rounds[-1].append(list(turn))
    return dict(enumerate(rounds, first_number(match)))


def _rounds(match: Match, count: int) -> list[Round]:
    game, steps, rounds = match.game, match.steps, [*numbered_turns(match).items()]

    def spelled(turn: list[int]) -> str:
        views = (
            game.view(steps[index - 1].state if index else match.start, None) for index in turn
        )
        return ", ".join(map(game.spell, views, (steps[index].move for index in turn))) or "..."

    latest = rounds[max(len(rounds) - count, 0) :]
    return [Round(number, list(map(spelled, turns))) for number, turns in latest]
