"""Turns of several shots, and ships that may not touch, as players meet them."""

import re

from tests.support.terminals import piped

FLEET = ("0-1", "20-21", "40-40")
GAME = "battleship --fleet 2,2,1 --seed 1"


def test_the_form_refuses_a_rule_that_the_fleet_cannot_keep_and_takes_the_others(arcade):
    terminal = arcade("battleship --fleet 10,10,10,10,10,10").answer("salvo", "touching off")
    assert "cannot fit" in terminal.words
    assert {"[salvo]", "[on]"} <= set(terminal.words.split())
    assert "a shot for each ship afloat" in terminal.answer("").words


def test_the_command_line_refuses_such_a_fleet(tmp_path):
    result = piped(["battleship", "--fleet", "5," * 11, "--touching", "off"], [], tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert "cannot fit" in result.stderr


def test_the_keyboard_changes_hands_once_a_salvo_and_both_read_all_of_it(arcade):
    terminal = arcade(f"{GAME} --players 2 --names Ann,Bob --shots salvo --touching off --defaults")
    terminal.answer(*FLEET, "", *FLEET, "", "40")
    assert terminal.prompt.startswith("Ann, shot")
    assert "Salvo: 2 shots left Ann fired at 40: sank a ship of length 1." in terminal.words
    told = "Ann hit 0; sank a ship of length 1 at 40; missed 9."
    assert f"{told} Pass the keyboard to Bob." in terminal.answer("9", "0").words
    assert f"Salvo: 2 shots left {told}" in terminal.answer("").words
    assert "Clear waters: 30, 31, 41, 50 and 51." in terminal.answer("board").words


def test_an_undo_in_the_middle_of_a_turn_needs_consent_and_shows_no_fleet(arcade):
    terminal = arcade(f"{GAME} --players 2 --names Ann,Bob --shots again --defaults")
    terminal.answer(*FLEET, "", *FLEET, "", "0", "1", "undo")
    assert "Bob, do you agree?" in terminal.words
    assert "Pass the keyboard to Ann." in terminal.answer("yes").words
    assert "#" not in terminal.text
    assert "A hit earns another shot. Ann fired at 0: a hit." in terminal.answer("").words


def test_plain_output_draws_the_board_once_for_the_computers_salvo(tmp_path):
    words = f"{GAME} --shots salvo --level easy --defaults".split()
    output = piped(words, [*FLEET, "97", "98", "99"], tmp_path).stdout
    assert output.partition("> 99\n")[2].count("ENEMY WATERS") == 2
    assert re.search(r"Computer missed \d+, \d+, \d+\.", output)


def test_friends_see_each_shot_of_a_salvo_as_it_falls(server):
    ann = server.visit(server.cookie(), game="battleship").await_prompt()
    ann.answer("online", "names Ann", "salvo", "touching off", "clock 5+60", "", "random")
    code = re.search(r"#join=(\w+)", ann.words)[1]
    bob = server.visit(server.cookie(), join=code).await_prompt("place")
    assert "Ships may not touch." in bob.words
    bob.answer("0-4", "20-23", "40-42", "60-62", "80-81", "98-99")
    ann.await_prompt("shot").answer("98", "99")
    bob.see("Enemy salvo: 4 shots left Ann fired at 99: sank a ship of length 2.")
    assert bob.await_prompt().prompt == "waiting >"
    ann.answer("5", "6", "7", "8")
    bob.see("Salvo: 5 shots left").await_prompt("shot (0-99), 5 left")
    assert re.search(r"Ann (5:[3-5]\d|6:00)", bob.words)


def test_a_request_to_undo_says_all_that_it_would_take_back(arcade):
    host = arcade(f"{GAME} --players online --shots salvo --defaults").answer(*FLEET)
    friend = arcade(f"join {host.words.split('Code: ')[1].split()[0]}").answer(*FLEET)
    host.await_prompt("shot").answer("9")
    friend.see("fired at 9").answer("cancel", "undo")
    host.see("opens the game again, after all that was hidden has been seen").answer("yes")
    friend.await_prompt("waiting").answer("undo")
    host.see("takes back all play so far, and Player 2 sets up again").answer("no", "8", "7")
    friend.await_prompt("3 left").answer("9", "8")
    host.see("fired at 8").answer("undo")
    friend.see("takes back the last 3 moves")


def test_only_the_ways_that_a_ship_fits_are_offered(arcade):
    terminal = arcade("battleship --defaults")
    for cell, ways in (("0", ["across", "down"]), ("9", ["down"]), ("90", ["across"]), ("99", [])):
        assert re.findall(r"\[(across|down)\]", terminal.answer(cell).words) == ways
        terminal.answer("back")
