"""Two at one keyboard cannot find each other's ships, and nor can a friend who knows the seed."""

import re

CLEAR_SCROLLBACK = b"\x1b[3J"
UP = "\x1b[A"


def test_the_up_key_does_not_bring_back_a_placement(arcade):
    terminal = arcade("battleship --players 2 --fleet 2 --defaults").answer("45-46", "")
    terminal.type(f"{UP * 3}9").wait(lambda: terminal.prompt.endswith("9"), "the 9")
    assert terminal.prompt.endswith("> 9")


def test_the_hand_over_wipes_the_scrollback(arcade):
    terminal = arcade("battleship --players 2 --fleet 2 --defaults")
    assert CLEAR_SCROLLBACK not in terminal.raw  # A local terminal's history is its owner's.
    terminal.answer("45-46")
    since_the_wipe = terminal.raw.partition(CLEAR_SCROLLBACK)[2]
    assert b"Pass the keyboard" in since_the_wipe
    assert b"45-46" not in since_the_wipe


def test_in_plain_output_the_hand_over_scrolls_the_board_away(arcade):
    terminal = arcade("battleship --players 2 --fleet 2 --defaults --plain").answer("45-46")
    assert "Pass the keyboard" in terminal.words
    assert "45" not in terminal.words


def test_a_random_fleet_follows_the_seed_except_online(arcade):
    def fleet(players):
        terminal = arcade(f"battleship --players {players} --first me --seed 1 --defaults")
        return re.search(r"Ships: [^.]+", terminal.answer("random", "board").words)[0]

    assert fleet(1) == fleet(1)
    assert fleet("online") != fleet("online")
