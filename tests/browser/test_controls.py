"""The drawn controls in Chromium: their sizes in each window, and using them by finger and Tab."""

import re
from contextlib import suppress

import pytest

from app.games.catalogue import CATALOGUE
from tests.support.boards import box_of, cell

DESKTOPS = [(1440, 900), (1366, 657), (1920, 1080), (683, 325)]
PHONES = [(360, 640), (360, 560), (320, 568), (740, 360)]
PAWN_MATES = "fen 7k/P7/6K1/8/8/8/8/8 w - - 0 1"
FAULTS = """() => [...document.querySelectorAll('.button')].flatMap(button => {
    const box = button.getBoundingClientRect();
    const isHit = y => button.contains(document.elementFromPoint(box.x + box.width / 2, y));
    const faults = {
        small: box.width < 44 || box.height < 44,
        hidden: !isHit(box.top + 3) || !isHit(box.bottom - 3),
        outside: box.left < -3 || box.right > innerWidth + 3,
        cut: button.scrollWidth > button.clientWidth + 1,
    };
    const names = Object.keys(faults).filter(name => faults[name]);
    return names.map(name => `${button.textContent}: ${name}`);
})"""
# The answers that lead from each screen to the next.
TOUR = {
    "the first menu": [],
    "a question": ["1"],
    "a form": ["menu", "2"],
    "an unfolded form": ["options"],
    "the longest form": ["players 2"],
    "placing ships": [""],
    "a hand-over": ["random"],
    "a move": ["menu", "7", "", "e4"],
    "help": ["help"],
    "a result": ["", "resign"],
    "a full menu": ["menu"],
    "a list": ["games"],
    "a long list": ["menu", "days"],
}


def answers_in(tab, selector=""):
    return tab.page.eval_on_selector_all(
        f"{selector} .button", "buttons => buttons.map(button => button.dataset.answer)"
    )


def focused(tab):
    return tab.page.evaluate("document.activeElement.dataset.answer")


@pytest.mark.parametrize("windows", [DESKTOPS, PHONES], ids=["desktop", "phone"])
def test_in_each_window_every_button_is_whole_and_fits_a_finger(browse, server, windows):
    tab = browse(server.url, phone=windows is PHONES).await_prompt()

    def is_drawn():
        return answers_in(tab) and tab.prompt.endswith(">") and tab.shows_prompt()

    def faults():
        """A resize may be redrawn at any moment, so each look waits for a whole screen."""
        return tab.wait(is_drawn, "the buttons and the prompt").page.evaluate(FAULTS)

    for screen, answers in TOUR.items():
        tab.answer(*answers).page.evaluate("document.querySelector('#line').blur()")
        for width, height in windows:
            tab.resize(width, height)
            with suppress(AssertionError):
                tab.wait(lambda: not faults())
            assert faults() == [], f"{screen}, at {width} by {height}"
            if tab.is_phone:
                advice = tab.text.rpartition("\n")[0] + tab.page.inner_text(".drawings")
                assert not re.search(r"\b([Tt]ype|Enter)\b", advice), advice


def test_a_form_that_must_scroll_keeps_its_place_and_its_foot(browse, server):
    tab = browse(f"{server.url}/#game=battleship", phone=True).await_prompt()
    tab.press("players 2", "options").resize(320, 420)
    form = tab.page.locator(".controls")
    tab.wait(lambda: form.evaluate("form => form.scrollHeight > form.clientHeight + 44"))
    assert tab.shows(".fold")
    assert tab.shows(".primary")
    tab.wait(lambda: form.evaluate("form => { form.scrollTo(0, 999); return form.scrollTop; }"))
    tab.press("touching off")
    assert tab.shows('[data-answer="touching off"][aria-pressed=true]')


def test_no_button_looks_live_once_the_arcade_has_been_quit(browse, server):
    tab = browse(server.url).await_prompt()
    buttons = tab.page.locator(".button")
    assert buttons.first.is_enabled()
    tab.type("quit\n").wait(lambda: all(button.is_disabled() for button in buttons.all()))
    assert buttons.count()


def test_two_taps_start_a_game_from_a_menu_of_small_boards(browse, server):
    tab = browse(server.url, phone=True).await_prompt()
    assert "Running startup command" in tab.text
    assert answers_in(tab, ".tiles") == ["d", *(str(n + 1) for n in range(len(CATALOGUE)))]
    assert tab.page.locator(".tile .miniature").count() == len(CATALOGUE) + 1
    tab.press("7")
    assert tab.page.locator("[aria-pressed=true]").all_inner_texts() == ["Computer", "2"]
    assert "2 of 8: makes many mistakes" in tab.page.inner_text(".controls")
    tab.press("").await_prompt("move").answer("e4").press("menu")
    assert answers_in(tab, ".tiles")[:3] == ["d", "a", "1"]
    assert "2\N{NO-BREAK SPACE}moves" in tab.page.text_content("[data-answer=a]")


def test_a_promotion_is_picked_and_its_card_leads_on(browse, server):
    tab = browse(f"{server.url}/#game=chess", phone=True).await_prompt().answer(PAWN_MATES, "")
    tab.page.evaluate("document.activeElement.blur()")
    board = box_of(tab)
    tab.tap(cell(tab, "a7")).tap(cell(tab, "a8"))
    assert answers_in(tab, ".picker") == ["queen", "rook", "bishop", "knight"]
    tab.press("rook")
    assert tab.page.inner_text(".card.win .outcome") == "You win by checkmate"
    assert box_of(tab) == board
    with tab.page.expect_download() as pgn:
        tab.press("save pgn")
    assert "a8=R#" in pgn.value.path().read_text()
    tab.press("harder").see("This is level 3 of 8")


def test_a_button_that_lies_over_the_board_does_not_play_the_cell_under_it(browse, server):
    tab = browse(f"{server.url}/#game=reversi", phone=True).await_prompt().resize(360, 640)
    tab.press("", "more")
    board = box_of(tab)
    assert (
        board["top"] < tab.wait(lambda: tab.button("rules")).button("rules")["y"] < board["bottom"]
    )
    tab.press("rules").see("traps a line")


def test_back_closes_more_before_it_leaves_the_screen(browse, server):
    tab = browse(server.url, phone=True).await_prompt().press("more")
    tab.wait(lambda: tab.button("quit") and tab.page.evaluate("history.state?.depth"))
    tab.page.go_back()
    tab.wait(lambda: tab.button("more") and not tab.button("quit")).await_prompt("game")


def test_tab_reaches_each_button_and_typing_still_goes_to_the_prompt(browse, server):
    tab = browse(f"{server.url}/#game=connect4").await_prompt()
    reached = []
    for _ in answers_in(tab):
        tab.page.keyboard.press("Tab")
        reached.append(focused(tab))
    assert reached == answers_in(tab)
    levels = tab.page.get_by_role("group", name="Level")
    levels.get_by_role("button", name="3").press("Enter")
    tab.wait(lambda: levels.get_by_role("button", pressed=True).all_inner_texts() == ["3"])
    assert focused(tab) == "level 3"
    tab.answer("play").await_prompt("column")
    assert "level 3" in tab.text


def hold_across(tab, answer, redraw):
    """Presses a button, and lets go of the same spot once `redraw` has replaced it."""
    place = tab.wait(lambda: tab.button(answer)).button(answer)
    pressed = tab.page.query_selector(f'.button[data-answer="{answer}"]')
    if tab.is_phone:
        tab.devtools.send(
            "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [place]}
        )
    else:
        tab.page.mouse.move(**place)
        tab.page.mouse.down()
    tab.page.keyboard.type(f"{redraw}\n")
    tab.page.wait_for_function("button => !button.isConnected", arg=pressed)
    if tab.is_phone:
        tab.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        tab.page.mouse.up()


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_a_press_that_spans_two_screens_counts_only_for_its_own_button(browse, server, phone):
    tab = browse(f"{server.url}/#game=connect4", phone=phone).await_prompt()
    tab.answer("level 6").wait(lambda: "6 of 8" in tab.page.inner_text(".controls"), "level 6")
    hold_across(tab, "level 4", redraw="level 3")
    tab.wait(lambda: "4 of 8" in tab.page.inner_text(".controls"), "level 4")
    hold_across(tab, "level easy", redraw="menu")  # A game's tile is now in its place.
    tab.await_prompt("game").answer("scores").see("No finished games yet.")
