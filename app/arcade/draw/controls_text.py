"""Controls as a terminal shows them."""

from collections.abc import Sequence

from ...engine.text import clip, width
from .controls import Button, Choices, Control, Cover, Fold, Logo, Text, Tile, Tiles
from .paging import position
from .spans import (
    GAP,
    Block,
    Line,
    Priority,
    Span,
    art,
    fitted,
    flowed,
    height,
    indented,
    paragraphs,
    wrapped,
)
from .viewport import Viewport

KEY_GAP = "  "
MIN_KEY_COLUMNS = 2
MIN_LABEL_COLUMNS = 8
MAX_TITLE_COLUMNS = 14
TITLE_COLUMNS = 18
NARROW_TITLE_COLUMNS = 15
MORE_ROWS = 1
PADDING = Block([[]], Priority.PADDING)


def button_span(button: Button) -> Span:
    return Span(f"[{button.text}]", "good", tap=button.answer, confirm=button.confirm)


def command_span(word: str) -> Span:
    return Span(word, "link", tap=word, confirm=Button(word).confirm)


def controls_as_text(controls: Sequence[Control], rows: int, viewport: Viewport) -> list[Line]:
    """The controls' lines, without whatever matters least if they need more than `rows`."""
    labels = [f"{control.label} " for control in controls if isinstance(control, Choices)]
    label_columns = max([MIN_LABEL_COLUMNS, *map(len, labels)])
    blocks: list[Block] = []
    previous = None
    for control in controls:
        if (isinstance(control, Fold) and not viewport.has_buttons) or (
            isinstance(control, Tiles) and not control.tiles
        ):
            continue
        if previous is None:
            blocks.append(GAP)
        elif not (type(control) is type(previous) and _runs_on(control)):
            blocks.append(PADDING if isinstance(control, Tiles) else GAP)
        previous = control
        match control:
            case Logo():
                if not (viewport.plain or viewport.low):
                    blocks.append(Block(art(control.art), Priority.DECORATION))
            case Cover():
                if control.art:
                    blocks += [Block(art(control.art), Priority.PADDING), GAP]
                blocks.append(Block(wrapped(control.text, viewport.prose_width), Priority.EXTRA))
            case Text():
                text = control.text
                if viewport.is_touch and control.drawn_text is not None:
                    text = control.drawn_text
                lines = paragraphs(text.splitlines(), viewport.prose_width, control.ink)
                blocks.append(Block(lines, control.priority))
            case Choices():
                blocks.append(Block(_choices(control, label_columns, viewport)))
            case Fold():
                blocks.append(Block([[button_span(Button(control.answer, control.label))]]))
            case Tiles():
                blocks += _tiles(control, rows - height(blocks, Priority.ALWAYS), viewport)
    return _without_double_blanks(fitted(blocks, rows))


def _runs_on(control: Control) -> bool:
    """Whether it follows another of its kind with no blank line between."""
    return isinstance(control, Choices) or (isinstance(control, Text) and control.ink == "faint")


def _without_double_blanks(lines: list[Line]) -> list[Line]:
    """Two blank lines meet where the block between them has been left out."""
    return [line for row, line in enumerate(lines) if line or row == 0 or lines[row - 1]]


def _choices(choices: Choices, label_columns: int, viewport: Viewport) -> list[Line]:
    key = choices.key + KEY_GAP
    indent = len(key) + label_columns
    room = viewport.prose_width - indent
    values = [
        Span(f"[{clip(button.text, room - len('[]'))}]", "good", tap=choices.key)
        if button.is_chosen
        else Span(f" {button.text} ", "faint", tap=button.answer)
        for button in choices.buttons
    ]
    first, *rest = flowed(values, room, gap="")
    label = [Span(key, "first"), Span(choices.label.ljust(label_columns), "strong")]
    return [_tappable(label, choices.key) + first, *(indented(line, indent) for line in rest)]


def _tiles(control: Tiles, rows: int, viewport: Viewport) -> list[Block]:
    tiles = control.tiles
    key_columns = max([MIN_KEY_COLUMNS, *(len(tile.answer) for tile in tiles)])
    are_aligned = all(width(tile.title) <= MAX_TITLE_COLUMNS for tile in tiles)

    def lines_of(index: int) -> list[Line]:
        return _tile(tiles[index], key_columns, are_aligned, viewport)

    shown = range(len(tiles))
    if control.pager:
        rows -= len({tile.group for tile in tiles if tile.group})  # Each has a heading.
        shown = control.pager.shown(len(tiles), lambda index: len(lines_of(index)), rows, MORE_ROWS)
    blocks = []
    for index in shown:
        group = tiles[index].group
        if index > shown.start and group != tiles[index - 1].group:
            blocks.append(PADDING)
        if group and (index == shown.start or group != tiles[index - 1].group):
            blocks.append(Block([[Span(group, "strong")]]))
        blocks.append(Block(lines_of(index)))
    if len(shown) < len(tiles):
        where = Span(f"  {position(shown, len(tiles))}", "faint")
        blocks.append(Block([[button_span(Button("more")), where]]))
    return blocks


def _tile(tile: Tile, key_columns: int, is_aligned: bool, viewport: Viewport) -> list[Line]:
    """The details that fit go beside the title, and the rest below it."""
    key = tile.answer.rjust(key_columns) + KEY_GAP
    room = viewport.prose_width - len(key)
    lines = wrapped(tile.title, room)
    lines = lines or [[Span("")]]
    title = lines[-1][0].text
    title_columns = width(title + KEY_GAP)
    if is_aligned:
        title_columns = NARROW_TITLE_COLUMNS if viewport.narrow else TITLE_COLUMNS
    details = [detail for detail in (*tile.details, tile.date) if detail]
    beside = len(details)
    while beside and title_columns + width(", ".join(details[:beside])) > room:
        beside -= 1
    if tile.is_brief:
        beside = max(beside, 1)
    text = clip(", ".join(details[:beside]), max(room - title_columns, 0))
    if text:
        lines[-1] += [Span(" " * (title_columns - width(title))), Span(text, "faint")]
    if not tile.is_brief:
        lines += wrapped(", ".join(details[beside:]), room, "faint")
    lines = [[Span(key, "first"), *lines[0]], *(indented(line, len(key)) for line in lines[1:])]
    return [_tappable(line, tile.answer) for line in lines]


def _tappable(line: Line, answer: str) -> Line:
    return [span._replace(tap=answer) for span in line]
