"""What is shown of a match, in text and in what the page is told."""

import json
import re

import pytest

from app import new_match
from app.arcade.draw.ansi import DRAWINGS, page_codes
from app.arcade.draw.page import Page, compose
from app.arcade.draw.panel import Player
from app.arcade.draw.scene import Scene
from app.arcade.draw.viewport import Viewport
from app.arcade.screens.parts import match_view
from app.engine.picture import Cell, Grid, Note, Picture

TERMINAL, COLOURLESS = Viewport(), Viewport(colour=False, glyphs=False)
DESKTOP = Viewport(100, 30, is_on_page=True)
SMALL_PHONE = Viewport(42, 29, is_on_page=True, aspect=1.9)


def played(name, *moves, **options):
    match = new_match(name, 1, **options)
    for move in moves:
        match.play(move)
    return match


def lines_of(scene, screen, notices=()):
    return compose(Page("", scene, commands=["help"], notices=notices), screen).top


def text_of(match, screen=TERMINAL, seat=0, **state):
    lines = lines_of(match_view.scene(match, seat, screen, **state), screen)
    return "\n".join("".join(span.text for span in line) for line in lines)


def drawings(lines):
    return json.loads(re.search(rf"{DRAWINGS};(.*)\x07", page_codes(lines))[1])


def test_the_panel_has_clocks_by_the_names_numbered_moves_and_the_pieces_taken():
    text = text_of(played("chess", "e4", "d5", "exd5", "Qxd5", "Nc3", "a6", "Nxd5", clock="5"))
    assert re.search(r"Computer \(Black.*\) +5:00\n.*took ♟", text)
    assert re.search(r"took ♛ ♟\ufe0e *\n.* You \(White\) +5:00", text)
    assert re.search(r"3\. Nc3 +a6 *\n.*4\. Nxd5", text)


def test_a_game_that_black_starts_is_numbered_from_a_gap():
    match = played("chess", "Kd7", "e4", fen="4k3/8/8/8/8/8/4P3/4K3 b - - 0 1")
    assert re.search(r"1\. \.\.\. +Kd7 *\n.*2\. e4", text_of(match))


def test_a_pawn_taken_en_passant_is_counted():
    assert "took ♟" in text_of(played("chess", "e4", "a6", "e5", "d5", "exd6"))


def test_how_to_move_is_shown_until_the_player_has_moved_and_never_to_an_onlooker():
    assert "Type a column" in text_of(played("connect4", "4"), seat=1)
    assert "Type a column" not in text_of(played("connect4", "4", "4"))
    assert "Tap the board" in text_of(played("connect4"), SMALL_PHONE)
    assert "Tap the board" not in text_of(played("connect4"), SMALL_PHONE, takes_taps=False)


def test_a_guide_that_is_too_long_for_a_phone_loses_its_last_sentence_and_not_all():
    screen = Viewport(40, 26, is_on_page=True, aspect=2.02)
    scene = match_view.scene(played("reversi"), 0, screen)
    lines = lines_of(scene._replace(guides=["Type a square. " + "And so on, " * 20]), screen)
    assert "Type a square." in [span.text for line in lines for span in line]


def test_marks_need_no_colour():
    match = played("chess", "e4", "f5", "Qh5")
    text = text_of(match, COLOURLESS, seat=1, hint="g6")
    assert all(mark in text for mark in ("!k!", "[Q]", "*p*"))
    assert "( )" in text_of(match, COLOURLESS, seat=1, chosen="g7")


def test_a_winning_line_is_marked():
    assert text_of(played("connect4", *"1212121"), COLOURLESS).count("[X]") == 4


def test_a_review_marks_the_move_played_and_a_better_one():
    match = played("chess")
    look = match_view.look_at(match, 0)._replace(played="f2f3", better="e2e4")
    marks = match_view.picture(match, 0, look).grids[0].marks
    assert marks == [("played", ["f2", "f3"]), ("hint", ["e2", "e4"])]


def test_a_battleship_hint_shades_the_cells_and_keeps_their_numbers():
    match = played("battleship", "random", "random")
    scene = match_view.scene(match, 0, DESKTOP, hint="44")
    board = drawings(lines_of(scene, DESKTOP))[0]["board"]
    assert [cell[1] for cell in board["cells"]] == [str(number) for number in range(100)]
    shades = [board["styles"][style][-1] for style, _, _ in board["cells"]]
    assert shades[44] > shades[0]
    assert board["marks"] == [["hint", [44]]]


def test_on_a_small_phone_both_shots_are_told_sinkings_included():
    fleets = ["0-1", "20-21", "0-1", "20-21"]
    match = played("battleship", *fleets, "0", "0", "1", "1", fleet="2,2")
    words = " ".join(re.sub(r"(?m)^.{9}", "", text_of(match, SMALL_PHONE)).split())
    assert words.count("fired at 1: sank a ship of length 2.") == 2


@pytest.mark.parametrize("is_on_page", [False, True])
def test_the_ships_left_are_shown_whole_or_else_counted(is_on_page):
    match = played("battleship", "random", "random", players="online")
    for columns in range(40, 121):
        text = text_of(match, Viewport(columns, 24, is_on_page=is_on_page))
        fleets = re.findall(r"(?m)(■[■ ]*?|ships left +6|6 ships left) *$", text)
        assert len(fleets) == 2, text
        assert all("6" in fleet or fleet == "■■■■■ ■■■■ ■■■ ■■■ ■■ ■■" for fleet in fleets), text


def test_a_tall_phone_lists_the_latest_moves_unless_they_are_a_row_of_digits():
    tall = SMALL_PHONE._replace(rows=36)
    assert "1. e4 e5  2. Nf3" in text_of(played("chess", "e4", "e5", "Nf3"), tall)
    assert "1. 4" not in text_of(played("connect4", "4", "5", "4"), tall)


def test_among_like_odds_the_hinted_cell_is_named_first():
    match = played("battleship", "random", "random")
    assert "Best odds: 55 (" in text_of(match, hint="55")


def test_the_best_odds_are_told_whole_or_not_at_all():
    match = played("battleship", "random", "random", "44", "44")
    for rows in range(20, 30):
        screen = Viewport(40, rows, is_on_page=True, aspect=2.81)
        lines = lines_of(match_view.scene(match, 0, screen, hint="55"), screen, [Note("A hint.")])
        assert sum(span.text.count("%") for line in lines for span in line) in (0, 3)


def test_a_board_stays_put_while_a_piece_is_chosen():
    match = played("chess", "e4", "d5", "exd5", "Qxd5")
    told = [Note("The queen on d1 can go to e2, f3, g4 or h5, and some more words", "strong")] * 2
    before = lines_of(match_view.scene(match, 0, SMALL_PHONE), SMALL_PHONE)
    after = lines_of(match_view.scene(match, 0, SMALL_PHONE, chosen="d1"), SMALL_PHONE, told)
    assert drawings(before)[0]["at"] == drawings(after)[0]["at"]


def test_at_40_by_15_chess_keeps_its_rank_numbers():
    text = text_of(played("chess", "e4", "e5"), Viewport(40, 15))
    assert re.findall(r"(?m)^ +(\d) ", text) == list("87654321")
    assert text.count("\n") < 14


def test_a_board_of_text_grows_with_the_window():
    def height(screen):
        lines = text_of(played("checkers"), screen).splitlines()
        ranks = [number for number, line in enumerate(lines) if re.match(r" +\d ", line)]
        return ranks[-1] - ranks[0]

    sizes = [(40, 15), (80, 24), (100, 32), (120, 42)]
    assert [height(Viewport(*size)) for size in sizes] == [7, 14, 21, 28]


@pytest.mark.parametrize("screen", [TERMINAL, DESKTOP, SMALL_PHONE])
def test_a_resigned_mission_shows_its_defeat(screen):
    match = played("fleet-command", "A1")
    match.resign(0)
    assert "D E F E A T" in text_of(match, screen)


def test_nobody_must_capture_once_the_game_is_resigned():
    match = played("checkers", "11-15", "22-18")
    assert "must capture" in text_of(match)
    match.resign(0)
    assert "must capture" not in text_of(match)


def test_a_game_that_only_sets_piece_and_ring_is_drawn_with_things_and_marks():
    grid = Grid([[Cell("Z", piece=True, ring="[]"), Cell(".", tap="2", ring="()")]])
    [drawing] = drawings(lines_of(Scene(Picture([grid]), [Player(0, "You")]), DESKTOP))
    assert drawing["board"]["cells"] == [[0, "Z", ""], [1, ".", "2"]]
    assert [kind for _, _, kind, _, _ in drawing["board"]["styles"]] == ["letter", ""]
    assert drawing["board"]["marks"] == [["last", [0]], ["possible", [1]]]
