"""The words that go with a board: who plays, their clocks, what they took, and the moves."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...engine.picture import Ink, Tally, Thing
from ...engine.text import clip, counted, width
from .figures import glyph_of
from .shapes import things_drawing
from .spans import Line, Span, clipped, length, padded
from .viewport import Viewport

PANEL_INDENT = 2
MIN_MOVE_COLUMNS = 9
MOVE_GAP = 2
MIN_DRAWN_THINGS_COLUMNS = 14
MIN_THINGS_COLUMNS = 7
"""A tally's label is cut short to leave its things this many columns."""


class Player(NamedTuple):
    """A player as they are shown beside the board."""

    seat: int
    name: str
    details: Sequence[str] = ()
    """Such as their colour and level. When room is short, the last ones are left out."""
    is_to_move: bool = False
    clock: Span | None = None


class Round(NamedTuple):
    """One line of the list of moves: its number, and each seat's turn."""

    number: int
    moves: Sequence[str]


def player_line(player: Player, columns: int, indent: int = 1) -> Line:
    """A player's name and as many details as fit, with their clock at the right."""
    clock = [Span(" "), player.clock] if player.clock else []
    pointer = "▸" if player.is_to_move else ""
    room = columns - length(clock) - indent
    details = ""
    for count in range(1, len(player.details) + 1):
        text = f" ({', '.join(player.details[:count])})"
        if width(player.name + text) <= room:
            details = text
    ink: Ink = "strong" if player.is_to_move else ""
    name = Span(pointer.ljust(indent) + _shortened(player.name, room), ink)
    return padded([name, Span(details, "faint")], room + indent) + clock


def players_line(players: Sequence[Player], columns: int) -> Line:
    """Both players on one line, or a lone player's clock."""
    if len(players) == 1:
        return clock_line(players[0])
    left, right = players
    left_columns = right_columns = columns // 2
    # The space between them is taken from the one who has less to show.
    if len(left.details) <= len(right.details):
        left_columns -= 1
    else:
        right_columns -= 1
    return [*player_line(left, left_columns), Span(" "), *player_line(right, right_columns)]


def clock_line(player: Player) -> Line:
    return [Span("Time left: ", "strong"), player.clock] if player.clock else []


def is_fleet(things: Sequence[Thing]) -> bool:
    return things[0].kind == "ship"


def tally_line(tally: Tally, columns: int, viewport: Viewport) -> Line:
    """A tally that goes under its owner's name, such as "took ♟ ♟"."""
    if not tally.things:
        return []
    return _labelled_things(f"{' ' * PANEL_INDENT}{tally.label} ", tally, columns, viewport)


def named_tally_line(
    tally: Tally, name: str, widest_name: int, columns: int, viewport: Viewport
) -> Line:
    """A tally that begins with its owner's name, padded so that several line up."""
    padding = " " * (widest_name - width(name))
    owner = f"{name}:" if is_fleet(tally.things) else name
    label = f"{owner} {tally.label}{padding} "
    short_label = f"{name}:{padding} "
    if viewport.has_shapes:
        # Drawn things shrink to their room, so every column helps.
        is_short = columns - width(label) < MIN_DRAWN_THINGS_COLUMNS
    else:
        wanted = width(_as_glyphs(tally.things, viewport))
        is_short = columns - width(label) < wanted <= columns - width(short_label)
    return _labelled_things(short_label if is_short else label, tally, columns, viewport)


def _labelled_things(label: str, tally: Tally, columns: int, viewport: Viewport) -> Line:
    """The label, and then the things: as glyphs if they fit, and otherwise counted."""
    label = clip(label, max(columns - MIN_THINGS_COLUMNS, 0))
    room = columns - width(label)
    text = _as_glyphs(tally.things, viewport)
    if width(text) > room and not is_fleet(tally.things):
        text = text.replace(" ", "")
    if width(text) > room or not text:
        text = _as_count(tally.things, room)
        if text.isdigit() and tally.label not in label:
            text += f" {tally.label}"
    drawing = things_drawing(tally.things, room) if viewport.has_shapes else None
    return clipped([Span(label, "faint"), Span("", drawing=drawing), Span(text)], columns)


def _as_glyphs(things: Sequence[Thing], viewport: Viewport) -> str:
    if is_fleet(things):
        section = "■" if viewport.glyphs else "#"
        return " ".join(section * ship.length for ship in things)
    return " ".join(glyph_of(thing) for thing in things).strip() if viewport.glyphs else ""


def _as_count(things: Sequence[Thing], room: int) -> str:
    if is_fleet(things):
        return str(len(things))
    kinds = Counter(thing.kind for thing in things)
    words = ", ".join(counted(count, kind).replace("mans", "men") for kind, count in kinds.items())
    return words if len(words) <= room else counted(len(things), "piece")


def move_lines(rounds: Sequence[Round], columns: int) -> list[Line]:
    """The list of moves, a round to a line, with the latest move in colour."""
    if not rounds:
        return []
    number_columns = PANEL_INDENT + len(f"{rounds[-1].number}. ")
    longest = max(width(move) for _, moves in rounds for move in moves)
    wanted = max(longest + MOVE_GAP, MIN_MOVE_COLUMNS)
    move_columns = min(wanted, (columns - number_columns) // 2)
    lines = []
    for number, moves in rounds:
        line = [Span(f"{number}. ".rjust(number_columns), "faint")]
        line += [Span(_shortened(move, move_columns - 1).ljust(move_columns)) for move in moves]
        lines.append(line)
    lines[-1][-1] = lines[-1][-1]._replace(ink="second")
    return lines


def moves_in_a_row(rounds: Sequence[Round], columns: int) -> Line:
    """As many of the latest rounds as fit on one line."""
    if any(move.replace(" ", "").isdigit() for _, moves in rounds for move in moves):
        return []  # Moves that are only numbers would run into the numbering.
    texts = [f"{number}. {' '.join(moves)}" for number, moves in rounds]
    for start in range(len(texts)):
        row = "  ".join(texts[start:])
        if width(row) <= columns:
            return [Span(row, "faint")]
    return []


def _shortened(text: str, columns: int) -> str:
    return text if width(text) <= columns else clip(text, columns - len("..")) + ".."
