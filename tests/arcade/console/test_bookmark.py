"""What a bookmark carries from one process to the next."""

from app.arcade.console.bookmark import Bookmark


def test_an_open_more_outlasts_its_process_but_not_its_screen():
    before = Bookmark({"place": {"menu": True}})
    before.shows_more = True
    after = Bookmark(before.data(notice=None, info=None, typed=""))
    after.move_to({"menu": True})
    assert after.shows_more
    after.move_to({"games": True})
    assert not after.shows_more
