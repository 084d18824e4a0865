"""Starting up, the routes, and coming back to a session."""

import gzip
import re
import subprocess
import sys
from urllib.parse import quote

import psutil
import pytest
import websocket

from app.server.programs.project import BadConfig
from app.server.programs.surroundings import write_creds
from app.server.web import vendor
from app.server.web.assets import Assets
from tests.support import ROOT, clean_environment, free_port
from tests.support.postgres import run_sql
from tests.support.projects import lone_project
from tests.support.terminals import Socket


def test_the_procfile_line_with_herokus_environment(serve):
    heroku = {"DYNO": "web.1", "DYNO_RAM": 512, "WEB_CONCURRENCY": 2, "PYTHONPATH": ROOT}
    heroku |= {"PYTHONUNBUFFERED": "true", "FORWARDED_ALLOW_IPS": "*", "LANG": "en_US.UTF-8"}
    server = serve(warm=True, GUNICORN_CMD_ARGS="--access-logfile -", **heroku)
    master = psutil.Process(server.process.pid)
    assert ("0.0.0.0", server.port) in [c.laddr for c in master.net_connections()]
    assert len(master.children()) == 1
    assert "Secure" in server.get("/", X_Forwarded_Proto="https").getheader("Set-Cookie")
    assert "You dropped a disc" in server.visit().await_prompt().answer("5", "", "4").words
    assert "last only until the next restart" in server.log


def test_elsewhere_it_listens_on_loopback_alone(server):
    assert {c.laddr.ip for c in psutil.Process(server.process.pid).net_connections()} == {
        "127.0.0.1"
    }


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PARLOUR_PROGRAM", "nowhere.py"),
        ("PARLOUR_MAX_SESSIONS", "many"),
        ("PARLOUR_MAX_PER_ADDRESS", "0"),
        ("PARLOUR_IDLE_SECONDS", "nan"),
        ("PARLOUR_PRELOAD", "no_such_module"),
        ("PARLOUR_PRELOAD", "a;b"),
        ("PARLOUR_BEHIND_PROXY", "maybe"),
        ("PARLOUR_SIZE", "120"),
        ("PARLOUR_EMBED", "https://a.example;script-src"),
        ("PARLOUR_ADDRESS_HEADER", "X-Real-IP: 1"),
        ("PORT", "99999"),
        ("PORT", "taken"),
    ],
)
def test_a_bad_setting_stops_the_server_with_one_line(server, name, value):
    settings = {"PORT": free_port(), name: server.port if value == "taken" else value}
    command = [sys.executable, "-m", "app", "serve"]
    result = subprocess.run(
        command,
        cwd=ROOT,
        env=clean_environment(**settings),
        capture_output=True,
        text=True,
        timeout=30,
    )
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert name in result.stderr or value in result.stderr


def test_creds_become_a_private_file_that_is_never_served(serve, tmp_path):
    (tmp_path / "run.py").write_text("input(open('creds.json').read() + ' > ')")
    server = serve(tmp_path, CREDS='{"key": "s3cret"}')
    server.visit().see('{"key": "s3cret"}')
    assert (tmp_path / "creds.json").stat().st_mode & 0o077 == 0
    for path in ("/creds.json", "/static/creds.json", f"/static/x/{quote('../../creds.json', '')}"):
        assert server.get(path).status == 404
    assert (
        subprocess.run(["git", "check-ignore", "-q", "project/creds.json"], cwd=ROOT).returncode
        == 0
    )


def test_creds_that_are_not_json_do_not_replace_a_key(tmp_path):
    (tmp_path / "creds.json").write_text('{"key": 1}')
    (tmp_path / "run.py").write_text("")
    with pytest.raises(BadConfig, match="JSON itself"):
        write_creds(lone_project(tmp_path, CREDS="creds.json"))
    assert (tmp_path / "creds.json").read_text() == '{"key": 1}'


def test_the_title_is_set_as_text(serve):
    assert b"<title>Ann&#39;s &lt;quiz&gt;<" in serve(PARLOUR_TITLE="Ann's <quiz>").get("/").body


def test_a_hosted_programs_database_is_not_touched(serve, postgres, tmp_path):
    (tmp_path / "run.py").write_text("import os; input(os.environ['DATABASE_URL'] + ' > ')")
    url = postgres.new_database()
    server = serve(tmp_path, DATABASE_URL=url)
    server.visit().see(url).type("\r").await_end()
    server.stop()
    name = url.rpartition("/")[2]
    sessions = f"SELECT sessions FROM pg_stat_database WHERE datname = '{name}'"
    assert run_sql(url.replace(f"/{name}", "/postgres"), sessions) == [(0,)]
    assert run_sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []


def test_the_arcades_processes_do_not_get_the_database(serve, postgres):
    server = serve(warm=True, DATABASE_URL=postgres.new_database())
    server.visit().await_prompt()
    variables = psutil.Process(server.programs()[0]).environ()
    assert ("TERM" in variables, "DATABASE_URL" in variables) == (True, False)


def test_the_page_has_its_headers_and_its_files_are_kept_for_good(server):
    page = server.get("/")
    assert "script-src 'self';" in page.getheader("Content-Security-Policy")
    assert page.getheader("X-Content-Type-Options") == "nosniff"
    assert "HttpOnly" in page.getheader("Set-Cookie")
    urls = re.findall(r'(?:src|href)="\.(/static[^"]+)"', page.body.decode())
    assert len(urls) > 10
    for url in urls:
        asset = server.get(url, Accept_Encoding="gzip")
        assert "immutable" in asset.getheader("Cache-Control")
        assert asset.getheader("X-Content-Type-Options") == "nosniff"
        assert gzip.decompress(asset.body) == server.get(url).body


@pytest.mark.parametrize(
    "origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null", "http://["]
)
def test_a_foreign_origin_is_refused(server, origin):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        server.connect({}, origin=origin)


def test_a_silent_socket_is_kept_alive_through_a_router_that_cuts_silence(server, proxy, keep):
    router = proxy(server, silence=12)
    client = keep(Socket(router.port, {})).await_prompt()
    client.wait(lambda: client.controls.count({"type": "keep-alive"}) == 2, "two keep-alives")
    assert ("Help" in client.answer("help").text, router.cuts_for_silence) == (True, 0)


def test_a_return_gets_exactly_what_it_missed(hosted):
    cookie = hosted.cookie()
    client = hosted.visit(cookie, page=True).await_prompt().type("count\r").see("n9 ")
    session, received = client.control("attached")["session"], bytes(client.raw)
    while b"counted" not in received:
        client.close()
        client = hosted.visit(cookie, page=True, session=session, received=len(received))
        client.wait(lambda c=client: len(c.raw) > 100 or b"> " in c.raw, "more")
        assert client.control("attached")["typed"] == len("count\r")
        received += client.raw
    assert re.findall(rb"n(\d+) ", received) == [b"%d" % number for number in range(300)]


def test_nobody_can_attach_to_anothers_session(server):
    owner = server.visit(cookie := server.cookie(), page=True).await_prompt()
    session = owner.control("attached")["session"]
    for theirs, token in ((server.cookie(), session), (None, session), (cookie, session[:-1])):
        assert server.visit(theirs, page=True, session=token).control("ended")["reason"] == "gone"
        server.visit(theirs, replaces=token).await_prompt()
    assert "Help" in owner.answer("help").text
    assert session not in server.log


def test_xterm_is_taken_only_with_the_right_hash(tmp_path):
    real = [(vendor.FOLDER / file.name).read_bytes() for file in vendor.FILES]

    def offline(files):
        raise OSError

    assert not vendor.fetch(tmp_path, (offline, lambda files: [data + b" " for data in real]))
    assert not list(tmp_path.iterdir())
    assert vendor.fetch(tmp_path, (offline, lambda files: real))


def test_without_xterm_the_page_names_the_cdn_with_hashes(monkeypatch, tmp_path):
    monkeypatch.setattr(vendor, "FOLDER", tmp_path)
    assets = Assets()
    links = assets.terminal + assets.hosted_only + assets.arcade
    libraries = [link for link in links if link.integrity]
    assert libraries == [(file.url, file.integrity) for file in vendor.FILES]
    assert assets.foreign_sources.split() == [file.url for file in vendor.FILES]
