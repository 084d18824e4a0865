"""PARLOUR_PASSWORD: guesses, passes, and a password that changes."""

import time

import pytest
import websocket

from app.server.web.password import (
    FAILED_PASSES_PER_MINUTE,
    GUESSES_PER_MINUTE,
    PASS_DAYS,
    PasswordCheck,
    TooManyGuesses,
)
from tests.support.projects import write_files

RELEASED_PASS = (
    "9af7de321c54ac533ced9f678cd8e3d8"  # The random word
    "3a06ceeec2f8e235747406a3993e194643b0cda3cb3eb588adb2f84361a87964"  # Its signature
)
"""Release 5107528 gave this for the password "old"."""
A_DAY = 24 * 60 * 60


def pass_for(password):
    return PasswordCheck(password).pass_for(password, "elsewhere")


def test_a_password_guards_pages_and_sockets_and_guesses_run_out(serve, tmp_path):
    folder = write_files(tmp_path / "class", {"ann/run.py": "input('> ')"})
    server = serve(folder, PARLOUR_PASSWORD="café")
    statuses = [server.get(path).status for path in ("/", "/p/ann/", "/p/bob/", "/healthz")]
    assert statuses == [401, 401, 401, 200]
    with pytest.raises(websocket.WebSocketBadStatusException, match="401"):
        server.visit_project("ann")
    as_typed = "cafe\N{COMBINING ACUTE ACCENT} "
    cookie = server.get("/", {"password": as_typed}).getheader("Set-Cookie").partition(";")[0]
    statuses = [server.get("/", {"password": "no"}).status for _ in range(GUESSES_PER_MINUTE + 1)]
    assert (set(statuses[:-1]), statuses[-1]) == ({401}, 429)
    assert server.get("/", {"password": "café"}).status == 429
    server.visit_project("ann", cookie).await_prompt()


def test_a_class_at_one_address_gets_in_after_the_password_changes(serve):
    server = serve("run.py", PARLOUR_PASSWORD="new", PARLOUR_PRELOAD="off")
    cleared = []
    for _ in range(30):
        old = f"parlour_pass={pass_for('old')}"
        form = server.get("/", Cookie=old)
        assert (form.status, b"Too many" in form.body) == (401, False)
        cleared.append("parlour_pass=;" in form.getheader("Set-Cookie", ""))
        new = server.get("/", {"password": "new"}, Cookie=old).getheader("Set-Cookie")
        assert server.get("/", Cookie=new.partition(";")[0]).status == 200
    assert all(cleared[:FAILED_PASSES_PER_MINUTE])
    assert not all(cleared), "A pass that was not checked may be good, and is kept."
    assert server.get("/file", {"password": "no"}).status == 401


@pytest.mark.parametrize("given", [pass_for("old"), RELEASED_PASS], ids=["new", "released"])
def test_a_pass_outlasts_a_restart_but_not_its_password(given):
    assert PasswordCheck("old").accepts(given, "here")
    assert not PasswordCheck("old").accepts("f" + given[:-1], "here")
    check = PasswordCheck("new")
    assert not any(check.accepts(given, "here") for _ in range(2 * FAILED_PASSES_PER_MINUTE))


def test_a_pass_lasts_thirty_days_by_either_servers_clock(monkeypatch):
    def accepts_one_from(days_ago):
        check, then = PasswordCheck("old"), time.time() - days_ago * A_DAY
        with monkeypatch.context() as patched:
            patched.setattr(time, "time", lambda: then)
            given = check.pass_for("old", "here")
        return check.accepts(given, "here")

    ages = (-0.01, PASS_DAYS - 1, PASS_DAYS + 1)
    assert [accepts_one_from(days) for days in ages] == [True, True, False]


def test_forged_passes_run_out_and_shut_out_nobody_else():
    check, known = PasswordCheck("new"), pass_for("new")
    assert check.accepts(known, "here")
    for guess in range(FAILED_PASSES_PER_MINUTE):
        assert not check.accepts(pass_for(str(guess)), "here")
    with pytest.raises(TooManyGuesses):
        check.accepts(pass_for("new"), "here")
    assert check.accepts(known, "here")
    assert check.accepts(check.pass_for("new", "here"), "here")
    assert check.accepts(pass_for("new"), "there")


def test_good_passes_and_right_guesses_never_run_out():
    check = PasswordCheck("new")
    assert all(check.pass_for("new", "here") for _ in range(3 * GUESSES_PER_MINUTE))
    assert all(check.accepts(pass_for("new"), "here") for _ in range(3 * FAILED_PASSES_PER_MINUTE))


@pytest.mark.parametrize("guess", ["", "sesam", "sesame!", "Sesame"])
def test_only_the_whole_password_is_right(guess):
    assert PasswordCheck("sesame").pass_for(guess, "here") == ""


@pytest.mark.parametrize("shown", ["", ".", "a.b.c", "é" * 96, "0" * 96, "x" * 5000], ids=range(6))
def test_a_cookie_that_is_no_pass_is_simply_refused(shown):
    assert not PasswordCheck("sesame").accepts(shown, "here")
