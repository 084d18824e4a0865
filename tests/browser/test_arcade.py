"""The arcade in Chromium, on a desktop and on a phone."""

import json
import os
import signal

import pytest

from app import load_match
from tests.support import wait_until
from tests.support.boards import cell
from tests.support.postgres import Postgres


def test_a_phone_has_cells_for_fingers_either_way_up_and_a_shot_takes_two_taps(browse, server):
    tab = browse(f"{server.url}/#game=battleship", phone=True).await_prompt().answer("", "random")
    tab.page.evaluate("document.activeElement.blur()")
    for width, height, columns in ((360, 740, 40), (740, 360, 80)):
        tab.resize(width, height)
        tab.wait(lambda c=columns: c // 2 < max(map(len, tab.lines)) <= c).await_prompt("shot")
        assert min(cell(tab, "44")["width"], cell(tab, "44")["height"]) >= 24
        assert tab.page.evaluate("document.documentElement.scrollWidth") == width
    tab.touch(cell(tab, "44")).see_status("Tap 44 again")
    tab.touch(cell(tab, "55")).see_status("Tap 55")
    assert "fired" not in tab.text
    before = tab.box(".board")
    tab.tap(cell(tab, "55")).see("You fired at 55")
    assert tab.box(".board") == before
    tab.press("undo").see("Undone")


def test_the_prompt_stays_in_sight_above_the_keyboard(browse, server):
    tab = browse(f"{server.url}/#game=chess", phone=True).await_prompt().answer("")
    tab.page.set_viewport_size({"width": 360, "height": 400})
    prompt = tab.page.locator(".xterm-rows > div").nth(len(tab.text.splitlines()) - 1)

    def is_in_sight():
        box, dock = prompt.bounding_box(), tab.page.locator("#news").bounding_box()
        return box["y"] >= 0 and box["y"] + box["height"] - 1 <= dock["y"] <= 401 - dock["height"]

    tab.wait(is_in_sight)


def test_run_program_starts_afresh_and_ends_the_old_process(browse, serve):
    server = serve()
    tab = browse(server.url).await_prompt().answer("5", "", "4")
    [old] = server.programs()
    tab.page.click("#run")
    tab.await_prompt("game").see("Running startup command")
    wait_until(lambda: old not in server.programs())


def test_taps_work_after_a_reload(browse, server):
    tab = browse(f"{server.url}/#game=connect4").await_prompt().answer("players 2", "", "1")
    screen = tab.text
    tab.page.reload()
    tab.see_status("Connected").wait(lambda: tab.text == screen)
    assert "in column 6" in tab.tap(cell(tab, "6")).words


def test_an_open_page_returns_to_its_position_after_any_kind_of_end(browse, serve):
    server = serve()
    tab = browse(f"{server.url}/#game=connect4").await_prompt().answer("players 2", "", "1")
    for column, number in (("2", None), ("3", signal.SIGTERM), ("4", signal.SIGKILL)):
        screen, [old] = tab.text, server.programs()
        if number:
            server.stop(number)
            tab.see_status("Reconnecting")
            server.start()
        else:
            os.kill(old, signal.SIGKILL)
        tab.wait(lambda old=old: server.programs() not in ([], [old])).see_status("Connected")
        tab.wait(lambda screen=screen: tab.text == screen).type(f"{column}\n")
        tab.see(f"in column {column}").await_prompt()


@pytest.mark.parametrize("is_cut", [False, True])
def test_a_tap_carries_on_from_a_parked_screen(browse, serve, proxy, is_cut):
    server = serve(PARLOUR_IDLE_SECONDS=1.5)
    network = proxy(server)
    tab = browse(f"{network.url}/#game=connect4", phone=True).await_prompt().answer("players 2", "")
    wait_until(lambda: "ended (parked" in server.log and not server.programs())
    assert tab.status == "Connected."
    if is_cut:
        network.cut()
    tab.touch(cell(tab, "5")).see("dropped a disc in column 5")


def test_a_finished_game_is_downloaded(browse, server):
    tab = browse(f"{server.url}/#game=chess").await_prompt().answer("", "e4", "resign")
    with tab.page.expect_download() as record:
        tab.press("save")
    assert load_match(json.loads(record.value.path().read_text())).moves[0] == "e2e4"
    with tab.page.expect_download() as pgn:
        tab.press("save pgn")
    assert (pgn.value.suggested_filename, "1. e4" in pgn.value.path().read_text()) == (
        "chess.pgn",
        True,
    )


def test_the_first_load_is_small_and_the_second_fetches_only_the_page(browse, server, proxy):
    network = proxy(server)
    tab = browse(network.url).await_prompt().answer("chess", "")
    tab.wait(lambda: tab.page.locator("defs > g#wk").count())
    first = network.downloaded
    again = browse(network.url, beside=tab).await_prompt()
    sizes = again.page.evaluate("performance.getEntriesByType('resource').map(r => r.transferSize)")
    assert first < 170_000
    assert (len(sizes) > 10, set(sizes)) == (True, {0})


def test_two_friends_play_through_two_servers_while_one_and_then_the_database_restart(
    browse, serve, keep
):
    postgres = keep(Postgres())
    url = postgres.new_database()
    one, other = serve(DATABASE_URL=url), serve(DATABASE_URL=url)
    ann = (
        browse(f"{one.url}/#game=connect4").await_prompt().answer("online", "names <b>Ann</b>", "")
    )
    ann.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    ann.page.click("#share")
    link = ann.see_status("copied").page.evaluate("navigator.clipboard.readText()")
    ann.see(link)
    bob = browse(link.replace(one.url, other.url), phone=True).see("<b>Ann</b> is here")

    def exchange():
        ann.await_prompt("column").type("1\n")
        bob.await_prompt("column").touch(cell(bob, "2")).await_prompt("waiting")

    exchange()
    other.stop()
    ann.see("Player 2 has gone")
    other.start()
    ann.see("Player 2 is here")
    exchange()
    ann.await_prompt("column")
    postgres.stop()
    ann.type("1\n").see("not being saved")
    postgres.start()
    bob.await_prompt("column").touch(cell(bob, "2"))
    ann.await_prompt("column").type("1\n")
    for tab in (ann, bob):
        tab.see("<b>Ann</b> wins by four in a line")
