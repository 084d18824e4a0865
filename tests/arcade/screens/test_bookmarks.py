"""A bookmark comes from the browser. It rebuilds a screen, and never acts or uncovers a secret."""

import sys

import pytest

from app.arcade.screens import routes
from app.arcade.screens.routes import FileGame, StoredGame
from tests.support.in_process import Host

TIC_TAC_TOE = ["tictactoe", "2", "x", "", "1 1", "2 1", "1 2", "2 2", "1 3"]
# Every shape of bookmark that a release has written, and the route that it names.
RELEASED = [
    ({"menu": True}, routes.Menu()),
    ({"games": True}, routes.Games()),
    ({"days": True}, routes.Days()),
    ({"open": True}, routes.ChooseFile()),
    ({"asks_code": True}, routes.AskForCode()),
    ({"game": "chess"}, routes.SetUp("chess")),
    ({"join": "ABC"}, routes.Join("ABC")),
    ({"save": "1f", "code": "ABC", "position": 7}, routes.Play("1f", "ABC", 7)),
    ({"replay": "1f", "step": 3}, routes.Replay(StoredGame("1f", None, False), 3)),
    (
        {"replay": "1f", "step": 3, "code": "ABC", "from": "play"},
        routes.Replay(StoredGame("1f", "ABC", True), 3),
    ),
    ({"review": "1f", "code": None, "from": "play"}, routes.Review(StoredGame("1f"))),
    (
        {"review": "1f", "code": None, "from": "replay"},
        routes.Review(StoredGame("1f", None, False)),
    ),
    ({"file": "a", "screen": "review"}, routes.FileContents("a", routes.Review)),
    (
        {"file": "a", "number": 2, "many": True, "screen": "replay", "step": 5},
        routes.Replay(FileGame("a", 2, True), 5),
    ),
]


@pytest.mark.parametrize(("fields", "expected"), RELEASED, ids=lambda value: str(value)[:30])
def test_a_released_bookmark_names_its_screen(fields, expected):
    route = routes.from_bookmark(fields)
    assert (type(route), vars(route)) == (type(expected), vars(expected))
    assert fields.items() <= route.to_bookmark().items()


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", sys.stdin)  # A visit replaces it.
    return Host(tmp_path)


def come_back(host, bookmark):
    """The screen that a new process makes of the bookmark, and the bookmark that it leaves."""
    left = host.visit({"bookmark": bookmark}, 80, [])
    return host.screens[-1], left[-1]


@pytest.mark.parametrize("screen", ["replay", "review"])
@pytest.mark.parametrize("came_from", ["play", "replay"])
def test_an_unfinished_game_is_not_replayed(host, screen, came_from):
    playing = host.visit({}, 80, ["battleship", "", "random", "11"])[-1]["place"]
    place = {screen: playing["save"], "step": 12, "from": came_from}
    shown, left = come_back(host, {"place": place})
    assert shown.endswith("shot (0-99) > ")
    assert left["place"] == playing


@pytest.mark.parametrize(
    ("answers", "repeated"),
    [
        (["connect4", "players 2", "", "4"], "4"),
        (["connect4", "players 2", "", "4"], "undo"),
        (["connect4", "players 2", "", "4"], "resign"),
        (["connect4", "players 2", "", "4", "draw"], "yes"),
        (["connect4", "players 2", "", "4", "draw"], "undo"),
        (["battleship", "players 2", "", "random"], ""),
        (["battleship", "players 2", "", "random"], "board"),
        (["daily", "mark"], "A1"),
        (["daily"], "hint"),
        (["connect4"], ""),
        ([], "5"),
    ],
    ids=str,
)
def test_an_answer_in_a_bookmark_does_not_act(host, answers, repeated):
    bookmark = host.visit({}, 80, answers)[-1] | {"notice": ""}
    untouched = come_back(host, bookmark)
    assert come_back(host, bookmark | {"answers": [repeated]}) == untouched


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ([], "New game"),
        (["scores"], "No finished games yet"),
        (["join"], "Type the code"),
        (["open"], "Open a game"),
        (["days", "more"], "Daily puzzles"),
        (["fleet-command", ""], "Instructions"),
        (["chess", "clock"], "no change"),
        (["chess", "", "g1"], "The knight on g1"),
        (["battleship", "players 2", "", "random"], "Pass the keyboard"),
        (["connect4", "players 2", "", "4", "draw"], "offers a draw"),
        (["connect4", "", "4", "menu", "games"], "Your games"),
        ([*TIC_TAC_TOE, "menu", "games", "1", "next"], "Move 1 of 5"),
        ([*TIC_TAC_TOE, "review"], "Turning points"),
        ([*TIC_TAC_TOE, "review", "moves"], "its player's chances"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_screen_comes_back_as_it_was(host, answers, words):
    bookmark = host.visit({}, 80, answers)[-1]
    before = host.screens[-1]
    assert words in before
    assert come_back(host, bookmark)[0] == before
