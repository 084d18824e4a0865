"""The screen-reader switch, judged by what reaches a live region."""

import pytest

from tests.support import wait_until

RECORD = """() => {
    window.heard = [];
    new MutationObserver(changes => {
        for (const {target, addedNodes} of changes)
            if (target.closest?.('[aria-live]'))
                heard.push(...[...addedNodes].map(node => node.textContent));
    }).observe(document.body, {childList: true, subtree: true});
}"""


class Listener:
    def __init__(self, tab):
        self.tab = tab
        tab.page.evaluate(RECORD)

    def until(self, words):
        """All that has been announced since the last time, once it includes `words`."""
        page = self.tab.page
        self.tab.wait(
            lambda: words in " ".join(page.evaluate("heard")), f"the announcement {words!r}"
        )
        return " ".join(page.evaluate("heard.splice(0)"))

    def after(self, answer, words):
        self.tab.await_prompt().type(f"{answer}\n")
        return self.until(words)


@pytest.fixture
def listen(browse):
    def open_tab(url, phone=False):
        tab = browse(url, phone).await_prompt()
        ear = Listener(tab)
        tab.page.locator("#reader").click()
        return ear

    return open_tab


def test_the_menu_and_the_form_are_read_once_and_then_only_what_changes(listen, server):
    ear = listen(server.url)
    menu = ear.until("Game:")
    assert "Connect Four" in menu
    assert not set(menu) & set("|_\\")
    assert "Players 1 (chosen) 2 online" in ear.after("connect4", "Enter to play")
    changed = ear.after("players 2", "2 (chosen)")
    assert "Enter to play" not in changed
    assert "Clock" not in changed
    for _ in range(2):
        assert ear.after("zzz", "form").startswith("'zzz' is not on the form.")


def test_a_turn_against_the_computer_is_two_sentences(listen, server):
    ear = listen(f"{server.url}/#game=chess")
    ear.until("Enter to play")
    assert "You (White) against Computer (Black" in ear.after("", "Move:")
    for move, told in (("e4", "pawn e2 to e4"), ("Ke2", "king e1 to e2")):
        mine, reply = ear.after(move, "Computer moved").split(". ")
        assert (mine, reply[:14]) == (f"You moved {told}", "Computer moved")
    assert ear.after("undo", "Undone.").startswith("Back to the last move: Computer moved")
    assert ear.after("board e4", "e4") == "e4: white pawn."
    for _ in range(2):
        assert ear.after("board", "to move").startswith("The board. White: king e1, queen d1,")
    assert ear.after("time", "clock") == "This game has no clock."


def test_a_score_is_told_once_a_turn_and_not_again_after_a_hint(listen, server):
    ear = listen(f"{server.url}/#game=reversi")
    ear.until("Enter to play")
    assert "Marked: d3, c4, f5 and e6." in ear.after("", "Square")
    assert ear.after("d3", "Black 3, White 3.").count("White") == 1
    assert "White 3" not in ear.after("hint", "Hint: try")


def test_a_capture_a_check_an_offer_and_the_result_are_announced(listen, server):
    ear = listen(f"{server.url}/#game=chess")
    ear.until("Enter to play")
    ear.tab.answer("players 2", "names Ann,Bob", "", "e4", "f5")
    ear.until("f7 to f5. Ann, move:")
    assert ear.after("exf5", "move:") == "Ann moved pawn e4 to f5, taking a pawn. Bob, move:"
    assert ear.after("draw", "Agree (").startswith("Bob offers a draw.")
    assert ear.after("no", "move:") == "Ann declined the draw. Bob, move:"
    ear.after("a6", "Ann, move:")
    assert ear.after("Qh5", "move:").startswith("Ann moved queen d1 to h5: check.")
    assert "Ann wins by resignation." in ear.after("resign", "Rematch or menu:")


def test_low_time_is_announced_once_and_a_ticking_clock_never(listen, server):
    ear = listen(f"{server.url}/#game=connect4")
    ear.until("Enter to play")
    ear.tab.answer("players 2", "clock 0.2", "")
    ear.until("Player 1, column")
    assert ear.until("under") == "Player 1 has under 10 seconds left."
    face = ear.tab.text
    ear.tab.wait(lambda: ear.tab.text != face)
    told = ear.after("time", "Player 2")
    assert told.startswith("Player 1 has ")
    assert told.endswith(" seconds. Player 2 has 12 seconds.")
    assert "under" not in told


def test_a_hand_over_leaves_no_ship_and_no_typing_anywhere_on_the_page(listen, server):
    ear = listen(f"{server.url}/#game=battleship")
    assert ear.until("Enter to play").startswith("Battleship. Hide your ships")
    ear.tab.answer("players 2", "")
    ear.after("43-47", "placed a ship")
    ear.after("board", "43 to 47")
    assert ear.after("random", "ready").endswith("Pass the keyboard to Player 2. Enter when ready:")
    page = ear.tab.page
    whole = "document.body.innerText + document.querySelector('textarea').value"
    ear.tab.wait(lambda: "43" not in page.evaluate(whole))
    assert page.locator(".board").count() == 0
    assert page.locator(".xterm-viewport").evaluate("v => v.scrollHeight <= v.clientHeight + 1")


def test_taps_still_work_and_parking_repeats_nothing(listen, serve):
    server = serve(PARLOUR_IDLE_SECONDS=1.5)
    ear = listen(f"{server.url}/#game=connect4", phone=True)
    ear.until("Enter to play")
    ear.tab.press("players 2", "").answer("1")
    ear.until("Player 2, column")
    wait_until(lambda: not server.programs())
    board = ear.tab.box(".board")
    ear.tab.touch({"x": board["x"] + board["width"] / 2, "y": board["y"] + board["height"] / 2})
    assert ear.until("Player 1, ") == "Player 2 dropped a disc in column 4. Player 1, column (1-7):"


def test_a_friends_move_and_offer_are_announced_as_they_come(listen, browse, server):
    ear = listen(f"{server.url}/#game=connect4")
    ear.until("Enter to play")
    ear.tab.answer("online", "")
    link = next(word for word in ear.until("#join=").split() if "#join=" in word)
    friend = browse(link.rstrip(".")).await_prompt("waiting")
    ear.until("Player 2 is here.")
    ear.after("1", "Waiting:")
    friend.await_prompt("column").answer("2")
    assert ear.until("Column") == "Player 2 dropped a disc in column 2. Column (1-7):"
    friend.answer("draw")
    assert ear.until("Agree (").startswith("Player 2 offers a draw.")


def test_any_other_program_is_read_as_it_prints_even_after_a_long_answer(listen, serve):
    ear = listen(serve("screens.py").url, phone=True)
    ear.tab.type("long\n")
    ear.until("Too much output")
    ear.tab.type("emoji\n")
    ear.until("1234567890")


@pytest.mark.parametrize("has_reader", [False, True])
def test_dictated_composed_and_typed_text_each_arrive_once(browse, server, has_reader):
    tab = browse(server.url).await_prompt()
    if has_reader:
        tab.page.locator("#reader").click()
    tab.type("Tic ").see("game > Tic")
    tab.page.keyboard.insert_text("tac")
    tab.see("game > Tic tac")
    tab.compose("é", caret=1)
    tab.page.keyboard.insert_text("é")
    tab.see("tacé").type("!").see("!")
    assert tab.prompt == "game > Tic tacé!"


def test_composed_text_goes_in_at_the_cursor_after_an_arrow(listen, server):
    tab = listen(server.url).tab.type("abc").see("game > abc")
    tab.page.keyboard.press("ArrowLeft")
    tab.compose("e", caret=1)
    tab.page.keyboard.insert_text("é")
    tab.see("game > abéc")


@pytest.mark.parametrize("has_reader", [False, True])
def test_dictation_arrives_after_a_key_that_never_came_up(browse, server, has_reader):
    tab = browse(server.url).await_prompt()
    keyboard = tab.page.keyboard
    if has_reader:
        tab.page.locator("#reader").click()
    tab.type("Tic").see("game > Tic")
    keyboard.press("Shift+Tab")
    tab.page.locator(".xterm-helper-textarea").focus()
    keyboard.insert_text(" tac")
    tab.see("game > Tic tac")
    keyboard.down("Control")
    keyboard.insert_text(" toe")
    keyboard.up("Control")
    tab.see("toe").type("!").see("!")
    assert tab.prompt == "game > Tic tac toe!"


def test_each_shot_of_a_salvo_is_announced_with_the_shots_left(listen, server):
    ear = listen(f"{server.url}/#game=battleship")
    ear.until("Enter to play")
    ear.tab.answer("salvo", "clock 5+2", "", "random", *"0123")
    ear.until("2 shots left")
    assert ear.after("9", "1 shot left").startswith("You fired at 9:")
    told = ear.after("99", "Salvo:")
    assert told.startswith("You fired at 99:")
    assert told.count("Computer fired at") >= 4  # Six shots sink two ships at the most.


def test_a_random_fleet_an_undone_ship_and_a_reloaded_screen_are_said(listen, server):
    ear = listen(f"{server.url}/#game=battleship")
    ear.after("", "ship")
    ear.after("0-4", "You placed a ship at 0-4")
    ear.after("undo", "Undone: 0-4")
    assert ear.after("random", "6 so far").count("You placed a ship at") == 6
    ear.after("99", "Computer fired")
    page = ear.tab.await_prompt().page
    page.reload()
    ear.tab.wait(lambda: "You fired at 99" in page.locator("#voice").text_content(), "the speech")
