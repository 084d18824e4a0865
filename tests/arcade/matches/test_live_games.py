"""A game that is being played with a friend is known from a copy of it."""

from app.arcade.matches.live_games import is_live_with_friend


def test_another_game_that_cannot_be_opened_does_not_hide_the_live_one(online):
    live, _ = online.start("1", "2")
    online.wait(1)
    online.start("3", "4")
    online.run("UPDATE parlour_matches SET document = '{' WHERE id = :id", id=online.id)
    assert is_live_with_friend(online.tab("ann").saved_games, live.match)
