"""How a match looks: its board, its players and clocks, and what has just happened."""

from itertools import groupby

from ...engine.clock import clock_face
from ...engine.match import Match
from ...engine.picture import Look, Note
from ...engine.text import clip, width
from ..draw.board import lay_out
from ..draw.marks import with_moves_marked
from ..draw.spans import Line, Span
from ..draw.viewport import Viewport
from ..matches import seating

LOW_TIME = 10_000
MAX_NEWS = 5


def board(
    match: Match,
    seat: int | None,
    screen: Viewport,
    rows: int,
    *,
    chosen: str = "",
    hint: str = "",
    takes_taps: bool = True,
) -> list[Line]:
    """The match as `seat` may see it."""
    game = match.game
    is_shared_board = seating.players(match) == "2" and not game.has_secrets
    look = Look(
        seat=seating.swap(match, 0) if is_shared_board else seat or 0,
        names=seating.names(match),
        last=match.steps[-1].move if match.steps and not game.has_secrets else "",
        chosen=chosen,
        hint=hint,
        better=game.parse(match.view(seat), hint) if hint else "",
    )
    picture = with_moves_marked(game.picture(match.view(seat), look), look)
    guide = "" if match.outcome or seat is None else _guide(match, screen)
    return lay_out(picture, news(match), guide, screen, rows, takes_taps)


def _guide(match: Match, screen: Viewport) -> str:
    if screen.plain:
        return "" if match.steps else match.game.how_to_move
    if screen.is_on_page and screen.narrow:
        return "Tap the board to play, or tap help."
    return match.game.how_to_move + " Or click or tap the board." * screen.is_on_page


def news(match: Match) -> list[Note]:
    """Each side's last turn, in words. Preparations are no news."""
    names, steps = seating.names(match), match.steps
    recent = range(len(steps))[-(MAX_NEWS if match.game.seats == 2 else 1) :]
    turns = [list(moves) for _, moves in groupby(recent, lambda index: steps[index].seat)]
    notes = [
        Note(f"{names[steps[index].seat]} {match.describe(index)}.", "faint")
        for turn in turns[-2:]
        for index in turn
        if not match.is_preparation(index)
    ]
    return notes[:-1] + [note._replace(ink="") for note in notes[-1:]]


def players_bar(match: Match, screen: Viewport, own_seat: int | None = None) -> Line:
    """Who plays what, whose turn it is, and the time left."""
    game, clocks = match.game, match.clocks
    if game.seats == 1:
        return [Span(f"Time left: {clock_face(clocks[0])}", "strong")] if clocks else []
    half, bar, to_move = screen.room // 2, [], None if match.outcome else match.turn
    for seat, name in enumerate(seating.names(match)):
        is_to_move = match.may_move(seat) if own_seat is not None else seat == to_move
        details = [game.sides(match.options)[seat], "you" * (seat == own_seat)]
        details.append(match.options["level"] * seating.is_computer(match, seat))
        details = [detail for detail in details if detail]
        time = f" {clock_face(clocks[seat])}" if clocks else ""
        room = half - len(time) - 2
        labels = [f"{name} ({', '.join(some)})" for some in (details, details[:1]) if some]
        if seat == own_seat:
            labels[1:] = [f"{seating.YOU} ({details[0]})"] * (len(details) > 1) + [seating.YOU]
        label = next((text for text in labels if width(text) <= room), clip(name, room))
        bar += [
            Span(f"{'▸' if is_to_move else ' '}{label}", "strong" if is_to_move else "faint"),
            Span(time, "bad" if clocks and clocks[seat] < LOW_TIME else "strong"),
            Span(" " * (room - width(label) + 1) * (seat == 0)),
        ]
    return bar
