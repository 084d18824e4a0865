"""The first page of a review: the last position, a graph, the accuracies and the turning points."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ....engine.picture import Ink, Note
from ....engine.text import listed
from ...draw.boards import GUTTER, Boards, sizes
from ...draw.controls import Button, Tile
from ...draw.controls_shapes import short_tiles
from ...draw.page import Narration, Page
from ...draw.scene import Scene, board_lines
from ...draw.spans import (
    GAP,
    Block,
    Line,
    Priority,
    Span,
    covered,
    fitted,
    flowed,
    height,
    paragraphs,
    side_by_side,
    wrapped,
)
from ...draw.viewport import Viewport
from ..parts.result import result_text
from . import wording
from .analysis import Analysis
from .summary_graph import review_graph

NUMBER_COLUMNS = 3
GRAPH_FRAME_ROWS = 1
"""The graph's middle line."""
LEAST_GRAPH_ROWS = 3
MOST_ROWS_EACH_WAY = 4
LEAST_WORD_COLUMNS = 42
"""The words need this many columns to stand beside the board."""
SMALL_BOARD_SHARE = 0.45
"""The share of a phone's width that the board takes, with the accuracies beside it."""
SMALL_BOARD_GAP = 1
SPARE_ROWS = 2
"""A blank row above a large board, and one below it."""


class Summary(NamedTuple):
    """Lays the summary out. `scene` is the match's last position."""

    analysis: Analysis
    title: str
    scene: Scene
    viewport: Viewport
    gives_answers: bool = False
    """Each turning point has its reason and the better move, as no lesson can follow this page."""

    def page(self, commands: Sequence[str] = ()) -> Page:
        analysis, points = self.analysis, self.analysis.turning_points
        buttons = [] if analysis.is_complete else [Button("resume", is_primary=True)]
        if points:
            buttons.append(Button("next", drawn_label="Learn", is_primary=analysis.is_complete))
        buttons += [Button("shots" if analysis.has_shots else "moves"), Button("done")]
        if len(points) > 1:
            prompt = f"turning point (1-{len(points)})"
        else:
            prompt = "next" if points else "done"
        answers = [*(button.answer for button in buttons), *commands]
        return Page(
            title=self.title,
            body=self._body,
            prompt=prompt,
            commands=commands,
            buttons=buttons,
            notices=self._notices(),
            narration=lambda: self._narration(answers),
        )

    def _notices(self) -> list[Note]:
        analysis = self.analysis
        notices = [Note(analysis.engine_error, "bad")] if analysis.engine_error else []
        if not analysis.is_complete:
            done, total = len(analysis.findings), len(analysis.match.steps)
            notices.append(Note(f"Stopped at {done} of {total} moves.", "bad"))
        return notices

    def _narration(self, answers: list[str]) -> Narration:
        """All of the summary, however little of it the screen has room for."""
        analysis = self.analysis
        remarks = [result_text(analysis.match), wording.who_led(analysis)]
        remarks += [*wording.performances(analysis), wording.what_accuracy_means(analysis)]
        if analysis.turning_points:
            remarks.append("Turning points")
            for number, index in enumerate(analysis.turning_points, 1):
                remarks.append(f"{number}: {wording.verdict_in_brief(analysis, index)}")
        else:
            remarks.append(wording.why_no_turning_point(analysis))
        remarks += [wording.who_judged(analysis), f"You can type {listed(answers)}"]
        return Narration(remarks=remarks)

    def _body(self, rows: int) -> list[Line]:
        viewport = self.viewport
        if not (viewport.plain or viewport.narrow):
            columns = viewport.inner_width - GUTTER - LEAST_WORD_COLUMNS
            if board := self._board(columns, rows - SPARE_ROWS):
                return self._beside_board(board, rows)
        top = [self._result(viewport.prose_width), GAP]
        small_columns = int(viewport.inner_width * SMALL_BOARD_SHARE)
        if viewport.has_shapes and (board := self._board(small_columns, rows // 3)):
            words = self._performances(viewport.inner_width - board.columns - SMALL_BOARD_GAP)
            top.append(Block(side_by_side(board_lines(self.scene, board), words, SMALL_BOARD_GAP)))
        else:
            if board := self._board(viewport.inner_width, rows):
                top += [Block(board_lines(self.scene, board), Priority.EXTRA), GAP]
            top.append(Block(self._performances(viewport.prose_width)))
        return self._with_details(top, rows, viewport)

    def _beside_board(self, board: Boards, rows: int) -> list[Line]:
        narrowed = self.viewport._replace(
            columns=self.viewport.inner_width - GUTTER - board.columns
        )
        columns = narrowed.prose_width
        top = [self._result(columns), GAP, Block(self._performances(columns))]
        words = self._with_details(top, rows, narrowed)
        lines = side_by_side(board_lines(self.scene, board), words, GUTTER, board.columns)
        return fitted([GAP, Block(lines)], rows)

    def _board(self, columns: int, rows: int) -> Boards | None:
        """The main board, as large as fits."""
        main = self.scene.picture.grids[0]._replace(caption="")
        for board in sizes([main], self.viewport):
            if board.columns <= columns and board.rows <= rows:
                return board
        return None

    def _result(self, columns: int) -> Block:
        match = self.analysis.match
        # Where the game is not shown as its file has it, that must be seen.
        differs_from_file = match.reading_fault or match.overruled_result
        priority = Priority.ALWAYS if differs_from_file else Priority.REFERENCE
        return Block(wrapped(result_text(match), columns, "strong"), priority)

    def _performances(self, columns: int) -> list[Line]:
        """Breaks each seat's line at its punctuation, so that "1 blunder" stays together."""
        lines = []
        for text in wording.performances(self.analysis):
            name, *phrases = re.split(r"(?<=[,;:]) ", text)
            parts = wrapped(name, columns, "strong") + paragraphs(phrases, columns)
            lines += flowed([span for [span] in parts], columns, gap=" ")
        return lines

    def _with_details(self, top: list[Block], rows: int, viewport: Viewport) -> list[Line]:
        """`top`, and under it all that has room of the graph, the turning points and the judge."""
        analysis = self.analysis

        def block(text: str, ink: Ink = "", priority: int = Priority.ALWAYS) -> Block:
            return Block(wrapped(text, viewport.prose_width, ink), priority)

        above = [*top, block(wording.what_accuracy_means(analysis), "faint", Priority.ADVICE), GAP]
        judge = block(wording.who_judged(analysis), "faint", Priority.NEEDED)
        below = [GAP]
        if viewport.plain:
            below += [block(wording.who_led(analysis)), GAP]
        if analysis.turning_points:
            points = Block(self._turning_points(viewport))
            needed = height([*above, points, judge], Priority.NEEDED) + LEAST_GRAPH_ROWS
            # Tiles give way to the graph, whose pins lead to the same places.
            if needed <= rows or not viewport.has_buttons:
                below += [block("Turning points", "strong", Priority.REFERENCE), points]
        else:
            below.append(block(wording.why_no_turning_point(analysis)))
        below += [GAP, judge]
        room = rows - height(above + below, Priority.EXTRA) - GRAPH_FRAME_ROWS
        rows_each_way = min(max(room // 2, 1), MOST_ROWS_EACH_WAY)
        graph = Block(review_graph(analysis, rows_each_way, viewport), Priority.IMPORTANT)
        return fitted([*above, graph, *below], rows)

    def _turning_points(self, viewport: Viewport) -> list[Line]:
        lines, tiles = [], []
        for number, index in enumerate(self.analysis.turning_points, 1):
            lines += self._point_lines(number, index, viewport)
            verdict = self.analysis.findings[index].verdict.capitalize()
            tiles.append(Tile(str(number), verdict, [wording.headline(self.analysis, index)]))
        return covered(lines, short_tiles(tiles, viewport)) if viewport.has_buttons else lines

    def _point_lines(self, number: int, index: int, viewport: Viewport) -> list[Line]:
        describe = wording.verdict_in_full if self.gives_answers else wording.verdict_in_brief
        key, columns = str(number), viewport.prose_width - NUMBER_COLUMNS
        lines: list[Line] = []
        for [span] in wrapped(describe(self.analysis, index), columns):
            label = Span(("" if lines else key).ljust(NUMBER_COLUMNS), "first", tap=key)
            lines.append([label, span._replace(tap=key)])
        return lines
