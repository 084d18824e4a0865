"""A graph in text: bars above and below a line, from left to right."""

from collections.abc import Mapping, Sequence

from ...engine.picture import Ink
from ...engine.text import clip, width
from .spans import Line, Span, padded
from .viewport import Viewport

MAX_BAR_COLUMNS = 6


def graph(
    values: Sequence[float],
    labels: tuple[str, str],
    pins: Mapping[int, str],
    reach: int,
    screen: Viewport,
) -> list[Line]:
    """Values run from -1 to 1, and fill `reach` rows each way. A pin is a letter to tap."""
    margin = min(max(map(width, labels)), screen.room // 5) + 1
    columns = min(screen.room - margin, MAX_BAR_COLUMNS * len(values))
    bars = [values[((column + 1) * len(values) - 1) // columns] for column in range(columns)]

    def row(sign: int, step: int, ink: Ink, half: str) -> Line:
        signs = f" {half}█" if screen.glyphs else " :#"
        halves = (round(2 * reach * sign * bar) - 2 * step for bar in bars)
        label = clip(labels[sign < 0], margin - 1) * (step == 0)
        text = "".join(signs[min(max(count, 0), 2)] for count in halves).rstrip()
        return [*padded([Span(label, ink)], margin), Span(text, ink)]

    axis = [Span("─", "faint")] * columns
    column = -1
    for index, pin in sorted(pins.items()):
        column = min(max(index * columns // len(values), column + 1), columns - 1)
        axis[column] = Span(pin, "strong", tap=pin)
    lines = [
        *(row(1, step, "first", "▄") for step in reversed(range(reach))),
        [Span(" " * margin), *axis],
        *(row(-1, step, "second", "▀") for step in range(reach)),
    ]
    return [line for line in lines if not screen.plain or any(s.text.strip() for s in line)]
