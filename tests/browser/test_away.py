"""Two friends, one of them on a phone that is not always looked at."""

import re


def first_game(tab):
    """The words on the menu's first game to continue."""
    return "".join(tab.page.locator('[data-answer="a"]').all_inner_texts())


def invite(browse, server, *options):
    """Ann, on a phone, and the link that she sends."""
    ann = browse(f"{server.url}/#game=connect4", phone=True).await_prompt()
    ann.answer("online", "names Ann", *options, "").see("Waiting for a friend")
    code = re.search(r"Code: (\w+)", ann.words)[1]
    return ann, f"{server.url}/#join={code}"


def test_a_result_in_a_hidden_tab_stays_on_the_menu_until_the_tab_is_shown(browse, server):
    ann, link = invite(browse, server)
    bob = browse(link).await_prompt("waiting")
    ann.see("is here").answer("1").set_hidden(True)
    bob.await_prompt("column").answer("2").await_prompt("waiting").answer("resign")
    ann.await_prompt("rematch")
    menu = browse(server.url, phone=True, beside=ann).await_prompt("game")
    menu.wait(lambda: "won" in first_game(menu), "the result")
    ann.set_hidden(False)
    menu.wait(lambda: not first_game(menu), "the result to leave the menu")


def test_the_menu_and_its_title_say_that_a_friend_has_moved(browse, server):
    ann, link = invite(browse, server)
    assert ann.box("#share")["height"] >= 44
    ann.answer("1", "menu")
    assert ann.page.title() == "Parlour"
    browse(link).await_prompt("column").answer("2")
    ann.wait(lambda: ann.page.title() == "Your move · Parlour", "the title")
    ann.wait(lambda: "Your move" in first_game(ann), "the menu")
    ann.press("a").await_prompt("column").wait(lambda: ann.page.title() == "Parlour")


def test_the_menu_gives_a_stopped_clock_its_time_and_a_running_one_none(browse, server):
    ann, link = invite(browse, server, "clock 5")
    bob = browse(link).await_prompt("waiting")
    ann.see("is here").answer("1", "menu").wait(lambda: "Waiting" in first_game(ann), "the menu")
    bob.await_prompt("column").answer("2")
    ann.wait(lambda: re.search(r"Your move, clock\srunning", first_game(ann)), "the clock")
    ann.answer("connect4", "clock 10", "", "1").await_prompt("column").answer("menu")
    assert re.search(r"(10:00|9:\d\d)\sleft", ann.page.inner_text('[data-answer="b"]'))


def test_a_friends_card_says_you_win_and_offers_to_withdraw_a_rematch(browse, server):
    ann, link = invite(browse, server)
    bob = browse(link).await_prompt("waiting")
    ann.see("is here").answer("1")
    bob.await_prompt("column").answer("2", "resign")
    ann.await_prompt("rematch").press("rematch").wait(lambda: ann.button("withdraw"))
    assert not ann.button("rematch")
    assert ann.page.is_hidden("#share")
    assert ann.page.text_content(".card .outcome") == "You win by resignation"
    assert bob.page.text_content(".card .outcome") == "Ann wins by resignation"


def test_an_offer_is_answered_and_withdrawn_by_taps_and_cancel_takes_two(browse, server):
    ann, link = invite(browse, server)
    bob = browse(link).await_prompt("waiting")
    ann.see("is here").answer("draw")
    bob.await_prompt("agree")
    ann.press("withdraw")
    bob.await_prompt("waiting").answer("draw")
    ann.await_prompt("agree").press("no draw")
    bob.see("Ann declined the draw").await_prompt("waiting").touch(bob.button("cancel"))
    assert bob.see_status("again to confirm").prompt == "waiting >"
    bob.touch(bob.button("cancel"))
    ann.await_prompt("rematch")


def test_a_yes_typed_while_the_connection_is_down_answers_no_later_offer(browse, server, proxy):
    network = proxy(server)
    ann, link = invite(browse, network)
    bob = browse(link.replace(network.url, server.url)).await_prompt("waiting")
    ann.see("is here").answer("1")
    bob.await_prompt("column").answer("2", "undo")
    ann.see("asks to undo").await_prompt("agree")
    network.is_down = True
    network.cut()
    ann.see_status("Reconnecting")
    bob.answer("draw")
    ann.page.fill("#line", "yes")
    ann.page.press("#line", "Enter")
    network.is_down = False
    assert "offers a draw" in ann.see("so please answer again").words
    ann.answer("yes").see("draw by agreement")
