"""A graph of bars above and below a line. On the web page, areas are drawn over the bars."""

from collections.abc import Mapping, Sequence

from ...engine.picture import Ink
from ...engine.text import clip, width
from .spans import Drawing, Line, Span, padded
from .viewport import Viewport

MAX_BAR_COLUMNS = 6
PIN_COLUMNS = 2
LABEL_SHARE = 0.2
"""The most of the window's width that the labels may take."""


def graph(
    values: Sequence[float],
    labels: tuple[str, str],
    pins: Mapping[int, str],
    reach: int,
    viewport: Viewport,
    answers: Sequence[str] = (),
) -> list[Line]:
    """A bar for each value from -1 to 1, of up to `reach` rows above or below the axis.

    `labels` name the upper side and the lower. `pins` gives some values, by their index, a letter
    on the axis that can be tapped. On the web page, a tap elsewhere types that value's answer.
    """
    label_columns = min(max(map(width, labels)), int(viewport.prose_width * LABEL_SHARE))
    margin = label_columns + len(" ")
    columns = min(viewport.prose_width - margin, MAX_BAR_COLUMNS * len(values))
    # Where several values share a column, the last of them is shown.
    bars = [values[((column + 1) * len(values) - 1) // columns] for column in range(columns)]

    def side(heights: list[float], label: str, ink: Ink, half_block: str) -> list[Line]:
        """The rows on one side of the axis, from the axis outwards."""
        signs = f" {half_block}█" if viewport.glyphs else " :#"
        lines = []
        for row in range(reach):
            halves = [round(2 * reach * height) - 2 * row for height in heights]
            text = "".join(signs[min(max(count, 0), 2)] for count in halves).rstrip()
            name = clip(label, label_columns) if row == 0 else ""
            if text or name.strip():
                lines.append([*padded([Span(name, ink)], margin), Span(text, ink)])
        return lines

    above = side(bars, labels[0], "first", "▄")
    below = side([-bar for bar in bars], labels[1], "second", "▀")
    pin_at = _pins_by_column(pins, len(values), columns)
    axis = [Span(" " * margin), *(_axis_span(pin_at, column) for column in range(columns))]
    lines = [*reversed(above), axis, *below]
    if viewport.has_shapes:
        content = {
            "axis": _percent(len(above) + 0.5, len(lines)),
            "heights": [_percent(reach * value, len(lines)) for value in values],
            "answers": list(answers),
            "pins": [(_percent(column + 0.5, columns), pin) for column, pin in pin_at.items()],
        }
        lines[0][-1] = lines[0][-1]._replace(drawing=Drawing(columns, len(lines), "graph", content))
    return lines


def _axis_span(pin_at: dict[int, str], column: int) -> Span:
    if pin := pin_at.get(column):
        return Span(pin, "strong", tap=pin)
    # A finger may miss a pin by a column.
    return Span("─", "faint", tap=pin_at.get(column - 1) or pin_at.get(column + 1))


def _pins_by_column(pins: Mapping[int, str], value_count: int, columns: int) -> dict[int, str]:
    """Puts each pin over its own value, unless it must move to make room for a neighbour."""
    pin_at = {}
    leftmost = 0
    pins_left = len(pins)
    for index, pin in sorted(pins.items()):
        pins_left -= 1
        rightmost = columns - 1 - PIN_COLUMNS * pins_left
        over_value = int((index + 0.5) * columns / value_count)
        column = min(max(over_value, leftmost), rightmost)
        pin_at[max(column, 0)] = pin
        leftmost = column + PIN_COLUMNS
    return pin_at


def _percent(part: float, whole: int) -> float:
    return round(100 * part / whole, 1)
