"""Whole games, through a real pty."""

import re

import pytest

from app import new_match
from app.games.catalogue import CATALOGUE


@pytest.mark.parametrize("columns", [80, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", [entry.name for entry in CATALOGUE])
def test_every_game_is_played_from_the_menu_to_its_end(arcade, name, columns):
    terminal = arcade("--seed 5 --fast", columns=columns).answer(name)
    match = new_match(name, 5)
    replies = {"players": "1", "mark": "x"}
    newcomers_level = "easy" if name == "tictactoe" else "2"
    while "Enter to play" not in terminal.prompt:
        terminal.answer(replies.get(terminal.prompt.split()[0], ""))
    terminal.answer("")
    # The computer's moves follow from the seed, so a twin of the match knows them.
    while not match.outcome:
        is_mine = match.turn == 0
        move = match.suggest("easy" if is_mine else newcomers_level)
        match.play(move)
        if is_mine:
            terminal.answer(move)
            assert "PARLOUR" in terminal.lines[0], f"It scrolled:\n{terminal.text}"
    assert match.outcome.reason in terminal.words
    assert terminal.prompt == "rematch or menu >"
    assert terminal.type("quit\r").status() == 0


def test_tictactoe_asks_for_players_then_a_mark_then_a_row_and_a_column(arcade):
    terminal = arcade("tictactoe")
    for bad in ("3", "", "two"):
        assert "incorrect number of players" in terminal.answer(bad).words
        assert terminal.prompt.startswith("players")
    terminal.answer("2")
    for bad in ("o", ""):
        assert "wrong input" in terminal.answer(bad).words
    terminal.answer("Y", "")
    assert re.search(r"Player 2 \(x\).*Player 1 \(y\)", terminal.words)
    assert "column (1-3)" in terminal.answer("1").prompt
    assert "column is missing" in terminal.answer("").words
    assert "from 1 to 3" in terminal.answer("7").words
    assert "Player 2, row" in terminal.answer("1").prompt
    assert "already taken" in terminal.answer("1", "1").words
    assert "Player 2, row" in terminal.prompt
    terminal.answer("2 1", "1 2", "2 2", "1 3")
    assert "Congratulations! Player 1 wins by three in a row." in terminal.words


def test_the_computer_does_not_move_on_a_full_board(arcade):
    terminal = arcade("tictactoe --players 1 --mark x --level hard --defaults --seed 1")
    match = new_match("tictactoe", 1)
    while not match.outcome:
        move, is_mine = match.suggest("hard"), match.turn == 0
        match.play(move)
        terminal.answer(*[move] * is_mine)
    assert "It is a draw by a full board." in terminal.words


def test_nothing_is_left_over_in_a_second_game(arcade):
    terminal = arcade("twenty-bullets --defaults")
    fresh = terminal.text
    terminal.answer("A1", "hint", "B2", "undo", "3", "resign")
    assert terminal.answer("rematch").text == fresh


def test_undo_restores_the_ammunition_and_marks_the_game_assisted(arcade):
    terminal = arcade("twenty-bullets --defaults")
    fresh = terminal.lines[:12]
    assert "Bullets left: 18" in terminal.answer("A1", "2", "b").words
    assert terminal.answer("undo", "4", "undo").lines[:12] == fresh
    assert "nothing to undo" in terminal.answer("undo").words
    terminal.answer(*new_match("twenty-bullets").legal_moves()[:20])
    assert re.search(
        r"all 20 bullets are spent. Your score is \d+.*assisted by undo", terminal.words
    )


def test_undo_against_the_computer_takes_back_its_reply_too(arcade):
    terminal = arcade("connect4 --defaults")
    after_one = terminal.answer("4").lines[:16]
    assert terminal.answer("3", "undo").lines[:16] == after_one


@pytest.mark.parametrize(("shots", "banner"), [(2, "V I C T O R Y"), (12, "D E F E A T")])
def test_fleet_command_has_a_screen_for_each_end(arcade, shots, banner):
    match = new_match("fleet-command", 1)
    cells = match.setup if shots == 2 else [c for c in match.legal_moves() if c not in match.setup]
    terminal = arcade("fleet-command --difficulty easy --defaults --seed 1")
    assert banner in terminal.answer(*cells[:shots]).text


def test_keys_skip_the_story_and_answer_no_later_prompt(arcade):
    terminal = arcade("fleet-command", waits=False).see("FLEET COMMAND to the frigate")
    assert "Fleet Command out" not in terminal.text
    terminal.type("\r\r4\rxyz").await_prompt()
    assert "Fleet Command out" in terminal.text
    assert terminal.prompt == "Enter to continue >"
    assert "Instructions" in terminal.answer("").text
    assert "Odds: 55%" in terminal.answer("").text


def test_two_people_hand_battleship_over_and_must_agree_to_an_undo(arcade):
    terminal = arcade("battleship --players 2 --names Ann,Bob --fleet 2 --defaults")
    for ship, name in (("0-1", "Bob"), ("98-99", "Ann")):
        assert f"Pass the keyboard to {name}" in terminal.answer(ship).words
        assert "#" not in terminal.text
        terminal.answer("")
    assert "Ann fired at 98: a hit." in terminal.answer("98").words
    asked = "Ann asks to undo a move. Agreeing takes back the last move. Bob, do you agree?"
    assert asked in terminal.answer("undo").words
    assert "#" not in terminal.text
    assert "Bob declined" in terminal.answer("no", "").words
    terminal.answer("5", "undo", "yes", "")
    assert terminal.prompt.startswith("Bob, shot")
    assert "fired at 5" not in terminal.words
    terminal.answer("5", "", "99")
    assert "Ann wins by sinking the whole fleet. This game was assisted by undo." in terminal.words


def test_an_undo_at_the_hand_over_shows_nobodys_ships(arcade):
    terminal = arcade("battleship --players 2 --names Ann,Bob --defaults").answer("0-4", "random")
    assert "Pass the keyboard to Ann" in terminal.answer("undo").words
    assert terminal.answer("").prompt == "Ann, place a ship of 4 >"


def test_a_piece_and_then_its_destination_and_a_promotion(arcade):
    terminal = arcade(
        "chess --players 2 --defaults --fen", "7k/P7/8/8/8/8/8/KR6 w - - 0 1", NO_COLOR=1
    )
    assert terminal.answer("b1").text.count("(") == 13 + len(["White", "Black"])
    assert "does not move that way" in terminal.answer("c2").words
    assert "pawn on a7 can go to a8" in terminal.answer("a7").words
    assert "promote to" in terminal.answer("a8").prompt
    assert "promoted to a queen" in terminal.answer("king").words
    assert "[R]" in terminal.answer("rook").text
    assert "1. a8=R+ *" in terminal.answer("pgn").words
    assert "Kg7" in terminal.answer("moves").words


def test_the_board_faces_a_lone_player(arcade):
    assert "a b c d e f g h" in arcade("chess --defaults").words
    assert "h g f e d c b a" in arcade("chess --defaults --first other").words


def test_draws_resignations_and_hints(arcade):
    terminal = arcade("connect4 --players 2 --defaults")
    assert "declined the draw" in terminal.answer("draw", "no").words
    assert "It is a draw by agreement." in terminal.answer("draw", "yes").words
    assert "Player 2 wins by resignation." in terminal.answer("rematch", "resign").words
    terminal.answer("rematch", *"121212")
    assert "Hint: try 1." in terminal.answer("hint").words


@pytest.mark.slow
def test_the_flag_falls_at_the_prompt_and_the_clock_ticks_without_wiping_the_answer(arcade):
    terminal = arcade("connect4 --clock 0.05 --defaults").see("0:03").type("12")
    assert terminal.see("0:01").prompt == "column (1-7) > 12"
    terminal.see("Computer wins on time.")
    assert "You (Red) 0:03" in terminal.answer("undo").words


def test_a_solo_game_against_the_clock(arcade):
    arcade("twenty-bullets --clock 0.02 --defaults").see("you lose on time. Your score is 0.")


def test_the_form_changes_an_option_by_its_number(arcade):
    terminal = arcade("chess")
    assert "2 [3] 4" in terminal.answer("2").words
    assert "minutes and an increment" in terminal.answer("4", "soon").words
    assert "[7+1]" in terminal.answer("7 + 1").text
    assert "Names" in terminal.answer("1").text
    assert "control code" in terminal.answer("2", "A\u202eB").words
    terminal.answer("李小龙, Bob", "first other", "")
    assert re.search(r"Bob \(White\) [67]:\d\d .*李 ?小 ?龙 ?\(Black\) 7:00", terminal.words)
