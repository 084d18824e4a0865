"""The page of a turning point: the board, the words, and the buttons for its lesson."""

from ...draw.controls import Button
from ...draw.page import Narration, Page
from ...draw.viewport import Viewport
from ..parts import match_view
from ..parts.choices import choice_buttons
from .lesson import BETTER, PLAYED, Lesson

LINES = {
    PLAYED: Button(PLAYED, drawn_label="Played"),
    BETTER: Button(BETTER, drawn_label="Better"),
}


def lesson_page(
    lesson: Lesson, title: str, own_seat: int, is_flipped: bool, viewport: Viewport
) -> Page:
    position, finding = lesson.position, lesson.finding
    seat = finding.seat if position.game.has_secrets else own_seat
    look = match_view.look_at(position, seat, is_flipped)._replace(chosen=lesson.entry.chosen)
    if not (lesson.line_name or lesson.entry.chosen):
        look = look._replace(played=finding.move, better=finding.best if lesson.is_answered else "")
    # In an open game the board may face one seat while it takes the other's move.
    picture = match_view.picture(position, finding.seat, look)
    words = lesson.words()
    scene = match_view.scene(position, seat, viewport, is_flipped=is_flipped)._replace(
        picture=picture._replace(status=()),  # In Battleship it would give the best odds away.
        news=words,
        guides=(),
        takes_taps=lesson.is_asking,
    )
    return Page(
        title=title,
        body=scene,
        prompt=_prompt(lesson),
        buttons=_buttons(lesson),
        narration=lambda: Narration(remarks=[note.text for note in words]),
    )


def _prompt(lesson: Lesson) -> str:
    if lesson.line_name:
        return "next, back or close"
    if lesson.entry.partial:
        return lesson.entry.partial.wanted
    points = lesson.analysis.turning_points
    where = f"turning point {points.index(lesson.index) + 1} of {len(points)}"
    return f"{where}, your try" if lesson.is_asking else where


def _buttons(lesson: Lesson) -> list[Button]:
    if lesson.entry.partial:
        choices = choice_buttons(lesson.position, lesson.finding.seat, lesson.entry.partial.choices)
        return [*choices, Button("back")]
    if lesson.line_name:
        other = LINES[PLAYED if lesson.line_name == BETTER else BETTER]
        return [Button("back", repeats=True), Button("next", repeats=True), Button("close"), other]
    is_last = lesson.index == lesson.analysis.turning_points[-1]
    onward = [Button("summary")] if is_last else [Button("next"), Button("summary")]
    if lesson.is_asking:
        return [Button("show", drawn_label="Show me"), *onward, Button("back")]
    lines = [LINES[BETTER], LINES[PLAYED]] if lesson.has_lines else []
    return [onward[0], *lines, Button("retry"), *onward[1:], Button("back")]
