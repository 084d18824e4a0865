"""Each release runs beside the working tree on one PostgreSQL, as it does during a deploy."""

import json
import time

import pytest

from tests.support import wait_until
from tests.support.friends import Pair
from tests.support.postgres import run_sql
from tests.support.releases import RELEASES, check_out

FIRST, LAST = RELEASES
CLOCK, CLOCK_SECONDS = "clock 0.1", 6
SERVICE_RESTART = 1012


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def start(serve, url):
    """Starts a release's server or, with no commit, the working tree's."""

    def start(commit=None):
        folder = {"cwd": check_out(commit)} if commit else {}
        server = serve(DATABASE_URL=url, PARLOUR_PRELOAD="off", **folder)
        server.visit().await_prompt().close()  # Its first visitor makes it open the store.
        return server

    return start


def let_the_clock_run_out():
    deadline = time.monotonic() + CLOCK_SECONDS + 1
    wait_until(lambda: time.monotonic() > deadline)


def statuses(url):
    return [row[0] for row in run_sql(url, "SELECT status FROM parlour_matches ORDER BY created")]


def record(url):
    [(document,)] = run_sql(url, "SELECT document FROM parlour_matches WHERE code IS NOT NULL")
    return json.loads(document)["record"]


def test_games_that_the_first_release_marks_damaged_open_again(start, url):
    old, new = start(FIRST), start()
    ann = new.cookie()
    playing = new.visit(ann, page=True, game="connect4").await_prompt().answer("", "4")
    won = new.visit(ann, page=True, game="connect4").await_prompt().answer("players 2", "")
    won.answer(*"1212121")
    for tab in (playing, won):
        bookmark = tab.control("bookmark")["bookmark"]
        tab.close()
        old.visit(ann, bookmark=bookmark).see("set aside")
    assert statuses(url) == ["damaged", "damaged"]
    home = new.visit(ann).await_prompt()
    assert statuses(url) == ["playing", "finished"]
    assert "Player 1 won" in home.answer("games").words
    assert "4 moves" in home.answer("1", "3", "menu").words


def test_friends_on_the_first_release_and_on_ours_lose_no_game_on_time(start, url):
    old, new = start(FIRST), start()
    pair = Pair(old, "connect4", "clock 0.5", other=new)
    bob = new.visit(pair.cookies[1], page=True, join=pair.code).await_prompt()
    pair.ann.see("Player 2 has gone").answer("1")  # It does not know who is at a new server.
    bob.see("in column 1").await_prompt("column")
    # Once the old server cannot read the game, it cannot time Bob's first move.
    pair.ann.see("cannot be read")
    bob.answer("2").await_prompt("waiting")
    # The old server cannot read that move, so no clock may be running for Ann.
    assert run_sql(url, "SELECT role FROM parlour_members WHERE since IS NOT NULL") == []
    old.stop()
    ann = new.visit(pair.cookies[0], join=pair.code).await_prompt("column")
    wait_until(lambda: run_sql(url, "SELECT 1 FROM parlour_members WHERE since IS NOT NULL"))
    ann.answer("3")
    bob.see("in column 3")
    assert (record(url)["moves"], record(url)["ending"]) == (["1", "2", "3"], None)


def test_a_friend_who_is_shut_out_by_the_first_release_is_not_charged(start, url):
    old, new = start(FIRST), start()
    pair = Pair(new, "connect4", CLOCK).join().play(1, 2)
    bookmark = pair.ann.control("bookmark")["bookmark"]
    pair.ann.close()
    old.visit(pair.cookies[0], bookmark=bookmark).see("set aside")
    let_the_clock_run_out()
    new.visit(pair.cookies[0], join=pair.code).await_prompt("column").answer("3")
    pair.bob.see("in column 3")


@pytest.mark.parametrize("commit", RELEASES)
def test_the_gap_between_an_old_server_and_a_new_one_is_charged_to_nobody(start, url, commit):
    old = start(commit)
    pair = Pair(old, "connect4", "clock 0.15").join().play(1, 2)
    old.stop()
    deadline = time.monotonic() + 10
    new = start()
    wait_until(lambda: time.monotonic() > deadline)
    bob = new.visit(pair.cookies[1], join=pair.code).await_prompt("waiting")
    new.visit(pair.cookies[0], join=pair.code).await_prompt("column").answer("3")
    bob.see("in column 3")


@pytest.mark.parametrize("old_invites", [True, False])
def test_friends_on_the_last_release_and_on_ours_play_offer_and_run_out_of_time(
    start, url, old_invites
):
    old, new = start(LAST), start()
    anns, bobs = (old, new) if old_invites else (new, old)
    pair = Pair(anns, "connect4", "clock 0.15", other=bobs).join().play(1, 2, 3)
    pair.ann.answer("draw")
    pair.bob.see("offers a draw").await_prompt("agree").answer("no").await_prompt("column")
    for tab in (pair.ann, pair.bob):
        tab.see("Ann wins on time")
    pair.bob.answer("rematch")
    pair.ann.see("offers a rematch").await_prompt("agree").answer("yes")
    pair.bob.await_prompt("column").answer("7")
    pair.ann.see("Bob dropped a disc in column 7")
    assert statuses(url) == ["finished", "playing"]


def test_the_last_release_can_be_rolled_back_to_and_forward_from(start, url):
    new = start()
    pair = Pair(new, "connect4", "clock 5")
    pair.ann.answer("1")  # Before Bob joins, so that her clock is saved as waiting.
    for server, column, role in ((LAST, "2", 1), (LAST, "3", 0), (None, "4", 1)):
        if role == 1:
            new.stop()
            new = start(server)
        tab = new.visit(pair.cookies[role], join=pair.code).await_prompt("column").answer(column)
        assert "not being saved" not in tab.await_prompt("waiting").words
    assert (record(url)["moves"], statuses(url)) == (["1", "2", "3", "4"], ["playing"])


def test_an_overtaken_server_saves_and_shows_nothing_and_sends_its_pages_away(start, url):
    pair = Pair(start()).join().play(1, 2)
    run_sql(url, "UPDATE parlour_schema SET version = version + 1")
    pair.ann.type("3\r")
    for tab in (pair.ann, pair.bob):
        assert tab.control("ended", reason="restart")["retry"]
        assert tab.await_end().close_code == SERVICE_RESTART
        assert "in column 3" not in tab.words
    assert record(url)["moves"] == ["1", "2"]
