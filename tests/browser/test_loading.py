"""What each kind of page loads, and pages that were opened before an upgrade."""

import pytest

from tests.support import ROOT
from tests.support.boards import cell
from tests.support.releases import RELEASES, check_out
from tests.support.servers import Server

LOADED = "performance.getEntriesByType('resource').map(entry => entry.name)"


def test_a_students_program_loads_none_of_the_arcades_code(browse, hosted):
    tab = browse(hosted.url).await_prompt().answer("dice", "hostile")
    tab.page.reload()
    urls = tab.see_status("Connected").page.evaluate(LOADED)
    assert any(url.endswith("/terminal/page.js") for url in urls)
    assert [url for url in urls if "/arcade/" in url or url.endswith(".svg")] == []


@pytest.mark.parametrize("release", RELEASES)
def test_a_page_left_open_from_a_release_plays_on_and_survives_a_reload(
    browse, keep, tmp_path, release
):
    deployed = tmp_path / "deployed"
    deployed.symlink_to(check_out(release))
    server = keep(Server(tmp_path, cwd=deployed, PARLOUR_PRELOAD="off"))
    tab = browse(f"{server.url}/#game=connect4").await_prompt().answer("players 2", "", "1")
    server.stop()
    tab.see_status("Reconnecting")
    deployed.unlink()
    deployed.symlink_to(ROOT)
    server.start()
    tab.see_status("Connected").await_prompt("column").answer("2").see("in column 2")
    assert not any("/terminal/" in url for url in tab.page.evaluate(LOADED))
    [process] = server.programs()
    tab.page.reload()
    tab.see_status("Connected").await_prompt("column").tap(cell(tab, "3")).see("in column 3")
    assert tab.page.locator(".board .disc").count() == 3
    assert server.programs() == [process]
