"""Checks that a game can be drawn on any screen, and played with a finger."""

import re
from collections.abc import Iterator
from itertools import product
from typing import get_args

from ...engine.game import IllegalMove, Incomplete
from ...engine.match import Match
from ...engine.picture import Cell, Ground, Ink, Look, Note, Picture
from ..draw.page import Page, compose
from ..draw.spans import longest
from ..draw.viewport import PROMPT_ROWS, Viewport
from ..screens.parts import match_view
from .trials import positions, random_game, require, variants, viewers

# A terminal, a narrow terminal, and a phone held each way.
WINDOWS = (
    Viewport(80, 24),
    Viewport(40, 21),
    Viewport(80, 15, is_on_page=True),
    Viewport(40, 22, is_on_page=True, aspect=2.7),
)
LARGEST_BOARD = "16 by 16"
OPENING_MOVES = 4
MOVES_BETWEEN_SAMPLES = 15


def pictures_are_rectangles_in_ascii(name: str) -> None:
    for match in _sample_positions(name):
        for seat in viewers(match):
            picture = match.game.picture(match.view(seat), Look(seat or 0))
            require(picture.grids, "A picture needs a grid.", match)
            for grid in picture.grids:
                require(
                    len({len(row) for row in grid.rows}) == 1, "Rows must be of one length.", match
                )
            for cell in _cells(picture):
                require(isinstance(cell, Cell), "A grid takes rows, each a list of cells.", match)
                require(re.fullmatch("[ -~]{1,2}", cell.text), f"Not 1 or 2 ASCII letters: {cell}.")
                require(cell.ink in get_args(Ink), f"There is no ink {cell.ink!r}.")
                require(cell.ground in get_args(Ground), f"There is no ground {cell.ground!r}.")
            for note in picture.status:
                require(isinstance(note, Note), f"A status line is a Note, not {note!r}.")
                require(note.ink in get_args(Ink), f"There is no ink {note.ink!r}.")


def boards_fit_a_terminal_and_a_phone(name: str) -> None:
    for match in _sample_positions(name):
        for window, seat in product(WINDOWS, viewers(match)):
            page = Page(name, match_view.scene(match, seat, window), commands=["help"])
            lines = compose(page, window).top
            columns, rows = longest(lines), len(lines) + PROMPT_ROWS
            fault = (
                f"The board does not fit {window.columns} by {window.rows}: its screen takes "
                f"{columns} columns and {rows} rows. One grid of up to {LARGEST_BOARD} cells fits, "
                "without `lined` or a caption. Use fewer cells, or set `minor` on a second grid."
            )
            require(columns <= window.columns and rows <= window.rows, fault, match)


def taps_make_moves(name: str) -> None:
    """A tap may be refused, as on a full column. But some taps, or a button, must always do."""
    has_taps = has_good_taps = False
    for match in positions(name, seed=6, most=60):
        has_taps = has_taps or bool(_taps(match, ""))
        can_tap = _leads_to_a_move(match, "", set())
        has_good_taps = has_good_taps or can_tap
        buttons = match.game.shortcuts(match.view(match.turn))
        require(can_tap or buttons, "No tap makes a move, and there is no shortcut.", match)
    require(has_good_taps or not has_taps, "No cell's `tap` ever makes a move.")


def _leads_to_a_move(match: Match, chosen: str, tried: set[str], *buttons: str) -> bool:
    """Whether some taps can finish the move that begins with `chosen`."""
    tried.add(chosen)
    for tap in (*buttons, *_taps(match, chosen)):
        try:
            return bool(match.read(match.turn, tap, chosen))
        except Incomplete as half:
            is_new = half.chosen not in tried
            if is_new and _leads_to_a_move(match, half.chosen, tried, *half.choices):
                return True
        except IllegalMove:
            continue
    return False


def _taps(match: Match, chosen: str) -> list[str]:
    picture = match.game.picture(match.view(match.turn), Look(match.turn, chosen=chosen))
    return list(dict.fromkeys(cell.tap for cell in _cells(picture) if cell.tap))


def _cells(picture: Picture) -> list[Cell]:
    return [cell for grid in picture.grids for row in grid.rows for cell in row]


def _sample_positions(name: str) -> Iterator[Match]:
    """From a random game of each variant: the opening, some of the middle, and the end."""
    for options in variants(name):
        for match in random_game(name, seed=6, **options):
            played = len(match.steps)
            if played < OPENING_MOVES or played % MOVES_BETWEEN_SAMPLES == 0 or match.outcome:
                yield match


CHECKS = (pictures_are_rectangles_in_ascii, boards_fit_a_terminal_and_a_phone, taps_make_moves)
