"""Marking cells of the daily puzzle as clear, by hand or through a hint."""

import re

from ...engine.game import IllegalMove
from ...engine.picture import Cell, Mark, Picture
from ...engine.spelling import tidied
from ...engine.text import listed, quoted
from ..draw.page import Page
from ..draw.scene import Scene
from ..draw.spans import button
from .sitting import Sitting

CELL = r"([A-Z]) ?(\d+)|(\d+) ?([A-Z])\b|[^\s,]+"
MARKED = Cell("o", "faint", "deep")
MOST_NAMED = 3


def mark(sitting: Sitting, rest: str) -> None:
    """With no cell it makes taps mark, and then choosing the same again takes the marks off."""
    if not rest.strip():
        _set_mode(sitting, is_marking=True)
        sitting.hint = ""
        sitting.console.say("Choose a clear cell, or a number to mark all around it.", "faint")
    elif not sitting.console.is_repeating:
        cells = _cells(sitting, rest)
        is_again = sitting.is_marking and {*cells} <= {*sitting.table.document.marks}
        _change(sitting, "unmark" if is_again else "mark", cells)


def unmark(sitting: Sitting, rest: str) -> None:
    _change(sitting, "unmark", _cells(sitting, rest))


def go_back(sitting: Sitting, rest: str) -> None:
    _set_mode(sitting, is_marking=False)


def fire(sitting: Sitting, rest: str) -> None:
    moves = sitting.match.read(0, rest) if rest.strip() else []
    _set_mode(sitting, is_marking=False)
    if moves:
        sitting.table.play(0, moves)


def give_hint(sitting: Sitting, rest: str) -> None:
    """It marks what it shows to be clear, so that the next hint goes a step further."""
    from ...games.solo.daily.hints import next_hint

    table = sitting.table
    table.note_hint(0)
    if sitting.match.outcome:  # Another tab had ended it.
        return
    hint = next_hint(sitting.match.view(0), table.document.marks)
    words = hint.words
    if wrong := [cell for cell in hint.ships if cell in table.document.marks]:
        table.unmark(wrong)
        words += f" You had marked {listed(wrong, 'and')} by mistake."
    if hint.clear:
        table.mark(hint.clear)
    sitting.drop_partial()
    sitting.hint, sitting.pointed = "".join(hint.ships[:1]), hint.counts
    sitting.console.say(f"Hint: {words}", "good")


def with_marking(page: Page, scene: Scene, sitting: Sitting) -> Page:
    guides = () if sitting.is_marking else scene.guides
    page = page._replace(
        body=scene._replace(picture=with_marks(scene.picture, sitting), guides=guides)
    )
    if sitting.match.outcome or sitting.partial:
        return page
    if sitting.is_marking:
        hinted = [button(f"fire {sitting.hint}")] if sitting.hint else []
        buttons = [*hinted, button("fire", "back to firing")]
        return page._replace(prompt="cell to mark", buttons=buttons)
    return page._replace(buttons=[*page.buttons, button("mark", "mark cells")])


def with_marks(picture: Picture, sitting: Sitting) -> Picture:
    marks, is_marking = sitting.table.document.marks, sitting.is_marking
    if sitting.where != "play" or sitting.match.outcome:
        return picture
    if not (marks or is_marking or sitting.pointed):
        return picture
    [grid] = picture.grids

    def drawn(name: str, cell: Cell) -> Cell:
        if cell.tap and name in marks:
            return MARKED._replace(tap=f"unmark {name}")
        return cell._replace(tap=f"mark {name}") if is_marking else cell

    rows = [
        [drawn(grid.name_of(row, column), cell) for column, cell in enumerate(cells)]
        for row, cells in enumerate(grid.rows)
    ]
    pointed = [Mark("chosen", [name]) for name in grid.named() if name in sitting.pointed]
    grid = grid._replace(rows=rows, marks=[*grid.marks, *pointed], confirm=not is_marking)
    return picture._replace(grids=[grid], legend=[*picture.legend, f"{MARKED.text} clear cell"])


def _set_mode(sitting: Sitting, *, is_marking: bool) -> None:
    sitting.drop_partial()
    sitting.is_marking = is_marking


def _change(sitting: Sitting, kind: str, cells: list[str]) -> None:
    sitting.drop_partial()
    sitting.hint, sitting.pointed = "", []
    if kind == "mark":
        sitting.table.mark(cells)
    else:
        sitting.table.unmark(cells)
    named = listed(cells, "and") if len(cells) <= MOST_NAMED else f"{len(cells)} cells"
    sitting.console.say(f"{kind.title()}ed {named}.", "faint")


def _cells(sitting: Sitting, text: str) -> list[str]:
    """A cell that has been shot stands for the others around it."""
    chart, cells = sitting.match.view(0), set()
    names = chart.mission.cells()
    for found in re.finditer(CELL, tidied(text).upper().replace(" AND ", " ")):
        name = f"{found[1] or found[4]}{found[2] or found[3]}"
        if name not in names:
            raise IllegalMove(f"{quoted(found[0])} is not a cell: they go from A1 to {names[-1]}.")
        cells |= {*chart.mission.around(name)} if name in chart.reports else {name}
    if not cells:
        raise IllegalMove("Name a cell, such as B3.")
    if not (untried := sorted(cells - chart.reports.keys())):
        raise IllegalMove("Every cell around that one has been shot.")
    return untried
