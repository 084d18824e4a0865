"""What the page does for a student's program: reaching rows, links, large text, saving a run."""

import re

import pytest

from tests.support.tabs import SETTLE

ROWS_IN_SIGHT = """() => {
    const stage = document.getElementById('stage').getBoundingClientRect();
    return [...document.querySelectorAll('.xterm-rows > div')]
        .filter(row => {
            const {top, bottom} = row.getBoundingClientRect();
            return top >= stage.top - 1 && bottom <= stage.bottom + 1;
        })
        .map(row => row.textContent.replaceAll('\\u00a0', ' ').trim());
}"""
FONT_SIZE = "parseFloat(getComputedStyle(document.querySelector('.xterm-rows')).fontSize)"


@pytest.fixture
def tab(browse, student):
    return browse(student.url).await_prompt("trick")


@pytest.fixture
def phone(browse, student):
    return browse(student.url, phone=True).await_prompt("trick")


def in_sight(tab):
    return tab.page.evaluate(ROWS_IN_SIGHT)


def test_an_arrow_key_menus_selection_stays_in_sight_in_a_low_window(tab):
    tab.resize(683, 325).type("arrows\n").see("item 21")
    assert "> item 0" not in in_sight(tab)
    for key, item in (("Down", 1), ("Up", 0), ("Up", 21), ("Down", 0)):
        tab.page.keyboard.press(f"Arrow{key}")
        tab.wait(lambda item=item: f"> item {item}" in in_sight(tab), f"item {item}")


def test_paging_up_and_down_passes_every_line(tab):
    tab.resize(683, 325).answer("long")
    for key, last in (("PageUp", "line 1"), ("PageDown", "trick >")):
        seen = list(rows := in_sight(tab))
        while last not in rows:
            tab.page.keyboard.press(f"Shift+{key}")
            tab.wait(lambda rows=rows: in_sight(tab) != rows).page.evaluate(SETTLE)
            seen += (rows := in_sight(tab))
        assert {f"line {number}" for number in range(1, 101)} <= set(seen)


def test_an_ended_programs_output_outlasts_reloads_until_run_program(tab):
    tab.answer("long").type("\n").see_status("has ended")
    for _ in range(2):
        tab.page.reload()
        tab.see_status("has ended").see("line 100")
    tab.page.click("#run")
    tab.wait(lambda: tab.text.endswith("screens.py\n\ntrick >"))


def test_a_click_under_the_last_row_gives_the_terminal_the_keyboard(tab, phone):
    tab.resize(700, 900).page.focus("#run")
    for each in (tab, phone):
        stage = each.box("#stage")
        assert stage["height"] > each.box(".xterm-screen")["height"] + 100
        each.touch({"x": 100, "y": stage["y"] + stage["height"] - 20})
        each.page.keyboard.type("abc")
        each.see("trick > abc")


def test_one_tap_gives_a_phone_large_text_that_follows_the_cursor_and_can_be_panned(phone):
    assert phone.page.evaluate(FONT_SIZE) < 9
    phone.answer("long").page.tap("#large-text")
    phone.page.evaluate(SETTLE)
    assert in_sight(phone)[-2:] == ["line 100", "trick >"]
    phone.type("x" * 60).see("x" * 60)
    assert phone.page.evaluate(FONT_SIZE) >= 15
    phone.wait(lambda: phone.shows(".xterm-cursor") and phone.box(".xterm-screen")["x"] < -200)
    phone.finger(*({"x": 20 + 40 * step, "y": 200 + step} for step in range(9)))
    phone.wait(lambda: phone.box(".xterm-screen")["x"] > -50)
    phone.page.reload()
    assert phone.see_status("Connected").page.evaluate(FONT_SIZE) >= 15
    phone.page.get_by_text("Smaller text").tap()
    phone.wait(lambda: phone.shows(".xterm-screen"))


@pytest.mark.parametrize("device", ["tab", "phone"])
def test_a_web_address_opens_in_a_new_tab_and_no_other_kind_does(request, student, device):
    tab = request.getfixturevalue(device).type("addresses\n").see("Port:").answer(student.port)
    for other in ("javascript:", "file:", "ftp:"):
        tab.touch(tab.find(other))
    with tab.page.context.expect_page() as opened:
        tab.touch(tab.find("healthz"))
    opened.value.wait_for_url(f"{student.url}/healthz")
    assert opened.value.evaluate("window.opener") is None
    assert len(tab.page.context.pages) == 2


def saved_text(tab):
    with tab.page.expect_download() as download:
        tab.page.click("#save-run")
    return download.value.path().read_text()


def test_a_saved_run_has_each_line_that_was_shown_once_and_nothing_else(tab):
    tab.answer("long").type("quiz\n").see("Password:").answer("hunter2").see("Welcome")
    text = saved_text(tab)
    assert re.findall(r"^line (\d+)$", text, re.MULTILINE) == [str(n) for n in range(1, 101)]
    assert text.endswith(
        "trick > quiz\nPassword:\n[The screen was cleared.]\n"
        f"Welcome, 漢字.        {'long ' * 20}end\ntrick >\n"
    )
    tab.page.reload()
    assert saved_text(tab.see_status("Connected").see("Welcome")) == text
    tab.page.click("#run")
    tab.wait(lambda: tab.text.endswith("screens.py\n\ntrick >"))
    assert saved_text(tab) == "Running startup command: python3 screens.py\n\ntrick >\n"
