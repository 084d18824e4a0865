"""What has been added beside schema 2 opens for good: a table, optional keys and a dated pass."""

import json
import shutil
import time
from datetime import UTC, datetime

import pytest

from app.arcade.matches.document import read_document
from app.server.web import password
from app.store import daily, players
from app.store.sqlite import Sqlite
from tests.support import FIXTURES
from tests.support.stores import ANN, BOB, serve_stored

FOLDER = FIXTURES / "schema-2-with-zones"
PASS_FOR_SESAME = (
    "b6329c0471e78d50761b78a2038de2f0.azNyKw.ItQXJmbFeVYJAp-FnAVDvEY7LBf1roOZU7y_Sd4aDag"
)


@pytest.fixture(params=["sqlite", "postgres"])
def stored(request, serve):
    return serve_stored(FOLDER, request, serve)


@pytest.fixture
def run(tmp_path, keep):
    return keep(Sqlite(shutil.copy(FOLDER / "parlour.sqlite3", tmp_path))).run


def test_its_games_scores_and_bookmarks_are_whole(stored):
    server, bookmarks = stored

    def back(name, cookie=ANN, **start):
        return server.visit(cookie, bookmark=bookmarks[name], **start).await_prompt()

    games = back("games")
    for game in ("Checkers 1 move", "your move, Bob offers a draw", "Chess 2 moves", "you won"):
        assert game in games.words
    assert "Player 2 moved" in games.answer("1", "22-18").words  # It had just been restored.
    assert "best 1 Daily puzzle, on the day: won 1" in games.answer("menu", "scores").words

    assert "Example: each number" in back("example", BOB).words
    assert "2026-12-28: solved, no misses, 1-day streak" in back("solved").words
    assert "1 Mon 2026-12-28 solved" in back("days").words
    puzzle = back("hint")
    assert "Clear cell: A1" in puzzle.answer("board").words
    assert "Hint:" in puzzle.answer("hint").words  # Its cost had been told already.
    assert "h g f e d c b a" in back("clock").words
    lesson = back("lesson")
    assert "After the move played, 1 of 2" in lesson.words
    assert lesson.answer("close", "summary", "go back").prompt == "rematch or menu >"
    form = back("form", page=True, buttons=True).words
    assert ("[salvo]" in form, "Fewer options" in form) == (True, True)
    assert "draw by agreement" in back("offer").answer("yes").see("agreement").words
    assert "Bob dropped a disc in column 5" in back("unaware").words


def test_a_clock_still_waits_and_a_list_still_has_its_lengths_and_times(run):
    bookmarks = json.loads((FOLDER / "sqlite-bookmarks.json").read_text("utf-8"))
    [[(document, player)]] = run(
        """SELECT document, player FROM parlour_matches JOIN parlour_members ON match_id = id
        WHERE id = :id AND role = 0""",
        id=bookmarks["unaware"]["place"]["save"],
    )
    assert read_document(document).unaware == {0}
    [chess] = [each for each in players.summaries(run, player) if each["game"] == "chess"]
    assert (chess["length"], chess["time_left"]) == ("2 moves", "10:00")


@pytest.mark.parametrize(("hour", "streak"), [(9, 1), (10, 0)])
def test_a_streak_lasts_until_midnight_where_it_was_won(run, monkeypatch, hour, streak):
    """The puzzle of 28 December was solved in Hawaii, ten hours behind UTC."""
    [[(player,)]] = run("SELECT player FROM parlour_results WHERE game = 'daily'")
    monkeypatch.setattr(time, "time", datetime(2026, 12, 30, hour, tzinfo=UTC).timestamp)
    assert daily.days(run, player, "2026-12-30")["streak"] == streak


def test_its_pass_is_good_until_it_expires(monkeypatch):
    monkeypatch.setattr(password, "PASS_DAYS", 100 * 365)
    assert password.PasswordCheck("sesame").accepts(PASS_FOR_SESAME, "here")
    assert not password.PasswordCheck("changed").accepts(PASS_FOR_SESAME, "here")
