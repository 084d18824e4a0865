"""A store at schema 2, and its bookmarks, open for good."""

import pytest

from tests.support import FIXTURES
from tests.support.stores import ANN, BOB, serve_stored


@pytest.fixture(params=["sqlite", "postgres"])
def stored(request, serve):
    return serve_stored(FIXTURES / "schema-2", request, serve)


def test_its_scores_news_and_games_are_whole(stored):
    server, bookmarks = stored

    def back(name, cookie=ANN):
        return server.visit(cookie, bookmark=bookmarks[name]).await_prompt()

    ann = server.visit(ANN).await_prompt()
    for score in ("Four: level 1 of 8", "Four, friend: won 1, lost 0", "Four, easy: won 1"):
        assert score in ann.answer("scores").words
    for game in ("Tic-tac-toe", "Daily puzzle 1 move", "Battleship your move, v Bob", "you won"):
        assert game in ann.answer("menu", "games").words
    home = server.visit(BOB).await_prompt().words
    assert ("Ann offers a draw" in home, "Connect Four you lost" in home) == (True, True)

    assert "Turning points" in back("review").words
    assert "draw by agreement" in back("offer", BOB).answer("yes").see("agreement").words
    assert "Salvo: 3 shots left" in back("salvo").answer("1").words
    assert "knight g1 to f3" in back("timed").answer("f3").words
    assert "You played d3" in back("reversi").words
    assert "Spare missiles: 0" in back("daily").words
    assert "A1" in back("daily").answer("board").words
    assert "Waiting for a friend" in back("invitation").words
    server.visit(BOB, join=bookmarks["invitation"]["place"]["code"]).await_prompt("waiting")
