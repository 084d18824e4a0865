"""What the menu, the form and the help say where the browser draws their buttons."""

import re
import sys

import pytest

from app.arcade.draw.shapes import emblem_of
from app.arcade.screens.home.option_words import drawn_choice, note_on
from app.arcade.screens.parts import lists
from app.arcade.screens.parts.miniatures import miniature
from app.engine.options import FIRST
from app.games import find_entry, find_game
from app.games.catalogue import BUILT_IN
from tests.arcade.draw.test_controls import PHONE
from tests.support.in_process import Host


@pytest.fixture
def last_screen(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", sys.stdin)  # A visit replaces it.

    def after(*answers, touch):
        host = Host(tmp_path)
        host.visit({"buttons": True, "touch": touch}, 80, answers)
        return host.screens[-1]

    return after


@pytest.mark.parametrize("entry", BUILT_IN, ids=lambda entry: entry.name)
def test_a_saved_game_shows_one_piece_and_not_a_position_that_is_not_its_own(entry):
    summary = {"game": entry.name, "state": "", "is_unseen_result": False, "offer": ""}
    board = lists.summary_tile("a", summary, PHONE).board
    [(_, _, _, kind, _)] = board["looks"]
    assert board["cells"] == [0]
    assert kind


def test_the_piece_is_a_rare_one_or_else_any_cell():
    assert emblem_of(miniature(find_entry("chess")))["looks"][0][3] in ("king", "queen")
    empty = {"looks": [("", "", "felt", "", "")], "cells": [0, 0]}
    assert emblem_of(empty)["looks"] == empty["looks"]


@pytest.mark.parametrize(
    ("players", "names", "labels"),
    [
        ("1", "", ["Me", "Computer"]),
        ("online", "Ann", ["Me", "Friend"]),
        ("2", "", ["Player 1", "Player 2"]),
        ("2", "Ann,Bob", ["Ann", "Bob"]),
    ],
)
def test_who_starts_names_those_who_play(players, names, labels):
    values = {"players": players, "names": names}
    assert [drawn_choice(FIRST, choice, values) for choice in FIRST.choices] == labels


def test_a_games_own_level_notes_are_one_for_each_level():
    for entry in BUILT_IN:
        game = find_game(entry.name)
        assert len(game.level_notes) in (0, game.top_rank)
    game = find_game("tictactoe")
    assert note_on(game, game.level_option, "easy") == "1 of 3: moves at random"


def test_help_on_a_touch_screen_lists_only_the_commands_that_have_buttons(last_screen):
    def listed(touch):
        text = last_screen("connect4", "", "help", touch=touch)
        return set(re.findall(r"^ *(\w+)(?: Ann)?: ", text, re.MULTILINE))

    assert {"name", "board", "back", "undo"} <= listed(touch=False)
    buttons = {"rules", "undo", "hint", "moves", "resign", "draw", "save", "menu", "quit"}
    assert listed(touch=True) == buttons


def test_a_finished_puzzle_asks_for_what_its_card_offers(last_screen):
    assert last_screen("daily", "resign", touch=True).strip().endswith("days or menu >")
