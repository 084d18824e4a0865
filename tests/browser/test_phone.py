"""What only a real phone does, acted out in Chromium: its keyboard, sleep, sharing, downloads."""

import json

import pytest

from app import load_match
from tests.support import wait_until

# Chromium has no keyboard that slides over the page, as that of iOS does.
SLIDE_KEYBOARD = """([height, offsetTop]) => {
    for (const [name, value] of Object.entries({height, offsetTop}))
        Object.defineProperty(visualViewport, name, {value, configurable: true});
    visualViewport.dispatchEvent(new Event('resize'));
}"""
SHARE_SHEET = """navigator.share = async data => {
    window.shared = {...data, byTap: navigator.userActivation.isActive};
    if (window.refusal) throw new DOMException('', window.refusal);
}"""


@pytest.mark.parametrize("covers", [False, True], ids=["android", "ios"])
def test_a_keyboard_leaves_the_prompt_in_sight_and_the_board_its_size(browse, server, covers):
    tab = browse(f"{server.url}/#game=chess", phone=True).await_prompt().answer("players 2", "")
    size = tab.box(".xterm-screen")

    def leave(height, top=0):
        if covers:
            tab.page.evaluate(SLIDE_KEYBOARD, [height, top])
        else:
            tab.resize(360, height)
        tab.wait(lambda: tab.box("main")["height"] == height)
        assert tab.box("main")["y"] == top * covers

    tab.page.tap("#line")
    leave(380, top=120)
    tab.wait(tab.shows_prompt).answer("e4").wait(tab.shows_prompt)
    assert all(map(tab.shows, ("#line", "#status")))
    assert tab.box(".xterm-screen")["height"] == size["height"]
    leave(740)
    tab.wait(lambda: tab.box(".xterm-screen") == size)


def test_a_tab_that_slept_wakes_to_its_friends_move(browse, server, proxy):
    network = proxy(server)
    ann = browse(f"{server.url}/#game=connect4").await_prompt().answer("online", "")
    link = next(word for word in ann.words.split() if "#join=" in word)
    bob = browse(link.replace(server.url, network.url), phone=True).await_prompt("waiting")
    bob.set_hidden(True)
    bob.devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    network.swallows = True  # A sleeping phone's socket dies with no word to either end.
    ann.see("is here").await_prompt("column").answer("3")
    wait_until(lambda: network.swallowed)
    bob.devtools.send("Page.setWebLifecycleState", {"state": "active"})
    bob.set_hidden(False)
    bob.see_status("Reconnecting")
    network.swallows = False
    bob.see("in column 3").await_prompt("column").see_status("Connected").type("5\n")
    ann.see("in column 5")


def test_a_tab_that_the_phone_discarded_comes_back_to_its_game(browse, server):
    tab = browse(f"{server.url}/#game=connect4", phone=True).await_prompt()
    screen = tab.answer("players 2", "", "3").await_prompt("Player 2").text
    tab.set_hidden(True)
    # A discarded page gets no last event in which to save.
    tab.page.evaluate("() => { Storage.prototype.setItem = Storage.prototype.removeItem = Date }")
    tab.page.reload()
    tab.see_status("Connected").wait(lambda: tab.text == screen).answer("5").see("in column 5")


def test_an_invitation_goes_to_the_share_sheet_or_else_is_shown(browse, server):
    tab = browse("about:blank", phone=True)
    tab.page.add_init_script(SHARE_SHEET)
    tab.page.goto(f"{server.url}/#game=connect4")
    tab.await_prompt().answer("online", "").page.get_by_text("Share invitation link").tap()
    shared = tab.page.evaluate("shared")
    assert shared["byTap"]
    tab.page.evaluate("refusal = 'AbortError'")
    tab.page.tap("#share")
    assert tab.status == "Connected."
    tab.page.evaluate("refusal = 'NotAllowedError'")
    tab.page.tap("#share")
    tab.see_status(shared["url"]).wait(tab.shows_prompt)
    assert all(map(tab.shows, ("#status", "#share")))
    browse(shared["url"]).await_prompt("waiting")


def test_the_invitation_link_takes_no_room_from_the_terminal(browse, server):
    tab = browse(f"{server.url}/#game=chess", phone=True).await_prompt()
    stage = tab.box("#stage")
    tab.answer("online", "").wait(lambda: tab.shows("#share"))
    assert tab.box("#stage") == stage
    assert tab.box("#share")["height"] >= 24
    tab.resize(740, 360)
    assert tab.box("#status")["height"] < 20


def test_a_record_is_downloaded_and_its_link_stays_for_a_browser_that_wants_a_tap(browse, server):
    tab = browse(f"{server.url}/#game=connect4", phone=True).await_prompt()
    tab.answer("players 2", "", "3")
    with tab.page.expect_download() as first:
        tab.answer("save")
    assert tab.shows("#download")
    assert tab.box("#download")["height"] >= 44
    with tab.page.expect_download() as second:
        tab.page.tap("#download")
    for download in (first.value, second.value):
        assert list(load_match(json.loads(download.path().read_text())).moves) == ["3"]
