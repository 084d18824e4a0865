"""Saves, records and friends, on one machine."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from app import load_match
from tests.support import FIXTURES, free_port, played
from tests.support.terminals import piped

pytestmark = pytest.mark.slow

RECORD = json.dumps(played("connect4", *"1212121", players=2, names="Zoë").record(), indent=1)


def sql(tmp_path, statement):
    with closing(sqlite3.connect(tmp_path / "data" / "parlour.sqlite3")) as database, database:
        return database.execute(statement).fetchall()


def test_a_killed_game_is_offered_first_and_comes_back_whole(arcade):
    terminal = arcade("battleship --defaults").answer("random", "44", "55")
    terminal.process.kill(9)
    menu = arcade()
    assert menu.text.index("Continue") < menu.text.index("New game")
    assert menu.answer("a").text == terminal.text


def test_a_clock_stands_still_while_its_game_is_put_away(arcade):
    terminal = arcade("connect4 --clock 0.1 --players 2 --defaults").answer("4").see("0:04")
    terminal.answer("menu")
    arcade("twenty-bullets --clock 0.05 --defaults").see("on time")
    assert re.search(r"Player 2 \(Yellow\) 0:0[34]", terminal.answer("a").words)


def test_a_stale_tab_catches_up_and_cannot_fork(arcade, tmp_path):
    one = arcade("connect4 --players 2 --defaults").answer("1")
    other = arcade().answer("a")
    one.answer("undo", "2")
    assert "moved on elsewhere" in other.answer("7").words
    assert "dropped a disc in column 2" in other.words
    other.answer("3")
    [(document,)] = sql(tmp_path, "SELECT document FROM parlour_matches")
    assert json.loads(document)["record"]["moves"] == ["2", "3"]


def test_play_goes_on_without_the_store_and_saving_catches_up(arcade, tmp_path):
    (tmp_path / "data").write_text("a file where the folder should be")
    terminal = arcade()
    assert "not being saved" in terminal.words
    assert "This game is not being saved" in terminal.answer("5", "", "4", "4").words
    (tmp_path / "data").unlink()
    terminal.wait(lambda: "not being saved" not in terminal.words and terminal.prompt, "the save")
    assert "Connect Four level 2, 4 moves" in arcade().words


def test_a_hidden_board_and_the_menu_say_that_the_game_is_not_saved(arcade, tmp_path):
    terminal = arcade("battleship --players 2 --defaults")
    refuse = "SELECT RAISE(ABORT, 'no')"
    sql(tmp_path, f"CREATE TRIGGER t BEFORE UPDATE ON parlour_matches BEGIN {refuse}; END")
    assert "Pass the keyboard" in terminal.answer("random").words
    assert "This game is not being saved" in terminal.words
    assert "That game was not saved when you left it" in terminal.answer("menu").words


def test_play_goes_on_while_postgres_is_out_of_reach(arcade):
    terminal = arcade("connect4 --defaults", DATABASE_URL=f"postgres://127.0.0.1:{free_port()}/x")
    assert "not being saved: the store cannot be reached" in terminal.answer("4").words


@pytest.mark.parametrize("document", ["'{'", "x'ff00'", "replace(document, '\"4\"', '\"9\"')"])
def test_a_damaged_save_is_set_aside(arcade, tmp_path, document):
    arcade("connect4 --defaults").answer("4")
    sql(tmp_path, f"UPDATE parlour_matches SET document = {document}")
    terminal = arcade().answer("a")
    assert "set aside. The record is damaged" in terminal.words
    assert "Continue" not in terminal.text
    assert sql(tmp_path, "SELECT status FROM parlour_matches") == [("damaged",)]


def test_a_damaged_store_is_set_aside(arcade, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "parlour.sqlite3").write_text("not a database" * 100)
    terminal = arcade()
    assert "set aside" in terminal.words
    assert "not being saved" not in terminal.answer("5", "", "4").words
    assert len(list((tmp_path / "data").glob("*.damaged-*"))) == 1


def test_a_store_of_the_first_format_still_opens(arcade, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(FIXTURES / "format-1" / "parlour.sqlite3", tmp_path / "data")
    terminal = arcade()
    assert "Connect Four, easy: won 0, lost 1" in terminal.answer("scores").words
    assert "Move 0 of 2" in terminal.answer("games", "3").words
    assert "Bob moved pawn e7 to e5" in terminal.answer("menu", "b").words


def test_scores_count_assisted_games_apart(arcade):
    terminal = arcade("connect4 --level easy --defaults").answer("4", "resign", "rematch")
    terminal.answer("4", "undo", "4", "resign", "menu", "4", "", "A1", "resign", "menu", "scores")
    assert re.search(
        r"Connect Four, easy: won 0, lost 1 Twenty Bullets: played 1, best score [01] "
        r"With undo or hints: Connect Four, easy: won 0, lost 1",
        terminal.words,
    )


def test_a_finished_game_is_replayed_from_the_menu_and_saved_as_files(arcade, tmp_path):
    terminal = arcade("chess --players 2 --defaults").answer("f3", "e5", "g4", "Qh4", "menu")
    assert "Move 2 of 4" in terminal.answer("games", "1", "", "next", "last", "back", "2").words
    assert "moved pawn e7 to e5" in terminal.words
    terminal.answer("save", "save", "save pgn")
    assert load_match(json.loads((tmp_path / "chess-2.json").read_text())).outcome.winner == 1
    assert "1. f3 e5 2. g4 Qh4# 0-1" in (tmp_path / "chess-1.pgn").read_text()
    assert "wins by checkmate" in arcade("replay chess-1.json").answer("last").words


def test_a_record_with_secrets_waits_for_the_end(arcade, tmp_path):
    assert "waits for the end" in arcade("battleship --defaults").answer("random", "save").words
    assert not list(tmp_path.glob("*.json"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_saved_on_windows_opens(tmp_path, encoding):
    path = tmp_path / "record.json"
    path.write_bytes(RECORD.replace("\\u00eb", "ë").replace("\n", "\r\n").encode(encoding))
    result = piped(["replay", path], [], tmp_path)
    assert (result.returncode, "> " in result.stdout) == (0, False)
    assert "Zoë wins by four in a line." in result.stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (RECORD[:-20].encode(), "not valid JSON at line"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * 1_000_001, "too large"),
        (b'{"format": 7}', "newer Parlour"),
        (b"[]", "not a Parlour record"),
        (b'{"names": "Zo\xeb"}', "not UTF-8"),
        (None, "Cannot open"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line_with_its_cause(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "record.json").write_bytes(content)
    result = piped(["replay", tmp_path / "record.json"], [], tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr


@pytest.fixture
def friends(arcade):
    """News of a friend draws a prompt too, so the next one need not be the reply to an answer."""

    def start(line):
        host = arcade(f"{line} --players online --names Ann --defaults")
        code = re.search(r"run.py join (\w+)", host.words)[1]
        guest = arcade(f"join {code.lower()}").answer("name Bob")
        return host.see("Bob is here"), guest, code

    return start


def test_a_friends_move_appears_without_wiping_what_is_typed(friends):
    ann, bob, _ = friends("connect4")
    bob.answer("4").see("not your turn")
    bob.type("dr").see("> dr")
    ann.answer("4")
    bob.see("Ann dropped a disc in column 4").see("column (1-7) > dr").answer("aw")
    ann.see("Bob offers a draw.")


def test_undo_a_draw_and_a_rematch_need_consent(friends):
    ann, bob, _ = friends("connect4")
    ann.answer("4", "undo").see("Waiting for Bob to agree")
    bob.see("Ann asks to undo a move").answer("no")
    assert "column 4" in ann.see("Bob declined the undo").words
    ann.answer("undo")
    assert "column 4" not in bob.see("Ann asks to undo").answer("yes").words
    ann.await_prompt("column").answer("draw")
    bob.see("Ann offers a draw").answer("yes")
    ann.see("draw by agreement").answer("rematch")
    bob.see("Ann offers a rematch").answer("yes")
    assert bob.await_prompt("column").prompt == "column (1-7) >"
    bob.answer("7")
    ann.see("Bob dropped a disc in column 7")


def test_each_sees_the_other_go_and_come_back_and_a_third_watches(friends, arcade):
    ann, bob, code = friends("connect4")
    third = arcade(f"join {code}")
    third.answer("4").see("You are watching")
    bob.type("quit\r").await_end()
    ann.see("Bob has gone").answer("4")
    third.see("Ann dropped a disc in column 4")
    assert arcade(f"join {code}").prompt == "column (1-7) >"
    ann.see("Bob is here")


def test_a_clock_between_friends_runs_while_the_game_is_put_away(friends):
    ann, bob, _ = friends("connect4 --clock 0.08")
    ann.answer("4")
    bob.await_prompt("column").answer("5")
    ann.see("column 5").answer("menu")
    bob.see("Bob wins on time")


def test_both_place_their_fleets_at_once_and_in_private(friends, arcade, tmp_path):
    ann, bob, code = friends("battleship --fleet 3,2")
    third = arcade(f"join {code}")
    bob.type("90-92\r")
    ann.type("0-2\r").await_prompt("of 2")
    bob.await_prompt("of 2").answer("77-78", "undo", "88-89")
    assert bob.await_prompt("waiting").prompt == "waiting >"
    assert ann.answer("undo", "0-2", "10-11").await_prompt("shot").prompt == "shot (0-99) >"
    ann.answer("88")
    assert "#" not in third.see("Ann fired at 88: a hit").words.replace("# ship", "")
    [(document,)] = sql(tmp_path, "SELECT document FROM parlour_matches")
    assert json.loads(document)["record"]["moves"] == ["0-2", "10-11", "90-92", "88-89", "88"]
