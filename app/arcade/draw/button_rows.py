"""The rectangles in which the browser draws a page's buttons: a row of them, or a card.

The program decides what fits, so that `more` can be typed like any other answer.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ...engine.text import width
from .controls import Button, Card
from .controls_shapes import Data, button_data
from .controls_text import button_span, command_span
from .spans import Drawing, Line, Span, covered, flowed, wrapped
from .viewport import Viewport

MORE = Button("more")
FIRST_BUTTONS = ("undo", "hint", "menu", "cancel", "resign", "help", "draw", "flip")
"""When not every command fits, these stay in sight. The most important is first."""
PADDING_COLUMNS = 3
MIN_OFFER_COLUMNS = 6
MIN_COMMAND_COLUMNS = 9


class CardSize(NamedTuple):
    """The heights that controls.css gives a card: without remarks, and for each further line."""

    pixels: int
    line_pixels: int


LARGE_CARD = CardSize(150, 24)
SMALL_CARD = CardSize(72, 17)


class Answers(NamedTuple):
    """What a row of buttons may hold, the most pressing first."""

    offers: Sequence[Button]
    commands: Sequence[str]
    shows_more: bool = False
    """The player has pressed `more`."""
    first_commands: Sequence[str] = FIRST_BUTTONS


def button_row(answers: Answers, columns: int, rows: int) -> list[Line]:
    """As many buttons as fit side by side, and `more` for the rest."""
    data, spans = _row(answers, columns)
    drawing = Drawing(columns, rows, "buttons", data)
    return covered(flowed(spans, columns), drawing)


def card_lines(
    card: Card, answers: Answers, viewport: Viewport, size: CardSize, columns: int, most_rows: int
) -> list[Line]:
    """A card with a row of buttons at its foot. It drops remarks to keep within `most_rows`."""
    pixels = size.pixels
    is_long = width(f"{card.heading} {card.detail}") > columns - 2 * PADDING_COLUMNS
    if size == SMALL_CARD and is_long:
        pixels += size.line_pixels  # The detail goes under the heading.
    remarks: list[str] = []
    for remark in card.remarks:
        taller = pixels + size.line_pixels * len(wrapped(remark, columns - PADDING_COLUMNS))
        if taller <= most_rows * viewport.row_pixels:
            remarks.append(remark)
            pixels = taller
    row, spans = _row(answers, columns - 1)
    data = {
        "heading": card.heading,
        "detail": card.detail,
        "remarks": remarks,
        "win": card.is_win,
        "small": size == SMALL_CARD,
        **row,
    }
    text = [line for note in card.in_words() for line in wrapped(note.text, columns, note.ink)]
    rows = ceil(pixels / viewport.row_pixels)
    text = text[: rows - 1] + flowed(spans, columns)
    return covered(text, Drawing(columns, rows, "card", data))


def has_more_button(lines: Sequence[Line]) -> bool:
    """Whether some of a page's buttons are behind `more`."""
    for line in lines:
        for span in line:
            content = span.drawing.content if span.drawing else None
            if isinstance(content, dict) and "more" in content:
                return True
    return False


def with_picker(lines: list[Line], buttons: Sequence[Button]) -> list[Line]:
    """Adds a picker of pieces, on the same rectangle as the first board among the lines."""
    for row, line in enumerate(lines):
        for index, span in enumerate(line):
            if span.drawing and span.drawing.kind == "board":
                data = [button_data(button) for button in buttons]
                picker = Span("", drawing=span.drawing._replace(kind="picker", content=data))
                after = index + 1
                return [*lines[:row], [*line[:after], picker, *line[after:]], *lines[row + 1 :]]
    return lines


def _row(answers: Answers, columns: int) -> tuple[Data, list[Span]]:
    """A row's data, and the text to lie under it."""
    # A plain offer that is also a command, such as menu, keeps its place among the commands.
    offers = [
        offer
        for offer in answers.offers
        if offer.is_primary or offer.answer not in answers.commands
    ]
    offers.sort(key=lambda offer: not offer.is_primary)
    offered = {offer.answer for offer in offers}
    commands = [Button(word) for word in answers.commands if word not in offered]
    shown = _those_that_fit(offers, commands, answers.first_commands, columns)
    hidden = [button for button in offers + commands if button not in shown]

    def data(buttons: list[Button]) -> list[Data]:
        return [button_data(b, "offer" if b in offers else "command") for b in buttons]

    def spans(buttons: list[Button]) -> list[Span]:
        return [button_span(b) if b in offers else command_span(b.answer) for b in buttons]

    if not hidden:
        return {"buttons": data(shown)}, spans(shown)
    if answers.shows_more:
        return {"buttons": data([*shown, MORE]), "more": data(hidden)}, spans(hidden)
    return {"buttons": data([*shown, MORE]), "more": []}, spans([*shown, MORE])


def _those_that_fit(
    offers: list[Button], commands: list[Button], first_words: Sequence[str], columns: int
) -> list[Button]:
    everything = offers + commands
    if sum(_columns(button) for button in everything) <= columns:
        return everything
    first = [button for word in first_words for button in commands if button.answer == word]
    rest = [button for button in commands if button not in first]
    room = columns - _columns(MORE)
    kept = []
    for button in offers + first + rest:
        room -= _columns(button, MIN_OFFER_COLUMNS if button in offers else MIN_COMMAND_COLUMNS)
        if room < 0:
            break
        kept.append(button)
    return [button for button in everything if button in kept]


def _columns(button: Button, least: int = MIN_OFFER_COLUMNS) -> int:
    return max(width(button.drawn_text) + PADDING_COLUMNS, least)
