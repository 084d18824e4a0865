"""A picture in words."""

import re

import pytest

from app import new_match
from app.arcade.draw import words
from app.arcade.draw.page import Page
from app.arcade.draw.speech import speech
from app.arcade.draw.viewport import Viewport
from app.arcade.screens.parts import match_view
from app.engine.picture import Cell, Grid, Look, Note, Picture
from tests.support import played

NAMES = ("Ann", "Bob")


def picture(match, seat=0):
    return match.game.picture(match.view(seat), Look(seat))


@pytest.mark.parametrize("seat", [0, 1])
def test_chess_is_told_by_side_and_piece_whichever_way_the_board_faces(seat):
    match = played("chess", "e4", "d5", "exd5")
    assert words.describe_picture(picture(match, seat), NAMES) == [
        "White: king e1, queen d1, rooks a1 and h1, bishops c1 and f1, knights b1 and g1, "
        "pawns a2, b2, c2, d2, d5, f2, g2 and h2.",
        "Black: king e8, queen d8, rooks a8 and h8, bishops c8 and f8, knights b8 and g8, "
        "pawns a7, b7, c7, e7, f7, g7 and h7.",
        "Ann took 1 pawn.",
    ]


@pytest.mark.parametrize(
    ("game", "moves", "asked", "told"),
    [
        ("chess", ["e4"], "E4", "e4: white pawn."),
        ("chess", ["e4"], "e2", "e2: empty."),
        ("chess", ["e4", "e5"], "rank 5", "Row 5: black pawn e5."),
        ("chess", [], "3", "Row 3: empty."),
        ("checkers", [], "file a", "Column a: white man a1, white man a3, black man a7."),
        ("connect4", "441", "4", "Column 4: red disc row 1, yellow disc row 2."),
        ("connect4", "441", "row 1", "Row 1: red disc column 1, red disc column 4."),
        ("connect4", "441", "row 2, column 4", "column 4 row 2: yellow disc."),
        ("tictactoe", ["2 3"], "2 3", "row 2 column 3: x."),
        ("twenty-bullets", [], "b3", "B3: not tried."),
    ],
)
def test_a_square_a_row_or_a_column_can_be_asked_for(game, moves, asked, told):
    assert words.describe_part(picture(played(game, *moves)), asked) == told


def test_a_square_that_is_not_there_is_refused_with_some_that_are():
    with pytest.raises(ValueError, match=r"'z9' is not on the board\. Try board h1, board row 1"):
        words.describe_part(picture(new_match("chess")), "z9")


def test_battleship_tells_a_seat_its_own_ships_and_not_the_enemys():
    match = new_match("battleship", fleet="3,2")
    for move in ("0-2", "50-60", "77-79", "13-14", "77", "99"):
        match.play(move)
    assert words.describe_picture(picture(match), NAMES) == [
        "Enemy waters. Hit: 77.",
        "Your fleet. Ships: 0 to 2 and 50 to 60.",
        "Miss: 99.",
        "Ann, ships left: lengths 3 and 2.",
        "Bob, ships left: lengths 3 and 2.",
    ]
    assert (
        words.describe_part(picture(match), "78")
        == "Enemy waters. 78: not tried. Your fleet. 78: empty."
    )


def test_a_picture_of_bare_text_is_told_by_its_legend_or_by_the_names_of_its_signs():
    cells = [Cell("|"), Cell("*"), Cell("."), Cell("4", tap="4"), Cell("k"), Cell("K")]
    bare = Picture([Grid([cells])], [Note("Sticks left: 1")], ["* mine"])
    assert sorted(words.describe_picture(bare, NAMES)) == [
        "K: 6.",
        "Mine: 2.",
        "Sticks left: 1.",
        "Vertical line: 1.",
        "k: 5.",
    ]


@pytest.mark.parametrize(
    ("milliseconds", "told"),
    [(0, "no time"), (1, "1 second"), (60_000, "1 minute"), (121_500, "2 minutes 2 seconds")],
)
def test_a_time_is_told_in_minutes_and_seconds(milliseconds, told):
    assert words.duration(milliseconds) == told


@pytest.mark.parametrize(
    ("game", "moves", "chosen", "told"),
    [
        ("reversi", [], "", "c4 d3 e6 f5"),
        ("chess", ["e4", "e5", "Qg4", "a6"], "g4", "d1 d7 e2 e6 f3 f4 f5 g3 g5 g6 g7 h3 h4 h5"),
    ],
)
def test_a_listener_is_told_which_squares_are_the_marked_ones(game, moves, chosen, told):
    page = Page("", match_view.scene(played(game, *moves), 0, Viewport(), chosen=chosen))
    said = speech(page, [], ["It has many moves."] if chosen else [], "move")
    [marked] = re.findall(r"Marked: (.*?)\.", said)
    assert sorted(re.findall(r"[a-h]\d", marked)) == told.split()
    assert "Marked" not in speech(page, [], [f"It can go to {told}."], "move")
