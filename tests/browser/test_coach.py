"""Stockfish in a real worker, and the review's controls."""

from contextlib import closing

import pytest

from app.server.web import stockfish
from tests.browser.test_opening import PASTE
from tests.support import missing
from tests.support.servers import Proxy, Server

SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
COUNT_SEARCHES = """
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (command) {
        const searched = JSON.parse(sessionStorage.searched ?? '[]');
        if (command.startsWith('position')) this.position = command;
        if (command.startsWith('go')) {
            if (searched.length === window.holdsAt) {
                window.release = () => this.postMessage(command);
                return;
            }
            sessionStorage.searched = JSON.stringify([...searched, this.position]);
        }
        post.call(this, command);
    };
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The other tests' servers have the engine off."""
    stockfish.fetch() or missing("Stockfish could not be fetched.")
    with closing(Server(tmp_path_factory.mktemp("coach"), PARLOUR_ENGINE="")) as running:
        yield running


def pasted(tab, game=SCHOLAR):
    tab.await_prompt("game").page.evaluate(PASTE, game)
    return tab.see("Move 0 of").await_prompt()


def searched(tab):
    return tab.page.evaluate("JSON.parse(sessionStorage.searched)")


def held_after_four_searches(tab):
    tab.page.add_init_script(COUNT_SEARCHES)
    tab.page.evaluate(f"() => {{ {COUNT_SEARCHES}; window.holdsAt = 4; }}")
    tab.type("review\n").wait(lambda: tab.page.evaluate("Boolean(window.release)"), "the engine")
    return tab.see("of 7 moves")


def test_stockfish_judges_a_pasted_game_and_a_try_made_by_taps(server, browse):
    tab = browse(server.url, phone=True)
    requests = []
    tab.page.on("request", lambda request: requests.append(request.url))
    pasted(tab)
    assert not [url for url in requests if "stockfish" in url], "It loads when it is wanted."
    assert tab.button("review"), "It is in sight, and not behind more."
    tab.press("review").see("Judged by Stockfish").see("Nf6, a blunder")
    assert tab.page.locator(".board").count() == 1
    tab.press("1").see("Find a better move")
    board = tab.box(".board")
    for rank in (7, 6):
        y = board["y"] + board["height"] * (8.5 - rank) / 8
        tab.tap({"x": board["x"] + board["width"] / 16, "y": y})
    assert "a6 is a blunder. It allows a mate at once" in tab.words
    tab.press("show", "better", "next").see("The better line, 2 of")


def test_the_graph_is_tapped_and_arrow_keys_step(server, browse):
    tab = pasted(browse(server.url)).answer("review")
    graph = tab.see("Judged by Stockfish").box(".graph")
    tab.tap({"x": graph["x"] + graph["width"] * 1.5 / 7, "y": graph["y"] + 2}).see("Move 2 of 7")
    tab.press("next")  # The keys still work while a button has the focus.
    for key in ("Right", "Right", "Right", "Right", "Left"):
        tab.page.keyboard.press(f"Arrow{key}")
    tab.see("Move 6 of 7").see("Nf6??")


def test_a_hint_comes_from_stockfish_and_counts(server, browse):
    tab = pasted(browse(server.url)).answer("review").see("Judged by Stockfish")
    tab.answer("replay 6", "retry", "hint").see("Hint: try Qxf7#. It mates at once. (Stockfish)")
    tab.answer("Qxf7").see("assisted by hint")


def test_a_lesson_outlasts_a_restart_of_the_server(serve, browse):
    server = serve(PARLOUR_ENGINE="")
    tab = pasted(browse(server.url)).answer("review", "1", "played", "next").see("2 of 2")
    with tab.page.expect_response("**/file?*", timeout=60_000):
        server.stop()
        server.start()
    # Only the new process can draw the lesson at a new size.
    tab.resize(400, 800).wait(lambda: max(map(len, tab.lines)) < 60 and "2 of 2" in tab.words)
    tab.await_prompt("next").answer("summary").see("Judged by Stockfish")


def test_chess960_is_judged(server, browse):
    game = '[FEN "1rk4r/pppppppp/8/8/8/8/PPPPPPPP/1RK4R w HBhb - 0 1"]\n\n1. O-O O-O-O *'
    pasted(browse(server.url), game).answer("review").see("Judged by Stockfish")


def test_a_reload_loses_no_work(server, browse):
    tab = held_after_four_searches(pasted(browse(server.url)))
    tab.page.reload()
    tab.see("Judged by Stockfish")
    assert len(searched(tab)) == len(set(searched(tab))) >= 7


def test_a_dropped_connection_loses_no_work(server, browse):
    with closing(Proxy(server.port)) as proxy:
        tab = held_after_four_searches(pasted(browse(proxy.url)))
        proxy.is_down = True
        proxy.cut()
        tab.page.evaluate("window.holdsAt = null; window.release()")
        tab.wait(lambda: len(searched(tab)) >= 7, "the last search")
        proxy.is_down = False
        tab.see("Judged by Stockfish")
        assert len(searched(tab)) == len(set(searched(tab))) >= 7


@pytest.mark.parametrize(
    ("ending", "response"),
    [("wasm", {"status": 404}), ("js", {"content_type": "text/javascript", "body": "throw 1"})],
)
def test_where_it_cannot_load_or_run_our_judge_takes_over(server, browse, ending, response):
    tab = browse(server.url)
    tab.page.context.route(f"**/stockfish-*.{ending}", lambda route: route.fulfill(**response))
    words = pasted(tab).answer("review").see("Judged by Parlour").words
    assert "Stockfish could not be loaded or run" in words
    assert "a blunder" in words


def test_its_loading_is_shown_while_the_server_still_fetches_it(server, browse):
    tab = browse(server.url)
    tab.page.route("**/*.wasm", lambda route: route.fulfill(status=503))
    pasted(tab).type("review\n").see("Loading Stockfish: 0%")
    tab.page.unroute("**/*.wasm")
    tab.see("Judged by Stockfish")
