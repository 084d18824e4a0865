import json
import re

from app.server.visits.uploads import MAX_PIECE_BYTES
from tests.support import FIXTURES, played

SAMPLE = FIXTURES / "pgn" / "three-sites.pgn"
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    document.activeElement.dispatchEvent(
        new ClipboardEvent('paste', {clipboardData, bubbles: true, cancelable: true}));
}"""


def choose(tab, content):
    tab.wait(lambda: tab.page.is_visible("#chooser"), "the form")
    tab.page.set_input_files("#chooser", {"name": "a", "mimeType": "text/plain", "buffer": content})
    return tab


def test_a_record_is_opened_reviewed_and_retried_by_taps(server, browse):
    record = played("tictactoe", "1 1", "1 2", "2 2", "1 3", "3 3", players="2").record()
    tab = browse(server.url, phone=True).await_prompt("game").press("open")
    choose(tab, b"Dear Ann").see("The file holds no game")
    choose(tab, json.dumps(record).encode()).see("Move 0 of 5").await_prompt()
    assert not tab.page.is_visible("#opener")
    tab.press("review").press("1", "show").see("Better was 2 2")
    pin = tab.press("summary").box(".graph circle")
    tab.tap({"x": pin["x"] + pin["width"] / 2, "y": pin["y"] + pin["height"] / 2}).see("Better was")
    assert tab.page.locator(".board").count() == 1
    tab.press("retry").see("not scored")


def test_a_game_is_pasted_and_its_names_stay_text(server, browse):
    tab = browse(server.url).await_prompt("game").answer("open")
    tab.wait(lambda: tab.page.is_visible("#opener"), "the form")
    tab.page.evaluate(PASTE, '[White "<img src=x>\x1b[2J"]\n\n1. e4 e5 1-0')
    tab.see("<img src=x>?[2J won").await_prompt()
    assert tab.page.locator("img").count() == 0
    tab.answer("menu", "open").page.fill("#pasted", "1. d4 d5 2. c4")
    tab.page.click("#opener button")
    assert "Move 3 of 3" in tab.see("Move 0 of 3").await_prompt().answer("last").words


def test_a_file_and_its_review_outlast_parking_a_reload_and_a_restart(serve, browse):
    server = serve(PARLOUR_IDLE_SECONDS=1)
    tab = browse(server.url).await_prompt("game").answer("open")
    choose(tab, SAMPLE.read_bytes() * 1200).see("of 3600").await_prompt("number")
    tab.answer("3598", "review").see("a blunder")
    tab.wait(lambda: not server.programs(), "parking")
    server.stop()
    # The idle limit also bounds how long a visit, and so its file, waits for a reload.
    del server.environment["PARLOUR_IDLE_SECONDS"]
    server.start()
    with tab.page.expect_response(re.compile(f"offset={2 * MAX_PIECE_BYTES}$")):  # The last piece
        tab.type(" ")  # A parked page stays away until a key is pressed.
    tab.page.reload()
    tab.see_status("Connected").see("a blunder").await_prompt("next")
    tab.type("list\n").see("of 3600")


SERVE_WITH_NO_ROOM = (
    "python -c 'from app.server.visits import uploads; from app.__main__ import main; "
    "uploads.MAX_TOTAL_BYTES = 20_000; main()' serve"
)


def test_a_file_that_other_visitors_push_out_is_sent_again_each_time(serve, browse):
    server = serve(command=SERVE_WITH_NO_ROOM)
    other = browse(server.url).await_prompt("game").answer("open")
    tab = browse(server.url).await_prompt("game").answer("open")
    choose(tab, SAMPLE.read_bytes()).await_prompt("number")
    for number in (1, 2):
        choose(other, b"1. e4 *".ljust(20_000)).see("Move 0").await_prompt().answer("menu", "open")
        with tab.page.expect_response(re.compile("offset=0$")):
            tab.type(f"{number}\n")
        tab.see("Move 0 of").await_prompt().type("list\n").await_prompt("number")


def test_an_upload_starts_over_after_a_409_and_a_full_disk_is_named(server, browse):
    tab = browse(server.url).await_prompt("game").answer("open")
    tab.page.route(re.compile("offset=0$"), lambda route: route.fulfill(status=507), times=1)
    choose(tab, b"1. e4 *").see_status("The server has no room for the file")
    second_piece = re.compile(f"offset={MAX_PIECE_BYTES}$")
    tab.page.route(second_piece, lambda route: route.fulfill(status=409), times=2)
    choose(tab, b"1. e4 e5 *" + b"\n" * MAX_PIECE_BYTES).see("Move 0 of 2")


def test_a_file_past_the_limit_is_refused_before_it_is_sent(server, browse, tmp_path):
    with open(tmp_path / "large.pgn", "wb") as file:
        file.truncate(32_000_001)
    tab = browse(server.url).await_prompt("game").answer("open")
    tab.wait(lambda: tab.page.is_visible("#chooser"), "the form")
    tab.page.set_input_files("#chooser", tmp_path / "large.pgn")
    tab.see_status("the limit is 32 MB")


def test_a_listener_hears_a_review_in_words(server, browse):
    record = played("tictactoe", "1 1", "1 2", "2 2", "1 3", "3 3", players="2").record()
    tab = browse(server.url, phone=True).await_prompt("game")
    tab.page.check("#reader")
    choose(tab.answer("open"), json.dumps(record).encode()).see("Move 0 of 5").await_prompt()

    def hears(words):
        return tab.wait(lambda: words in tab.page.text_content("#voice"), repr(words))

    tab.answer("review")
    hears("Who stood better: Player 1 from move 1.")
    hears("1: Move 1, Player 2: 1 2, a blunder.").answer("1")
    hears("It allows a win in three. Find a better move.").answer("show")
    hears("It allows a win in three. Better was 2 2")
