"""The arcade in Chromium, on a desktop and on a phone."""

import json
import os
import re
import signal
from random import Random

import pytest

from app import load_match, new_match
from app.games.catalogue import CATALOGUE
from tests.support import wait_until
from tests.support.postgres import Postgres


def cell(tab, column, row):
    """Where a column's label and a row's label cross."""
    lines = tab.lines
    head = next(n for n, line in enumerate(lines) if re.match(r" +(\w +){2,}\w( |$)", line))
    x = re.search(rf"\b{column}\b", lines[head]).start()
    y = next(n for n in range(head + 1, 24) if row is None or lines[n].split()[:1] == [row])
    return {**tab.locate(head, x, x + 1), "y": tab.locate(y, 0, 1)["y"]}


def tap_chess(tab):
    for square in ["f2", "f3", "e7", "e5", "g2", "g4", "d8", "h4"]:
        tab.tap(cell(tab, *square))
    return "wins by checkmate"


def tap_checkers(tab):
    match, chance = new_match("checkers"), Random(14)
    while not match.outcome:
        move = max(match.legal_moves(), key=lambda move: (len(move), chance.random()))
        for square in re.findall(r"[a-h]\d", match.game.spell(match.state, move)):
            tab.tap(cell(tab, *square))
        match.play(move)
    return match.outcome.reason


def tap_tictactoe(tab):
    for column, row in ("11", "12", "21", "22", "31"):
        tab.tap(cell(tab, column, row))
    return "wins by three in a row"


def tap_connect4(tab):
    for column in "1212121":
        tab.tap(cell(tab, column, None))
    return "wins by four in a line"


def tap_solo(tab):
    for name in (f"{column}{row}" for row in "12345" for column in "ABCD"):
        if "rematch" not in tab.prompt:
            tab.tap(cell(tab, *name), confirm=True)
    return "Your score is"


def tap_battleship(tab):
    tab.tap(r"11 +(12) ").tap(r"\((16)\)").tap(r" (55) ").tap(r" (33) ").tap(r"\[down\]")
    assert tab.text.count("#") == 9 + len(["the legend"])
    tab.tap(r"\[random\]")
    for number in range(100):
        if "rematch" not in tab.prompt:
            row, column = divmod(number, 10)
            top = next(n for n, line in enumerate(tab.lines) if "ENEMY WATERS" in line) + 2
            left = 3 * column + (0 if tab.is_phone else 5)
            tab.tap(tab.locate(top + row, left, left + 2), confirm=True)
    return "by sinking the whole fleet"


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
@pytest.mark.parametrize("entry", CATALOGUE[:7], ids=lambda entry: entry.name)
def test_every_game_is_played_from_the_menu_to_its_end_by_taps(browse, server, entry, phone):
    tab = browse(server.url, phone).await_prompt()
    if entry.name == "fleet-command":
        tab.touch(tab.find(entry.title)).touch(tab.find("Any key skips")).await_prompt("continue")
        tab.tap(r"\[Continue").tap(r"\[Continue").tap("easy")
    else:
        tab.tap(entry.title)
    if entry.name == "tictactoe":
        tab.tap(r"\[ 2 \]").tap(r"\[ y \]")
    elif entry.name in ("chess", "checkers", "connect4"):
        tab.tap(r"Players.* (2) ")
    tab.tap(r"\[ Play \]")
    assert globals().get(f"tap_{entry.name}", tap_solo)(tab) in tab.words
    tab.tap(r"\[menu\]").await_prompt("game")
    if phone:
        assert tab.page.evaluate("document.activeElement.tagName") == "BODY"


def test_a_phone_gets_40_columns_with_cells_for_fingers_and_follows_a_rotation(browse, server):
    tab = browse(f"{server.url}/#game=battleship", phone=True).await_prompt().answer("", "random")
    for size, columns in (({"width": 360, "height": 740}, 40), ({"width": 740, "height": 360}, 80)):
        tab.page.set_viewport_size(size)
        tab.wait(lambda c=columns: c // 2 < max(map(len, tab.lines)) <= c).await_prompt("shot")
        place = tab.find("(44 )")
        assert columns == 80 or min(place["width"], place["height"]) >= 24
        assert tab.page.evaluate("document.documentElement.scrollWidth") == size["width"]
    tab.touch(tab.find("44")).see_status("Tap 44 again").touch(tab.find("55")).see_status("Tap 55")
    assert "fired" not in tab.text
    tab.tap("55").see("You fired at 55").tap("undo").see("Undone")


def test_the_prompt_stays_in_sight_above_the_keyboard(browse, server):
    tab = browse(f"{server.url}/#game=chess", phone=True).await_prompt().answer("")
    tab.page.set_viewport_size({"width": 360, "height": 400})
    prompt = tab.page.locator(".xterm-rows > div").nth(len(tab.text.splitlines()) - 1)

    def is_in_sight():
        box, dock = prompt.bounding_box(), tab.page.locator("#news").bounding_box()
        return box["y"] >= 0 and box["y"] + box["height"] - 1 <= dock["y"] <= 401 - dock["height"]

    tab.wait(is_in_sight)


def test_a_short_phone_shows_the_whole_screen_and_sideways_the_board_stays_put(browse, server):
    tab = browse(f"{server.url}/#game=battleship", phone=True).await_prompt()
    tab.tap(r"\[ Play").tap(r"\[random")
    tab.page.set_viewport_size({"width": 360, "height": 640})
    tab.wait(lambda: len(tab.lines) < 24 and "PARLOUR" in tab.lines[0]).await_prompt("shot")
    assert (
        tab.page.locator(".xterm-screen").bounding_box()["height"]
        <= tab.page.locator("#stage").bounding_box()["height"]
    )
    tab.page.set_viewport_size({"width": 740, "height": 360})
    tab.wait(lambda: max(map(len, tab.lines)) > 40).await_prompt("shot")
    place, scroller = tab.find(" (11) "), tab.page.locator("#stage")
    before = scroller.evaluate("s => s.scrollTop")
    tab.tap(place, confirm=True).see("You fired at 11")
    assert scroller.evaluate("s => s.scrollTop") == before


@pytest.mark.parametrize("game", ["chess", "connect4", "battleship"])
def test_sideways_the_whole_board_is_in_sight_and_upright_the_rows_return(browse, server, game):
    tab = browse(f"{server.url}/#game={game}", phone=True).await_prompt().tap(r"\[ Play")
    upright = len(tab.see("Tap the board").lines)
    tab.page.set_viewport_size({"width": 740, "height": 400})
    tab.wait(lambda: len(tab.lines) == 20 and max(map(len, tab.lines)) > 40).await_prompt()
    view, rows = tab.page.locator("#stage").bounding_box(), tab.page.locator(".xterm-rows > div")
    last = {"chess": "♔", "connect4": "·  ·", "battleship": " 99"}[game]
    bottom = rows.nth(max(n for n, line in enumerate(tab.lines) if last in line)).bounding_box()
    assert rows.nth(1).bounding_box()["y"] >= 0
    assert bottom["y"] + bottom["height"] <= view["y"] + view["height"] + 1
    tab.page.set_viewport_size({"width": 360, "height": 740})
    tab.wait(lambda: len(tab.lines) == upright == 24)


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
    assert "in column 6" in tab.tap(cell(tab, "6", None)).words


def test_the_screen_reader_switch_says_each_move_in_words(browse, server):
    tab = browse(f"{server.url}/#game=connect4").await_prompt().answer("")
    tab.page.check("#reader")
    tab.see("= PARLOUR - Connect Four =").page.click("#terminal")
    tab.answer("4")
    tab.wait(
        lambda: "You dropped a disc in column 4" in tab.page.inner_text(".xterm-accessibility")
    )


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
        tab.wait(lambda screen=screen: tab.text == screen).answer(column)
    assert "in column 4" in tab.words


@pytest.mark.parametrize("is_cut", [False, True])
def test_a_tap_carries_on_from_a_parked_screen(browse, serve, proxy, is_cut):
    server = serve(PARLOUR_IDLE_SECONDS=1.5)
    network = proxy(server)
    tab = browse(f"{network.url}/#game=connect4", phone=True).await_prompt().answer("players 2", "")
    wait_until(lambda: "ended (parked" in server.log and not server.programs())
    assert tab.status == "Connected."
    if is_cut:
        network.cut()
    tab.touch(cell(tab, "5", None)).see("dropped a disc in column 5")


def test_a_finished_game_is_downloaded(browse, server):
    tab = browse(f"{server.url}/#game=chess").await_prompt().answer("", "e4", "resign")
    with tab.page.expect_download() as record:
        tab.tap(r"\[save\]")
    assert load_match(json.loads(record.value.path().read_text())).moves[0] == "e2e4"
    with tab.page.expect_download() as pgn:
        tab.tap(r"\[save pgn\]")
    assert (pgn.value.suggested_filename, "1. e4" in pgn.value.path().read_text()) == (
        "chess.pgn",
        True,
    )


def test_the_first_load_is_small_and_the_second_fetches_only_the_page(browse, server, proxy):
    network = proxy(server)
    tab = browse(network.url).await_prompt()
    first = network.downloaded
    again = browse(network.url, beside=tab).await_prompt()
    sizes = again.page.evaluate("performance.getEntriesByType('resource').map(r => r.transferSize)")
    assert first < 120_000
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
        bob.await_prompt("column").touch(cell(bob, "2", None)).await_prompt("waiting")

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
    bob.await_prompt("column").touch(cell(bob, "2", None))
    ann.await_prompt("column").type("1\n")
    for tab in (ann, bob):
        tab.see("<b>Ann</b> wins by four in a line")
