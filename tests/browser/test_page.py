"""The page, with a student's program."""

import re

import pytest

from tests.support import ROOT, missing

CONTRASTS = """() => [...document.querySelectorAll('.xterm-rows span')]
    .filter(span => /c\\d\\d/.test(span.textContent))
    .map(span => getComputedStyle(span).color.match(/\\d+/g).slice(0, 3).map(Number))
    .map(rgb => rgb.map(v => v / 255))
    .map(rgb => rgb.map(v => v <= 0.03928 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4))
    .map(([r, g, b]) => (0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05) / 0.05)"""


@pytest.fixture
def tab(browse, hosted):
    return browse(hosted.url).await_prompt("trick")


@pytest.fixture
def phone(browse, hosted):
    return browse(hosted.url, phone=True).await_prompt("trick")


def test_it_looks_like_the_mock_terminal(tab):
    assert tab.lines[:3] == ["Running startup command: python3 run.py", "", "trick >"]
    assert len(tab.lines) == 24
    box = tab.page.locator("#run").bounding_box()
    assert (box["width"], box["height"]) == (200, 40)
    style = "() => getComputedStyle(document.getElementById('run')).backgroundColor"
    assert tab.page.evaluate(style) == "rgb(232, 70, 16)"
    assert not tab.page.is_visible("#line")


def test_a_prompt_with_no_newline_shows_before_any_key(tab):
    tab.type("name\n").see("Name:")


def test_clear_empties_the_screen_and_the_scrollback(tab):
    tab.type("clear\n").wait(lambda: tab.text == "trick >")
    viewport = tab.page.locator(".xterm-viewport")
    tab.wait(lambda: viewport.evaluate("v => v.scrollHeight - v.clientHeight") == 0)


def test_a_split_character_is_one_glyph_and_a_bad_byte_is_a_mark(tab):
    assert "<€>\ufffdred" in tab.answer("split").see("red").text


def test_five_square_emoji_take_ten_columns(tab):
    tab.answer("emoji")
    assert tab.find("X")["x"] - tab.find("Y")["x"] == pytest.approx(0, abs=3)


def test_the_sixteen_colours_are_legible(tab):
    contrasts = tab.answer("colours").page.evaluate(CONTRASTS)
    assert len(contrasts) == 16
    assert min(contrasts) >= 4.4


@pytest.mark.parametrize("keys", ["Control+c", "Control+d", "Enter"])
def test_when_the_program_ends_the_page_says_so_and_can_run_it_again(hosted, tab, keys):
    tab.answer("dice")
    hosted.await_reading()
    tab.page.keyboard.press(keys)
    assert "rolled" in tab.see_status("has ended").text
    tab.page.click("#run")
    tab.wait(lambda: tab.text.endswith("run.py\n\ntrick >")).see_status("Connected")


def test_a_paste_arrives_whole(tab):
    tab.type("length\n").see("Paste:").page.keyboard.insert_text("é" * 1500)
    tab.type("\n").see("got 1500")


def test_output_cannot_run_a_script_open_a_link_or_plant_a_tap(tab):
    events = []
    for kind in ("dialog", "popup", "download"):
        tab.page.on(kind, lambda event: events.append(event))
    tab.answer("hostile").touch(tab.find("harmless")).touch(tab.find("link")).answer("dice")
    assert "<script>alert(1)</script>" in tab.text
    assert (events, tab.page.title()) == ([], "Parlour")


def test_ctrl_c_stops_a_flood(tab):
    tab.type("flood\n").see("flood flood").page.keyboard.press("Control+c")
    tab.see("KeyboardInterrupt")


def test_cuts_lose_and_double_no_output(browse, hosted, proxy):
    network = proxy(hosted)
    tab = browse(network.url).await_prompt().type("count\n").see("n20 ")
    network.is_down = True
    network.cut()
    tab.see_status("Reconnecting")
    network.is_down = False
    tab.see_status("Connected")
    network.cut()
    tab.see("counted")
    numbers = re.findall(r"\bn(\d+)", "".join(line.ljust(80) for line in tab.lines))
    assert numbers == [str(number) for number in range(300)]


def test_input_swallowed_by_a_dead_network_arrives_once(browse, hosted, proxy):
    network = proxy(hosted)
    tab = browse(network.url).await_prompt().type("name\n").see("Name:").type("An").see("An")
    network.swallows = True
    tab.type("na").wait(lambda: network.swallowed)
    network.is_down = True
    network.cut()
    tab.see_status("Reconnecting").type("bel\n")
    network.is_down = network.swallows = False
    tab.see("Hello, 'Annabel'")


def test_a_reload_keeps_a_curses_screen_and_its_process(tab):
    tab.type("menu\n").see("choice 0").page.keyboard.press("ArrowDown")
    screen = tab.see("choice 1").text
    tab.page.reload()
    tab.see_status("Connected").wait(lambda: tab.text == screen)
    tab.page.keyboard.press("ArrowDown")
    tab.see("choice 2").type("\n").see("chose 2")


def test_a_reload_in_the_middle_of_a_character_loses_nothing(tab):
    tab.type("split\n").see("<")
    tab.page.reload()
    tab.see("<€>\ufffdred")


def test_a_duplicated_tab_is_a_session_of_its_own(tab):
    tab.answer("dice")
    tab.set_hidden(True)
    with tab.page.expect_popup() as popup:
        tab.page.evaluate("() => { open(location.href) }")
    twin = type(tab)(popup.value, is_phone=False).await_prompt("trick")
    assert "rolled" not in twin.text
    assert "Hello" not in tab.answer("emoji").text


def test_a_newcomer_to_a_full_server_is_told_and_let_in_later(browse, serve):
    server = serve("run.py", PARLOUR_MAX_SESSIONS=1)
    first = browse(server.url).await_prompt()
    second = browse(server.url).see_status("full")
    first.type("\n")
    second.await_prompt("trick")


def test_a_phone_fits_80_columns_and_may_zoom(phone):
    assert 350 <= phone.page.locator(".xterm-screen").bounding_box()["width"] <= 360
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
    assert not re.search("user-scalable|maximum-scale", phone.page.content())


def test_the_phones_field_sends_exactly_what_was_typed(phone):
    phone.type("name\n").see("Name:").type("b7").page.keyboard.press("Backspace")
    phone.type("8\n").see("Hello, 'b8'")
    assert phone.page.get_attribute("#line", "autocapitalize") == "none"


def test_a_composing_keyboard_repeats_nothing(phone):
    phone.type("name\n").see("Name:")
    for text in ("t", "te", "teh"):
        phone.compose(text, caret=0)
    phone.devtools.send("Input.insertText", {"text": "the"})
    phone.page.tap("#keyboard [type=submit]")
    phone.see("Hello, 'the'")


def test_getpass_shows_nothing_in_the_phones_field(phone):
    phone.type("secret\n").see("Password:")
    phone.wait(lambda: phone.page.get_attribute("#line", "type") == "password").type("hunter2")
    assert phone.page.input_value("#line") == ""
    assert "hunter" not in phone.type("\n").see("kept 7").text


def test_the_phones_keys_drive_a_program_that_reads_single_keys(phone):
    phone.type("menu\n").see("choice 0").type("j").see("choice 1")
    phone.page.tap("[data-key=ArrowDown]")
    phone.see("choice 2").page.tap("[data-key=Interrupt]")
    phone.see_status("has ended")


def test_the_page_can_be_left_by_keyboard(tab):
    tab.page.keyboard.press("Shift+Tab")
    assert tab.page.evaluate("document.activeElement.id") == "reader"


@pytest.mark.parametrize("is_phone", [False, True])
@pytest.mark.parametrize("reader", [False, True])
def test_axe_finds_no_violation(browse, server, is_phone, reader):
    tab = browse(f"{server.url}/#game=battleship", phone=is_phone).await_prompt()
    tab.answer("online", "").page.set_checked("#reader", reader)
    assert axe_violations(tab.await_prompt()) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_violation_round_a_students_program_or_on_a_plain_page(phone, hosted, theme):
    phone.page.emulate_media(color_scheme=theme)
    assert axe_violations(phone) == []
    phone.page.goto(f"{hosted.url}/nothing")
    assert axe_violations(phone) == []


def axe_violations(tab):
    axe = ROOT / "tests/browser/node_modules/axe-core/axe.min.js"
    if not axe.exists():
        missing("This test needs axe: npm install --prefix tests/browser")
    tab.page.evaluate(axe.read_text())
    violations = tab.page.evaluate("async () => (await axe.run()).violations")
    return [(v["id"], v["nodes"][0]["html"]) for v in violations]
