"""What a release writes as it runs, today's Parlour opens: records, stores and bookmarks.

The fixtures of test_schema_1.py and test_schema_2.py hold more kinds of game, and need no git.
"""

import json

import pytest

from app import load_match
from tests.support.projects import run_python
from tests.support.terminals import piped

PLAY_AT_RANDOM = """
import json, random
from app import new_match
from app.games.catalogue import CATALOGUE

chance, games = random.Random(1), []
for entry in CATALOGUE:
    match = new_match(entry.name, 1, clock="5+1")
    while not match.outcome:
        match.spend(100)
        match.play(chance.choice(match.legal_moves()))
    outcome = match.outcome
    games.append([match.record(), [outcome.winner, outcome.score], match.clocks])
print(json.dumps(games))
"""


def test_a_record_of_each_game_has_the_same_moves_result_and_clocks(release):
    games = json.loads(run_python("-c", PLAY_AT_RANDOM, cwd=release))
    assert len(games) >= 7
    for record, (winner, score), clocks in games:
        match = load_match(record)
        assert (match.outcome.winner, match.outcome.score) == (winner, score)
        assert (match.moves, list(match.clocks)) == (record["moves"], clocks)


@pytest.mark.slow
def test_a_terminals_games_and_scores(release, tmp_path):
    typed = "connect4\nlevel easy\n\n4\n4\nresign\nmenu\nchess\nplayers 2\n\ne4\n"
    run_python("run.py", typed=typed, cwd=release, PARLOUR_DATA=tmp_path)
    shown = piped([], ["scores", "menu", "a", "e5"], tmp_path).stdout
    assert "Connect Four, easy: won 0, lost 1" in shown
    assert "Player 2 moved pawn e7 to e5" in shown


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_servers_games_go_on_from_the_cookies_and_bookmarks_that_it_gave(
    release, serve, request, database
):
    settings = {"PARLOUR_PRELOAD": "off"}
    if database == "postgres":
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    old = serve(cwd=release, **settings)
    ann, bob = old.cookie(), old.cookie()
    host = old.visit(ann, page=True, game="connect4").await_prompt().answer("online", "", "4")
    guest = old.visit(bob, page=True, join=host.control("invitation")["code"]).await_prompt()
    solo = old.visit(ann, page=True, game="chess").await_prompt().answer("players 2", "", "g1")
    for client in (host, guest, solo):
        client.tell(type="ping")
        client.control("pong")  # So its last bookmark has come.
    old.stop()

    new = serve(**settings)

    def come_back(cookie, client):
        bookmark = client.control("bookmark")["bookmark"]
        return new.visit(cookie, page=True, bookmark=bookmark).await_prompt()

    host_again = come_back(ann, host)
    come_back(bob, guest).await_prompt("column").answer("7")
    host_again.see("dropped a disc in column 7")
    assert "knight g1 to f3" in come_back(ann, solo).answer("f3").words
