"""A finger on a drawn board, and the taps that make a move in any game."""

from app.engine.game import IllegalMove, Incomplete
from app.engine.picture import Look


def box_of(tab, selector=".board"):
    """In one step, since each screen replaces the board."""
    find = "selector => document.querySelector(selector)?.getBoundingClientRect().toJSON()"
    return tab.page.wait_for_function(find, arg=selector).json_value()


def place_of(tab, grid, row, column):
    """The middle of a cell of the main board, by where it should be."""
    box = box_of(tab)
    return {
        "x": box["x"] + (column + 0.5) * box["width"] / len(grid.rows[0]),
        "y": box["y"] + (row + 0.5) * box["height"] / len(grid.rows),
    }


def cell(tab, answer):
    """The middle of the cell that types this answer."""
    box = box_of(tab, f'.board [data-tap="{answer}"]')
    return {**box, "x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def taps_for(match, move, chosen="", depth=6):
    """Each is a grid with a row and a column, or a button's word. None if no taps make the move."""
    seat = match.turn
    view = match.view(seat)
    grid = match.game.picture(view, Look(seat=0, chosen=chosen)).grids[0]
    offered = {
        cell.tap: (grid, row, column)
        for row, cells in enumerate(grid.rows)
        for column, cell in enumerate(cells)
        if cell.tap
    }
    offered |= {word: word for word in match.game.shortcuts(view) if word == move}
    spelled = match.game.spell(view, move).lower() + move.lower()
    likeliest = sorted(offered, key=lambda answer: (answer.lower() not in spelled, -len(answer)))
    for reach in (0, depth):
        for answer in likeliest:
            if (rest := _after(match, move, chosen, answer, reach)) is not None:
                return [offered[answer], *rest]
    return None


def _after(match, move, chosen, answer, depth):
    try:
        return [] if match.read(match.turn, answer, chosen) == [move] else None
    except Incomplete as half:
        if not depth or (chosen and not half.chosen.startswith(f"{chosen} ")):
            return None
        return taps_for(match, move, half.chosen, depth - 1)
    except IllegalMove:
        return None
