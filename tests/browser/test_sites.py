"""A class under a prefix and behind a password, and a terminal in a portfolio's frame."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

from tests.support.nginx import Nginx
from tests.support.projects import write_files

ECHO = "while True: print('{}', input('word > '))"


def test_a_class_under_a_prefix_on_a_phone(serve, browse, keep, tmp_path):
    files = {"ann/run.py": ECHO.format("Ann"), "bo b/run.py": ECHO.format("Bob"), "arcade/x": ""}
    server = serve(write_files(tmp_path / "class", files), PARLOUR_PASSWORD="sesame")
    nginx = keep(Nginx(tmp_path, server.port, {"Host": "$host"}, prefix="/year-9/"))
    tab = browse(f"{nginx.url}p/arcade#game=chess", phone=True)
    page, failures = tab.page, []
    for guess in ("wrong", "sesame"):
        page.fill("#password", guess)
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.tap("button")
    page.on("response", lambda response: response.status >= 400 and failures.append(response.url))
    page.wait_for_selector(".xterm-rows")
    tab.see("Chess").await_prompt().answer("players online", "")
    page.wait_for_selector("#share")
    tab.wait(lambda: f"{nginx.url}p/arcade/#join=" in "".join(tab.text.split()), "the invitation")
    for name, word in (("ann", "Ann"), ("bo b", "Bob")):
        page.goto(nginx.url)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.tap(f"text={name}")
        page.wait_for_selector(".xterm-rows")
        tab.await_prompt().answer("hello").see(f"{word} hello")
        assert tab.text.count("hello") == 2
    page.goto(f"{nginx.url}p/ann/")
    tab.see("Ann hello").answer("again").see("Ann again")
    with page.expect_download() as download:
        page.tap("#save-run")
    assert download.value.suggested_filename == "ann.txt"
    assert all(map(tab.resize(320, 480).shows, ("#run", "#reader", "#back")))
    assert failures == []


def test_back_after_the_password_leaves_the_site_and_asks_for_nothing(serve, browse):
    server = serve("screens.py", PARLOUR_PASSWORD="sesame")
    tab = browse(f"{server.url}/healthz")
    page = tab.page
    page.goto(server.url)
    page.fill("#password", "wrong")
    page.click("button")
    page.get_by_role("alert").get_by_text("That is not the password.").wait_for()
    assert page.is_hidden("#own-tab")
    page.fill("#password", "sesame")
    page.click("button")
    page.wait_for_selector(".xterm-rows")
    page.go_back()
    assert page.url == f"{server.url}/healthz"
    page.go_forward()
    tab.await_prompt("trick")


def test_a_wrong_address_has_a_way_home_and_follows_dark_mode(browse, student):
    tab = browse("about:blank")
    assert tab.page.goto(f"{student.url}/no/such/page").status == 404
    background = "getComputedStyle(document.body).backgroundColor"
    assert tab.page.evaluate(background) == "rgb(255, 255, 255)"
    tab.page.emulate_media(color_scheme="dark")
    assert tab.page.evaluate(background) == "rgb(32, 33, 36)"
    tab.page.click("text=home page")
    tab.page.wait_for_selector(".xterm-rows")
    tab.await_prompt("trick")


def test_an_open_page_asks_for_a_new_password_and_returns_to_its_game(serve, browse):
    server = serve()
    tab = browse(f"{server.url}/#game=connect4").await_prompt().answer("players 2", "", "4")
    board = tab.await_prompt("column").text
    server.stop()
    server.environment["PARLOUR_PASSWORD"] = "sesame"
    server.start()
    tab.page.fill("#password", "sesame")
    tab.page.click("button")
    tab.page.wait_for_selector(".xterm-rows")
    tab.see_status("Connected").wait(lambda: tab.text == board, "the same board").answer("5")


def test_a_project_with_the_templates_files_has_its_size_and_its_narrow_emoji(
    serve, browse, tmp_path
):
    files = {"run.py": "input('🟩 X\\n12Y > ')", "controllers/default.js": "cols: 100, rows: 30"}
    tab = browse(serve(write_files(tmp_path / "project", files)).url).see("12Y")
    tab.wait(lambda: len(tab.lines) == 30, "30 rows")
    assert abs(tab.find(" (X)")["x"] - tab.find("Y")["x"]) < 2


def test_only_the_named_site_can_frame_it(serve, chromium, keep, tmp_path):
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        named, other = (f"http://{host}:{site.server_port}/" for host in ("localhost", "127.0.0.1"))
        project = write_files(tmp_path / "project", {"run.py": ECHO.format("Ann")})
        server = serve(project, PARLOUR_EMBED=named, PARLOUR_PASSWORD="sesame")
        write_files(tmp_path, {"index.html": f"<iframe src={server.url} width=800 height=500>"})
        page = keep(chromium.new_context()).new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(named)
        frame = page.frame_locator("iframe")
        with page.context.expect_page() as own_tab:  # For Safari, which drops a frame's cookies.
            frame.get_by_text("its own tab").click()
        own_tab.value.wait_for_url(f"{server.url}/")
        own_tab.value.close()
        frame.locator("#password").fill("sesame")
        frame.locator("button").click()
        frame.locator(".xterm-rows", has_text=">").click(force=True)
        page.keyboard.type("hi\n")
        frame.locator(".xterm-rows", has_text="Ann hi").wait_for()
        page.reload()
        frame.locator("#status", has_text="Connected").wait_for()
        assert page.evaluate("document.activeElement.tagName") == "BODY"
        assert errors == []
        with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            page.goto(other)
        site.shutdown()
