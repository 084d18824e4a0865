"""The first page of a review: the result, a graph, each side's accuracy and the turning points."""

from collections.abc import Sequence

from ....engine.picture import Ink, Note
from ....engine.text import clip, listed
from ...draw.controls import Button, Tile
from ...draw.controls_shapes import short_tiles
from ...draw.graph import graph
from ...draw.page import Narration, Page
from ...draw.spans import GAP, Block, Line, Span, covered, fitted, wrapped
from ...draw.viewport import Viewport
from ...matches import seating
from ..parts.result import result_text
from . import wording
from .analysis import Analysis

# When rows are short, the parts of lowest priority are left out first.
HEADING_PRIORITY, RESULT_PRIORITY, GRAPH_PRIORITY, JUDGE_PRIORITY = 3, 4, 7, 8
NUMBER_COLUMNS = 3
GRAPH_FRAME_ROWS = 3
"""The graph's middle line and its labels."""
MOST_ROWS_EACH_WAY = 4
NAME_SHARE = 5
"""A name on the graph may fill one column in this many."""
LEAST_LUCK = 3
"""The graph of luck reaches at least this many hits each way."""


def summary_page(
    analysis: Analysis, title: str, viewport: Viewport, commands: Sequence[str] = ()
) -> Page:
    points = analysis.turning_points
    answers = [] if analysis.is_complete else ["resume"]
    if points:
        answers.append("next")
    answers += ["shots" if analysis.has_shots else "moves", "done"]
    if len(points) > 1:
        prompt = f"turning point (1-{len(points)})"
    else:
        prompt = "next" if points else "done"
    return Page(
        title=title,
        body=lambda rows: _body(analysis, viewport, rows),
        prompt=prompt,
        commands=commands,
        buttons=[Button(answer) for answer in answers],
        notices=_notices(analysis),
        narration=lambda: _narration(analysis, [*answers, *commands]),
    )


def _notices(analysis: Analysis) -> list[Note]:
    notices = [Note(analysis.engine_error, "bad")] if analysis.engine_error else []
    if not analysis.is_complete:
        done, total = len(analysis.findings), len(analysis.match.steps)
        notices.append(Note(f"Stopped at {done} of {total} moves.", "bad"))
    return notices


def _body(analysis: Analysis, viewport: Viewport, rows: int) -> list[Line]:
    def lines_of(text: str, ink: Ink = "") -> list[Line]:
        return wrapped(text, viewport.prose_width, ink)

    above = [GAP, Block(lines_of(result_text(analysis.match), "strong"), RESULT_PRIORITY), GAP]
    below = [GAP]
    if viewport.plain:
        below.append(Block(lines_of(wording.who_led(analysis))))
    below += [Block(lines_of(text)) for text in wording.performances(analysis)]
    below.append(GAP)
    if analysis.turning_points:
        below.append(Block([[Span("Turning points", "strong")]], HEADING_PRIORITY))
        below.append(Block(_turning_points(analysis, viewport)))
    else:
        below.append(Block(lines_of(wording.why_no_turning_point(analysis))))
    below += [GAP, Block(lines_of(wording.who_judged(analysis), "faint"), JUDGE_PRIORITY)]

    needed = sum(len(block.lines) for block in above + below if block.priority > HEADING_PRIORITY)
    rows_each_way = (rows - needed - GRAPH_FRAME_ROWS) // 2
    rows_each_way = min(max(rows_each_way, 1), MOST_ROWS_EACH_WAY)
    drawn = Block(_graph(analysis, rows_each_way, viewport), GRAPH_PRIORITY)
    return fitted([*above, drawn, *below], rows)


def _narration(analysis: Analysis, answers: list[str]) -> Narration:
    """All of the summary, however little of it the screen has room for."""
    remarks = [result_text(analysis.match), wording.who_led(analysis)]
    remarks += wording.performances(analysis)
    if analysis.turning_points:
        remarks.append("Turning points")
        for number, index in enumerate(analysis.turning_points, 1):
            remarks.append(f"{number}: {wording.verdict_in_brief(analysis, index)}")
    else:
        remarks.append(wording.why_no_turning_point(analysis))
    remarks += [wording.who_judged(analysis), f"You can type {listed(answers)}"]
    return Narration(remarks=remarks)


def _turning_points(analysis: Analysis, viewport: Viewport) -> list[Line]:
    lines, tiles = [], []
    for number, index in enumerate(analysis.turning_points, 1):
        lines += _point_lines(analysis, number, index, viewport)
        verdict = analysis.findings[index].verdict
        tiles.append(Tile(str(number), verdict.capitalize(), [wording.headline(analysis, index)]))
    return covered(lines, short_tiles(tiles, viewport)) if viewport.has_buttons else lines


def _point_lines(analysis: Analysis, number: int, index: int, viewport: Viewport) -> list[Line]:
    """Plain output gives the reason too, since this page may be all that it ever shows."""
    describe = wording.verdict_in_full if viewport.plain else wording.verdict_in_brief
    key, columns = str(number), viewport.prose_width - NUMBER_COLUMNS
    lines: list[Line] = []
    for [span] in wrapped(describe(analysis, index), columns):
        label = "" if lines else key
        lines.append([Span(label.ljust(NUMBER_COLUMNS), "first", tap=key), span._replace(tap=key)])
    return lines


def _graph(analysis: Analysis, rows_each_way: int, viewport: Viewport) -> list[Line]:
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
    return graph(list(values.values()), labels, pins, rows_each_way, viewport)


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
