"""Two friends and the machinery between them: clocks, parking, presence and outages."""

import json
import re
import time

import psycopg
import pytest

from tests.support import wait_until
from tests.support.friends import Pair
from tests.support.postgres import Bouncer, Postgres, run_sql


def parked(server, count=1):
    wait_until(lambda: server.log.count("ended (parked") >= count and not server.programs())


def test_an_outage_longer_than_the_clock_loses_no_game_and_no_move(serve, keep):
    postgres = keep(Postgres())
    server = serve(DATABASE_URL=(url := postgres.new_database()))
    pairs = [
        Pair(server, "connect4", "clock 0.13", other=other).join()
        for other in (server, serve(DATABASE_URL=url))
    ]
    for pair in pairs:
        pair.play(1, 2)
    postgres.stop()
    stopped = time.monotonic()
    pairs[1].ann.see("The clocks wait").type("3\r").see("not being saved").see("in column 3")
    wait_until(lambda: time.monotonic() - stopped > 9)
    postgres.start()
    pairs[1].bob.see("Ann dropped a disc in column 3").await_prompt("column").type("4\r")
    pairs[1].ann.see("Bob dropped a disc in column 4")
    pairs[0].ann.see("Bob is here").type("5\r")
    pairs[0].bob.see("Ann dropped a disc in column 5")


def test_a_slow_save_is_charged_to_nobody(serve, postgres):
    server = serve(DATABASE_URL=(url := postgres.new_database()))
    client = server.visit(game="connect4").await_prompt().answer("clock 1", "level easy", "")
    run_sql(
        url,
        "CREATE FUNCTION nap() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(1.5); RETURN NEW; END'"
        " LANGUAGE plpgsql; CREATE TRIGGER slow BEFORE UPDATE ON parlour_matches"
        " FOR EACH ROW EXECUTE FUNCTION nap()",
    )
    client.type("4\r4\r").wait(lambda: client.raw.count(b"column (1-7) > ") >= 3, "two moves")
    [(document,)] = run_sql(url, "SELECT document FROM parlour_matches")
    assert sum(json.loads(document)["record"]["times"][1:]) < 1500


def test_a_locked_row_troubles_only_its_own_game_and_is_saved_when_freed(serve, postgres):
    server = serve(DATABASE_URL=(url := postgres.new_database()))
    pair = Pair(server).join()
    with psycopg.connect(url) as lock:
        lock.execute("SELECT 1 FROM parlour_matches FOR UPDATE")
        pair.ann.type("1\r").see("not being saved")
        strangers = Pair(server).join().play(2, 3, 4)
        assert b"not being saved" not in strangers.ann.raw + strangers.bob.raw
    pair.bob.see("Ann dropped a disc in column 1")


def test_two_servers_behind_pgbouncer_in_transaction_mode(serve, postgres, keep):
    url = keep(Bouncer(postgres)).url_for(postgres.new_database())
    one, other = serve(DATABASE_URL=url), serve(DATABASE_URL=url)
    Pair(one, other=other).join().play(*"1234567123").ann.await_prompt("column")
    assert "not being saved" not in one.log + other.log


def test_a_parked_host_is_here_and_is_woken_by_a_join_and_by_a_move(serve):
    server = serve(PARLOUR_IDLE_SECONDS=1)
    pair = Pair(server)
    assert "Nobody has joined" in pair.ann.answer("4", "draw").words
    parked(server)
    pair.join()
    parked(server, 3)
    pair.bob.type("5\r")
    pair.ann.see("Bob dropped a disc in column 5")
    assert "Ann is here" in pair.bob.see("in column 5").await_prompt().words
    assert not re.search(rb"has gone|offers a draw", pair.ann.raw + pair.bob.raw)


@pytest.mark.parametrize(("typed", "then", "shot"), [("4", "\x05\x155\r", 5), ("6", "\x7f2\r", 2)])
def test_a_tap_or_a_backspace_edits_what_was_typed_before_parking(serve, typed, then, shot):
    server = serve(PARLOUR_IDLE_SECONDS=1)
    client = server.visit(game="battleship").await_prompt().answer("", "random").type(typed)
    parked(server)
    client.type(then).see(f"You fired at {shot}:")


@pytest.mark.parametrize(
    "answers",
    [
        ["junk"],
        ["join"],
        ["chess", *["first other", "first me"] * 15, "variant chess960", "clock"],
        ["chess", "", "hint"],
        ["chess", "", "e2", "rules"],
        ["battleship", "2", "players 2", "", "random", "", "12"],
        ["connect4", "players 2", "", "4", "draw"],
        ["connect4", "", "4", "resign", "menu", "games", "1", "next", "help"],
    ],
    ids=lambda answers: " ".join(answers[:1] + answers[-1:]),
)
def test_a_bookmark_rebuilds_its_screen_and_acts_no_second_time(server, answers):
    cookie = server.cookie()
    first = server.visit(cookie, page=True).await_prompt()
    for answer in answers:
        first.answer(answer).tell(type="ack", received=len(first.raw))
    first.tell(type="ping")
    first.control("pong")
    again = server.visit(cookie, page=True, bookmark=first.control("bookmark")["bookmark"])
    assert again.await_prompt().text == first.text


def test_a_running_clock_is_not_parked_and_a_flag_falls_with_nobody_there(serve):
    server = serve(PARLOUR_IDLE_SECONDS=1)
    present, absent = (Pair(server, "connect4", "clock 0.08").join().play(1, 2) for _ in "ab")
    for client in (absent.ann, absent.bob):
        client.close()
    for client in (present.ann, present.bob):
        client.see("Bob wins on time")
    wait_until(lambda: "won 1, lost 0" in absent.home(1).answer("scores").words)
    assert "you lost on time" in absent.home(0).words
    assert "Bob wins on time" in absent.home(0).answer("a").words
    assert "Continue" not in absent.home(0).words


def test_no_clock_runs_before_its_first_move_and_a_restart_stops_it(serve):
    server = serve()
    pair = Pair(server, "connect4", "clock 0.07")
    pair.ann.answer("menu")
    bob = server.visit(pair.cookies[1], join=pair.code).see("Ann has gone")
    joined = time.monotonic()
    wait_until(lambda: time.monotonic() - joined > 5)
    ann = pair.home(0).answer("a", "1")
    bob.await_prompt("column").type("2\r")
    ann.see("in column 2")
    server.stop()
    stopped = time.monotonic()
    wait_until(lambda: time.monotonic() - stopped > 5)
    server.start()
    bob = pair.home(1).answer("a")
    pair.home(0).answer("a", "3")
    bob.see("Ann dropped a disc in column 3")


def test_a_player_is_here_while_any_tab_of_theirs_is_and_an_offer_hides_nothing(server):
    pair = Pair(server).join().play(1, 2)
    pair.ann.answer("draw")
    pair.bob.see("Agreeing ends the game").answer("no").close()
    assert "declined" in pair.ann.see("Bob has gone").words
    tabs = [server.visit(pair.cookies[1], page=True, join=pair.code).await_prompt() for _ in "ab"]
    seen = len(pair.ann.see("Bob is here").await_prompt().raw)
    tabs[0].close()
    pair.ann.type("3\r")
    tabs[1].await_prompt("column").type("4\r")
    assert b"has gone" not in pair.ann.see("in column 4").raw[seen:]


def test_an_invitation_or_a_barely_begun_game_ends_with_no_result(server):
    alone = Pair(server)
    assert "cancelled, with no result" in alone.ann.answer("cancel").words
    assert "cancelled" in server.visit(join=alone.code).await_prompt("watching").words
    pair = Pair(server).join().play(1)
    pair.bob.answer("resign")
    pair.ann.see("cancelled, with no result")
    for player in (alone.home(0), pair.home(0), pair.home(1)):
        assert "No finished games" in player.answer("scores").words
    assert "both moved" in Pair(server).join().play(1, 2).ann.answer("cancel").see("both").words


def test_the_host_frees_the_seat_until_the_guest_has_moved(server):
    pair = Pair(server).join().play(1)
    pair.bob.answer("free").see("Only whoever sent the invitation")
    pair.ann.answer("free").see("Waiting for a friend")
    pair.bob.await_prompt("watching")
    server.visit(join=pair.code).await_prompt("column").answer("2")
    pair.ann.see("Player 2 dropped a disc").answer("free").see("the seat is theirs")


def test_a_watcher_is_told_of_a_freed_seat_and_takes_it(server):
    pair = Pair(server).join().play(1)
    watcher = server.visit(server.cookie(), join=pair.code).await_prompt("watching")
    assert "both seats are taken" in watcher.answer("join").words
    pair.ann.answer("free")
    watcher.see("has freed a seat").answer("2").see("type join").answer("join")
    watcher.await_prompt("column").answer("2")
    assert "free" not in pair.ann.see("Player 2 dropped a disc").await_prompt().words
    assert "both seats are taken" in pair.bob.see("column 2").answer("join").words


@pytest.mark.parametrize("way", [["review"], ["review", "replay"]], ids=["review", "replay"])
@pytest.mark.parametrize("offer", ["undo", "rematch"])
@pytest.mark.parametrize("parks", [False, True])
def test_whoever_is_looking_back_returns_to_a_game_that_goes_on(serve, way, offer, parks):
    server = serve(PARLOUR_IDLE_SECONDS=1 if parks else 600)
    pair = Pair(server, "connect4", "clock 5").join().play(*"1212121")
    pair.bob.see("Ann wins").answer(offer, *way)
    if parks:
        parked(server, 2)
    pair.ann.see("Agreeing").answer("yes").see("Bob is here")
    pair.bob.await_prompt("column").answer("7")
    pair.ann.see("Bob dropped a disc in column 7")


def test_a_phone_shows_the_whole_of_a_waiting_offer(server):
    pair = Pair(server).join().play(*"1212121")
    pair.bob.see("Ann wins").answer("name Bartholomew", "undo")
    phone = server.visit(pair.cookies[0], cols=40, rows=24).await_prompt()
    assert "Bartholomew asks to undo a move" in phone.words
    assert re.search(r"undo a move, v Bartholomew, \d+ \w+ \d{4}", phone.answer("games").words)


def test_a_hint_is_told_and_marks_only_its_user_and_an_undo_leaves_the_result(server):
    pair = Pair(server).join().play(*"121212")
    pair.ann.await_prompt("column").answer("hint").see("Hint: try")
    pair.bob.see("Ann had a hint")
    pair.ann.type("1\r")
    pair.bob.see("Ann wins").answer("undo")
    assert "Bob asks to undo a move" in pair.home(0).words
    pair.ann.see("Agreeing cancels Ann's win").answer("yes").await_prompt("waiting")
    assert "With undo or hints: Connect Four, friend: won 1" in pair.home(0).answer("scores").words
    scores = pair.home(1).answer("scores").words
    assert ("won 0, lost 1" in scores, "hints" in scores) == (True, False)


def test_a_phone_lists_the_opponent_the_result_and_the_date(server):
    pair = Pair(server).join().play(*"1212121")
    phone = server.visit(pair.cookies[1], cols=40).await_prompt().answer("games")
    assert re.search(r"Connect Four you lost,? v Ann,? \d+ \w+ 20\d\d", phone.words)
    assert "Ann wins by four in a line" in phone.answer("1").words


def test_the_menu_calls_a_guest_to_place_their_ships(server):
    assert "your move" in Pair(server, "battleship").join().home(1).words


def test_watchers_have_a_cap_and_give_way_to_players(serve):
    server = serve(PARLOUR_MAX_SESSIONS=6)
    pair, cookie = Pair(server).join(), server.cookie()
    tabs = [server.visit(cookie, page=True, join=pair.code).await_prompt() for _ in range(8)]
    wait_until(lambda: len(server.programs()) == 5)
    assert tabs[0].control("ended")["reason"] == "crowded"
    for _ in range(4):
        server.visit(page=True).await_prompt("game")
    assert server.log.count("(crowded") == 8
    assert "parked" not in server.log
    pair.play(1)
