"""A graph: bars above and below a line, from left to right. The page draws areas over them."""

import json
from collections.abc import Mapping, Sequence

from ...engine.picture import Ink
from ...engine.text import clip, width
from .spans import Drawing, Line, Span, padded
from .viewport import Viewport

MAX_BAR_COLUMNS = 6
PIN_COLUMNS = 2


def graph(
    values: Sequence[float],
    labels: tuple[str, str],
    pins: Mapping[int, str],
    reach: int,
    screen: Viewport,
) -> list[Line]:
    """Values run from -1 to 1, and fill `reach` rows each way. A pin is a letter to tap."""
    margin = min(max(map(width, labels)), screen.prose_width // 5) + 1
    columns = min(screen.prose_width - margin, MAX_BAR_COLUMNS * len(values))
    bars = [values[((column + 1) * len(values) - 1) // columns] for column in range(columns)]

    def row(sign: int, step: int, ink: Ink, half: str) -> Line:
        signs = f" {half}█" if screen.glyphs else " :#"
        halves = (round(2 * reach * sign * bar) - 2 * step for bar in bars)
        label = clip(labels[sign < 0], margin - 1) * (step == 0)
        text = "".join(signs[min(max(count, 0), 2)] for count in halves).rstrip()
        return [*padded([Span(label, ink)], margin), Span(text, ink)]

    def on_axis(column: int) -> Span:
        """A finger may miss a pin by a column."""
        if pin := places.get(column):
            return Span(pin, "strong", tap=pin)
        return Span("─", "faint", tap=places.get(column - 1) or places.get(column + 1))

    places = _spread(pins, len(values), columns)
    above = [row(1, step, "first", "▄") for step in reversed(range(reach))]
    below = [row(-1, step, "second", "▀") for step in range(reach)]
    above, below = (list(filter(_has_ink, side)) for side in (above, below))
    lines = [*above, [Span(" " * margin), *map(on_axis, range(columns))], *below]
    if screen.has_shapes:
        facts = {
            "axis": round(100 * (len(above) + 0.5) / len(lines), 1),
            "heights": [round(100 * reach * value / len(lines), 1) for value in values],
            "pins": [(round(100 * (at + 0.5) / columns, 1), pin) for at, pin in places.items()],
        }
        drawing = Drawing(columns, len(lines), f'"graph":{json.dumps(facts)}')
        lines[0][-1] = lines[0][-1]._replace(drawing=drawing)
    return lines


def _spread(pins: Mapping[int, str], count: int, columns: int) -> dict[int, str]:
    """By column: each over its own value, unless it must make room for a neighbour."""
    places, column = {}, -PIN_COLUMNS
    for rank, (index, pin) in enumerate(sorted(pins.items())):
        furthest = columns - 1 - PIN_COLUMNS * (len(pins) - 1 - rank)
        column = min(max(int((index + 0.5) * columns / count), column + PIN_COLUMNS), furthest)
        places[max(column, 0)] = pin
    return places


def _has_ink(line: Line) -> bool:
    return any(span.text.strip() for span in line)
