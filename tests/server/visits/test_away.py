"""Nobody loses a game, or misses its news, while they are not looking."""

import re
import time
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import wait_until
from tests.support.friends import Pair
from tests.support.postgres import run_sql

SHORT_CLOCK, SHORT_CLOCK_SECONDS = "clock 0.05", 3


def let_the_clock_run_out():
    deadline = time.monotonic() + SHORT_CLOCK_SECONDS + 1.5
    wait_until(lambda: time.monotonic() > deadline)


def hidden_tab(pair):
    """Ann's game in a page that sends receipts. It counts as hidden until `show` is called."""
    pair.ann.close()
    pair.ann = pair.server.visit(pair.cookies[0], page=True, receipts=True, join=pair.code)
    return pair.ann.await_prompt()


def show(tab):
    tab.tell(type="receipt", topic=tab.control("wants_receipt")["topic"])


def test_a_clock_first_runs_once_its_player_has_seen_the_friend_join(server):
    pair = Pair(server, "connect4", SHORT_CLOCK)
    pair.ann.answer("4")
    ann = hidden_tab(pair)
    pair.join().bob.await_prompt("column").answer("5")
    let_the_clock_run_out()
    assert "on time" not in pair.home(1).answer("games").words
    assert "on time" not in ann.see("column 5").words
    ann.wait(lambda: len([m for m in ann.controls if m["type"] == "wants_receipt"]) > 1, "asking")
    show(ann)
    pair.bob.see("Bob wins on time")


def test_a_result_is_seen_only_once_the_page_says_so(server):
    pair = Pair(server).join().play(1, 2)
    ann = hidden_tab(pair)
    pair.bob.answer("resign")
    ann.see("Ann wins")
    menu = pair.home(0).see("you won")
    assert "you lost" not in pair.home(1).words
    show(ann)
    menu.wait(lambda: "you won" not in menu.words and menu.prompt, "the result to leave the menu")


@pytest.mark.parametrize("parks", [False, True])
def test_the_menu_and_the_title_tell_of_a_friends_move(server, serve, parks):
    server = serve(PARLOUR_IDLE_SECONDS=1) if parks else server
    pair = Pair(server).join().play(1)
    ann = pair.ann.answer("menu")
    assert "your move" not in ann.words
    if parks:
        assert ann.control("parked", parked=True)["may_sleep"] is False
    ann.controls.clear()
    pair.bob.type("2\r")
    ann.see("your move").control("invitation", code=None, is_your_turn=True)
    assert ann.answer("a").prompt == "column (1-7) >"


def test_a_half_typed_yes_is_not_given_to_another_offer(server):
    pair = Pair(server).join().play(1, 2)
    pair.bob.answer("draw")
    pair.ann.see("Bob offers a draw").await_prompt("agree").type("y").see("> y")
    pair.bob.answer("undo")
    pair.ann.see("The offer changed").answer("")
    pair.ann.answer("yes draw").see("The offer changed")
    assert "Bob asks to undo" in pair.ann.words
    pair.ann.answer("yes").see("dropped a disc in column 1")


@pytest.mark.parametrize(
    ("unseen", "rest"), [("yes\r", ""), ("y", "es\r"), ("no\r", ""), ("undo\r", "")]
)
def test_an_answer_begun_before_the_page_has_drawn_the_offer_is_refused(server, unseen, rest):
    pair = Pair(server).join().play(1, 2)
    ann = hidden_tab(pair)
    pair.bob.answer("undo")
    ann.see("Bob asks to undo").await_prompt("agree").type(unseen)
    show(ann)
    ann.type(rest).see("so please answer again")
    assert "Bob asks to undo" in ann.words
    ann.answer("yes").see("dropped a disc in column 1")


def test_a_watchers_yes_is_refused_for_the_true_reason(server):
    pair = Pair(server).join().play(1, 2)
    pair.bob.answer("resign")
    watcher = server.visit(server.cookie(), join=pair.code).await_prompt("watching")
    assert "both seats are taken" in watcher.answer("yes").words


def test_an_offer_is_withdrawn_only_by_whoever_made_it(server):
    pair = Pair(server).join().play(1, 2)
    pair.bob.answer("draw").see("[withdraw]")
    pair.ann.see("offers a draw").answer("withdraw").see("no offer to withdraw")
    pair.bob.answer("withdraw")
    pair.ann.await_prompt("column").answer("yes draw").see("no offer to answer")


def test_a_rematch_is_asked_for_from_the_list_of_games(server):
    pair = Pair(server).join().play(1, 2)
    pair.ann.answer("menu", "games", "rematch 1").see("not over yet")
    pair.bob.answer("resign", "menu")
    pair.ann.answer("rematch 1").see("Waiting for Bob to agree to the rematch")
    pair.bob.see("offers a rematch").answer("games", "rematch 1").await_prompt("column")
    pair.bob.answer("7")
    pair.ann.see("Bob dropped a disc in column 7")


def test_a_replay_offers_a_rematch_with_the_computer(server):
    tab = server.visit(server.cookie(), game="connect4").await_prompt()
    tab.answer("", "4", "resign", "menu", "games", "1", "rematch").await_prompt("column")
    assert tab.answer("menu", "games").words.count("Connect Four") == 2


def test_dates_are_the_visitors_own(server):
    cookie = server.cookie()
    server.visit(cookie, game="connect4").await_prompt().answer("", "4")
    # A day apart, so that the dates differ at any hour. This machine knows only the first name.
    for zone, hours in (("Pacific/Kiritimati", 14), ("No/Such_Place", -10)):
        tab = server.visit(cookie, time_zone=zone, utc_offset=hours * 60).await_prompt()
        there = datetime.now(UTC) + timedelta(hours=hours)
        assert re.search(rf"\b{there.day} {there:%b %Y}", tab.answer("games").words)


def test_a_clock_follows_the_tab_that_is_left_on_another_server(serve, postgres):
    url = postgres.new_database()
    anns, bobs = serve(DATABASE_URL=url), serve(DATABASE_URL=url)
    pair = Pair(anns, "connect4", "clock 5", other=bobs).join().play(1, 2, 3)
    clock_and_tabs = """SELECT s.host = p.host FROM parlour_members s
        JOIN parlour_presence p USING (player) WHERE role = 0"""
    for column in ("4", "5"):  # Her clock is stopped the first time, and running the second.
        bobs.visit(pair.cookies[0], page=True, join=pair.code).await_prompt().close()
        wait_until(lambda: run_sql(url, clock_and_tabs) == [(True,)], "her clock to come back")
        mover = pair.bob if column == "4" else pair.ann
        mover.await_prompt("column").answer(column)
    pair.bob.see("Ann dropped a disc in column 5")
