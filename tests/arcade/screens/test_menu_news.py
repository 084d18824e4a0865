"""Which games the menu offers, when there are more than it has room for."""

from app.arcade.screens.home.news import most_pressing


def game(name, **facts):
    usual = {"finished": False, "offer": "", "is_unseen_result": False, "is_friend_waiting": False}
    return {"id": name, **usual, **facts}


RESULTS = [game(f"result {n}", finished=True, is_unseen_result=True) for n in (1, 2, 3)]


def offered(*games):
    return [summary["id"] for summary in most_pressing(list(games), 3)]


def test_your_move_comes_first():
    games = [game("solo"), game("yours", is_friend_waiting=True), *RESULTS]
    assert offered(*games) == ["yours", "result 1", "result 2"]


def test_results_never_take_the_last_place_from_a_live_game():
    assert offered(game("theirs"), *RESULTS) == ["result 1", "result 2", "theirs"]
    assert offered(*RESULTS) == ["result 1", "result 2", "result 3"]
