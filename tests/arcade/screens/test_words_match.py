"""The words say what is on the screen, and give each thing one name."""

import sys

import pytest

from tests.support.in_process import Host


@pytest.fixture
def last_screen(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", sys.stdin)  # A visit replaces it.
    host = Host(tmp_path)

    def after(*answers, **welcome):
        host.visit(welcome, 80, answers)
        return " ".join(host.screens[-1].split())

    return after


def test_a_list_counts_shots_and_not_ships(last_screen):
    answers = ["battleship", "players 2", "", "random", "", "random", "", "1", "", "2", "", "3"]
    assert "Battleship 3 shots" in last_screen(*answers, "menu", "games", page=False)


def test_connect_four_calls_a_side_by_its_colour_everywhere(last_screen):
    words = last_screen("connect4", "players 2", "", "4", page=False)
    assert ("Red" in words, "X red O yellow" in words) == (True, True)
    assert "Red: disc column 4 row 1" in last_screen("connect4", "players 2", "", "4", "board")


def test_the_rules_explain_the_signs_that_are_shown(last_screen):
    assert "x miss; o hit" in last_screen("battleship", "", "random", "rules", page=False)
    drawn = last_screen("battleship", "", "random", "rules")
    assert ("A cross is a miss" in drawn, "x miss" in drawn) == (True, False)


def test_an_undone_ship_is_named(last_screen):
    assert "Undone: 20-23." in last_screen("battleship", "", "0-4", "20-23", "undo", page=False)


def test_a_hint_stands_out_among_the_possible_moves(last_screen):
    words = last_screen("reversi", "players 2", "", "hint", page=False)
    assert (words.count("* · *"), words.count("( · )")) == (1, 3)
