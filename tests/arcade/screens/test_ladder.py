"""Climbing the computer's levels, through a real pty."""

from functools import cache

import pytest

from app import new_match

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


def win_at_chess(arcade, *answers, level=3):
    return arcade(f"chess --defaults --level {level} --fen", MATE_IN_ONE).answer(*answers, "Ra8")


@cache
def winning_moves(level):
    match = new_match("connect4", 1, level=str(level))
    while not match.outcome:
        match.play(match.suggest(match.options["level"] if match.turn else "6"))
    return match.moves[::2]


def win_at_connect4(arcade, *answers, level=3):
    terminal = arcade(f"connect4 --defaults --fast --seed 1 --level {level}")
    return terminal.answer(*answers, *winning_moves(level)).see("You win")


@pytest.mark.slow
def test_the_form_offers_a_newcomer_a_low_level_and_a_winner_the_next(arcade):
    assert "easy [2] 3" in arcade("chess").words
    assert "[hard]" in arcade("chess --level 8").words
    assert "Computer (Black, medium)" in arcade("chess --defaults").words
    win_at_connect4(arcade)
    assert "3 [4] medium" in arcade("connect4").words
    assert "easy [2] 3" in arcade("checkers").words


@pytest.mark.slow
def test_the_scores_show_the_highest_level_beaten_with_no_hint(arcade):
    win_at_connect4(arcade)
    terminal = win_at_connect4(arcade, "hint", level=4).answer("menu", "scores")
    assert "Highest level beaten unaided: Connect Four: level 3 of 8" in terminal.words


def test_a_win_from_your_own_position_is_counted_apart_and_beats_no_level(arcade):
    words = win_at_chess(arcade, level=8).answer("menu", "scores").words
    assert "Chess, own position: won 1" in words
    assert "Highest" not in words
    assert "easy [2] 3" in arcade("chess").words


def test_a_win_offers_a_step_up_and_the_next_game_swaps_sides(arcade):
    terminal = win_at_chess(arcade)
    assert "harder for level 4" in terminal.words
    assert "easier" not in terminal.words
    assert "Computer wins by checkmate" in terminal.answer("harder").words
    assert "easier for level 3" in terminal.words


def test_a_rematch_keeps_the_level_and_swaps_who_starts(arcade):
    terminal = arcade("connect4 --defaults --level 4").answer("resign", "rematch")
    assert "level 4" in terminal.words
    assert "Computer dropped a disc" in terminal.words
    assert "dropped a disc" not in terminal.answer("resign", "easier").words
    assert "level 3" in terminal.words


def test_a_step_is_named_by_its_number_even_on_a_phone(arcade):
    terminal = arcade("chess --defaults --level 2", columns=40).answer("resign")
    assert "Type easier for level 1." in terminal.words
    assert "This is level 1 of 8." in terminal.answer("easier").words


def test_the_ladder_has_two_ends_and_no_step_in_mid_game(arcade):
    terminal = arcade("connect4 --defaults --level easy")
    assert "not over yet" in terminal.answer("harder").words
    assert "easier" not in terminal.answer("resign").words
    assert "There is no easier level" in terminal.answer("easier").words
    assert "no harder level" in win_at_chess(arcade, level=8).answer("harder").words


@pytest.mark.slow
def test_the_computer_declines_a_draw_with_its_reason_or_takes_it(arcade):
    terminal = arcade("chess --defaults").answer("draw")
    assert "declines the draw: it is too early to tell" in terminal.words
    assert "Computer moved" in terminal.answer("e4").words
    terminal = arcade("chess --defaults --fen", MATE_IN_ONE).answer("draw")
    assert "It is a draw by agreement" in terminal.words
    assert "easier for level 4" in terminal.words
    assert "harder for level 6" in terminal.words


@pytest.mark.slow
def test_a_result_says_what_it_adds_to_the_scores(arcade):
    assert "Your first win at level 3." in win_at_connect4(arcade).see("rematch or menu").words
    assert "That makes 2 wins at level 3." in win_at_connect4(arcade).see("rematch or menu").words
    assert "win at" not in win_at_chess(arcade).see("rematch or menu").words
