"""A bookmark comes from the browser. It rebuilds a screen, and never acts or uncovers a secret."""

import pytest

from app.arcade.screens import routes
from app.arcade.screens.routes import FileGame, StoredGame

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


def visit_and_bookmark(server, *answers):
    """Plays those answers. Gives the bookmark, and a way to come back with it changed."""
    cookie = server.cookie()
    first = server.visit(cookie).await_prompt().answer(*answers)
    first.tell(type="ping")
    first.control("pong")
    bookmark = first.control("bookmark")["bookmark"]

    def come_back(**changes):
        return server.visit(cookie, bookmark=bookmark | changes).await_prompt()

    return bookmark, come_back


@pytest.mark.parametrize("screen", ["replay", "review"])
@pytest.mark.parametrize("came_from", ["play", "replay"])
def test_an_unfinished_game_is_not_replayed(server, screen, came_from):
    bookmark, come_back = visit_and_bookmark(server, "battleship", "", "random", "11")
    place = {screen: bookmark["place"]["save"], "step": 12, "from": came_from}
    terminal = come_back(place=place)
    assert "replayed" not in terminal.words
    assert "reviewed" not in terminal.words
    assert terminal.control("bookmark")["bookmark"]["place"] == bookmark["place"]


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
def test_an_answer_in_a_bookmark_does_not_act(server, answers, repeated):
    _, come_back = visit_and_bookmark(server, *answers)
    untouched = come_back(notice="").text
    assert come_back(notice="", answers=[repeated]).text == untouched
