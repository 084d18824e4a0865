"""Checks that a game can be drawn on any screen, and played with a finger."""

import re
from collections.abc import Iterator
from itertools import product
from typing import get_args

from ...engine.game import IllegalMove, Incomplete
from ...engine.match import Match
from ...engine.picture import Cell, Ground, Ink, Look, Note, Picture
from ..draw.page import Page, compose
from ..draw.spans import length
from ..draw.viewport import Viewport
from ..screens import match_view
from .trials import positions, random_game, require, variants

SCREENS = (
    Viewport(80, 24),
    Viewport(40, 21),
    Viewport(80, 15, is_on_page=True),
    Viewport(40, 22, is_on_page=True, aspect=2.7),
)


def pictures_are_rectangles_in_ascii(name: str) -> None:
    for match in _glimpses(name):
        for seat in (*range(match.game.seats), None):
            picture = match.game.picture(match.view(seat), Look(seat or 0))
            require(picture.grids, "A picture needs a grid.", match)
            for grid in picture.grids:
                require(len(set(map(len, grid.rows))) == 1, "Rows must be of one length.", match)
            for cell in _cells(picture):
                require(isinstance(cell, Cell), "A grid takes rows, each a list of cells.", match)
                require(re.fullmatch("[ -~]{1,2}", cell.text), f"Not 1 or 2 ASCII letters: {cell}.")
                require(cell.ink in get_args(Ink), f"There is no ink {cell.ink!r}.")
                require(cell.ground in get_args(Ground), f"There is no ground {cell.ground!r}.")
            for note in picture.status:
                require(isinstance(note, Note), f"A status line is a Note, not {note!r}.")
                require(note.ink in get_args(Ink), f"There is no ink {note.ink!r}.")


def boards_fit_a_terminal_and_a_phone(name: str) -> None:
    for match in _glimpses(name):
        for screen, seat in product(SCREENS, (*range(match.game.seats), None)):
            page = Page(name, match_view.scene(match, seat, screen), commands=["help"])
            lines = compose(page, screen).top
            fits = len(lines) < screen.rows and max(map(length, lines)) <= screen.columns
            require(fits, f"The board does not fit {screen.columns} by {screen.rows}.", match)


def taps_make_moves(name: str) -> None:
    """A tap may be refused, as on a full column. But some taps, or a button, must always do."""
    has_taps = has_good_taps = False
    for match in positions(name, 6, 60):
        has_taps |= bool(_taps(match, ""))
        can_tap = _leads_to_a_move(match, "", set())
        has_good_taps |= can_tap
        buttons = match.game.shortcuts(match.view(match.turn))
        require(can_tap or buttons, "No tap makes a move, and there is no shortcut.", match)
    require(has_good_taps or not has_taps, "No cell's `tap` ever makes a move.")


def _leads_to_a_move(match: Match, chosen: str, tried: set[str], *buttons: str) -> bool:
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


def _glimpses(name: str) -> Iterator[Match]:
    """Of each variant: the opening, some of the middle, and the end."""
    for options in variants(name):
        for match in random_game(name, 6, **options):
            if len(match.steps) < 4 or len(match.steps) % 15 == 0 or match.outcome:
                yield match


CHECKS = (pictures_are_rectangles_in_ascii, boards_fit_a_terminal_and_a_phone, taps_make_moves)
