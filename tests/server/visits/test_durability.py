"""A game outlives its process, its server and its database."""

import os
import re
import signal
import time
from random import Random

import pytest

from app import new_match
from tests.support import wait_until
from tests.support.postgres import Postgres, run_sql


def bookmark_of(client):
    return client.control("bookmark")["bookmark"]


def test_an_idle_visitor_costs_no_process_and_the_next_key_carries_on(serve):
    server = serve(warm=True, PARLOUR_IDLE_SECONDS=1.5)
    client = server.visit(game="chess").await_prompt().answer("players 2", "", "e4", "g8").type("f")
    screen = client.see("destination > f").text
    wait_until(lambda: "ended (parked" in server.log and not server.programs())
    client.receive()
    assert client.text == screen
    client.type("6\r").see("Player 2 moved knight g8 to")


def test_a_friends_move_wakes_a_parked_screen(serve):
    server = serve(PARLOUR_IDLE_SECONDS=1.5)
    ann = server.visit(game="connect4").await_prompt().answer("online", "", "4")
    wait_until(lambda: "Session 1 ended (parked" in server.log)
    server.visit(join=re.search(r"#join=(\w+)", ann.words)[1]).await_prompt().answer("7")
    ann.see("dropped a disc in column 7")


def test_a_clock_stops_while_the_connection_is_down(server):
    client = server.visit(page=True, game="connect4").await_prompt().answer("clock 0.05", "")
    client.close()
    server.visit(game="connect4").await_prompt().answer("clock 0.06", "").see("on time")
    back = server.visit(page=True, session=client.control("attached")["session"])
    assert "You dropped a disc" in back.await_prompt("column").answer("4").words


def test_a_second_tab_follows_the_first_and_a_stranger_sees_nothing(server):
    cookie = server.cookie()
    one = (
        server.visit(cookie, page=True, game="connect4").await_prompt().answer("players 2", "", "1")
    )
    other = server.visit(cookie).await_prompt().answer("a")
    one.answer("2")
    other.see("dropped a disc in column 2")
    stranger = server.visit(server.cookie(), bookmark=bookmark_of(one)).await_prompt("game")
    assert "Continue" not in stranger.text


def test_no_byte_sent_to_a_friend_or_a_spectator_depends_on_the_hidden_fleet(server):
    def all_sent(fleet):
        ann = server.visit(page=True, game="battleship").await_prompt().answer("online", "")
        code = ann.control("invitation")["code"]
        bob, third = (server.visit(page=True, join=code).await_prompt() for _ in "ab")

        def await_screen(viewer, words):
            viewer.see(words).wait(lambda: viewer.raw.endswith(b"> "), "its prompt")
            viewer.tell(type="ack", received=len(viewer.raw))

        def step(actor, answers, words, viewers=(bob, third)):
            """Waits for the screens that it changes, so that no two redraws are ever merged."""
            actor.type("".join(f"{answer}\r" for answer in answers))
            for viewer in viewers:
                await_screen(viewer, words)

        step(bob, ["0-4", "10-13", "20-22", "30-32", "40-41"], "40 # #", [bob])
        # Both place at once, so "▸ Player 2" is there already. Ann is done when her ▸ goes.
        for viewer in (bob, third):
            viewer.see("▸ Player 1")
        ann.answer(*fleet)
        for viewer in (bob, third):
            viewer.wait(lambda v=viewer: "▸ Player 1" not in v.words, "Ann to have placed")
            await_screen(viewer, "▸ Player 2")
        step(bob, ["50-51"], "▸ Player 1")
        step(ann, ["99"], "fired at 99")
        for viewer in (bob, third):
            step(viewer, ["save"], "what is hidden", [viewer])
            step(viewer, ["board"], "Enter: back", [viewer])
        # Timing decides how often a prompt is written over itself, and nothing else.
        streams = [viewer.raw.replace(code.encode(), b"") for viewer in (bob, third)]
        sent = [set(re.split(rb"[\r\n]|> [\w-]*", bytes(stream))) for stream in streams]
        # A hint breaks its ties at random, so only its odds can be compared.
        step(bob, ["hint"], "%", [bob])
        sent += re.findall(rb'\d+%|"styles":.*?}', bob.raw.rpartition(b"\x1b[2J")[2])
        for viewer in (bob, third):
            assert not [message for message in viewer.controls if message["type"] == "download"]
            sent.append(bookmark_of(viewer)["place"]["position"])
        return sent

    one = all_sent(["0-4", "10-13", "20-22", "30-32", "40-41", "50-51"])
    assert one == all_sent(["5-45", "6-36", "7-27", "8-28", "60-70", "61-71"])


@pytest.mark.timeout(400)
def test_a_hundred_kills_lose_no_move_that_was_shown(serve):
    server, chance = serve(PARLOUR_PRELOAD="off", PARLOUR_STARTS_PER_MINUTE=9999), Random(1)
    cookie = server.cookie()

    def shots_shown(client):
        # A kill can cut a number short, so it counts only with what follows it.
        counts = re.findall(rb"Bullets left: (\d+)\D", client.raw)
        return 20 - int(counts[-1])

    client, shown = None, 20
    for kill in range(100):
        if shown > 14:
            client = (
                server.visit(cookie, page=True, game="twenty-bullets").await_prompt().answer("")
            )
            shown = 0
        cells = new_match("twenty-bullets").legal_moves()[shown : shown + 4]
        [*_, pid] = server.programs()
        client.type("".join(f"{cell}\r" for cell in cells))
        time.sleep(chance.uniform(0, 0.012))  # The moment of the kill is what is being varied.
        if kill % 5 == 4:
            server.stop(signal.SIGKILL)
            server.start()
        else:
            os.kill(pid, signal.SIGKILL)
        shown = shots_shown(client.await_end())
        client = server.visit(cookie, page=True, bookmark=bookmark_of(client)).await_prompt("row")
        assert shown <= shots_shown(client) <= shown + 4
        shown = shots_shown(client)


def test_postgres_going_down_stops_no_game_and_saving_catches_up(serve, keep):
    postgres = keep(Postgres())
    server = serve(DATABASE_URL=(url := postgres.new_database()))
    cookie = server.cookie()
    client = (
        server.visit(cookie, page=True, game="connect4").await_prompt().answer("players 2", "", "1")
    )
    crowd = [server.visit(game="connect4").await_prompt().type("\r4\r") for _ in range(12)]
    for visitor in crowd:
        visitor.see("Computer dropped")
    [(connections,)] = run_sql(
        url, "SELECT COUNT(*) FROM pg_stat_activity WHERE application_name = 'parlour'"
    )
    assert 2 <= connections <= 5
    postgres.stop()
    assert "not being saved" in client.answer("2", "3").words
    returning = server.visit(cookie, bookmark=bookmark_of(client)).see("cannot be opened yet")
    postgres.start()
    client.wait(lambda: "not being saved" not in client.words and client.prompt, "the save")
    returning.see("dropped a disc in column 3")


def test_an_arcade_that_starts_more_slowly_than_the_idle_limit_is_parked_and_not_ended(
    serve, tmp_path
):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys, time\nif sys.argv == ['run.py']: time.sleep(2)"
    )
    server = serve(PARLOUR_IDLE_SECONDS=0.2, PARLOUR_PRELOAD="off", PYTHONPATH=tmp_path)
    server.visit(page=True).await_prompt().control("parked", parked=True)
