"""The graph in a review's summary."""

from ....engine.text import clip
from ...draw.graph import graph
from ...draw.spans import Line
from ...draw.viewport import Viewport
from ...matches import seating
from .analysis import Analysis

NAME_SHARE = 5
"""A name on the graph may fill one column in this many."""
LEAST_LUCK = 3
"""The graph of luck reaches at least this many hits each way."""


def review_graph(analysis: Analysis, rows_each_way: int, viewport: Viewport) -> list[Line]:
    """Who stood better after each move, or where the game cannot say, how seat 0's luck ran."""
    values = _leads(analysis)
    labels = _side_labels(analysis, viewport) if values else ("lucky", "unlucky")
    values = values or _luck(analysis)
    if not values:
        return []
    indexes = list(values)
    pins = {
        indexes.index(index): str(number)
        for number, index in enumerate(analysis.turning_points, 1)
        if index in values
    }
    answers = [f"replay {index + 1}" for index in indexes]
    return graph(list(values.values()), labels, pins, rows_each_way, viewport, answers)


def _leads(analysis: Analysis) -> dict[int, float]:
    """By move, from 1 where seat 0 is sure to win, to -1 where seat 1 is."""
    return {
        index: 2 * finding.lead - 1
        for index, finding in enumerate(analysis.findings)
        if finding.lead is not None
    }


def _luck(analysis: Analysis) -> dict[int, float]:
    """By shot, seat 0's hits so far less those that the odds promised, scaled to within 1."""
    surplus, by_shot = 0.0, {}
    for index, finding in enumerate(analysis.findings):
        if finding.hit is not None and finding.seat == 0:
            surplus += int(finding.hit) - (finding.chance or 0)
            by_shot[index] = surplus
    scale = max([LEAST_LUCK, *(abs(hits) for hits in by_shot.values())])
    return {index: hits / scale for index, hits in by_shot.items()}


def _side_labels(analysis: Analysis, viewport: Viewport) -> tuple[str, str]:
    """The players' names, or their sides if a name is too long."""
    match = analysis.match
    names, sides = seating.names(match), match.game.sides(match.options)
    do_names_fit = all(clip(name, viewport.prose_width // NAME_SHARE) == name for name in names)
    first, second = names if do_names_fit or not all(sides) else sides
    return first, second
