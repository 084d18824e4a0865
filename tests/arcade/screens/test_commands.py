"""The commands, and what players type by mistake."""

import json
import re

import pytest

from app import new_match
from tests.support import ROOT
from tests.support.commands import every_command


def test_the_manual_has_every_command_that_help_lists():
    pages = ("rules", "daily", "saves", "review")
    manual = "".join((ROOT / f"docs/{page}.md").read_text("utf-8") for page in pages)
    for command in every_command():
        word = command.name.format(notation="pgn", position="fen")
        assert not command.help or re.search(rf"`{word}\b", manual), word


def test_at_one_keyboard_undo_takes_back_the_last_move_alone(arcade):
    terminal = arcade("connect4 --players 2 --defaults").answer("1", "2", "3", "undo")
    assert terminal.prompt.startswith("Player 1")
    assert "Player 2 dropped a disc in column 2" in terminal.words


@pytest.mark.parametrize(
    ("name", "cause"), [("you", "cannot be You"), ("SAM", "must differ"), ("Player 2", "")]
)
def test_a_name_that_would_confuse_is_refused(arcade, name, cause):
    terminal = arcade("connect4 --players 2 --names Ann,Sam --defaults").answer(f"name {name}")
    assert cause in terminal.words
    assert ("Ann" in terminal.prompt) == bool(cause)
    assert cause in arcade("connect4 --players 2").answer(f"names {name},Sam").words


def test_such_names_still_work_as_flags(arcade):
    terminal = arcade("connect4 --players 2 --names Sam,Sam --defaults").answer("resign")
    assert "Sam wins" in terminal.words


def test_commands_and_the_menu_take_full_width_letters(arcade):
    terminal = arcade().answer("\uff15", "", "\uff14", "\uff55\uff4e\uff44\uff4f")
    assert "Undone" in terminal.words


def test_an_increment_alone_is_the_first_allowance():
    assert new_match("chess", clock="0+5").clocks == (5000, 5000)


def test_an_exported_game_has_its_date(arcade):
    assert re.search(r'Date "20\d\d\.\d\d\.\d\d"', arcade("chess --defaults").answer("pgn").words)


@pytest.mark.parametrize("name", ["Ann \N{EN DASH} Bob.json", "two  spaces.json", "\uff21.json"])
def test_a_path_after_open_is_taken_as_typed(arcade, tmp_path, name):
    (tmp_path / name).write_text(json.dumps(new_match("connect4").record()))
    assert "Connect Four, replayed" in arcade().answer(f"open {name}").words


def test_the_form_checks_its_options_together(arcade):
    terminal = arcade("connect4").answer("players 2", "names Computer", "players 1")
    assert "the names must differ" in terminal.words
    assert "[2]" in terminal.words
    assert "Computer, column" in terminal.answer("").prompt
