"""Describes controls as data, from which the web page's controls.js builds real buttons."""

from collections.abc import Sequence
from math import ceil

from .controls import Button, Choices, Control, Cover, Fold, Logo, Text, Tile, Tiles
from .paging import position
from .spans import Drawing, wrapped
from .viewport import Viewport

# The heights that controls.css gives to the parts of a list.
LIST_ITEM_PIXELS = 52
SHORT_ITEM_PIXELS = 46
HEADING_PIXELS = 28
TEXT_LINE_PIXELS = 26
# The least width of an item, in characters. It decides how many go side by side.
LIST_ITEM_COLUMNS = 32
SHORT_ITEM_COLUMNS = 19

Data = dict[str, object]
"""One control, as the JSON object that controls.js reads."""


def button_data(button: Button, style: str = "offer") -> Data:
    """`style` says how the button looks, unless it is the primary one."""
    data: Data = {"answer": button.answer, "style": "primary" if button.is_primary else style}
    if button.drawn_text != button.answer:
        data["label"] = button.drawn_text
    flags = {"chosen": button.is_chosen, "confirm": button.confirm, "repeats": button.repeats}
    data.update({name: True for name, is_set in flags.items() if is_set})
    if button.piece:
        data["piece"] = [button.piece.kind, button.piece.colour]
    return data


def controls_to_draw(controls: Sequence[Control], viewport: Viewport) -> Sequence[Control]:
    """All the controls, except that a small window's unfolded form has only its rare choices."""
    folds = [control for control in controls if isinstance(control, Fold) and control.is_open]
    if not (folds and viewport.is_cramped):
        return controls
    rare = [control for control in controls if isinstance(control, Choices) and control.is_rare]
    return [*rare, *folds]


def controls_data(controls: Sequence[Control], pixels: int, viewport: Viewport) -> list[Data]:
    """What the browser needs to draw the controls in a rectangle that is `pixels` high."""
    rare = [control for control in controls if isinstance(control, Choices) and control.is_rare]
    parts: list[Data] = []
    for control in controls:
        match control:
            case Logo():
                parts.append({"kind": "logo", "name": control.name, "motto": control.motto})
            case Cover():
                title, board = control.title, control.board
                text = control.text
                if not text or viewport.is_cramped:
                    text = control.pitch
                parts.append({"kind": "cover", "title": title, "text": text, "board": board})
            case Text():
                text = control.text if control.drawn_text is None else control.drawn_text
                if text:
                    parts.append({"kind": "text", "text": text, "ink": control.ink})
                    pixels -= TEXT_LINE_PIXELS * len(wrapped(text, viewport.prose_width))
            case Choices() if not control.is_rare:
                parts.append(_choices(control))
            case Fold():
                parts += _fold(control, rare)
            case Tiles() if control.tiles:
                parts += _tiles(control, pixels, viewport)
    return parts


def short_tiles(tiles: Sequence[Tile], viewport: Viewport) -> Drawing:
    """A few tiles with short words, on as few rows as they need, to go among lines of text."""
    across = max(min(len(tiles), viewport.inner_width // SHORT_ITEM_COLUMNS), 1)
    rows_of_tiles = ceil(len(tiles) / across)
    rows = ceil(rows_of_tiles * SHORT_ITEM_PIXELS / viewport.row_pixels)
    items = [_tile(tile) for tile in tiles]
    data = {"kind": "tiles", "shape": "short", "across": across, "tiles": items}
    return Drawing(viewport.inner_width, rows, "controls", [data])


def _choices(choices: Choices) -> Data:
    return {
        "kind": "choices",
        "key": choices.key,
        "label": choices.drawn_label or choices.label,
        "note": choices.note,
        "buttons": [button_data(button, "choice") for button in choices.buttons],
    }


def _fold(fold: Fold, rare: list[Choices]) -> list[Data]:
    """The "More options" button. Open, it follows the rare choices. Shut, it sums them up."""
    data: Data = {"kind": "fold", "answer": fold.answer, "label": fold.label, "open": fold.is_open}
    if fold.is_open:
        return [_choices(choices) for choices in rare] + [{**data, "values": []}]
    values = [
        (choices.key, choices.label, button.drawn_text)
        for choices in rare
        for button in choices.buttons
        if button.is_chosen
    ]
    return [{**data, "values": values}]


def _tiles(control: Tiles, pixels: int, viewport: Viewport) -> list[Data]:
    """The tiles that fit in a height of `pixels`, and a `more` button if some are left over."""
    tiles = control.tiles
    shown = range(len(tiles))
    across = 1 if control.shape == "stack" else max(viewport.inner_width // LIST_ITEM_COLUMNS, 1)
    if control.pager and control.shape == "list":  # A grid shrinks its tiles to hold them all.
        groups = {tile.group for tile in tiles if tile.group}
        pixels -= HEADING_PIXELS * len(groups)
        fitting = pixels // LIST_ITEM_PIXELS * across
        if len(groups) > 1:
            fitting -= across - 1  # A group may end with a row that is not full.
        # Room is counted in tiles here, so each takes 1, and the `more` button takes a whole row.
        shown = control.pager.shown(len(tiles), lambda index: 1, fitting, more=across)
    data = [_tile(tiles[index]) for index in shown]
    parts: list[Data] = [{"kind": "tiles", "shape": control.shape, "across": across, "tiles": data}]
    if len(shown) < len(tiles):
        more = Button("more", f"more ({position(shown, len(tiles))})", repeats=True)
        parts.append({"kind": "buttons", "buttons": [button_data(more)]})
    return parts


def _tile(tile: Tile) -> Data:
    data: Data = {
        "answer": tile.answer,
        "title": tile.drawn_title or tile.title,
        "details": tile.drawn_details or " · ".join(detail for detail in tile.details if detail),
        "standing": tile.standing,
    }
    extras = {"date": tile.date, "group": tile.group, "board": tile.board}
    return data | {name: value for name, value in extras.items() if value}
