"""A review that asks before it tells, in a terminal."""

import json

import pytest

from tests.support import FIXTURES, played
from tests.support.terminals import piped

SAMPLE = FIXTURES / "pgn" / "three-sites.pgn"
LEFT, RIGHT = "\x1b[D", "\x1b[C"
FROM_WHITE, FROM_BLACK = "a b c d e f g h", "h g f e d c b a"


@pytest.fixture
def lesson(arcade):
    """Black has allowed the scholar's mate with 3... Nf6."""
    # In a narrow window the words are under the board, and not mixed with its rows.
    screen = arcade("review", SAMPLE, "--game", "1", columns=44, PARLOUR_ENGINE="off")
    return screen.answer("1")


def test_a_turning_point_asks_first_and_says_how_each_try_fares(lesson):
    assert "Nf6, a blunder. It allows a mate at once, with Qxf7#. Find a better" in lesson.words
    assert "Better was" not in lesson.words
    assert "the move that was played" in lesson.answer("Nf6").words
    assert "does not move that way" in lesson.answer("Ra8-b6").words
    words = lesson.answer("a7", "a6").words
    assert "a6 is a blunder. It allows a mate at once, with Qxf7#. Try again." in words
    assert "Better was" not in words
    words = lesson.answer("g6").words
    assert "g6 looks good too." in words or "that looks like the best move" in words
    assert "Better was" in words
    assert "Better was" in lesson.answer("summary", "1").words, "It does not ask twice."
    assert "Type 1, moves, replay or done." in lesson.answer("7").words
    assert "A draw counts as half a win." in lesson.answer("moves").words


def test_both_lines_are_stepped_through(lesson):
    assert "After the move played, 1 of 2: 3... Nf6" in lesson.answer("played").words
    assert "2 of 2: 3... Nf6 4. Qxf7#" in lesson.answer("next").words
    assert "end of the line" in lesson.answer("next").words
    assert "pppp1Qpp" in lesson.answer("fen").words
    assert "Find a better move" in lesson.answer("back", "back").words
    best = lesson.answer("show").words.split("Better was ")[1].split()[0].strip(".,")
    assert f": 3... {best} 4. " in lesson.answer("better", "next").words
    assert "Better was" in lesson.answer("close").words


def test_where_moves_are_numbers_a_number_is_a_try(arcade, tmp_path):
    record = played("connect4", *"1212131", players="2").record()
    (tmp_path / "game.json").write_text(json.dumps(record))
    screen = arcade("review game.json").answer("back")
    assert "Player 2: 3, a blunder" in screen.words
    assert "5 is a blunder. It allows a win at once" in screen.answer("5").words
    assert "Yes, that looks like the best move." in screen.answer("1").words
    assert "2 of 2: 3, 1" in screen.answer("played", "next").words


def test_a_shot_is_tried_by_its_odds_and_has_no_line(arcade, tmp_path):
    match = played("battleship", "random", "random", players="2", seed=1)
    while not match.outcome:
        match.play(match.legal_moves()[-1 if match.turn else 0])
        if len(match.steps) == 50:
            match.resign(0)
    (tmp_path / "game.json").write_text(json.dumps(match.record()))
    screen = arcade("review game.json")
    assert "every shot had the best odds on offer" in screen.words
    assert "Find a better shot." in screen.answer("1").words
    assert "has no line" in screen.answer("better").words
    assert "had odds of" in screen.answer("55").words


def test_plain_output_keeps_the_answer_back_too(tmp_path):
    game = ["1 1", "1 2", "2 2", "1 3", "3 3", "review", "1", "quit"]
    output = piped(["tictactoe", "--players=2", "--mark=x", "--defaults"], game, tmp_path).stdout
    assert "Find a better move." in " ".join(output.split())
    assert "Better" not in output


def test_the_summary_has_a_board_and_says_what_accuracy_means(arcade):
    words = arcade("review", SAMPLE, "--game", "1", PARLOUR_ENGINE="off").words
    assert FROM_WHITE in words
    assert "Accuracy is 100% if" in words
    assert "Judged by Parlour." in words


def test_a_replay_shows_the_verdicts_once_there_are_any(arcade):
    screen = arcade("replay", SAMPLE, "--game", "1", PARLOUR_ENGINE="off")
    assert "blunder" not in screen.answer("6").words
    words = screen.answer("review", "replay 6").words
    assert "a blunder." in words
    assert "Nf6??" in words
    assert "blunder" not in screen.answer("back").words


@pytest.mark.parametrize(
    "text",
    [
        '[White "Computer"]\n[Black "Player"]\n\n1. e4 e5 *',
        '[Orientation "black"]\n\n1. e4 e5 *',
        '[White "a"]\n[Black "me"]\n\n1. e4 e5 *\n\n[White "me"]\n[Black "b"]\n\n1. d4 *',
        json.dumps(played("chess", "e4", "e5", first="other").record()),
    ],
)
def test_a_game_played_as_black_opens_from_blacks_side(arcade, tmp_path, text):
    (tmp_path / "game").write_text(text)
    screen = arcade("replay game --game 1", PARLOUR_ENGINE="off")
    assert FROM_BLACK in screen.words
    assert FROM_BLACK in screen.answer("review").words
    assert FROM_WHITE in screen.answer("flip", "replay").words


def test_arrow_keys_step_unless_there_is_text_to_edit(arcade):
    screen = arcade("replay", SAMPLE, "--game", "1")
    for key, step in ((RIGHT, 1), (RIGHT, 2), (RIGHT, 3), (LEFT, 2)):
        screen.type(key).see(f"Move {step} of 7").await_prompt()
    seen = len(screen.raw)
    screen.type(f"lat{LEFT}")
    screen.wait(lambda: b"PARLOUR" in screen.raw[seen:] and screen.prompt.endswith("> lat"), "it")
    screen.type(f"{LEFT}s\r").see("Move 7 of 7").await_prompt()
    screen.answer("menu").type(f"hep{LEFT}l\r").see("Help")


def test_go_back_is_not_taken_for_a_left_arrow(lesson):
    lesson.type("go back\r").wait(lambda: "Find a better" not in lesson.words, "another screen")


def test_a_review_that_is_judged_again_remembers_its_answers_and_obeys_an_early_one(serve):
    server = serve()
    screen = server.visit(cookie := server.cookie(), page=True).await_prompt()
    screen.answer("connect4", "1", "", *"4433521626", "resign", "review").see("Judged by")
    bookmark = screen.answer("1", "show", "next").control("bookmark")["bookmark"]
    server.stop()  # The findings go with it.
    server.start()
    server.visit(cookie, page=True, bookmark=bookmark).type("back\r").see("Better was 5")


def test_a_game_pasted_at_the_menu_opens(arcade):
    screen = arcade().type(SAMPLE.read_text(encoding="utf-8").replace("\n", "\r"))
    assert "third v fourth" in screen.see("Open a game").await_prompt("number").words
    one_long_line = "1. " + "Nf3 Nf6 Ng1 Ng8 " * 20
    screen.answer("menu").type(f"{one_long_line}\r").see("Move 0 of 80")


def test_a_game_piped_to_the_menu_ends_at_its_result(tmp_path):
    output = piped([], ['[White "Ann"]', "", "1. e4 e5", "2. Nf3 1-0", "last"], tmp_path).stdout
    assert "Move 3 of 3." in output
    assert "Ann won." in output
