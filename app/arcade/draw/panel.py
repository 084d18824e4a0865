"""The words that go with a board: who plays, their clocks, what they took, and the moves."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...engine.picture import Tally, Thing
from ...engine.text import clip, counted, width
from .figures import glyph_of
from .shapes import things_drawing
from .spans import Line, Span, clipped, length, padded
from .viewport import Viewport

MIN_MOVE_COLUMNS = 9
MIN_TALLY_COLUMNS = 14


class Player(NamedTuple):
    seat: int
    name: str
    details: Sequence[str] = ()
    """The most telling first, since the others go where room is short."""
    is_to_move: bool = False
    clock: Span | None = None


class Round(NamedTuple):
    """One line of the list of moves."""

    number: int
    moves: Sequence[str]


def player_line(player: Player, columns: int, indent: int = 1) -> Line:
    clock = [Span(" "), player.clock] if player.clock else []
    lead = ("▸" * player.is_to_move).ljust(indent)
    room = columns - length(clock) - indent
    counts = range(len(player.details), 0, -1)
    asides = (f" ({', '.join(player.details[:count])})" for count in counts)
    aside = next((text for text in asides if width(player.name + text) <= room), "")
    name = Span(lead + clip(player.name, room), "strong" if player.is_to_move else "")
    return padded([name, Span(aside, "faint")], room + indent) + clock


def bar(players: Sequence[Player], columns: int) -> Line:
    """Everyone on one line."""
    if len(players) == 1:
        return clock_line(players[0])
    half = columns // 2
    first = half - (len(players[0].details) <= len(players[1].details))
    return [
        *player_line(players[0], first),
        Span(" "),
        *player_line(players[1], 2 * half - 1 - first),
    ]


def clock_line(player: Player) -> Line:
    return [Span("Time left: ", "strong"), player.clock] if player.clock else []


def tally_line(
    tally: Tally, columns: int, screen: Viewport, name: str = "", widest: int = 0
) -> Line:
    """Under its owner's name, or else after it. Then the names line up to the `widest`."""
    if not tally.things:
        return []
    gap = " " * (widest - width(name) + 1)
    is_fleet = tally.things[0].kind == "ship"
    label = f"{name}{':' * is_fleet} {tally.label}{gap}" if name else f"  {tally.label} "
    things = _as_text(tally.things, screen)
    least = MIN_TALLY_COLUMNS if screen.has_shapes else width(things)
    if name and columns - width(label) < least <= columns - widest - 2:
        label = f"{name}:{gap}"
    label = clip(label, max(columns - MIN_TALLY_COLUMNS // 2, 0))
    room = columns - width(label)
    if width(things) > room and not is_fleet:
        things = things.replace(" ", "")
    if width(things) > room or not things:
        things = _in_words(tally.things, room)
        things += f" {tally.label}" * (things.isdigit() and tally.label not in label)
    anchor = Span("", drawing=things_drawing(tally.things, room) if screen.has_shapes else None)
    return clipped([Span(label, "faint"), anchor, Span(things)], columns)


def _as_text(things: Sequence[Thing], screen: Viewport) -> str:
    if things[0].kind == "ship":
        return " ".join(("■" if screen.glyphs else "#") * thing.length for thing in things)
    return " ".join(map(glyph_of, things)).strip() if screen.glyphs else ""


def _in_words(things: Sequence[Thing], room: int) -> str:
    if things[0].kind == "ship":
        return str(len(things))
    kinds = Counter(thing.kind for thing in things)
    words = ", ".join(counted(count, kind).replace("mans", "men") for kind, count in kinds.items())
    return words if len(words) <= room else counted(len(things), "piece")


def move_lines(rounds: Sequence[Round], columns: int) -> list[Line]:
    """The latest move stands out."""
    if not rounds:
        return []
    digits = len(str(rounds[-1].number)) + 2
    longest = max(width(move) for _, moves in rounds for move in moves)
    each = min(max(longest + 2, MIN_MOVE_COLUMNS), (columns - digits - 2) // 2)
    lines = [
        [Span(f"{number:>{digits}}. ", "faint")]
        + [Span(_cut(move, each - 1).ljust(each)) for move in moves]
        for number, moves in rounds
    ]
    lines[-1][-1] = lines[-1][-1]._replace(ink="second")
    return lines


def moves_in_a_row(rounds: Sequence[Round], columns: int) -> Line:
    """As many of the latest as fit. Moves that are mere numbers would run into the numbering."""
    if any(move.replace(" ", "").isdigit() for _, moves in rounds for move in moves):
        return []
    texts = [f"{number}. {' '.join(moves)}" for number, moves in rounds]
    rows = ("  ".join(texts[start:]) for start in range(len(texts)))
    return next(([Span(row, "faint")] for row in rows if width(row) <= columns), [])


def _cut(move: str, columns: int) -> str:
    return move if width(move) <= columns else f"{clip(move, columns - 2)}.."
