"""`go back`, which a browser's Back types, retraces the screens that led to this one."""

import sys

import pytest

from tests.support.in_process import Host

GAME = ["tictactoe", "2", "x", "", "1 1", "2 1", "1 2", "2 2", "1 3"]
BACK = "go back"


@pytest.fixture
def visit(tmp_path, monkeypatch):
    """Types the answers, and returns the last bookmark."""
    monkeypatch.setattr(sys, "stdin", sys.stdin)
    host = Host(tmp_path)
    return lambda *answers, **welcome: host.visit(welcome, 80, answers)[-1]


@pytest.mark.parametrize(
    ("answers", "screen", "depth"),
    [
        ([BACK], "menu", 0),
        (["chess"], "game", 1),
        (["chess", BACK], "menu", 0),
        (["chess", "help"], "game", 2),
        (["chess", "help", BACK], "game", 1),
        ([*GAME, BACK], "game", 1),
        ([*GAME, "rematch", "1 1"], "save", 2),
        ([*GAME, "review", "replay", "next", BACK], "review", 3),
        ([*GAME, "review", "replay", "review", BACK], "save", 2),
        ([*GAME, "review", "menu"], "menu", 0),
        ([*GAME, "menu", "games", "1", BACK], "games", 1),
    ],
)
def test_where_it_leads_and_how_far_that_is_from_the_menu(visit, answers, screen, depth):
    bookmark = visit(*answers)
    assert (screen in bookmark["place"], bookmark["depth"]) == (True, depth)


@pytest.mark.parametrize("backs", range(3))
def test_it_closes_a_forms_parts_one_by_one_and_keeps_the_choices(visit, backs):
    bookmark = visit("chess", "players 2", "options", "names", *[BACK] * backs, buttons=True)
    assert bookmark["depth"] == 3 - backs
    assert bookmark["state"]["values"]["players"] == "2"


def test_the_trail_outlasts_the_process(visit):
    bookmark = visit(*GAME, "review")
    assert "save" in visit(BACK, bookmark=bookmark)["place"]


@pytest.mark.parametrize("trail", [None, "x", [1, None], [{"save": "none"}], [{"game": []}] * 99])
def test_a_missing_or_spoiled_trail_leads_to_the_menu(visit, trail):
    bookmark = {"place": {"games": True}, "trail": trail}
    assert visit(BACK, bookmark=bookmark)["place"] == {"menu": True}
