"""The terminal in its window: its size, scrolling, selection, keys and reloads."""

import pytest

from tests.support import wait_until

CELLS = """() => [...document.querySelectorAll('.xterm-rows > div')].map(row =>
    [...row.children].flatMap(span => {
        const {color, backgroundColor: ground} = getComputedStyle(span);
        return [...span.textContent].map(c => c.trim() ? c + color + ground : ground);
    }))"""
BARS = """() => [...document.querySelectorAll('.xterm-rows span')]
    .filter(span => span.textContent.endsWith('|'))
    .map(span => span.getBoundingClientRect().right)"""


@pytest.fixture
def tab(browse, student):
    tab = browse(student.url).await_prompt("trick")
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    return tab


@pytest.fixture
def phone(browse, student):
    return browse(student.url, phone=True).await_prompt("trick")


def select(tab, pattern):
    place = tab.find(pattern)
    tab.page.mouse.move(place["x"] - place["width"] / 2 + 1, place["y"])
    tab.page.mouse.down()
    tab.page.mouse.move(place["x"] + place["width"] / 2 - 1, place["y"], steps=2)
    tab.page.mouse.up()


def press_with_control(tab, key, letter):
    """As a keyboard sends it whose `letter` key types `key`."""
    event = {"key": key, "code": f"Key{letter}", "windowsVirtualKeyCode": ord(letter)}
    for kind in ("rawKeyDown", "keyUp"):
        tab.devtools.send("Input.dispatchKeyEvent", {"type": kind, "modifiers": 2, **event})


def test_the_text_grows_to_fill_the_window_with_no_scaling(tab):
    for width, height in ((1440, 900), (1920, 1080), (800, 900), (500, 400)):
        tab.resize(width, height)
        stage, screen = tab.box("#stage"), tab.box(".xterm-screen")
        assert 0.93 < max(screen[side] / stage[side] for side in ("width", "height")) <= 1
        assert screen["height"] == tab.page.locator(".xterm-screen").evaluate("s => s.offsetHeight")
        assert len(tab.lines) == 24
        assert all(map(tab.shows, ("#run", ".xterm-screen", "#status")))


def test_a_large_terminal_is_shown_whole_on_a_laptop_and_on_a_phone(browse, serve):
    url = serve("screens.py", PARLOUR_SIZE="150x40").url
    for tab in (browse(url).resize(1366, 650), browse(url, phone=True)):
        assert len(tab.await_prompt().lines) == 40
        assert tab.shows(".xterm-screen")


def test_the_page_follows_a_dark_theme(tab):
    def lightness():
        colour = tab.page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour[4:].partition(",")[0])

    assert lightness() == 255
    tab.page.emulate_media(color_scheme="dark")
    assert lightness() < 64


def test_zoomed_in_the_text_stays_large_and_the_prompt_and_status_in_sight(tab):
    tab.resize(683, 325).answer("long")
    assert tab.find("line 100")["height"] >= 13
    tab.wait(tab.shows_prompt)
    assert tab.shows("#status")


def test_a_curses_menu_stays_in_sight_on_a_phone_held_sideways(phone):
    phone.resize(740, 360).type("menu\n").see("pressed 0")
    assert phone.shows(".xterm-screen")
    phone.resize(740, 180).type("jj").see("pressed 2")
    assert phone.shows(".xterm-rows > div:first-child")
    assert phone.shows("#run")


def test_an_answer_brings_back_a_view_that_was_swiped_away(phone):
    place = phone.answer("long").find("line 80")
    phone.finger(place, *({**place, "y": place["y"] + step} for step in range(20, 201, 20)))
    phone.wait(lambda: "line 60" in phone.lines)
    phone.type("emoji\n").see("1234567890|").await_prompt("trick")


@pytest.mark.parametrize("width", [1440, 500])
def test_the_mouse_selects_what_it_is_dragged_over(tab, width):
    select(tab.resize(width, 700), "command: python3")
    tab.page.keyboard.press("Control+c")
    assert tab.page.evaluate("navigator.clipboard.readText()") == "command: python3"


def test_a_long_press_selects_a_word_and_opens_no_keyboard(phone):
    place = phone.find("startup")
    # Of Chromium's ways to fake a touch, only this one can be held.
    phone.devtools.send("Emulation.setEmitTouchEventsForMouse", {"enabled": True})
    press = {"x": int(place["x"]), "y": int(place["y"]), "button": "left"}
    phone.devtools.send("Input.emulateTouchFromMouseEvent", {"type": "mousePressed", **press})
    phone.wait(lambda: phone.page.evaluate("String(getSelection())") == "startup")
    phone.devtools.send("Input.emulateTouchFromMouseEvent", {"type": "mouseReleased", **press})
    assert phone.page.evaluate("document.activeElement.tagName") == "BODY"
    phone.devtools.send("Emulation.setEmitTouchEventsForMouse", {"enabled": False})
    phone.touch(phone.find("Running"))
    phone.wait(lambda: phone.page.evaluate("String(getSelection())") == "")


@pytest.mark.parametrize(
    "keys", ["cv", "CV", "\u0441\u043c"], ids=["plain", "caps-lock", "cyrillic"]
)
def test_ctrl_c_copies_once_and_then_interrupts_and_ctrl_v_pastes(student, tab, keys):
    select(tab, "startup")
    press_with_control(tab, keys[0], "C")
    press_with_control(tab, keys[1], "V")
    tab.see("trick > startup")
    student.await_reading()
    press_with_control(tab, keys[0], "C")
    tab.see("KeyboardInterrupt")


def test_the_keys_that_reload_are_left_to_the_browser(tab):
    tab.page.evaluate(
        """() => {
            window.presses = [];
            addEventListener('keydown', event => presses.push(event), true);
        }"""
    )
    for keys in ("F5", "Control+r", "Control+Shift+R", "Control+F5"):
        tab.page.keyboard.press(keys)
    assert tab.page.evaluate("presses.map(event => event.defaultPrevented)") == [False] * 8
    assert tab.type("x").see("x").prompt == "trick > x"


def test_a_reload_keeps_curses_colours_and_its_mouse_and_leaks_neither(tab):
    tab.type("mouse\n").touch(tab.find("target")).see("clicked row 3")
    before = tab.page.evaluate(CELLS)
    tab.page.reload()
    tab.see_status("Connected").wait(lambda: tab.page.evaluate(CELLS) == before)
    assert "junk" not in tab.touch(tab.find("clicked")).see("clicked row 5").text
    tab.type("q").see("before curses after curses").await_prompt("trick")
    assert not any("52, 101, 164" in cell for row in tab.page.evaluate(CELLS) for cell in row)


def test_a_reload_keeps_a_saved_cursor_and_its_colour(tab):
    tab.answer("long").type("saved\n").see("ready?")
    tab.page.reload()
    tab.see_status("Connected").see("ready?").type("\n").see("line 100").see("score: 42")
    [four] = [
        row[7]
        for row, line in zip(tab.page.evaluate(CELLS), tab.lines, strict=True)
        if "score" in line
    ]
    assert four == "4rgb(78, 154, 6)rgba(0, 0, 0, 0)"


def test_run_program_shows_a_cursor_that_the_last_program_hid(tab):
    tab.type("menu\n").see("pressed 0").page.click("#run")
    tab.await_prompt("trick").wait(lambda: tab.page.locator(".xterm-cursor").count() == 1)


def test_quick_clicks_on_run_program_leave_one_process(browse, serve):
    server = serve("screens.py")
    tab = browse(server.url).await_prompt()
    for pause in (0, 2, 10):
        [old] = server.programs()
        tab.page.evaluate(
            """async pause => {
                run.click();
                await new Promise(resume => setTimeout(resume, pause));
                run.click();
            }""",
            pause,
        )
        tab.see_status("Connected").await_prompt().answer("emoji")
        wait_until(lambda old=old: len(now := server.programs()) == 1 and now != [old])


def test_every_emoji_takes_two_columns(tab):
    ends = tab.answer("emoji").page.evaluate(BARS)
    assert ends == pytest.approx([ends[-1]] * 5, abs=4)
