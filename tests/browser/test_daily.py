"""The daily puzzle in Chromium."""

import re

from app import new_match
from tests.support import wait_until
from tests.support.boards import cell


def puzzle_in(tab):
    match = new_match("daily", date=re.search(r"\d{4}-\d\d-\d\d", tab.words)[0])
    return sorted(match.state.ships), sorted(set(match.legal_moves()) - match.state.ships)


def test_a_finger_marks_cells_through_parking_and_a_reload(browse, serve):
    server = serve(PARLOUR_IDLE_SECONDS=1.5)
    tab = browse(server.url, phone=True).await_prompt().press("d", "").see("Ships left")
    ships, (one, two, *_) = puzzle_in(tab)
    tab.press("mark").tap(cell(tab, f"mark {one}")).see(f"Marked {one}")
    wait_until(lambda: "ended (parked" in server.log and not server.programs())
    tab.page.reload()
    tab.see_status("Connected").await_prompt("cell to mark")
    tab.tap(cell(tab, f"mark {two}")).see(f"Marked {two}")
    tab.tap(cell(tab, f"unmark {one}")).see(f"Unmarked {one}").press("fire")
    tab.tap(cell(tab, ships[0]), confirm=True).see("a hit")
    assert tab.page.locator('.board [data-tap^="unmark"]').count() == 1


def test_the_result_is_copied_with_a_link_and_names_no_cell(browse, server):
    tab = browse(f"{server.url}/#game=daily").await_prompt().answer("").await_prompt("cell")
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    assert tab.page.is_hidden("#share")
    tab.answer(*puzzle_in(tab)[0]).await_prompt("menu").page.reload()
    tab.page.get_by_role("button", name="Copy your result").click()
    copied = tab.see_status("copied").page.evaluate("navigator.clipboard.readText()")
    line = r"Parlour daily [-\d]{10}: solved, no misses, 1-day streak\n\U0001f7e7+\n\U0001f7e7+\n"
    assert re.fullmatch(line + re.escape(f"{server.url}/#game=daily"), copied)
    tab.answer("menu").wait(lambda: tab.page.is_hidden("#share"))
