import json
import sys
from types import SimpleNamespace

import pytest

from app import read_matches, review_match
from app.arcade.screens.review.wording import who_led
from tests.support import FIXTURES, played
from tests.support.terminals import piped

SAMPLE = FIXTURES / "pgn" / "three-sites.pgn"
LOST = ("1 1", "1 2", "2 2", "1 3", "3 3")
"""The second move loses."""
TWO_PLAYERS = "tictactoe --players 2 --mark x --names Ann,Bob --defaults"
SLOW_ENGINE = """
import os, sys, time, chess
for words in map(str.split, sys.stdin):
    if words[0] == "position":
        board = chess.Board(" ".join(words[2:8]) if words[1] == "fen" else chess.STARTING_FEN)
    elif words[0] == "go":
        print(board.fen(), file=open("asked", "a"), flush=True)
        time.sleep(0.3 * os.path.exists("slow"))
        print(f"info score cp 0\\nbestmove {next(iter(board.legal_moves))}", flush=True)
    else:
        print({"uci": "uciok", "isready": "readyok"}.get(words[0], ""), flush=True)
"""


def test_a_finished_game_is_reviewed_and_retried(arcade):
    screen = arcade(TWO_PLAYERS)
    assert "A review waits for the end" in screen.answer(*LOST[:4], "review").words
    assert "[review]" in screen.answer(LOST[4]).words
    words = screen.answer("review").words
    assert "Ann: accuracy 100%; no clear errors." in words
    assert "1 Move 1, Bob: 1 2, a blunder" in words
    assert "Every move is judged exactly." in words
    assert "allows a win in three." in screen.answer("1").words
    assert "Ann wins" in screen.answer("done").words
    assert "not scored" in screen.answer("review", "retry 1").words
    assert "You (y)" in screen.words, "The player has Bob's seat, and his mark."
    assert "Hint: try 2 2. It holds the draw." in screen.answer("hint").words
    assert "A retry" in screen.answer("menu", "a", "resign").words
    assert "lost" not in screen.answer("menu", "scores").words.lower()
    assert "you lost a retry" in screen.answer("", "games").words
    assert "Move 1, Bob" in screen.answer("review 2").words


def test_a_solo_game_parts_luck_from_skill(arcade):
    screen = arcade("twenty-bullets --defaults --fast --seed 1").answer("A1", "B1", "resign")
    words = screen.answer("review").words
    assert "every shot was a guess" in words
    assert "in 2 shots" in words
    assert "at average odds of 3" in words
    assert "at 31%; none better" in screen.answer("shots").words


@pytest.fixture
def engine(tmp_path):
    """It is slow over `game.pgn` for as long as there is a file called `slow`."""
    (engine := tmp_path / "engine").write_text(f"#!{sys.executable}\n{SLOW_ENGINE}")
    engine.chmod(0o755)
    (tmp_path / "slow").touch()
    (tmp_path / "game.pgn").write_text("1. " + " ".join(f"{f}3 {f}6 {f}4 {f}5" for f in "abcdefgh"))
    return engine


@pytest.mark.slow
def test_with_no_pauses_a_key_stops_a_review_and_is_not_lost(arcade, engine):
    screen = arcade("review game.pgn --fast", waits=False, PARLOUR_ENGINE=engine)
    screen.see("of 32 moves.").type("d").see("Stopped at").type("one\r").see("Move 32 of 32")


@pytest.mark.slow
def test_a_review_shows_progress_stops_at_a_key_and_is_worked_out_once(arcade, tmp_path, engine):
    screen = arcade("review game.pgn", waits=False, PARLOUR_ENGINE=engine)
    screen.see("of 32 moves.").type("x").see("Stopped at").await_prompt()
    assert screen.prompt == "done >"
    (tmp_path / "slow").unlink()
    assert "Stopped" not in screen.answer("resume").words
    asked = (tmp_path / "asked").read_text().splitlines()
    assert len(set(asked)) >= len(asked) - 1 >= 31
    assert "Judged by engine." in arcade("review game.pgn", PARLOUR_ENGINE=engine).words
    assert (tmp_path / "asked").read_text().splitlines() == asked


def test_no_review_opens_for_a_live_game_with_a_friend_nor_for_its_file(arcade, tmp_path):
    host = arcade("connect4 --players online --defaults")
    friend = arcade(f"join {host.words.split('Code: ')[1].split()[0]}")
    host.see("is here").answer("4").see("column 4")
    assert "A review waits" in friend.see("column 4").answer("review").see("waits").words
    host.answer("save").see("Saved as")
    result = piped(["review", tmp_path / "connect4-1.json"], [], tmp_path / "data")
    assert (result.returncode, "with a friend" in result.stderr) == (2, True)
    assert "with a friend" in arcade("replay connect4-1.json").answer("review").words
    friend.answer("5", "resign")
    host.see("resignation").answer("review").see("reviewed")
    friend.answer("rematch").see("is here")
    host.see("Type done to answer.").answer("done").see("[yes]")


def test_a_file_of_several_games_has_a_list(arcade, tmp_path):
    (tmp_path / "my games.pgn").write_bytes(SAMPLE.read_bytes() + b"\n1. e5 *")
    screen = arcade().answer("open nothing.pgn")
    assert "Cannot open nothing.pgn" in screen.words
    assert "2 third v fourth 0-1, 2026-03-04" in screen.answer("'my games.pgn'").words
    assert "Game 4, White v Black, cannot be opened. White's move 1" in screen.answer("4").words
    assert "for. 2 third v fourth 0-1, 2026-03-04 [all]" in screen.answer("2026.03.04").words
    assert "third" not in screen.answer("anna").words
    assert "Müller-Lüdenscheidt, Anna" in screen.answer("3", "last").words
    assert "fourth wins on time" in screen.answer("list", "2").words


@pytest.mark.slow
def test_without_a_terminal_the_summary_and_the_turning_points_are_printed(tmp_path):
    result = piped(["review", SAMPLE, "--game", "1"], [], tmp_path, PARLOUR_ENGINE="missing")
    words = " ".join(result.stdout.split())
    assert (result.returncode, result.stderr, "> " in result.stdout) == (0, "", False)
    assert "Move 3, Second-Player: Nf6, a blunder. It allows a mate at once, with Qxf7#." in words
    assert "This judge sees tactics, and misses deep plans." in words
    assert "The engine missing failed: no such file or directory." in words
    assert "Who stood better: " in words
    listing = piped(["replay", SAMPLE], [], tmp_path).stdout
    assert "2  third v fourth, 0-1, 2026-03-04\n" in listing
    assert "It is a draw." in piped(["replay", SAMPLE, "--game=3"], [], tmp_path).stdout


@pytest.mark.parametrize(("number", "cause"), [("0", "from 1"), ("4", "the file has 3 games")])
def test_a_wrong_number_is_refused(tmp_path, number, cause):
    result = piped(["review", SAMPLE, "--game", number], [], tmp_path)
    assert (result.returncode, cause in result.stderr) == (2, True)


def test_an_unfinished_game_keeps_its_secrets(tmp_path):
    record = played("battleship", "random", "random", "44").record()
    (tmp_path / "game.json").write_text(json.dumps(record))
    assert "waits for the end" in piped(["review", tmp_path / "game.json"], [], tmp_path).stderr


def test_a_retry_is_a_whole_game_with_no_clock(arcade, tmp_path):
    screen = arcade("replay", SAMPLE, "--game", "1").answer("5", "retry", "g6", "save")
    [retry] = read_matches(tmp_path / "chess-1.json")
    assert (retry.is_retry, retry.moves[4:6], len(retry.moves)) == (True, ["d1h5", "g7g6"], 7)
    assert "Undone." in screen.answer("undo").words


def test_a_replay_goes_to_a_move_as_the_list_numbers_it(arcade):
    screen = arcade(TWO_PLAYERS).answer(*LOST, "review", "replay")
    for typed, step in (("2", 2), ("2.", 3), ("2...", 4), ("1\u2026", 2), ("3.", 5)):
        assert f"Move {step} of 5" in screen.answer(typed).words
    assert "takes its dot" in screen.answer("3...").words


def test_a_review_with_no_turning_point_says_how_to_retry(arcade):
    screen = arcade("twenty-bullets --defaults").answer("A1", "resign", "review")
    assert "Go to a move in the replay first" in screen.answer("retry").words
    assert "Type shots, replay or done." in screen.answer("1").words


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (("2 2", "1 1", "3 3"), "Neither side stood clearly better for long."),
        (("1 1", "2 2", "3 3", "1 3", "3 1"), "Who stood better: Ann from move 2."),
    ],
)
def test_the_graph_in_words_leaves_an_even_start_unsaid(moves, words):
    match = played("tictactoe", *moves, players="2", names="Ann,Bob")
    assert who_led(SimpleNamespace(match=match, findings=review_match(match))) == words
