"""What the page says and does as a visit waits, ends or is woken."""

from tests.support import wait_until


def invite(browse, server):
    ann = browse(f"{server.url}/#game=connect4").await_prompt().answer("online", "")
    return ann, f"{server.url}/#join={ann.words.split('#join=')[1].split()[0]}"


def test_a_parked_tab_in_the_background_says_that_it_is_your_move(browse, serve, proxy):
    server = serve(PARLOUR_IDLE_SECONDS=1)
    network = proxy(server)
    ann, link = invite(browse, network)
    ann.answer("4").set_hidden(True)
    wait_until(lambda: "ended (parked" in server.log)
    network.cut()
    assert ann.page.title() == "Parlour"
    browse(link).see("is here").answer("5")
    ann.wait(lambda: ann.page.title() == "Your move · Parlour").set_hidden(False)
    assert ann.page.title() == "Parlour"


def test_a_link_works_again_in_its_tab_and_run_program_leads_to_the_menu(browse, server):
    _, link = invite(browse, server)
    bob = browse(link).await_prompt("waiting").answer("menu")
    bob.page.goto(link)
    bob.await_prompt("waiting").page.click("#run")
    bob.await_prompt("game")


def test_a_reload_after_the_session_has_gone_says_so(browse, serve):
    server = serve("run.py")
    tab = browse(server.url).await_prompt().answer("dice")
    tab.page.goto(f"{server.url}/healthz")
    server.stop()
    server.start()
    tab.page.goto(server.url)
    assert "rolled" not in tab.see_status("restarted. This is a new run.").await_prompt().text
    tab.answer("dice").see_status("Connected")


def test_keys_typed_in_line_never_reach_the_program(browse, serve):
    server = serve("run.py", PARLOUR_MAX_SESSIONS=1)
    first = browse(server.url).await_prompt()
    second = browse(server.url).see_status("number 1 in line").type("crash\n")
    first.type("\n")
    assert "rolled" in second.await_prompt("trick").answer("dice").text


def test_a_wait_is_told_in_the_terminal_and_run_program_loses_no_place(browse, serve):
    server = serve("run.py", PARLOUR_MAX_SESSIONS=1)
    first = browse(server.url).await_prompt().answer("dice")
    second = browse(server.url).see("The server is full").see("number 1 in line")
    first.page.click("#run")
    first.wait(lambda: first.text.endswith("run.py\n\ntrick >")).type("\n")
    assert second.await_prompt().text == "Running startup command: python3 run.py\n\ntrick >"
