"""How play feels on the page: previews, double taps and second clicks."""

import pytest

from tests.browser.test_boards import drag
from tests.support.boards import box_of, cell
from tests.support.tabs import SETTLE

FREEZE_TIME = """() => {
    window.now = (window.now ?? 0) + 1e9;
    Object.defineProperty(Event.prototype, 'timeStamp', {get: () => now, configurable: true});
}"""


class SlowNetwork:
    """Stands between a tab and its server, and can hold back what the page sends."""

    def __init__(self, tab):
        self.held = None
        self.sent = []
        tab.page.route_web_socket("**/ws*", self._relay)

    def _relay(self, page_end):
        self.page_end, self.server_end = page_end, page_end.connect_to_server()
        page_end.on_message(self._pass_on)

    def _pass_on(self, message):
        if isinstance(message, bytes):
            self.sent.append(message.lstrip(b"\x05\x15"))
        if self.held is None:
            self.server_end.send(message)
        else:
            self.held.append(message)

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for message in held:
            self.server_end.send(message)


@pytest.fixture
def play(browse, server):
    def begin(game, *answers, phone=False):
        tab = browse("about:blank", phone=phone)
        network = SlowNetwork(tab)
        tab.page.emulate_media(reduced_motion="reduce")
        tab.page.goto(f"{server.url}/#game={game}")
        return tab.await_prompt().answer(*answers), network

    return begin


def things_at(tab, place):
    """The classes of the figures that stand on a point of the page."""
    return tab.page.evaluate(
        """({x, y}) => [...document.querySelectorAll('.board .thing')]
            .filter(thing => {
                const box = thing.parentNode.getScreenCTM();
                return Math.hypot(box.e - x, box.f - y) < 4;
            })
            .map(thing => thing.classList[1])""",
        place,
    )


def is_previewing(tab):
    return tab.page.locator(".board.previewed").count() == 1


def test_a_piece_is_on_its_square_before_the_program_has_heard_of_the_move(play):
    tab, network = play("chess", "players 2", "", "e2")
    e2, e4 = cell(tab, "e2"), cell(tab, "e4")
    network.hold()
    tab.touch(e4).page.evaluate(SETTLE)
    assert (things_at(tab, e2), things_at(tab, e4), is_previewing(tab)) == ([], ["pawn"], True)
    network.release()
    tab.see("moved pawn e2 to e4")
    assert not is_previewing(tab)


@pytest.mark.parametrize(
    ("game", "answers", "tap", "kind"),
    [("tictactoe", ["2", "x", ""], "2 2", "letter"), ("reversi", ["players 2", ""], "d3", "disc")],
)
def test_a_new_thing_is_previewed_on_its_cell(play, game, answers, tap, kind):
    tab, network = play(game, *answers)
    place = cell(tab, tap)
    network.hold()
    assert things_at(tab.touch(place), place) == [kind]


def test_a_disc_is_previewed_where_it_will_land_and_in_its_colour(play):
    tab, network = play("connect4", "players 2", "", "4")
    network.hold()
    tab.touch(cell(tab, "4"))
    previewed = box_of(tab, ".previewed .colour-yellow")
    network.release()
    tab.wait(lambda: not is_previewing(tab))
    assert box_of(tab, ".board .colour-yellow") == previewed


def test_a_shot_previews_only_its_target(play):
    tab, network = play("battleship", "", "random")
    place = cell(tab, "44")
    network.hold()
    assert things_at(tab.touch(place), place) == []
    assert tab.page.locator(".mark.target").count() == 1


def test_a_preview_is_taken_back_if_the_move_is_refused(play):
    tab, network = play("tictactoe", "2", "x", "")
    place = cell(tab, "2 2")
    network.hold()
    assert things_at(tab.touch(place), place) == ["letter"]
    tab.wait(lambda: network.held)
    network.held = [b"9 9\r"]
    network.release()
    tab.wait(lambda: not is_previewing(tab))
    assert things_at(tab, place) == []


@pytest.mark.parametrize("is_noticed", [True, False], ids=["cut", "silent"])
def test_a_preview_is_taken_back_if_the_move_is_lost(play, is_noticed):
    tab, network = play("chess", "players 2", "", "e2")
    e2, e4 = cell(tab, "e2"), cell(tab, "e4")
    tab.page.clock.install()
    network.hold()
    assert things_at(tab.touch(e4), e4) == ["pawn"]
    if is_noticed:
        network.page_end.close()
        tab.see_status("Reconnecting")
    else:
        tab.page.clock.fast_forward(5000)
    assert (things_at(tab, e2), things_at(tab, e4)) == (["pawn"], [])


def double_tap(tab, network, place):
    """Taps, waits for the next screen, and taps again. Returns the answers that were sent.

    The events' own times say that the taps were 200 ms apart, however slow this machine is.
    """
    tab.page.evaluate(FREEZE_TIME)
    network.sent.clear()
    tab.tap(place).page.evaluate("window.now += 200")
    tab.touch(place).type("?").wait(lambda: b"?" in network.sent)
    answers = network.sent[:-1]
    tab.see("> ?").page.keyboard.press("Backspace")
    tab.await_prompt()
    return answers


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_a_double_tap_drops_one_disc_and_a_later_tap_drops_another(play, phone):
    tab, network = play("connect4", "players 2", "", phone=phone)
    column = cell(tab, "4")
    assert double_tap(tab, network, column) == [b"4\r"]
    tab.page.evaluate("window.now += 700")
    tab.tap(column).see("Player 2 dropped a disc in column 4")
    tab.answer("1").see("column 1")
    assert tab.page.locator(".disc").count() == 3


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_a_double_tap_on_undo_takes_back_one_move(play, phone):
    tab, network = play("connect4", "players 2", "", "1", "2", "3", phone=phone)
    assert double_tap(tab, network, tab.button("undo")) == [b"undo\r"]


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_a_double_tap_on_play_or_on_ready_is_one_answer(play, phone):
    tab, network = play("battleship", "players 2", phone=phone)
    assert double_tap(tab, network, tab.button("")) == [b"\r"]
    tab.answer("random").await_prompt("ready")
    assert double_tap(tab, network, tab.button("")) == [b"\r"]


def test_quick_taps_all_step_through_a_replay(play):
    tab, network = play("connect4", "players 2", "", "1", "2", "3", "resign", "review", "replay")
    assert double_tap(tab, network, tab.button("next")) == [b"next\r", b"next\r"]


def test_a_double_tap_on_the_phones_enter_is_one_answer(play):
    tab, network = play("battleship", "players 2", "", "", "random", phone=True)
    box = tab.box("#keyboard [type=submit]")
    assert double_tap(tab, network, {"x": box["x"] + 9, "y": box["y"] + 9}) == [b"\r"]


def test_resigning_takes_a_second_click_with_a_mouse(play):
    tab, network = play("connect4", "players 2", "", "1")
    network.sent.clear()
    tab.touch(tab.button("resign")).see_status("Click resign again")
    tab.touch(tab.find("PARLOUR")).see_status("Connected")
    tab.touch(tab.button("resign")).see_status("Click resign again")
    assert network.sent == []
    tab.touch(tab.button("resign")).await_prompt("rematch")


@pytest.mark.parametrize("device", ["desktop", "reader", "phone"])
@pytest.mark.parametrize("pieces", [["chess\n"], ["chess", "\n"]], ids=["joined", "apart"])
def test_a_dictated_new_line_submits_the_line(browse, server, device, pieces):
    tab = browse(server.url, phone=device == "phone").await_prompt()
    if device == "reader":
        tab.page.locator("#reader").click()
    tab.type("")
    for piece in pieces:
        tab.page.keyboard.insert_text(piece)
    tab.await_prompt("Enter to play")
    assert tab.page.input_value("#line") == ""


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_new_line_that_ends_composed_text_submits_it(browse, server, phone):
    tab = browse(server.url, phone).await_prompt().type("")
    tab.compose("chess", caret=5)
    tab.page.keyboard.insert_text("chess\n")
    tab.await_prompt("Enter to play")


def test_back_goes_to_the_previous_screen_and_leaves_the_site_only_from_the_menu(browse, server):
    tab = browse(f"{server.url}/healthz")
    tab.page.goto(server.url)
    tab.await_prompt("game").answer("connect4", "players 2", "", "4", "help")
    tab.page.reload()
    tab.see_status("Connected").await_prompt()
    for prompt in ("Player 2, column", "Enter to play", "game"):
        tab.page.go_back()
        tab.wait(lambda: "Help" not in tab.text).await_prompt(prompt)
    tab.answer("chess", "", "menu").wait(lambda: not tab.page.evaluate("history.state?.depth"))
    tab.page.go_back()
    assert tab.page.url == f"{server.url}/healthz"


def test_back_from_a_link_to_a_game_goes_to_the_menu(play):
    tab, _ = play("chess")
    tab.page.go_back()
    tab.await_prompt("game")


def test_a_king_that_is_dragged_onto_its_rook_castles(play):
    tab, _ = play("chess", "players 2", "", "e4", "e5", "Nf3", "Nf6", "Bc4", "Bc5")
    drag(tab, cell(tab, "e1"), cell(tab, "h1")).see("castled")
