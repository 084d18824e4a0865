"""What commit 2668dbe stored, at schema 1, opens for good."""

import json

import pytest

from app import load_match
from tests.support import FIXTURES
from tests.support.stores import ANN, BOB, serve_stored

RELEASE = FIXTURES / "release-2668dbe"


@pytest.fixture(params=["sqlite", "postgres"])
def released(request, serve):
    return serve_stored(RELEASE, request, serve)


def test_its_scores_and_lists_of_games_are_whole(released):
    server, _ = released
    ann = server.visit(ANN).await_prompt().answer("scores")
    assert "Connect Four, easy: won 0, lost 1" in ann.words
    assert "Connect Four, friend: won 1, lost 0" in ann.words
    assert "Twenty Bullets, sonar: played 1" in ann.words
    listed = ann.answer("games").words
    for title in ("Tic-tac-toe", "Battleship", "Checkers", "Chess", "Fleet Command", "Twenty"):
        assert title in listed
    assert listed.count("Connect Four") == 2
    assert "friend: won 0, lost 1" in server.visit(BOB).await_prompt().answer("scores").words


def test_its_games_go_on_from_its_bookmarks(released):
    server, bookmarks = released

    def back(name, cookie=ANN):
        return server.visit(cookie, bookmark=bookmarks[name]).await_prompt()

    assert "fired at C3" in back("solo").await_prompt("column").answer("C").words
    assert "knight g1 to f3" in back("timed").answer("f3").words
    assert "draw by agreement" in back("offer", BOB).answer("yes").see("agreement").words
    back("online", BOB).answer("0").see("fired at 0")
    back("online").await_prompt("shot").answer("91").see("fired at 91: a hit")
    assert "Waiting for a friend" in back("invitation").words
    server.visit(BOB, join=bookmarks["invitation"]["place"]["code"]).await_prompt("waiting")
    assert {"[2]", "[chess960]"} <= set(back("form").words.split())
    assert back("menu").prompt == "game >"
    assert "Your games" in back("games").words
    assert "Move 3 of 7" in back("replay").words


@pytest.mark.parametrize(
    ("name", "moves", "clocks"),
    [
        ("battleship-hinted", 5, ()),
        ("chess-resigned-against-a-bare-king", 1, ()),
        ("chess960-timed", 1, (180_500, 179_300)),
    ],
)
def test_its_records_open_and_lose_no_field(name, moves, clocks):
    record = json.loads((RELEASE / f"{name}.json").read_text("utf-8"))
    match = load_match(record)
    again = match.record()
    assert (len(match.moves), match.clocks) == (moves, clocks)
    assert record["options"].items() <= again["options"].items()
    for field in record.keys() - {"format", "options"}:
        assert again[field] == record[field]
